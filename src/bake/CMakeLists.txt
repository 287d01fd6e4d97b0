throng_feature(THRONG_WITH_GLTF "Read glTF and GLB models, and bake them while the game runs")
target_sources(throng_objects PRIVATE load.c)
if(THRONG_WITH_GLTF)
    throng_depend_on(meshoptimizer)
    target_sources(throng_objects PRIVATE
        bake.c choose.c import.c levels.c measure.c place.c skeleton.c snapshot.c surfaces.c weld.c)
endif()
