#include "draw/rough_digits.h"

enum {
    STEPS_PER_KEY = 8, /* with fewer, too many keys come out equal */
    FURTHEST_MOVE = 32,
    AHEAD = 12 /* how many ties early a cache line is asked for */
};

bool tg_choose_scaling(uint32_t count, tg_key_range range, uint32_t bits, tg_scaling *by) {
    uint32_t depth_bits = bits - tg_bit_width((uint32_t)(range.high_layer - range.low_layer));
    uint32_t steps = 1U << depth_bits;
    float span = tg_rank_depth(range.high_depth) - tg_rank_depth(range.low_depth);
    if (count > steps / STEPS_PER_KEY || !(span > 1e-20F && span < 1e30F)) {
        return false;
    }
    /* A little short of the top, which rounding might otherwise reach. */
    *by = (tg_scaling){tg_rank_depth(range.low_depth), (float)steps * 0.999999F / span, range.low_layer, depth_bits};
    return true;
}

void tg_roughen(tg_ranks keys, tg_scaling by, uint32_t *rough) {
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

bool tg_refine_ties(tg_ranks keys, uint32_t *order, const uint32_t *ties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t soon = ties[TG_MIN(i + AHEAD / 2, count - 1)];
        THRONG_PRIVATE_PREFETCH(order + ties[TG_MIN(i + AHEAD, count - 1)]);
        THRONG_PRIVATE_PREFETCH(keys.depths + order[soon]);
        THRONG_PRIVATE_PREFETCH(keys.depths + order[soon - TG_MIN(soon, 1)]);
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
