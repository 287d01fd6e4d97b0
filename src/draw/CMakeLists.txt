target_sources(throng_objects PRIVATE
    admit.c batch.c bulk.c bunches.c camera.c careful.c cells.c cull.c emit.c emitter.c flush.c inspect.c kept.c list.c
    plan.c query.c record.c recording.c rough_digits.c rough_sort.c sift.c sift_keep.c sort.c supply.c
    stage/actor_rows.c stage/actors.c stage/chunks.c stage/looks.c stage/many.c stage/order.c stage/pick.c stage/view.c)
throng_embed(throng_objects shaders/sprite.frag.glsl shaders/sprite.vert.glsl shaders/sprite_varyings.glsl)
