/* A growable set of small numbers, a bit each. */
#ifndef TG_BASE_BITS_H
#define TG_BASE_BITS_H

#include "base/memory.h"

/* Empty when zeroed. */
typedef struct tg_bits {
    TG_ARRAY(uint64_t) words;
    bool any;
} tg_bits;

/* Makes room for the numbers below `count`. */
bool tg_bits_reserve(const throng_allocator *allocator, tg_bits *bits, uint32_t count);
void tg_bits_clear(tg_bits *bits);

/* The first member from `from` on, or TG_NONE. */
uint32_t tg_bits_next(const tg_bits *bits, uint32_t from);

static inline void tg_bits_add(tg_bits *bits, uint32_t number) {
    bits->words.items[number / 64] |= UINT64_C(1) << number % 64;
    bits->any = true;
}

static inline bool tg_bits_has(const tg_bits *bits, uint32_t number) {
    return bits->words.items[number / 64] >> number % 64 & 1;
}

#define TG_EACH_BIT(number, bits) \
    for (uint32_t number = tg_bits_next(bits, 0); number != TG_NONE; number = tg_bits_next(bits, number + 1))

#endif
