target_sources(throng_objects PRIVATE error.c handles.c jobs.c limits.c map.c maths.c memory.c names.c thread_posix.c)
