/* A least-significant-digit radix sort over only the bits in which the keys differ. An item is its key over its index.
 */
#include "visible/sort.h"

#include "base/groups.h"
#include "visible/sort_quantized.h"

enum {
    WIDEST_DIGIT = 11, /* its counts, and a cache line for each bucket, still fit the nearest caches */
    BUCKETS = 1 << WIDEST_DIGIT,
    PIECE_ITEMS = 1 << 17 /* below this, waking a worker costs more than it saves */
};

typedef struct key_bounds {
    uint32_t low_depth, high_depth, depth_differences;
    uint16_t low_layer, high_layer;
} key_bounds;

static const key_bounds no_bounds = {UINT32_MAX, 0, 0, UINT16_MAX, 0};

typedef struct radix_sort {
    tg_jobs *jobs;
    tg_sort_keys keys;
    uint32_t pieces;
    key_bounds bounds[TG_MOST_SORT_PIECES];

    /* key = (layer - low_layer) << depth_bits | (depth - low_depth) >> depth_shift, where the layers are not sorted
     * apart. */
    uint32_t depth_shift, depth_bits, index_bits;
    bool with_layers;
    uint64_t *from, *to;
    uint32_t *counts, *next_counts; /* BUCKETS for each piece */
    uint32_t shift, digit_bits;
    bool last_pass;
} radix_sort;

static uint32_t piece_start(const radix_sort *sort, uint32_t piece) {
    return (uint32_t)((uint64_t)sort->keys.count * piece / sort->pieces);
}

static void for_each_piece(radix_sort *sort, void (*run)(void *argument, uint32_t piece)) {
    if (sort->pieces == 1) {
        run(sort, 0);
    } else {
        tg_jobs_share(sort->jobs, sort->pieces, run, sort);
    }
}

static key_bounds widen(key_bounds a, key_bounds b) {
    return (key_bounds){TG_MIN(a.low_depth, b.low_depth), TG_MAX(a.high_depth, b.high_depth),
                        a.depth_differences | b.depth_differences, TG_MIN(a.low_layer, b.low_layer),
                        TG_MAX(a.high_layer, b.high_layer)};
}

/* The count is a multiple of TG_LANES. */
static key_bounds measure_depths(const uint32_t *depths, size_t count, uint32_t first) {
    tg_u32xn low = tg_u32xn_splat(UINT32_MAX);
    tg_u32xn high = tg_u32xn_splat(0);
    tg_u32xn differences = high;
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn ranks = tg_u32xn_load(depths + i);
        low = tg_u32xn_min(low, ranks);
        high = tg_u32xn_max(high, ranks);
        differences = tg_u32xn_or(differences, tg_u32xn_xor(ranks, tg_u32xn_splat(first)));
    }
    uint32_t words[3][TG_LANES];
    tg_u32xn_store(words[0], low);
    tg_u32xn_store(words[1], high);
    tg_u32xn_store(words[2], differences);
    key_bounds found = no_bounds;
    for (size_t i = 0; i < TG_LANES; i++) {
        found = widen(found, (key_bounds){words[0][i], words[1][i], words[2][i], UINT16_MAX, 0});
    }
    return found;
}

static void measure(void *argument, uint32_t piece) {
    radix_sort *sort = argument;
    const tg_sort_keys keys = sort->keys;
    const size_t start = piece_start(sort, piece);
    const size_t end = piece_start(sort, piece + 1);
    size_t i = start + (end - start) / TG_LANES * TG_LANES;
    key_bounds found = measure_depths(keys.depths + start, i - start, keys.depths[0]);
    for (; i < end; i++) {
        found =
            widen(found, (key_bounds){keys.depths[i], keys.depths[i], keys.depths[i] ^ keys.depths[0], UINT16_MAX, 0});
    }
    found.low_layer = keys.layers ? UINT16_MAX : 0;
    for (i = start; keys.layers && i < end; i++) {
        found.low_layer = TG_MIN(found.low_layer, keys.layers[i]);
        found.high_layer = TG_MAX(found.high_layer, keys.layers[i]);
    }
    sort->bounds[piece] = found;
}

static uint32_t *zeroed_counts(const radix_sort *sort, uint32_t *all, uint32_t piece) {
    return memset(all + (size_t)piece * BUCKETS, 0, sizeof(uint32_t) << sort->digit_bits);
}

