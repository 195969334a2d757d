# Tests spend their time in the product's code, so their own is built for compile speed.
inquest_add_precompiled(test_headers HEADERS ${INQUEST_COMMON_HEADERS} <QProcess> <QTemporaryDir> <QTest>
    LINKS fmt::fmt nlohmann_json::nlohmann_json tl::expected Qt6::Test OPTIONS -O0)

add_library(test_support OBJECT support/suites.cpp support/files.cpp support/program.cpp support/cli.cpp)
target_link_libraries(test_support PUBLIC inquest_base test_headers)
target_precompile_headers(test_support REUSE_FROM test_headers)
add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC test_support)

if(INQUEST_SANITIZERS)
    set(suite_seconds 1800)
else()
    set(suite_seconds 300)
endif()

# One program for each folder, and one CTest test for each NAME_test.cpp in it.
function(inquest_add_test_folder folder)
    cmake_parse_arguments(arg "" "HEADERS" "LINKS" ${ARGN})
    string(REPLACE "/" "_" program test_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    target_link_libraries(${program} PRIVATE ${arg_LINKS} test_support ${arg_HEADERS})
    target_precompile_headers(${program} REUSE_FROM ${arg_HEADERS})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source ${sources})
        get_filename_component(suite ${source} NAME_WE)
        add_test(NAME ${folder}/${suite} COMMAND ${program} ${suite})
        set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT ${suite_seconds} ENVIRONMENT
            "INQUEST_TEST_DATA=${CMAKE_CURRENT_SOURCE_DIR}/data;INQUEST_CLI=$<TARGET_FILE:inquest-cli>")
    endforeach()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/core core/*)
foreach(part ${parts})
    inquest_add_test_folder(core/${part} HEADERS test_headers LINKS inquest_${part} test_main)
endforeach()

inquest_add_test_folder(fuzz HEADERS test_headers LINKS inquest_engines inquest_report inquest_splits test_main)
if(INQUEST_SANITIZERS MATCHES "fuzzer")
    add_subdirectory(fuzz/libfuzzer)
endif()

target_link_libraries(test_core_read PRIVATE ZLIB::ZLIB) # Another library packs what the product unpacks.
target_link_libraries(test_core_engines PRIVATE inquest_read) # Its recordings are packed with gzip.

inquest_add_test_folder(cli HEADERS test_headers LINKS test_main)
add_dependencies(test_cli inquest-cli)

inquest_add_precompiled(ui_test_headers HEADERS ${INQUEST_COMMON_HEADERS} ${INQUEST_QT_HEADERS} <QTemporaryDir> <QTest>
    LINKS fmt::fmt nlohmann_json::nlohmann_json tl::expected Qt6::Test Qt6::Widgets OPTIONS -O0 -fPIC)
add_library(ui_test_support OBJECT support/window.cpp support/window_main.cpp)
target_link_libraries(ui_test_support PUBLIC ui_start ui_test_headers)
target_precompile_headers(ui_test_support REUSE_FROM ui_test_headers)

# A page's test has a window with only the Start page, that page, and those that it names in TEST_WITH.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/ui ui/*)
foreach(page ${pages})
    get_target_property(others ui_${page} INQUEST_TEST_WITH)
    inquest_add_test_folder(ui/${page} HEADERS ui_test_headers LINKS ui_${page} ${others} ui_start ui_test_support)
endforeach()

add_library(fake_trino OBJECT support/fake_trino.cpp)
target_link_libraries(fake_trino PUBLIC inquest_base test_headers OpenSSL::SSL)
target_precompile_headers(fake_trino REUSE_FROM test_headers)
foreach(program test_core_warehouse test_cli test_ui_warehouse)
    target_link_libraries(${program} PRIVATE fake_trino)
endforeach()

add_subdirectory(benchmarks)
