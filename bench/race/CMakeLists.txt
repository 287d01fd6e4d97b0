throng_add_bench(race SOURCES batcher.c batcher_gl.c feature_costs.c feature_scenes.c main.c scene.c turns.c
    with_sdl.c with_throng.c
    LIBRARIES bench_peer)
