target_sources(throng_objects PRIVATE bundles.c fetch.c names.c packed.c usage_log.c)
