inquest_add_part(read USES base text LINKS EXPAT::EXPAT ICU::uc PkgConfig::isal PkgConfig::re2 PkgConfig::zip)

# Parquet and ORC are read where Apache Arrow is installed, as in installer/environment.yml.
find_package(Parquet CONFIG QUIET)
if(Parquet_FOUND)
    target_link_libraries(inquest_read PRIVATE Parquet::parquet_shared)
    set_source_files_properties(columnar.cpp PROPERTIES COMPILE_DEFINITIONS INQUEST_WITH_ARROW)
endif()
