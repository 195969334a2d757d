inquest_add_part(join USES base text cipher engines LINKS PkgConfig::xxhash)
