target_sources(throng_objects PRIVATE gpu.c heap.c table.c gl/backend.c gl/state.c gl/storage.c null/null.c)
throng_embed(throng_objects shaders/scatter.glsl shaders/table.glsl COMPRESSIBLE shaders/clock.glsl)

throng_add_subdirectories()
