#include "base/bits.h"

#include "base/maths.h"

bool tg_bits_reserve(const throng_allocator *allocator, tg_bits *bits, uint32_t count) {
    uint32_t words = count / 64 + 1;
    if (!TG_RESERVE(allocator, &bits->words, words)) {
        return false;
    }
    while (bits->words.count < words) {
        bits->words.items[bits->words.count++] = 0;
    }
    return true;
}

void tg_bits_clear(tg_bits *bits) {
    if (bits->any) {
        memset(bits->words.items, 0, bits->words.count * sizeof *bits->words.items);
        bits->any = false;
    }
}

uint32_t tg_bits_next(const tg_bits *bits, uint32_t from) {
    uint64_t mask = UINT64_MAX << from % 64;
    for (uint32_t word = from / 64; bits->any && word < bits->words.count; word++, mask = UINT64_MAX) {
        if (bits->words.items[word] & mask) {
            return word * 64 + tg_lowest_bit(bits->words.items[word] & mask);
        }
    }
    return TG_NONE;
}
