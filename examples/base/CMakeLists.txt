throng_add_example(demo-base base.c island.c)
