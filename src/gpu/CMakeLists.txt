target_sources(throng_objects PRIVATE gpu.c heap.c table.c gl/backend.c gl/state.c gl/storage.c null/null.c)
throng_embed(throng_objects shaders/scatter.glsl shaders/table.glsl COMPRESSIBLE shaders/clock.glsl)

throng_add_subdirectories()

if(EMSCRIPTEN)
    # Without it, Emscripten leaves out WebGL 2's functions.
    target_link_options(throng_dependencies INTERFACE -sMAX_WEBGL_VERSION=2)
endif()
