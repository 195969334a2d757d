inquest_add_part(report USES base text read join splits store LINKS PkgConfig::cmark PkgConfig::re2 PkgConfig::zip)
