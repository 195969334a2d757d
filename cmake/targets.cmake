# A target that only holds precompiled headers, for every target with the same flags to reuse.
function(inquest_add_precompiled name)
    cmake_parse_arguments(arg "" "" "HEADERS;LINKS;OPTIONS" ${ARGN})
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
    target_compile_options(${name} PUBLIC ${arg_OPTIONS})
    target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
endfunction()

set(INQUEST_COMMON_HEADERS <algorithm> <atomic> <charconv> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <random> <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
    <fmt/format.h> <nlohmann/json.hpp> <tl/expected.hpp>)
set(INQUEST_QT_HEADERS <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMainWindow> <QMenu> <QMouseEvent>
    <QPainter> <QPointer> <QPushButton> <QScrollArea> <QSplitter> <QTimer>)

# One static library for the calling folder of core/. It may include only the parts that it links.
function(inquest_add_part name)
    cmake_parse_arguments(arg "" "" "USES;LINKS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(TRANSFORM arg_USES PREPEND inquest_)
    add_library(inquest_${name} STATIC ${sources})
    target_include_directories(inquest_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(inquest_${name} PUBLIC ${arg_USES} ${arg_LINKS})
    target_precompile_headers(inquest_${name} REUSE_FROM core_headers)
    target_link_libraries(inquest_core INTERFACE inquest_${name})
endfunction()
