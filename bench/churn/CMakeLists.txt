throng_add_bench(churn SOURCES main.c)
