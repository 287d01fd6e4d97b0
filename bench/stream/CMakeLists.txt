throng_add_bench(stream SOURCES main.c slow_disk.c LIBRARIES throng_png)