static void make_items(void *argument, uint32_t piece) {
    const radix_sort local = *(const radix_sort *)argument;
    uint32_t *counts = zeroed_counts(&local, local.counts, piece);
    uint32_t mask = (1U << local.digit_bits) - 1;
    for (uint32_t i = piece_start(&local, piece), end = piece_start(&local, piece + 1); i < end; i++) {
        uint64_t layer = local.with_layers ? (uint32_t)(local.keys.layers[i] - local.bounds[0].low_layer) : 0;
        uint64_t key =
            layer << local.depth_bits | (local.keys.depths[i] - local.bounds[0].low_depth) >> local.depth_shift;
        TG_PREFETCH(local.to + i);
        local.from[i] = key << local.index_bits | i;
        counts[key & mask]++;
    }
}

static void count_digits(void *argument, uint32_t piece) {
    const radix_sort local = *(const radix_sort *)argument;
    uint32_t *counts = zeroed_counts(&local, local.counts, piece);
    uint32_t mask = (1U << local.digit_bits) - 1;
    for (uint32_t i = piece_start(&local, piece), end = piece_start(&local, piece + 1); i < end; i++) {
        counts[local.from[i] >> local.shift & mask]++;
    }
}

/* Turns counts into where each piece's share of each bucket starts. */
static void prefix_sum(const radix_sort *sort) {
    uint32_t total = 0;
    for (size_t bucket = 0; bucket < (size_t)1 << sort->digit_bits; bucket++) {
        for (size_t piece = 0; piece < sort->pieces; piece++) {
            uint32_t count = sort->counts[piece * BUCKETS + bucket];
            sort->counts[piece * BUCKETS + bucket] = total;
            total += count;
        }
    }
}

TG_ALWAYS_INLINE void scatter_group(const radix_sort *sort, const uint64_t *from, size_t items, uint32_t *places,
                                    uint32_t *next) {
    const uint32_t mask = (1U << sort->digit_bits) - 1;
    uint64_t taken[TG_AT_ONCE];
    size_t to[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        taken[i] = from[i];
    }
    TG_EACH_AT_ONCE(i, items) {
        uint64_t digits = taken[i] >> sort->shift;
        to[i] = places[digits & mask]++;
        if (next) {
            next[digits >> sort->digit_bits & mask]++;
        }
    }
    TG_EACH_AT_ONCE(i, items) {
        uint32_t index = (uint32_t)taken[i] & ((1U << sort->index_bits) - 1);
        char *place = next ? memcpy(sort->to + to[i], &taken[i], sizeof taken[i])
                           : memcpy((char *)sort->to + to[i] * sizeof index, &index, sizeof index);
        /* The bucket's next line: no hardware prefetcher follows 2,048 streams. */
        TG_PREFETCH(place + TG_CACHE_LINE);
    }
}

/* The last pass leaves indices alone. Any other counts the next digit on the way, which is right only for a single
 * piece, and costs next to nothing. */
static void scatter(void *argument, uint32_t piece) {
    const radix_sort local = *(const radix_sort *)argument;
    uint32_t *places = local.counts + (size_t)piece * BUCKETS;
    size_t at = piece_start(&local, piece);
    const size_t end = piece_start(&local, piece + 1);
    if (local.last_pass) {
        TG_IN_GROUPS(at, end, items, scatter_group(&local, local.from + at, items, places, NULL));
        return;
    }
    uint32_t *next = zeroed_counts(&local, local.next_counts, piece);
    TG_IN_GROUPS(at, end, items, scatter_group(&local, local.from + at, items, places, next));
}

static uint32_t choose_digits(radix_sort *sort, uint32_t key_bits) {
    uint32_t widest = TG_CLAMP(tg_bit_width(sort->keys.count) - 1, 4, WIDEST_DIGIT);
    uint32_t passes = TG_OR((key_bits + widest - 1) / widest, 1);
    sort->digit_bits = (key_bits + passes - 1) / passes;
    sort->shift = sort->index_bits;
    return passes;
}

/* The first digit has been counted. Leaves the result in `from`: items, or with `final` their indices. */
static void run_passes(radix_sort *sort, uint32_t passes, bool final) {
    for (uint32_t pass = 0; pass < passes; pass++, sort->shift += sort->digit_bits) {
        if (pass > 0 && sort->pieces > 1) {
            for_each_piece(sort, count_digits);
        }
        prefix_sum(sort);
        sort->last_pass = final && pass == passes - 1;
        for_each_piece(sort, scatter);
        uint64_t *items = sort->from;
        uint32_t *counts = sort->counts;
        sort->from = sort->to;
        sort->to = items;
        sort->counts = sort->next_counts;
        sort->next_counts = counts;
    }
}

