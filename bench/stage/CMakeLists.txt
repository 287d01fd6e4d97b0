throng_add_bench(stage SOURCES main.c)
