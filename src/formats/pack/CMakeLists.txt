throng_depend_on(libzstd)
target_sources(throng_objects PRIVATE checksum.c model_read.c model_write.c pack_read.c pack_write.c)
