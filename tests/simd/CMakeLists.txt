throng_add_test(simd SOURCES simd_test.c)
