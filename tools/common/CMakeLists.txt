# Small libraries for the tools, benchmarks and tests. Include their headers as "common/NAME.h".
foreach(name IN ITEMS spng zlib)
    throng_require(${name} THRONG_BUILD_TOOLS THRONG_BUILD_EXAMPLES THRONG_BUILD_BENCH THRONG_BUILD_TESTS)
endforeach()

function(throng_add_common name)
    cmake_parse_arguments(COMMON "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${COMMON_SOURCES})
    throng_configure(${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(${name} PUBLIC throng_internal PRIVATE ${COMMON_LIBRARIES})
endfunction()

if(WIN32)
    throng_add_common(throng_system SOURCES system_windows.c)
    throng_add_common(throng_headless SOURCES headless.c headless_gl.c headless_windows.c LIBRARIES opengl32)
elseif(APPLE)
    throng_add_common(throng_system SOURCES system_posix.c)
    throng_add_common(throng_headless SOURCES headless.c headless_gl.c headless_macos.c LIBRARIES "-framework OpenGL")
else()
    pkg_check_modules(TOOLS_EGL REQUIRED IMPORTED_TARGET GLOBAL egl)
    throng_add_common(throng_system SOURCES system_posix.c)
    throng_add_common(throng_headless SOURCES headless.c headless_gl.c headless_linux.c
        LIBRARIES PkgConfig::TOOLS_EGL ${CMAKE_DL_LIBS})
endif()

# This loads SDL3 at run time, so it needs the shared library's path.
set(sdl3_library "")
if(THRONG_WITH_SDL_GPU AND NOT WIN32)
    find_package(SDL3 CONFIG QUIET)
    pkg_check_modules(TOOLS_SDL3 QUIET sdl3)
    if(TARGET SDL3::SDL3-shared)
        get_target_property(sdl3_library SDL3::SDL3-shared LOCATION)
    elseif(TOOLS_SDL3_FOUND)
        set(sdl3_library ${pkgcfg_lib_TOOLS_SDL3_SDL3})
    endif()
endif()
if(sdl3_library)
    set(HEADLESS_SDL_GPU 1)
    throng_add_common(throng_headless_sdl_gpu SOURCES headless_sdl_gpu_posix.c
        LIBRARIES throng_headless ${CMAKE_DL_LIBS})
    target_include_directories(throng_headless_sdl_gpu SYSTEM PUBLIC
        $<TARGET_PROPERTY:throng_dependency::sdl3,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(throng_headless_sdl_gpu PRIVATE
        HEADLESS_SDL3_LIBRARY="$<IF:$<BOOL:${THRONG_BUNDLE}>,libSDL3.so.0,${sdl3_library}>")
else()
    set(HEADLESS_SDL_GPU 0)
    throng_add_common(throng_headless_sdl_gpu SOURCES headless_no_sdl_gpu.c)
endif()
set(HEADLESS_SDL_GPU ${HEADLESS_SDL_GPU} CACHE INTERNAL "")

throng_add_common(throng_png SOURCES png.c LIBRARIES throng_dependency::spng)
throng_add_common(throng_options SOURCES options.c options_help.c option_values.c pattern.c)
throng_add_common(throng_json_writer SOURCES json_writer.c)
if(THRONG_WITH_SHEET_FILE)
    throng_add_common(throng_json_edit SOURCES json_layout.c json_patch.c LIBRARIES throng_json_writer throng_system)
    throng_add_common(throng_slice_edit SOURCES slice_edit.c LIBRARIES throng_options throng_system)
endif()
throng_add_common(throng_source SOURCES source.c catalog.c disk_file.c maps_and_fonts.c models.c name_list.c
    overwrite.c
    LIBRARIES throng_system)
if(THRONG_BUILD_TOOLS OR THRONG_BUILD_TESTS)
    throng_add_common(throng_model_bake SOURCES model_bake.c LIBRARIES throng_assimp)
endif()
