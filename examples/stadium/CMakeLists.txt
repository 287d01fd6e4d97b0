if(NOT THRONG_WITH_GLTF OR NOT COMMAND throng_add_example)
    return()
endif()

include(models.cmake)
throng_add_example(demo-stadium cast.c ground.c lens.c stadium.c)
target_compile_definitions(demo-stadium PRIVATE MODELS_DIR="${STADIUM_MODELS_DIR}")
target_link_libraries(demo-stadium PRIVATE throng_source throng_assimp)
add_dependencies(demo-stadium stadium_models)
