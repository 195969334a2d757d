inquest_add_ui(shell USES cipher store report UI widgets)
