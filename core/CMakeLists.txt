add_library(inquest_core INTERFACE)
inquest_add_precompiled(core_headers HEADERS ${INQUEST_COMMON_HEADERS}
    LINKS fmt::fmt nlohmann_json::nlohmann_json tl::expected)

# Each part uses only those above it.
foreach(part base text read cipher engines join splits store warehouse report samples)
    add_subdirectory(${part})
endforeach()
