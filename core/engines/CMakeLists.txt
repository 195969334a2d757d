inquest_add_part(engines USES base text cipher LINKS ICU::uc ICU::i18n)
