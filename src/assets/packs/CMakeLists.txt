target_sources(throng_objects PRIVATE fetch.c loose_names.c names.c pack_pages.c packed.c usage_log.c)
