inquest_add_ui(story USES report samples UI shell TEST_WITH tables join bytes splits casts sql warehouse report)
