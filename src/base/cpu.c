#include "base/cpu.h"

#if TG_WITH_AVX2
#include <immintrin.h>

#ifdef __GNUC__
#include <cpuid.h>
#define READ_LEAF(words, leaf) __cpuid_count(leaf, 0, (words)[0], (words)[1], (words)[2], (words)[3])
#define WITH_XSAVE __attribute__((target("xsave")))
#else
#include <intrin.h>
#define READ_LEAF(words, leaf) __cpuidex(words, leaf, 0)
#define WITH_XSAVE
#endif

/* Visual C++ has no __builtin_cpu_supports, so every compiler asks the processor. */
WITH_XSAVE bool tg_cpu_has_avx2(void) {
    enum { OSXSAVE_AND_AVX = 3 << 27, SAVES_YMM = 6, AVX2_AND_BMI = 1 << 5 | 1 << 3 | 1 << 8 };
    int basic[4];
    int extended[4];
    READ_LEAF(basic, 1);
    READ_LEAF(extended, 7);
    return (basic[2] & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX && (_xgetbv(0) & SAVES_YMM) == SAVES_YMM &&
           (extended[1] & AVX2_AND_BMI) == AVX2_AND_BMI;
}
#else
bool tg_cpu_has_avx2(void) {
    return false;
}
#endif
