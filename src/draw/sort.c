/* A least-significant-digit radix sort over only the bits in which the keys differ. An item is its key over its index.
 */
#include "draw/sort.h"

#include "draw/rough_sort.h"

enum {
    WIDEST_DIGIT = TG_ROUGH_DIGIT, /* its counts, and a cache line for each bucket, still fit the nearest caches */
    BUCKETS = 1 << WIDEST_DIGIT,
    CACHE_LINE = 64, /* a bucket's next line is fetched while it fills this one; no hardware follows 2,048 streams */
    MOST_PIECES = 16,
    PIECE_ITEMS = 1 << 17 /* below this, waking a worker costs more than it saves */
};

typedef struct spread {
    uint32_t low_depth, high_depth, depth_differences;
    uint16_t low_layer, high_layer;
} spread;

static const spread no_spread = {UINT32_MAX, 0, 0, UINT16_MAX, 0};

typedef struct radix_sort {
    tg_jobs *jobs;
    const tg_key *keys;
    uint32_t count, pieces;
    spread spreads[MOST_PIECES];

    /* key = (layer - low_layer) << depth_bits | (depth - low_depth) >> depth_shift, with either term masked away. */
    uint32_t depth_shift, depth_bits, layer_mask, index_bits;
    uint64_t *from, *to;
    uint32_t *counts, *next_counts; /* BUCKETS for each piece */
    uint32_t shift, digit_bits;
    bool last_pass;
} radix_sort;

static uint32_t piece_start(const radix_sort *sort, uint32_t piece) {
    return (uint32_t)((uint64_t)sort->count * piece / sort->pieces);
}

static void for_each_piece(radix_sort *sort, void (*run)(void *argument, uint32_t piece)) {
    if (sort->pieces == 1) {
        run(sort, 0);
    } else {
        tg_jobs_share(sort->jobs, sort->pieces, run, sort);
    }
}

static spread widen(spread a, spread b) {
    return (spread){TG_MIN(a.low_depth, b.low_depth), TG_MAX(a.high_depth, b.high_depth),
                    a.depth_differences | b.depth_differences, TG_MIN(a.low_layer, b.low_layer),
                    TG_MAX(a.high_layer, b.high_layer)};
}

#if TG_SSE2
static __m128i choose(__m128i mask, __m128i where_set, __m128i elsewhere) {
    return _mm_xor_si128(elsewhere, _mm_and_si128(mask, _mm_xor_si128(where_set, elsewhere)));
}

/* SSE2 compares only signed numbers, so the top bits are flipped on the way in and out. */
static spread measure_by_fours(const tg_key *keys, size_t count, uint32_t first) {
    __m128i lanes[5] = {_mm_set1_epi32(INT32_MAX), _mm_set1_epi32(INT32_MIN), _mm_setzero_si128(),
                        _mm_set1_epi16(INT16_MAX), _mm_set1_epi16(INT16_MIN)};
    for (size_t i = 0; i < count; i += 4) {
        __m128i depths;
        __m128i layers;
        tg_load_keys(keys + i, &depths, &layers);
        lanes[2] = _mm_or_si128(lanes[2], _mm_xor_si128(depths, _mm_set1_epi32((int)first)));
        depths = _mm_xor_si128(depths, _mm_set1_epi32(INT32_MIN));
        layers = _mm_xor_si128(layers, _mm_set1_epi16(INT16_MIN));
        lanes[0] = choose(_mm_cmplt_epi32(depths, lanes[0]), depths, lanes[0]);
        lanes[1] = choose(_mm_cmpgt_epi32(depths, lanes[1]), depths, lanes[1]);
        lanes[3] = _mm_min_epi16(lanes[3], layers);
        lanes[4] = _mm_max_epi16(lanes[4], layers);
    }
    uint32_t words[5][4];
    for (size_t i = 0; i < 5; i++) {
        __m128i lane = lanes[i];
        memcpy(words[i], &lane, sizeof lane);
    }
    spread found = no_spread;
    for (size_t i = 0; i < 4; i++) {
        found = widen(found, (spread){words[0][i] ^ 0x80000000U, words[1][i] ^ 0x80000000U, words[2][i],
                                      (uint16_t)(words[3][i] ^ 0x8000U), (uint16_t)(words[4][i] ^ 0x8000U)});
    }
    return found;
}
#endif

static void measure(void *argument, uint32_t piece) {
    radix_sort *sort = argument;
    const tg_key *keys = sort->keys + piece_start(sort, piece);
    size_t count = piece_start(sort, piece + 1) - piece_start(sort, piece);
    uint32_t first = sort->keys[0].depth;
    spread found = no_spread;
    size_t done = 0;
#if TG_SSE2
    done = count / 4 * 4;
    found = measure_by_fours(keys, done, first);
#endif
    for (const tg_key *key = keys + done; key < keys + count; key++) {
        found = widen(found, (spread){key->depth, key->depth, key->depth ^ first, key->layer, key->layer});
    }
    sort->spreads[piece] = found;
}

static uint32_t *zeroed_counts(const radix_sort *sort, uint32_t *all, uint32_t piece) {
    return memset(all + (size_t)piece * BUCKETS, 0, sizeof(uint32_t) << sort->digit_bits);
}

