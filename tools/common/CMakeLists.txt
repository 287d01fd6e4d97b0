# Small libraries for the tools, examples, benchmarks and tests. Include their headers as "common/NAME.h".
pkg_check_modules(TOOLS_EGL REQUIRED IMPORTED_TARGET GLOBAL egl)
pkg_check_modules(TOOLS_SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)

function(throng_add_common name)
    cmake_parse_arguments(COMMON "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${COMMON_SOURCES})
    throng_configure(${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(${name} PUBLIC throng_internal PRIVATE ${COMMON_LIBRARIES})
endfunction()

throng_add_common(throng_headless SOURCES headless.c LIBRARIES PkgConfig::TOOLS_EGL ${CMAKE_DL_LIBS})
throng_add_common(throng_png SOURCES png.c LIBRARIES PkgConfig::TOOLS_SPNG)
throng_add_common(throng_options SOURCES options.c options_help.c option_values.c)
throng_add_common(throng_json_writer SOURCES json_writer.c)
throng_add_common(throng_source SOURCES source.c catalog.c name_list.c)
