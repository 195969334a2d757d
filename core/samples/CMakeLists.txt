inquest_add_part(samples USES join store)

# Recordings go into the program as string literals, so that a sample needs no file beside it.
foreach(name visits.log visits-rows.csv)
    set(recording ${PROJECT_SOURCE_DIR}/resources/samples/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recording})
    file(READ ${recording} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
endforeach()

# Each lesson goes into the program as a string literal.
file(GLOB lesson_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lesson_files})
set(literals "")
foreach(lesson ${lesson_files})
    file(READ ${lesson} text)
    string(APPEND literals "R\"json(${text})json\",\n")
endforeach()
file(CONFIGURE OUTPUT lessons.inc CONTENT "@literals@" @ONLY)
target_include_directories(inquest_samples PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
