inquest_add_ui(tables USES join store UI shell TEST_WITH import)
