target_sources(throng_objects PRIVATE reader.c)

throng_add_subdirectories()
