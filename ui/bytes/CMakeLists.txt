inquest_add_ui(bytes USES join store UI shell)
