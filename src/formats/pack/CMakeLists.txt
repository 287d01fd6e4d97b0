throng_depend_on(zstd)
target_sources(throng_objects PRIVATE
    checksum.c contents.c mount.c pack_file.c pack_read.c pack_write.c pixels.c
    sheet_read.c sheet_write.c usage.c)
if(THRONG_WITH_CROWDS)
    target_sources(throng_objects PRIVATE model_read.c model_write.c)
endif()
