/* The steps of a quantised sort. Depths are scaled to whole numbers, sorted by two digits of those, and the few that
 * scaling has made equal are then put right by their true keys. An item is 4 bytes: what is left of its key, over an
 * index. */
#ifndef TG_VISIBLE_SORT_DIGITS_H
#define TG_VISIBLE_SORT_DIGITS_H

#include "base/groups.h"
#include "visible/sort_quantized.h"

typedef struct tg_quantizer {
    float low, scale;
    uint32_t low_layer, depth_bits;
} tg_quantizer;

/* To quantised keys of `bits` bits. False where too many would come out equal. */
bool tg_choose_quantizer(uint32_t count, tg_key_range range, uint32_t bits, tg_quantizer *by);

/* Rounding never reverses two depths, so a lower quantised key always means a lower true one. */
void tg_quantize(tg_sort_keys keys, tg_quantizer by, uint32_t *quantized);

/* An insertion sort of just the places that tie. False where one has too far to go. */
bool tg_sort_ties(tg_sort_keys keys, uint32_t *order, const uint32_t *ties, size_t count);

/* Turns each bucket's count into its first place. */
static inline void tg_prefix_sum(uint32_t *counts, uint32_t buckets) {
    for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++) {
        uint32_t count = counts[bucket];
        counts[bucket] = total;
        total += count;
    }
}

/* Passed by value to inlined steps, so that the widths are constants in them. */
typedef struct tg_digit_sort {
    uint32_t *order, *scratch;
    uint32_t *low_offsets, *high_offsets;
    uint32_t digit_bits;

    /* Two digits over `place_bits` that count from `first_index`. With none, an item's own place does. */
    const uint32_t *items;
    uint32_t place_bits, first_index;
} tg_digit_sort;

/* A store asks for its line only when its turn comes, so a scatter asks sooner. A part's lines are near already. */
TG_ALWAYS_INLINE void tg_prefetch_place(tg_digit_sort sort, const uint32_t *place) {
    if (!sort.place_bits) {
        TG_PREFETCH(place);
    }
}

/* The three steps below each take up to TG_AT_ONCE items, from `at` on. */
TG_ALWAYS_INLINE void tg_count_digits(tg_digit_sort sort, size_t at, size_t items) {
    uint32_t keys[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        keys[i] = sort.items[at + i] >> sort.place_bits;
    }
    tg_prefetch_place(sort, sort.scratch + at);
    TG_EACH_AT_ONCE(i, items) {
        sort.low_offsets[keys[i] % (1U << sort.digit_bits)]++;
        sort.high_offsets[keys[i] >> sort.digit_bits]++;
    }
}

TG_ALWAYS_INLINE void tg_scatter_by_low(tg_digit_sort sort, size_t at, size_t items) {
    uint32_t taken[TG_AT_ONCE];
    uint32_t places[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        taken[i] = sort.items[at + i];
    }
    TG_EACH_AT_ONCE(i, items) {
        places[i] = sort.low_offsets[(taken[i] >> sort.place_bits) % (1U << sort.digit_bits)]++;
        tg_prefetch_place(sort, sort.scratch + places[i]);
    }
    TG_EACH_AT_ONCE(i, items) {
        uint32_t high = taken[i] >> (sort.place_bits + sort.digit_bits);
        uint32_t place = sort.place_bits ? taken[i] % (1U << sort.place_bits) : (uint32_t)(at + i);
        sort.scratch[places[i]] = high << (32 - sort.digit_bits) | (sort.first_index + place);
    }
}

/* Each bucket's next place is kept under the low digit that came to it last. Those only rise, so a tie shows. */
TG_ALWAYS_INLINE size_t tg_scatter_by_high(tg_digit_sort sort, size_t at, size_t items, uint32_t low, size_t ties) {
    const uint32_t index_bits = 32 - sort.digit_bits;
    const uint32_t index_mask = (1U << index_bits) - 1;
    const uint32_t stamp = low << index_bits;
    uint32_t taken[TG_AT_ONCE];
    uint32_t stamped[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        taken[i] = sort.scratch[at + i];
    }
    TG_EACH_AT_ONCE(i, items) {
        stamped[i] = sort.high_offsets[taken[i] >> index_bits];
        sort.high_offsets[taken[i] >> index_bits] = stamp + (stamped[i] & index_mask) + 1;
        tg_prefetch_place(sort, sort.order + (stamped[i] & index_mask));
    }
    TG_EACH_AT_ONCE(i, items) {
        sort.order[stamped[i] & index_mask] = taken[i] & index_mask;
        sort.scratch[ties] = stamped[i] & index_mask;
        ties += stamped[i] >= stamp;
    }
    return ties;
}

/* After the scatter by low digits, leaves the indices in `order`. The places with the same quantised key as the one
 * before are listed in `scratch` on the way, each run's in rising order, and with them a few others. */
TG_ALWAYS_INLINE bool tg_finish_digit_sort(tg_digit_sort sort, tg_sort_keys keys) {
    size_t ties = 0;
    size_t at = 0;
    for (uint32_t low = 0; low < 1U << sort.digit_bits; low++) {
        const size_t end = sort.low_offsets[low];
        TG_IN_GROUPS(at, end, items, ties = tg_scatter_by_high(sort, at, items, low, ties));
    }
    return tg_sort_ties(keys, sort.order, sort.scratch, ties);
}

#endif
