throng_add_example(demo-train train.c)
