#include "visible/sort.h"

static tg_key_range measure(tg_sort_keys keys) {
    enum { STEP = 2 * TG_LANES }; /* so that each minimum and maximum waits for half as many others */
    const tg_u32xn first = tg_u32xn_splat(keys.depths[0]);
    tg_u32xn low = first;
    tg_u32xn high = first;
    tg_u32xn differences = tg_u32xn_splat(0);
    size_t at = 0;
    for (; at + STEP <= keys.count; at += STEP) {
        const tg_u32xn a = tg_u32xn_load(keys.depths + at);
        const tg_u32xn b = tg_u32xn_load(keys.depths + at + TG_LANES);
        differences = tg_u32xn_or(differences, tg_u32xn_or(tg_u32xn_xor(a, first), tg_u32xn_xor(b, first)));
        low = tg_u32xn_min(low, tg_u32xn_min(a, b));
        high = tg_u32xn_max(high, tg_u32xn_max(a, b));
    }
    uint32_t ends[2 * STEP];
    tg_u32xn_store(ends, low);
    tg_u32xn_store(ends + TG_LANES, high);
    memcpy(ends + STEP, keys.depths + at, (keys.count - at) * sizeof *ends);
    tg_key_range range = {.low_depth = UINT32_MAX, .low_layer = keys.layers ? UINT16_MAX : 0};
    uint32_t differing = tg_u32xn_reduce_or(differences);
    for (size_t i = 0; i < STEP + keys.count - at; i++) {
        range.low_depth = TG_MIN(range.low_depth, ends[i]);
        range.high_depth = TG_MAX(range.high_depth, ends[i]);
        differing |= ends[i] ^ keys.depths[0];
    }
    uint32_t high_layer = 0;
    for (size_t i = 0; keys.layers && i < keys.count; i++) {
        range.low_layer = TG_MIN(range.low_layer, keys.layers[i]);
        high_layer = TG_MAX(high_layer, keys.layers[i]);
    }
    range.depth_shift = tg_lowest_bit(differing | 1U << 31);
    range.depth_bits = tg_bit_width((range.high_depth - range.low_depth) >> range.depth_shift);
    range.layer_bits = tg_bit_width(high_layer - range.low_layer);
    return range;
}

/* A least-significant-digit radix sort by the low `bits` of each item's high word. The result is in `items[0]`. */
static void radix_sort(uint64_t *items[2], uint32_t count, uint32_t bits) {
    const uint32_t widest = TG_CLAMP(tg_bit_width(count) - 1, 4, TG_WIDEST_DIGIT);
    for (uint32_t passes = (bits + widest - 1) / widest, shift = 32; passes > 0; passes--) {
        const uint32_t digit_bits = (32 + bits - shift + passes - 1) / passes;
        const uint32_t mask = (1U << digit_bits) - 1;
        uint64_t *from = items[0];
        uint64_t *to = items[1];
        uint32_t places[1 << TG_WIDEST_DIGIT];
        memset(places, 0, sizeof *places << digit_bits);
        for (size_t i = 0; i < count; i++) {
            places[from[i] >> shift & mask]++;
        }
        tg_prefix_sum(places, mask + 1);
        for (size_t i = 0; i < count; i++) {
            to[places[from[i] >> shift & mask]++] = from[i];
        }
        items[0] = to;
        items[1] = from;
        shift += digit_bits;
    }
}

static const uint32_t *sort_any_keys(tg_sort_keys keys, tg_key_range range, uint64_t *items[2]) {
    for (uint32_t i = 0; i < keys.count; i++) {
        items[0][i] = tg_packed_key((keys.depths[i] - range.low_depth) >> range.depth_shift, i);
    }
    radix_sort(items, keys.count, range.depth_bits);
    for (uint32_t i = 0; keys.layers && i < keys.count; i++) {
        items[0][i] = tg_packed_key(keys.layers[(uint32_t)items[0][i]] - range.low_layer, (uint32_t)items[0][i]);
    }
    radix_sort(items, keys.count, range.layer_bits);
    for (uint32_t i = 0; i < keys.count; i++) {
        memcpy((uint32_t *)items[1] + i, &(uint32_t){(uint32_t)items[0][i]}, sizeof(uint32_t));
    }
    return (const uint32_t *)items[1];
}

static bool all_equal(const void *items, size_t count, size_t size) {
    return count < 2 || memcmp(items, (const char *)items + size, (count - 1) * size) == 0;
}

bool tg_sort(const throng_allocator *allocator, tg_jobs *jobs, tg_sorter *sorter, tg_sort_keys keys,
             const uint32_t **order) {
    keys.layers = all_equal(keys.layers, keys.count, sizeof *keys.layers) ? NULL : keys.layers;
    uint32_t in_order = !keys.layers && all_equal(keys.depths, keys.count, sizeof *keys.depths) ? keys.count : 1;
    while (in_order < keys.count && tg_key_at(keys, in_order - 1) <= tg_key_at(keys, in_order)) {
        in_order++;
    }
    *order = NULL;
    if (in_order >= keys.count) {
        return true;
    }
    const size_t half = (size_t)keys.count + TG_CACHE_LINE;
    if (!TG_RESERVE(allocator, sorter, 2 * half)) {
        return false;
    }
    uint64_t *items[2] = {sorter->items, sorter->items + half};
    const tg_key_range range = measure(keys);
    *order = tg_sort_quantized(jobs, keys, range, (uint32_t *)items[0], (uint32_t *)items[1])
                 ? (const uint32_t *)items[0]
                 : sort_any_keys(keys, range, items);
    return true;
}
