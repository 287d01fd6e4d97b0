target_sources(throng_objects PRIVATE
    bits.c color.c error.c font.c handles.c jobs.c limits.c map.c maths.c memory.c names.c)

if(WIN32)
    target_sources(throng_objects PRIVATE thread_windows.c)
else()
    target_sources(throng_objects PRIVATE thread_posix.c)
endif()
