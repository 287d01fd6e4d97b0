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
static void roughen(tg_ranks keys, scaling by, uint32_t *rough) {
    size_t i = 0;
#if TG_SIMD
    for (; i + 4 <= keys.count; i += 4) {
        tg_lanes above =
            tg_lanes_minus(tg_lanes_rank_depths(tg_lanes_load(keys.depths + i)), tg_lanes_splat_float(by.low));
        tg_lanes_store(rough + i, tg_lanes_truncate(tg_lanes_times(above, tg_lanes_splat_float(by.scale))));
    }
#endif
    for (; i < keys.count; i++) {
        float above = tg_rank_depth(keys.depths[i]) - by.low;
        float steps = above * by.scale;
        rough[i] = (uint32_t)steps;
    }
    for (i = 0; keys.layers && i < keys.count; i++) {
        rough[i] |= (keys.layers[i] - by.low_layer) << by.depth_bits;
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
static bool sink(tg_ranks keys, uint32_t *order, uint32_t run, uint32_t own_place) {
    uint32_t index = order[own_place];
    uint32_t place = own_place;
    for (; place > run && tg_rank_order(keys, order[place - 1]) > tg_rank_order(keys, index); place--) {
        order[place] = order[place - 1];
    }
    order[place] = index;
    return own_place - place <= FURTHEST_MOVE;
}

/* An insertion sort among neighbours of one digit. Leaves only the indices. */
static bool refine(tg_ranks keys, uint32_t *order) {
    uint32_t run = 0;
    uint32_t run_end = 0;
    for (uint32_t i = 0, previous = ~order[0]; i < keys.count; i++) {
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

bool tg_rough_sort(tg_ranks keys, tg_key_range range, uint32_t *order, uint32_t *scratch, uint32_t *counts) {
    uint32_t depth_bits = 2 * TG_ROUGH_DIGIT - tg_bit_width((uint32_t)(range.high_layer - range.low_layer));
    uint32_t steps = 1U << depth_bits;
    float span = tg_rank_depth(range.high_depth) - tg_rank_depth(range.low_depth);
    if (keys.count < FEWEST_KEYS || keys.count > steps / STEPS_PER_KEY || !(span > 1e-20F && span < 1e30F)) {
        return false;
    }
    /* A little short of the top, which rounding might otherwise pass. */
    scaling by = {tg_rank_depth(range.low_depth), (float)(steps - 2) / span, range.low_layer, depth_bits};
    roughen(keys, by, order);
    sort_by_digits(keys.count, order, scratch, counts);
    return refine(keys, order);
}
