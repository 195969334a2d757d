inquest_add_ui(join USES join store samples UI shell)
