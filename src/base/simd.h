/* Which vector instructions the loops over every sprite may use. Each such loop has a scalar twin, which also finishes
 * what is left over. */
#ifndef TG_BASE_SIMD_H
#define TG_BASE_SIMD_H

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(THRONG_NO_SIMD)
#include <emmintrin.h>
#define TG_SSE2 1
#else
#define TG_SSE2 0
#endif

#endif
