/* Compiles what follows for AVX2, where the build has it. The file must end with TG_END_TARGET_AVX2. */
#ifndef TG_BASE_SIMD_TARGET_AVX2_H
#define TG_BASE_SIMD_TARGET_AVX2_H

#include "base/cpu.h"

#if TG_WITH_AVX2
#include <immintrin.h>
#define TG_TARGET_AVX2
#endif

#if TG_WITH_AVX2 && defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#define TG_END_TARGET_AVX2 _Pragma("clang attribute pop")
#elif TG_WITH_AVX2 && defined(__GNUC__)
#pragma GCC target("avx2,bmi,bmi2")
#define TG_END_TARGET_AVX2
#else
#define TG_END_TARGET_AVX2
#endif

#endif
