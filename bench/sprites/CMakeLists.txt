throng_add_bench(sprites SOURCES main.c scene.c LIBRARIES bench_peer)
