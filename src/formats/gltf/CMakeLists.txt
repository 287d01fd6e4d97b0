if(THRONG_WITH_GLTF)
    throng_use_json()
    target_sources(throng_objects PRIVATE accessor.c animation.c buffers.c gltf.c materials.c meshes.c)
endif()
