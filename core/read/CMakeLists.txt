inquest_add_part(read USES base text LINKS EXPAT::EXPAT ICU::uc PkgConfig::re2 PkgConfig::zip ZLIB::ZLIB)
