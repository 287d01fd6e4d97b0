target_sources(throng_objects PRIVATE material_text.c)
