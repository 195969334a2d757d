set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(inquest-cli ${cli_sources})
target_link_libraries(inquest-cli PRIVATE inquest_core CLI11::CLI11)
# A program would get -fPIE, and the precompiled headers were made with -fPIC.
target_compile_options(inquest-cli PRIVATE -fPIC)
target_precompile_headers(inquest-cli REUSE_FROM core_headers)
set_source_files_properties(cli/main.cpp PROPERTIES
    COMPILE_DEFINITIONS INQUEST_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(inquest gui/main.cpp)
target_link_libraries(inquest PRIVATE inquest_ui ui_headers)
target_compile_definitions(inquest PRIVATE INQUEST_VERSION="${PROJECT_VERSION}")
