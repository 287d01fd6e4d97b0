throng_add_bench(stage SOURCES idle.c main.c moving.c panning.c scene.c)
