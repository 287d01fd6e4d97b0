throng_add_example(demo-crowd crowd.c fair.c looks.c)
