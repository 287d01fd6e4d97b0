if(NOT THRONG_WITH_CROWDS)
    return()
endif()

target_sources(throng_objects PRIVATE
    chunks.c crowd.c cull.c draw.c members.c outfits.c pick.c pose.c prepare.c prepass.c props.c query.c readback.c
    shader.c tables.c update.c vary.c)
throng_embed(throng_objects shaders/crowd.frag.glsl shaders/crowd.vert.glsl shaders/joints.glsl shaders/member.glsl
    shaders/pose.glsl shaders/prepass.glsl shaders/records.glsl shaders/maps.glsl shaders/surface.glsl)

target_sources(throng_objects PRIVATE
    impostor/bake.c impostor/counts.c impostor/draw.c impostor/far.c impostor/impostors.c impostor/strips.c)
throng_embed(throng_objects shaders/fade.glsl shaders/impostor.glsl shaders/impostor.frag.glsl shaders/impostor.vert.glsl
    shaders/stand_ins.glsl)

if(THRONG_WITH_MOVEMENT)
    target_sources(throng_objects PRIVATE movers.c member_tweens.c)
    throng_embed(throng_objects shaders/mover.glsl)
endif()
