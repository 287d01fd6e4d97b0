throng_add_test(time-examples SOURCES examples_test.c clips.c)
throng_add_test(time-model SOURCES model_test.c clips.c)
