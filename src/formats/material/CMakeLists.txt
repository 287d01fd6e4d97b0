target_sources(throng_objects PRIVATE embedded.c material_text.c)
