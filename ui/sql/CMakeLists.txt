inquest_add_ui(sql USES store UI shell TEST_WITH tables)
