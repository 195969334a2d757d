# NAME.cpp becomes bench_NAME, which only run.sh builds.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(bench_${name} PRIVATE inquest_core)
endforeach()
