target_sources(throng_objects PRIVATE
    files.c missing.c mounts.c os_posix.c path.c save.c source_folder.c source_hooks.c)
target_compile_definitions(throng_objects PRIVATE THRONG_WITH_ZIP=0)
