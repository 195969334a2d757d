option(INQUEST_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(INQUEST_SANITIZERS "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these two inside std::string and std::optional on correct code.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
    if(CMAKE_UNITY_BUILD)
        # It takes each included source file for a header.
        add_compile_options(-Wno-subobject-linkage)
    endif()
endif()
if(INQUEST_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
if(INQUEST_SANITIZERS)
    add_compile_options(-fsanitize=${INQUEST_SANITIZERS} -fno-sanitize-recover=all -O1 -g1)
    add_link_options(-fsanitize=${INQUEST_SANITIZERS})
endif()

# Both only make rebuilds quicker.
find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed)
