target_sources(throng_objects PRIVATE overlay.c text.c)
