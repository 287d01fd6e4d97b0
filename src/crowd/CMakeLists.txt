if(NOT THRONG_WITH_CROWDS)
    return()
endif()

target_sources(throng_objects PRIVATE
    chunks.c crowd.c cull.c draw.c members.c prepare.c query.c readback.c shader.c tables.c vary.c)
throng_embed(throng_objects shaders/crowd.frag.glsl shaders/crowd.vert.glsl shaders/pose.glsl)
