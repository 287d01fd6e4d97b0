/* What the compiler and the processor offer beyond C11. */
#ifndef TG_BASE_CPU_H
#define TG_BASE_CPU_H

#include <throng/draw.h>

#define TG_ALWAYS_INLINE THRONG_PRIVATE_INLINE

#ifdef __GNUC__
#define TG_PREFETCH(address) __builtin_prefetch(address)
#define TG_NO_INLINE __attribute__((noinline))
#define TG_USUALLY(condition) __builtin_expect(!!(condition), 1)
#else
#define TG_PREFETCH(address) ((void)(address))
#define TG_NO_INLINE
#define TG_USUALLY(condition) (condition)
#endif

/* So many bytes on from an address. That may lie past the array's end, so it is not worked out as a pointer. */
#define TG_PREFETCH_AT(array, bytes) \
    TG_PREFETCH((const void *)((uintptr_t)(array) + (bytes))) /* NOLINT(*-int-to-ptr) */

enum { TG_CACHE_LINE = 64 };

/* Whether the build has AVX2 code to choose at run time. GCC for Windows cannot align 32-byte values on the stack. */
#if !defined(THRONG_NO_SIMD) && \
    ((defined(__x86_64__) && !defined(_WIN32)) || (defined(_M_X64) && !defined(__GNUC__) && !defined(__clang__)))
#define TG_WITH_AVX2 1
#else
#define TG_WITH_AVX2 0
#endif

/* With the bit instructions that came with it. */
bool tg_cpu_has_avx2(void);

/* For a counter that one thread writes and others read. Neither orders any other access. */
static inline uint32_t tg_load_relaxed(const uint32_t *counter) {
#ifdef __GNUC__
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
#else
    return *(const volatile uint32_t *)counter;
#endif
}

static inline void tg_increment_relaxed(uint32_t *counter) {
#ifdef __GNUC__
    __atomic_store_n(counter, *counter + 1, __ATOMIC_RELAXED);
#else
    *(volatile uint32_t *)counter = *counter + 1;
#endif
}

#endif
