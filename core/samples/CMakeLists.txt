inquest_add_part(samples USES join store)

# Recordings go into the program as string literals, so that a sample needs no file beside it.
foreach(name visits.log visits-rows.csv)
    set(recording ${PROJECT_SOURCE_DIR}/resources/samples/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recording})
    file(READ ${recording} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
endforeach()
target_include_directories(inquest_samples PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
