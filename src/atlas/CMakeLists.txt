target_sources(throng_objects PRIVATE atlas.c fill.c pages.c shelves.c tidy.c)
