if(NOT THRONG_WITH_RENDERER OR NOT TARGET PkgConfig::EXAMPLES_SDL2)
    return()
endif()

add_executable(sdl-renderer main.c)
throng_configure(sdl-renderer)
target_link_libraries(sdl-renderer PRIVATE throng::throng PkgConfig::EXAMPLES_SDL2)
add_dependencies(sdl-renderer example_art)
