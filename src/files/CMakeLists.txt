target_sources(throng_objects PRIVATE path.c)
