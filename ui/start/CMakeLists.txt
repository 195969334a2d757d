inquest_add_ui(start USES samples UI shell)
