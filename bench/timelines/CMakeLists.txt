throng_add_bench(timelines SOURCES main.c LIBRARIES bench_peer)