static void sort_items(radix_sort *sort) {
    for_each_piece(sort, measure);
    key_bounds *all = &sort->bounds[0];
    for (uint32_t piece = 1; piece < sort->pieces; piece++) {
        *all = widen(*all, sort->bounds[piece]);
    }
    uint32_t layer_bits = tg_bit_width((uint32_t)(all->high_layer - all->low_layer));
    sort->depth_shift = all->depth_differences ? tg_lowest_bit(all->depth_differences) : 0;
    sort->depth_bits = tg_bit_width((all->high_depth - all->low_depth) >> sort->depth_shift);
    sort->index_bits = tg_bit_width(sort->keys.count - 1);
    tg_key_range range = {all->low_depth, all->high_depth, all->low_layer, all->high_layer};
    if (layer_bits + sort->depth_bits > 2 * WIDEST_DIGIT &&
        tg_sort_quantized(
            &(tg_quantized_sort){sort->keys, range, (void *)sort->from, (void *)sort->to, sort->jobs, sort->pieces})) {
        return;
    }
    bool together = layer_bits + sort->depth_bits + sort->index_bits <= 64;
    sort->with_layers = together && layer_bits;

    uint32_t passes = choose_digits(sort, sort->depth_bits + (together ? layer_bits : 0));
    for_each_piece(sort, make_items);
    run_passes(sort, passes, together);
    if (together) {
        return;
    }
    for (uint32_t i = 0; i < sort->keys.count; i++) {
        uint64_t index = sort->from[i] & ((UINT64_C(1) << sort->index_bits) - 1);
        sort->from[i] = (uint64_t)(sort->keys.layers[index] - all->low_layer) << sort->index_bits | index;
    }
    passes = choose_digits(sort, layer_bits);
    for_each_piece(sort, count_digits);
    run_passes(sort, passes, true);
}

static bool all_equal(const void *items, size_t count, size_t size) {
    return count < 2 || memcmp(items, (const char *)items + size, (count - 1) * size) == 0;
}

static bool in_order(tg_sort_keys keys) {
    if (!keys.layers && all_equal(keys.depths, keys.count, sizeof *keys.depths)) {
        return true;
    }
    uint64_t previous = 0;
    for (uint32_t i = 0; i < keys.count; i++) {
        uint64_t order = tg_key_at(keys, i);
        if (order < previous) {
            return false;
        }
        previous = order;
    }
    return true;
}

bool tg_sort(const throng_allocator *allocator, tg_jobs *jobs, tg_sorter *sorter, tg_sort_keys keys,
             const uint32_t **order) {
    const uint32_t count = keys.count;
    *order = NULL;
    keys.layers = keys.layers && !all_equal(keys.layers, count, sizeof *keys.layers) ? keys.layers : NULL;
    if (in_order(keys)) {
        return true;
    }
    uint32_t pieces = TG_CLAMP(count / PIECE_ITEMS, 1, TG_MIN(tg_jobs_workers(jobs) + 1, TG_MOST_SORT_PIECES));
    if (!TG_RESERVE(allocator, &sorter->items[0], (size_t)count + TG_CACHE_LINE) ||
        !TG_RESERVE(allocator, &sorter->items[1], (size_t)count + TG_CACHE_LINE) ||
        !TG_RESERVE(allocator, &sorter->counts, 2 * (size_t)pieces * BUCKETS)) {
        return false;
    }
    radix_sort sort = {.jobs = jobs,
                       .keys = keys,
                       .pieces = pieces,
                       .from = sorter->items[0].items,
                       .to = sorter->items[1].items,
                       .counts = sorter->counts.items,
                       .next_counts = sorter->counts.items + (size_t)pieces * BUCKETS};
    sort_items(&sort);
    *order = (const uint32_t *)(const void *)sort.from;
    return true;
}

void tg_sorter_release(const throng_allocator *allocator, tg_sorter *sorter) {
    TG_RELEASE(allocator, &sorter->items[0]);
    TG_RELEASE(allocator, &sorter->items[1]);
    TG_RELEASE(allocator, &sorter->counts);
}
