inquest_add_part(text USES base LINKS ICU::uc)
