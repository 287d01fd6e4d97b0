/* The bits of a float take three passes over 8-byte items. Scaled to two digits, depths take two passes over 4-byte
 * items, and the few that scaling has made equal are then put right by their true keys. An item is a digit over an
 * index. */
#include "draw/rough_sort.h"

#include "base/groups.h"

enum {
    NARROW_DIGIT = 11,
    WIDE_DIGIT = 12, /* slower to scatter, but leaves a quarter of the ties */
    FEWEST_KEYS = 4096,
    MOST_NARROW_KEYS = 1 << 18,
    STEPS_PER_KEY = 8, /* with fewer, too many keys come out equal */
    FURTHEST_MOVE = 32,
    AHEAD = 12 /* how many ties early a cache line is asked for */
};

_Static_assert(1 << WIDE_DIGIT == TG_ROUGH_BUCKETS, "the counts are for the wider digit");

static void add_up(uint32_t *counts, uint32_t buckets) {
    for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++) {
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

typedef struct passes {
    uint32_t *order, *scratch;
    uint32_t *low_places, *high_places;
    uint32_t digit;
} passes;

/* The three steps below each take up to TG_AT_ONCE items, from `at` on. */
THRONG_PRIVATE_INLINE void count_digits(passes sort, size_t at, size_t items) {
    uint32_t keys[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        keys[i] = sort.order[at + i];
    }
    THRONG_PRIVATE_PREFETCH(sort.scratch + at);
    TG_EACH_AT_ONCE(i, items) {
        sort.low_places[keys[i] % (1U << sort.digit)]++;
        sort.high_places[keys[i] >> sort.digit]++;
    }
}

THRONG_PRIVATE_INLINE void scatter_by_low(passes sort, size_t at, size_t items) {
    uint32_t keys[TG_AT_ONCE];
    uint32_t places[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        keys[i] = sort.order[at + i];
    }
    TG_EACH_AT_ONCE(i, items) {
        places[i] = sort.low_places[keys[i] % (1U << sort.digit)]++;
    }
    TG_EACH_AT_ONCE(i, items) {
        sort.scratch[places[i]] = keys[i] >> sort.digit << (32 - sort.digit) | (uint32_t)(at + i);
    }
}

/* Each bucket's next place is kept under the low digit that came to it last. Those only rise, so a tie shows. */
THRONG_PRIVATE_INLINE size_t scatter_by_high(passes sort, size_t at, size_t items, uint32_t low, size_t ties) {
    const uint32_t index_bits = 32 - sort.digit;
    const uint32_t index_mask = (1U << index_bits) - 1;
    const uint32_t stamp = low << index_bits;
    uint32_t taken[TG_AT_ONCE];
    uint32_t stamped[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        taken[i] = sort.scratch[at + i];
    }
    TG_EACH_AT_ONCE(i, items) {
        stamped[i] = sort.high_places[taken[i] >> index_bits];
        sort.high_places[taken[i] >> index_bits] = stamp + (stamped[i] & index_mask) + 1;
    }
    TG_EACH_AT_ONCE(i, items) {
        sort.order[stamped[i] & index_mask] = taken[i] & index_mask;
        sort.scratch[ties] = stamped[i] & index_mask;
        ties += stamped[i] >= stamp;
    }
    return ties;
}

/* From rough keys in `order` to indices there. Returns how many places have the same rough key as the one before, and
 * lists them in `scratch`, each run's in rising order. A few others may be listed too. */
THRONG_PRIVATE_INLINE size_t sort_by_digits(size_t count, uint32_t *order, uint32_t *scratch, uint32_t *counts,
                                            uint32_t digit) {
    const uint32_t buckets = 1U << digit;
    const passes sort = {order, scratch, memset(counts, 0, sizeof *counts * 2 * buckets), counts + buckets, digit};
    size_t at = 0;
    TG_IN_GROUPS(at, count, items, count_digits(sort, at, items));
    add_up(sort.low_places, buckets);
    add_up(sort.high_places, buckets);
    at = 0;
    TG_IN_GROUPS(at, count, items, scatter_by_low(sort, at, items));
    size_t ties = 0;
    at = 0;
    for (uint32_t low = 0; low < buckets; low++) {
        const size_t end = sort.low_places[low];
        TG_IN_GROUPS(at, end, items, ties = scatter_by_high(sort, at, items, low, ties));
    }
    return ties;
}

/* An insertion sort of just the places that tie. False where one has too far to go. */
static bool refine(tg_ranks keys, uint32_t *order, const uint32_t *ties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t soon = TG_MAX(ties[TG_MIN(i + AHEAD / 2, count - 1)], 1);
        THRONG_PRIVATE_PREFETCH(order + ties[TG_MIN(i + AHEAD, count - 1)]);
        THRONG_PRIVATE_PREFETCH(keys.depths + order[soon]);
        THRONG_PRIVATE_PREFETCH(keys.depths + order[soon - 1]);
        THRONG_PRIVATE_PREFETCH(keys.depths + order[soon - TG_MIN(soon, 2)]);
        uint32_t place = ties[i];
        uint32_t index = order[place];
        uint64_t own = tg_rank_order(keys, index);
        for (; place > 0 && tg_rank_order(keys, order[place - 1]) > own; place--) {
            order[place] = order[place - 1];
        }
        order[place] = index;
        if (ties[i] - place > FURTHEST_MOVE) {
            return false;
        }
    }
    return true;
}

bool tg_rough_sort(tg_ranks keys, tg_key_range range, uint32_t *order, uint32_t *scratch, uint32_t *counts) {
    uint32_t digit = keys.count > MOST_NARROW_KEYS ? WIDE_DIGIT : NARROW_DIGIT;
    uint32_t depth_bits = 2 * digit - tg_bit_width((uint32_t)(range.high_layer - range.low_layer));
    uint32_t steps = 1U << depth_bits;
    float span = tg_rank_depth(range.high_depth) - tg_rank_depth(range.low_depth);
    if (keys.count < FEWEST_KEYS || keys.count > steps / STEPS_PER_KEY || keys.count >> (32 - digit) ||
        !(span > 1e-20F && span < 1e30F)) {
        return false;
    }
    /* A little short of the top, which rounding might otherwise pass. */
    scaling by = {tg_rank_depth(range.low_depth), (float)(steps - 8) / span, range.low_layer, depth_bits};
    roughen(keys, by, order);
    size_t ties = digit == WIDE_DIGIT ? sort_by_digits(keys.count, order, scratch, counts, WIDE_DIGIT)
                                      : sort_by_digits(keys.count, order, scratch, counts, NARROW_DIGIT);
    return refine(keys, order, scratch, ties);
}
