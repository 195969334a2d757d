inquest_add_ui(splits USES splits store report UI shell)
