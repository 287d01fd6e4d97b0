throng_add_format(still 90)
target_sources(throng_objects PRIVATE still.c)
