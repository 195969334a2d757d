# The window only draws what core found, so its code is built for compile speed.
inquest_add_precompiled(ui_headers HEADERS ${INQUEST_COMMON_HEADERS} ${INQUEST_QT_HEADERS}
    LINKS fmt::fmt nlohmann_json::nlohmann_json tl::expected Qt6::Widgets OPTIONS -O0 -fPIC)
target_compile_definitions(ui_headers PUBLIC QT_NO_CAST_FROM_ASCII)

add_library(inquest_ui INTERFACE)

# One object library for the calling folder of ui/. Objects, because a page adds itself to the window and nothing
# refers to it. USES names parts of core, UI other folders of ui/, and TEST_WITH more folders for its test's window.
function(inquest_add_ui name)
    cmake_parse_arguments(arg "" "" "USES;UI;LINKS;TEST_WITH" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(TRANSFORM arg_USES PREPEND inquest_)
    list(TRANSFORM arg_UI PREPEND ui_)
    list(TRANSFORM arg_TEST_WITH PREPEND ui_)
    add_library(ui_${name} OBJECT ${sources})
    set_target_properties(ui_${name} PROPERTIES AUTOMOC ON AUTORCC ON AUTOGEN_ORIGIN_DEPENDS OFF
        INQUEST_TEST_WITH "${arg_TEST_WITH}")
    target_sources(ui_${name} INTERFACE $<TARGET_OBJECTS:ui_${name}>)
    target_link_libraries(ui_${name} PUBLIC ${arg_UI} ${arg_USES} ${arg_LINKS} Qt6::Widgets PRIVATE ui_headers)
    target_precompile_headers(ui_${name} REUSE_FROM ui_headers)
    target_link_libraries(inquest_ui INTERFACE ui_${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
    get_filename_component(folder ${folder} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
