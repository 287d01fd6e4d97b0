throng_add_bench(timelines SOURCES main.c scene.c LIBRARIES bench_peer)
