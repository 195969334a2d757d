inquest_add_ui(tables USES store UI shell)
