throng_add_test(pack SOURCES pack_test.c)

if(NOT THRONG_WITH_GLTF OR NOT THRONG_WITH_PNG OR NOT THRONG_WITH_JPEG)
    return()
endif()

add_library(test_models STATIC poses.c)
throng_configure(test_models)
target_link_libraries(test_models PUBLIC test_command throng_assimp throng_source throng_png)

throng_add_test(rig-corpus SOURCES rig_corpus_test.c LIBRARIES test_models)
