/* The bits of a float take three passes over 8-byte items. Scaled to 22 bits, depths take two passes over 4-byte items,
 * and the few that scaling has made equal are then put right by their true keys. An item is a digit over an index. */
#include "draw/rough_sort.h"

enum {
    DIGIT_MASK = TG_ROUGH_BUCKETS - 1,
    INDEX_BITS = 32 - TG_ROUGH_DIGIT,
    INDEX_MASK = (1 << INDEX_BITS) - 1,
    FEWEST_KEYS = 4096,
    STEPS_PER_KEY = 8, /* with fewer, too many keys come out equal */
    FURTHEST_MOVE = 32
};

static void add_up(uint32_t *counts) {
    for (uint32_t bucket = 0, total = 0; bucket < TG_ROUGH_BUCKETS; bucket++) {
        uint32_t count = counts[bucket];
        counts[bucket] = total;
        total += count;
    }
}

typedef struct scaling {
    float low, scale;
    uint32_t low_layer, depth_bits;
} scaling;

/* Rounding never reverses two depths, so a lower rough key always means a lower true one. */
static void roughen(const tg_key *keys, uint32_t count, scaling by, uint32_t *rough) {
    uint32_t i = 0;
#if TG_SSE2
    for (; i + 4 <= count; i += 4) {
        __m128i ranks;
        __m128i layers;
        tg_load_keys(keys + i, &ranks, &layers);
        __m128i positive = _mm_and_si128(ranks, _mm_set1_epi32(INT32_MIN));
        __m128i negative = _mm_cmpgt_epi32(ranks, _mm_set1_epi32(-1));
        __m128i depths = _mm_xor_si128(_mm_sub_epi32(_mm_xor_si128(ranks, negative), negative), positive);
        __m128 steps = _mm_mul_ps(_mm_sub_ps(_mm_castsi128_ps(depths), _mm_set1_ps(by.low)), _mm_set1_ps(by.scale));
        layers = _mm_sub_epi32(_mm_and_si128(layers, _mm_set1_epi32(UINT16_MAX)), _mm_set1_epi32((int)by.low_layer));
        __m128i four =
            _mm_or_si128(_mm_sll_epi32(layers, _mm_cvtsi32_si128((int)by.depth_bits)), _mm_cvttps_epi32(steps));
        memcpy(rough + i, &four, sizeof four);
    }
#endif
    for (; i < count; i++) {
        float above = tg_rank_depth(keys[i].depth) - by.low;
        float steps = above * by.scale;
        rough[i] = (keys[i].layer - by.low_layer) << by.depth_bits | (uint32_t)steps;
    }
}

/* Each item keeps the digit that the other pass sorts by, so that equal neighbours show at the end. */
static void sort_by_digits(uint32_t count, uint32_t *order, uint32_t *scratch, uint32_t *counts) {
    uint32_t *high_places = counts + TG_ROUGH_BUCKETS;
    memset(counts, 0, sizeof *counts * 2 * TG_ROUGH_BUCKETS);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = order[i];
        counts[key & DIGIT_MASK]++;
        high_places[key >> TG_ROUGH_DIGIT]++;
        THRONG_PRIVATE_PREFETCH(scratch + i);
    }
    add_up(counts);
    add_up(high_places);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = order[i];
        uint32_t *place = scratch + counts[key & DIGIT_MASK]++;
        *place = key >> TG_ROUGH_DIGIT << INDEX_BITS | i;
    }
    for (uint32_t low = 0, i = 0; low < TG_ROUGH_BUCKETS; low++) {
        for (uint32_t end = counts[low]; i < end; i++) {
            uint32_t item = scratch[i];
            uint32_t *place = order + high_places[item >> INDEX_BITS]++;
            *place = low << INDEX_BITS | (item & INDEX_MASK);
        }
    }
}

/* Sinks an index among those from `run` up to its own place. False where it has too far to go. */
static bool sink(const tg_key *keys, uint32_t *order, uint32_t run, uint32_t own_place) {
    uint32_t index = order[own_place];
    uint32_t place = own_place;
    for (; place > run && tg_key_order(keys[order[place - 1]]) > tg_key_order(keys[index]); place--) {
        order[place] = order[place - 1];
    }
    order[place] = index;
    return own_place - place <= FURTHEST_MOVE;
}

/* An insertion sort among neighbours of one digit. Leaves only the indices. */
static bool refine(const tg_key *keys, uint32_t count, uint32_t *order) {
    uint32_t run = 0;
    uint32_t run_end = 0;
    for (uint32_t i = 0, previous = ~order[0]; i < count; i++) {
        uint32_t item = order[i];
        order[i] = item & INDEX_MASK;
        if ((item ^ previous) <= INDEX_MASK) {
            run = run_end == i ? run : i - 1;
            run_end = i + 1;
            if (!sink(keys, order, run, i)) {
                return false;
            }
        }
        previous = item;
    }
    return true;
}

bool tg_rough_sort(const tg_key *keys, uint32_t count, tg_key_range range, uint32_t *order, uint32_t *scratch,
                   uint32_t *counts) {
    uint32_t depth_bits = 2 * TG_ROUGH_DIGIT - tg_bit_width((uint32_t)(range.high_layer - range.low_layer));
    uint32_t steps = 1U << depth_bits;
    float span = tg_rank_depth(range.high_depth) - tg_rank_depth(range.low_depth);
    if (count < FEWEST_KEYS || count > steps / STEPS_PER_KEY || !(span > 1e-20F && span < 1e30F)) {
        return false;
    }
    /* A little short of the top, which rounding might otherwise pass. */
    scaling by = {tg_rank_depth(range.low_depth), (float)(steps - 2) / span, range.low_layer, depth_bits};
    roughen(keys, count, by, order);
    sort_by_digits(count, order, scratch, counts);
    return refine(keys, count, order);
}
