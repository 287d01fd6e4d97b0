#include "visible/sort_digits.h"

enum {
    STEPS_PER_KEY = 8, /* with fewer, too many keys come out equal */
    FURTHEST_MOVE = 32,
    AHEAD = 12 /* how many ties early a cache line is asked for */
};

bool tg_choose_quantizer(uint32_t count, tg_key_range range, uint32_t bits, tg_quantizer *by) {
    uint32_t depth_bits = bits - TG_MIN(tg_bit_width((uint32_t)(range.high_layer - range.low_layer)), bits);
    uint32_t steps = 1U << depth_bits;
    float span = tg_rank_depth(range.high_depth) - tg_rank_depth(range.low_depth);
    if (count > steps / STEPS_PER_KEY || !(span > 1e-20F && span < 1e30F)) {
        return false;
    }
    /* A little short of the top, which rounding might otherwise reach. */
    *by = (tg_quantizer){tg_rank_depth(range.low_depth), (float)steps * 0.999999F / span, range.low_layer, depth_bits};
    return true;
}

void tg_quantize(tg_sort_keys keys, tg_quantizer by, uint32_t *quantized) {
    size_t i = 0;
    for (; i + TG_LANES <= keys.count; i += TG_LANES) {
        tg_f32xn above = tg_f32xn_sub(tg_rank_depths(tg_u32xn_load(keys.depths + i)), tg_f32xn_splat(by.low));
        tg_u32xn_store(quantized + i, tg_f32xn_truncate(tg_f32xn_mul(above, tg_f32xn_splat(by.scale))));
    }
    for (; i < keys.count; i++) {
        float above = tg_rank_depth(keys.depths[i]) - by.low;
        float steps = above * by.scale;
        quantized[i] = (uint32_t)steps;
    }
    for (i = 0; keys.layers && i < keys.count; i++) {
        quantized[i] |= (keys.layers[i] - by.low_layer) << by.depth_bits;
    }
}

bool tg_sort_ties(tg_sort_keys keys, uint32_t *order, const uint32_t *ties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t soon = ties[TG_MIN(i + AHEAD / 2, count - 1)];
        TG_PREFETCH(order + ties[TG_MIN(i + AHEAD, count - 1)]);
        TG_PREFETCH(keys.depths + order[soon]);
        TG_PREFETCH(keys.depths + order[soon - TG_MIN(soon, 1)]);
        TG_PREFETCH(keys.depths + order[soon - TG_MIN(soon, 2)]);
        uint32_t place = ties[i];
        uint32_t index = order[place];
        uint64_t own = tg_key_at(keys, index);
        for (; place > 0 && tg_key_at(keys, order[place - 1]) > own; place--) {
            order[place] = order[place - 1];
        }
        order[place] = index;
        if (ties[i] - place > FURTHEST_MOVE) {
            return false;
        }
    }
    return true;
}
