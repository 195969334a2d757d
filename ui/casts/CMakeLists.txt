inquest_add_ui(casts USES engines UI shell)
