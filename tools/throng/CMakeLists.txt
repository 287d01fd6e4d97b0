if(NOT THRONG_BUILD_TOOLS AND NOT THRONG_BUILD_TESTS)
    return()
endif()

add_executable(throng_command main.c)
add_executable(throng::command ALIAS throng_command)
throng_configure(throng_command)
set_target_properties(throng_command PROPERTIES OUTPUT_NAME throng)
target_include_directories(throng_command PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(throng_command PRIVATE throng_options throng_json_writer throng_source)

# throng_add_command(NAME SUMMARY "One line" SOURCES ... [LIBRARIES ...])
#
# Adds `throng NAME`, which one of the sources defines with COMMAND(NAME). See command.h.
function(throng_add_command name)
    cmake_parse_arguments(ADDED "" "SUMMARY" "SOURCES;LIBRARIES" ${ARGN})
    target_sources(throng_command PRIVATE ${ADDED_SOURCES})
    target_link_libraries(throng_command PRIVATE ${ADDED_LIBRARIES})
    set_property(TARGET throng_command APPEND PROPERTY THRONG_COMMANDS "X(${name}, \"${ADDED_SUMMARY}\")")
endfunction()

# throng_add_handler(NAME SOURCES ... [LIBRARIES ...])
#
# Adds `const path_handler NAME_handler`, which gives `info` and `render` for files that are not sheets.
function(throng_add_handler name)
    cmake_parse_arguments(ADDED "" "" "SOURCES;LIBRARIES" ${ARGN})
    target_sources(throng_command PRIVATE ${ADDED_SOURCES})
    target_link_libraries(throng_command PRIVATE ${ADDED_LIBRARIES})
    set_property(TARGET throng_command APPEND PROPERTY THRONG_HANDLERS "X(${name})")
endfunction()

throng_add_subdirectories()

file(GENERATE OUTPUT registered.h CONTENT
"#define EACH_COMMAND(X) $<JOIN:$<TARGET_PROPERTY:throng_command,THRONG_COMMANDS>, >
#define EACH_HANDLER(X) $<JOIN:$<TARGET_PROPERTY:throng_command,THRONG_HANDLERS>, >
")
