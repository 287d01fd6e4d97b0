target_sources(throng_objects PRIVATE atlas.c fill.c page.c pages.c shelves.c tidy.c)
