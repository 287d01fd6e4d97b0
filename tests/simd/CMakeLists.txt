throng_add_test(simd SOURCES simd_test.c lanes_avx2.c lanes_baseline.c lanes_scalar.c)
