# throng_add_pack(TARGET OUTPUT FILE PATHS PATH... [USAGE LOG...] [OPTIONS WORD...])
#
# Adds a target, built by default, that runs `throng pack` whenever the art or a log changes. Relative paths and logs
# start from the current source folder, and a relative output from the current binary folder.
#
# It runs THRONG_EXECUTABLE if that is set, as a cross build or one with the readers off needs; otherwise the command
# of this build (THRONG_BUILD_TOOLS) or of the package that was found, or else a `throng` on the path.
function(throng_add_pack target)
    cmake_parse_arguments(PARSE_ARGV 1 PACK "" "OUTPUT" "PATHS;USAGE;OPTIONS")
    if(NOT PACK_OUTPUT OR NOT PACK_PATHS OR PACK_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: throng_add_pack(TARGET OUTPUT FILE PATHS PATH... [USAGE LOG...] [OPTIONS WORD...])")
    endif()

    if(NOT THRONG_EXECUTABLE AND TARGET throng::command AND NOT CMAKE_CROSSCOMPILING)
        set(command throng::command)
    else()
        find_program(THRONG_EXECUTABLE throng NO_CMAKE_FIND_ROOT_PATH DOC "The throng command that makes packs")
        if(NOT THRONG_EXECUTABLE)
            message(FATAL_ERROR "throng_add_pack needs the throng command: set THRONG_EXECUTABLE or THRONG_BUILD_TOOLS")
        endif()
        set(command ${THRONG_EXECUTABLE})
    endif()

    cmake_path(ABSOLUTE_PATH PACK_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    cmake_path(GET PACK_OUTPUT PARENT_PATH folder)
    set(words)
    foreach(path IN LISTS PACK_PATHS)
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND words ${path})
    endforeach()
    foreach(log IN LISTS PACK_USAGE)
        cmake_path(ABSOLUTE_PATH log NORMALIZE)
        list(APPEND words --usage ${log})
    endforeach()

    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${target}.d)
    add_custom_command(OUTPUT ${PACK_OUTPUT}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${command} pack ${words} -o ${PACK_OUTPUT} --depfile ${depfile} ${PACK_OPTIONS}
        DEPENDS ${command}
        DEPFILE ${depfile}
        COMMENT "Packing ${target}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS ${PACK_OUTPUT})
endfunction()
