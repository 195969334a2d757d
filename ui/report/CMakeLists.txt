inquest_add_ui(report USES report UI shell LINKS Qt6::Svg)
