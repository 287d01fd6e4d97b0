throng_feature(THRONG_WITH_GIF "Read GIF pictures and animations, with giflib")
throng_add_format(gif 10 THRONG_WITH_GIF)
if(THRONG_WITH_GIF)
    # giflib ships no pkg-config file of its own, and only some systems add one.
    find_package(GIF 5.2 REQUIRED)
    target_include_directories(throng_dependencies SYSTEM INTERFACE ${GIF_INCLUDE_DIRS})
    target_link_libraries(throng_dependencies INTERFACE ${GIF_LIBRARIES})
    target_sources(throng_objects PRIVATE gif.c)
endif()
