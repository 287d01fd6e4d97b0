throng_depend_on(zstd)
target_sources(throng_objects PRIVATE
    checksum.c contents.c model_read.c model_write.c mount.c pack_read.c pack_write.c pixels.c
    sheet_read.c sheet_write.c usage.c)
