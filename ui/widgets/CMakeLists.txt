inquest_add_ui(widgets USES text join)
target_sources(ui_widgets PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
