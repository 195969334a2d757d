inquest_add_part(text USES base LINKS ICU::uc)
target_link_libraries(inquest_text PRIVATE simdjson::simdjson)
