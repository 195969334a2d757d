inquest_add_part(splits USES base read LINKS PkgConfig::re2)
