target_sources(throng_objects PRIVATE actors.c archetypes.c chunks.c many.c order.c pool.c source.c tables.c view.c)
