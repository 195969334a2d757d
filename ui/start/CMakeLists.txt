inquest_add_ui(start USES samples UI shell TEST_WITH tables join bytes splits casts sql warehouse story import report)
