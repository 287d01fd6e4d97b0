target_sources(throng_objects PRIVATE bundles.c fetch.c loose_names.c names.c packed.c usage_log.c)
