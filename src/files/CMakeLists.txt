target_sources(throng_objects PRIVATE
    alarms.c archives.c files.c missing.c mounts.c os_posix.c path.c save.c source_folder.c source_hooks.c watch.c)

throng_feature(THRONG_WITH_ZIP "Mount zip files")
if(THRONG_WITH_ZIP)
    throng_depend_on(zlib)
    target_sources(throng_objects PRIVATE source_zip.c zip.c zip_format.c zip_name.c)
endif()
