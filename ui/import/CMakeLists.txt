inquest_add_ui(import UI shell)
