if(NOT THRONG_WITH_MAPS OR NOT TARGET test_reference)
    return()
endif()

throng_add_test(tile_drawing-tiles SOURCES tiles_test.c world.c surface_gl.c LIBRARIES test_reference GL
        LONG_ON_VULKAN)
throng_add_test(tile_drawing-gpu SOURCES gpu_test.c world.c surface_gl.c LIBRARIES test_reference LABELS threads GL)
if(TARGET test_sdl2)
    throng_add_test(sdl2-tile_drawing SOURCES tiles_test.c world.c surface_sdl.c LIBRARIES test_sdl2)
    set_property(TEST sdl2-tile_drawing APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endif()

if(TARGET test_faults)
    throng_add_test(tile_drawing-faults SOURCES faults_test.c LIBRARIES test_faults)
    set_property(TEST tile_drawing-faults APPEND PROPERTY ENVIRONMENT LP_NUM_THREADS=0)
endif()

if(THRONG_WITH_TILED AND THRONG_WITH_LDTK AND THRONG_WITH_PNG)
    throng_require(jansson THRONG_BUILD_TESTS)
    throng_add_test(tile_drawing-files SOURCES files_test.c pictures.c surface_gl.c
        LIBRARIES test_reference throng_dependency::jansson GL ONCE NATIVE)
    if(TARGET test_sdl2)
        throng_add_test(sdl2-tile_drawing-files SOURCES files_test.c pictures.c surface_sdl.c
            LIBRARIES test_sdl2 throng_dependency::jansson NATIVE)
    endif()
    if(TEST sdl2-tile_drawing-files)
        set_property(TEST sdl2-tile_drawing-files APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    endif()
endif()
