# The exports are named file by file, since the rest of core/report would bring all of core with it.
file(GLOB exports ${PROJECT_SOURCE_DIR}/core/report/export*.cpp)
add_executable(fuzzer main.cpp ../targets.cpp ${exports})
target_link_libraries(fuzzer PRIVATE inquest_engines inquest_splits)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
