inquest_add_ui(warehouse USES warehouse UI shell sql TEST_WITH join splits)
