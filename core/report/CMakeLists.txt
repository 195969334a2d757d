inquest_add_part(report USES base text read LINKS PkgConfig::zip)
