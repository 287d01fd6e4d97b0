#include "base/cpu.h"

#if TG_WITH_AVX2 && !defined(__GNUC__)
#include <intrin.h>
#endif

bool tg_cpu_has_avx2(void) {
#if !TG_WITH_AVX2
    return false;
#elif defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    enum { OSXSAVE_AND_AVX = 3 << 27, SAVES_YMM = 6, AVX2 = 1 << 5 };
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX && (_xgetbv(0) & SAVES_YMM) == SAVES_YMM &&
           extended[1] & AVX2;
#endif
}
