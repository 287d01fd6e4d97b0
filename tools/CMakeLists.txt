if(EMSCRIPTEN)
    return()
endif()

throng_add_subdirectories()
