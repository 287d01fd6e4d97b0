if(NOT THRONG_WITH_CROWDS)
    return()
endif()

target_sources(throng_objects PRIVATE models.c placeholder.c recipe.c upload.c)