static void make_items(void *argument, uint32_t piece) {
    const radix_sort local = *(const radix_sort *)argument;
    uint32_t *counts = zeroed_counts(&local, local.counts, piece);
    uint32_t mask = (1U << local.digit_bits) - 1;
    for (uint32_t i = piece_start(&local, piece), end = piece_start(&local, piece + 1); i < end; i++) {
        uint64_t layer = (uint32_t)(local.keys[i].layer - local.spreads[0].low_layer) & local.layer_mask;
        uint64_t key =
            layer << local.depth_bits | (local.keys[i].depth - local.spreads[0].low_depth) >> local.depth_shift;
        THRONG_PRIVATE_PREFETCH(local.to + i);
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
static void add_up(const radix_sort *sort) {
    uint32_t total = 0;
    for (size_t bucket = 0; bucket < (size_t)1 << sort->digit_bits; bucket++) {
        for (size_t piece = 0; piece < sort->pieces; piece++) {
            uint32_t count = sort->counts[piece * BUCKETS + bucket];
            sort->counts[piece * BUCKETS + bucket] = total;
            total += count;
        }
    }
}

static void scatter(void *argument, uint32_t piece) {
    const radix_sort local = *(const radix_sort *)argument;
    uint32_t *places = local.counts + (size_t)piece * BUCKETS;
    uint32_t mask = (1U << local.digit_bits) - 1;
    const uint64_t *item = local.from + piece_start(&local, piece);
    const uint64_t *end = local.from + piece_start(&local, piece + 1);
    if (local.last_pass) {
        uint32_t index_mask = (1U << local.index_bits) - 1;
        for (; item < end; item++) {
            uint32_t index = (uint32_t)*item & index_mask;
            char *place = (char *)local.to + places[*item >> local.shift & mask]++ * sizeof index;
            THRONG_PRIVATE_PREFETCH(place + CACHE_LINE);
            memcpy(place, &index, sizeof index);
        }
        return;
    }
    /* Counting the next digit on the way is right only for a single piece, and costs next to nothing. */
    uint32_t *next = zeroed_counts(&local, local.next_counts, piece);
    for (; item < end; item++) {
        uint64_t digits = *item >> local.shift;
        uint64_t *place = local.to + places[digits & mask]++;
        THRONG_PRIVATE_PREFETCH((char *)place + CACHE_LINE);
        *place = *item;
        next[digits >> local.digit_bits & mask]++;
    }
}

static uint32_t choose_digits(radix_sort *sort, uint32_t key_bits) {
    uint32_t widest = TG_CLAMP(tg_bit_width(sort->count) - 1, 4, WIDEST_DIGIT);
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
        add_up(sort);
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
    spread *all = &sort->spreads[0];
    for (uint32_t piece = 1; piece < sort->pieces; piece++) {
        *all = widen(*all, sort->spreads[piece]);
    }
    uint32_t layer_bits = tg_bit_width((uint32_t)(all->high_layer - all->low_layer));
    sort->depth_shift = all->depth_differences ? tg_lowest_bit(all->depth_differences) : 0;
    sort->depth_bits = tg_bit_width((all->high_depth - all->low_depth) >> sort->depth_shift);
    sort->index_bits = tg_bit_width(sort->count - 1);
    tg_key_range range = {all->low_depth, all->high_depth, all->low_layer, all->high_layer};
    if (sort->pieces == 1 && layer_bits + sort->depth_bits > 2 * WIDEST_DIGIT &&
        tg_rough_sort(sort->keys, sort->count, range, (void *)sort->from, (void *)sort->to, sort->counts)) {
        return;
    }
    bool together = layer_bits + sort->depth_bits + sort->index_bits <= 64;
    sort->layer_mask = together ? UINT16_MAX : 0;

    uint32_t passes = choose_digits(sort, sort->depth_bits + (together ? layer_bits : 0));
    for_each_piece(sort, make_items);
    run_passes(sort, passes, together);
    if (together) {
        return;
    }
    for (uint32_t i = 0; i < sort->count; i++) {
        uint64_t index = sort->from[i] & ((UINT64_C(1) << sort->index_bits) - 1);
        sort->from[i] = (uint64_t)(sort->keys[index].layer - all->low_layer) << sort->index_bits | index;
    }
    passes = choose_digits(sort, layer_bits);
    for_each_piece(sort, count_digits);
    run_passes(sort, passes, true);
}

static bool in_order(const tg_key *keys, uint32_t count) {
    uint64_t previous = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t order = tg_key_order(keys[i]);
        if (order < previous) {
            return false;
        }
        previous = order;
    }
    return true;
}

bool tg_sort(const throng_allocator *allocator, tg_jobs *jobs, tg_sorter *sorter, const tg_key *keys, uint32_t count,
             const uint32_t **order) {
    *order = NULL;
    if (in_order(keys, count)) {
        return true;
    }
    uint32_t pieces = TG_CLAMP(count / PIECE_ITEMS, 1, TG_MIN(tg_jobs_workers(jobs) + 1, MOST_PIECES));
    if (!TG_RESERVE(allocator, &sorter->items[0], (size_t)count + CACHE_LINE) ||
        !TG_RESERVE(allocator, &sorter->items[1], (size_t)count + CACHE_LINE) ||
        !TG_RESERVE(allocator, &sorter->counts, (size_t)2 * pieces * BUCKETS)) {
        return false;
    }
    radix_sort sort = {.jobs = jobs,
                       .keys = keys,
                       .count = count,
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
