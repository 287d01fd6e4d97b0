/* The quick way to the exact order. Each key is quantised to two digits, which are sorted in 4-byte items, and the few
 * that this makes equal are then put right by their true keys. More keys than fit the cache are first partitioned by a
 * third digit, a chunk at a time, and each part is then sorted inside the cache from its share of every chunk. */
#include "visible/sort.h"

#include "base/groups.h"

enum {
    STEPS_PER_KEY = 8, /* with fewer, too many keys come out equal */
    FURTHEST_MOVE = 32,
    FEWEST_KEYS = 256,
    NARROW_DIGIT = 8,
    MOST_NARROW = 4096,
    MOST_AT_ONCE = 1 << 18,

    PART_DIGIT = 9,
    CHUNK_BITS = 32 - 2 * PART_DIGIT, /* what two digits leave of an item, for its place in its chunk */
    CHUNK = 1 << CHUNK_BITS,
    MOST_PART_BITS = 8,
    MOST_KEYS = (1 << (31 - PART_DIGIT)) - 1,
    KEYS_PER_THREAD = 1 << 17, /* below this, waking a worker costs more than it saves */
    MOST_THREADS = 16
};

typedef struct quantized_sort {
    tg_sort_keys keys;
    tg_key_range range;
    uint32_t *order, *scratch;
    uint32_t depth_bits; /* of a quantised key */
    float scale;         /* 0 where the keys fit as they are */

    /* For a sort in parts, whose partitioned chunks are the first half of the scratch. */
    uint32_t threads, chunks, parts;
    uint32_t *shares; /* for each chunk, where each part's share starts in it, and where the last ends */
    uint32_t part_starts[(1 << MOST_PART_BITS) + 1];
    bool failed[MOST_THREADS];
} quantized_sort;

/* To keys of `bits` bits. False where too many would come out equal. */
static bool choose_scale(quantized_sort *sort, uint32_t bits) {
    const float span = tg_rank_depth(sort->range.high_depth) - tg_rank_depth(sort->range.low_depth);
    sort->depth_bits = bits - sort->range.layer_bits;
    if (sort->range.layer_bits + sort->range.depth_bits <= bits) {
        return true;
    }
    /* A little short of the top, which rounding might otherwise reach. */
    sort->scale = (float)(1U << sort->depth_bits) * 0.999999F / span;
    return sort->keys.count <= (1U << sort->depth_bits) / STEPS_PER_KEY && span > 1e-20F && span < 1e30F;
}

/* Rounding never reverses two depths, so a lower quantised key always means a lower true one. */
static void quantize(const quantized_sort *sort, size_t first, size_t count, uint32_t *out) {
    const tg_key_range range = sort->range;
    const uint32_t *depths = sort->keys.depths + first;
    const uint32_t depth_bits = sort->depth_bits;
    const float low = tg_rank_depth(range.low_depth);
    const float scale = sort->scale;
    size_t i = 0;
    for (; scale > 0 && i + TG_LANES <= count; i += TG_LANES) {
        tg_f32xn above = tg_f32xn_sub(tg_rank_depths(tg_u32xn_load(depths + i)), tg_f32xn_splat(low));
        tg_u32xn_store(out + i, tg_f32xn_truncate(tg_f32xn_mul(above, tg_f32xn_splat(scale))));
    }
    for (; i < count; i++) {
        const float above = tg_rank_depth(depths[i]) - low;
        const float steps = above * scale;
        out[i] = scale > 0 ? (uint32_t)steps
                           : (depths[i] - range.low_depth) >> range.depth_shift << (depth_bits - range.depth_bits);
    }
    for (i = 0; sort->keys.layers && i < count; i++) {
        out[i] |= (sort->keys.layers[first + i] - range.low_layer) << depth_bits;
    }
}

/* An insertion sort of just the places that tie. False where one has too far to go. */
static bool sort_ties(tg_sort_keys keys, uint32_t *order, const uint32_t *ties, size_t count) {
    enum { AHEAD = 12 };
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

/* ---- Two digits ---- */

/* Passed by value to inlined steps, so that the widths are constants in them. An item is two digits over `place_bits`
 * that give its place in its chunk; with none, where it lies does. */
typedef struct digit_sort {
    uint32_t *order, *scratch, *low_places, *high_places;
    uint32_t digit_bits, place_bits;
} digit_sort;

/* A store fetches its cache line only as it retires, so a scatter prefetches. A part is in the cache already. */
TG_ALWAYS_INLINE void prefetch_place(digit_sort by, const uint32_t *place) {
    if (!by.place_bits) {
        TG_PREFETCH(place);
    }
}

TG_ALWAYS_INLINE void count_digits(digit_sort by, const uint32_t *from, size_t at, size_t items) {
    uint32_t keys[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items, keys[i] = from[at + i] >> by.place_bits)
    prefetch_place(by, by.scratch + at);
    TG_EACH_AT_ONCE(i, items, by.low_places[keys[i] % (1U << by.digit_bits)]++;
                    by.high_places[keys[i] >> by.digit_bits]++)
}

/* Leaves the high digit over the index. */
TG_ALWAYS_INLINE void scatter_by_low(digit_sort by, const uint32_t *from, uint32_t first, size_t at, size_t items) {
    uint32_t taken[TG_AT_ONCE];
    uint32_t places[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items, taken[i] = from[first + at + i])
    TG_EACH_AT_ONCE(i, items, {
        places[i] = by.low_places[(taken[i] >> by.place_bits) % (1U << by.digit_bits)]++;
        prefetch_place(by, by.scratch + places[i]);
    })
    TG_EACH_AT_ONCE(i, items, {
        uint32_t place = by.place_bits ? taken[i] % (1U << by.place_bits) : (uint32_t)(at + i);
        by.scratch[places[i]] = taken[i] >> (by.place_bits + by.digit_bits) << (32 - by.digit_bits) | (first + place);
    })
}

/* Where a low digit's items begin, the bit under the high digit is set. That spares the next pass a loop for each. */
TG_ALWAYS_INLINE void mark_low_digits(digit_sort by) {
    const uint32_t count = by.low_places[(1U << by.digit_bits) - 1];
    for (size_t low = 0; by.low_places[low] < count; low++) {
        by.scratch[by.low_places[low]] |= 1U << (31 - by.digit_bits);
    }
}

/* Leaves the index under a stamp, which is the same for the items of one low digit. */
TG_ALWAYS_INLINE void scatter_by_high(digit_sort by, uint32_t *stamp, size_t at, size_t items) {
    const uint32_t mark = 1U << (31 - by.digit_bits);
    uint32_t taken[TG_AT_ONCE];
    uint32_t places[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items, taken[i] = by.scratch[at + i])
    TG_EACH_AT_ONCE(i, items, {
        places[i] = by.high_places[taken[i] >> (32 - by.digit_bits)]++;
        prefetch_place(by, by.order + places[i]);
    })
    TG_EACH_AT_ONCE(i, items, {
        *stamp += taken[i] & mark;
        by.order[places[i]] = *stamp + (taken[i] & (mark - 1));
    })
}

/* Takes the stamps off the order. Unless `ties` is NULL, it lists the places that have the stamp of the one before. */
static size_t find_ties(uint32_t *order, size_t count, uint32_t index_mask, uint32_t *ties) {
    size_t listed = 0;
    size_t at = 0;
    for (; at + TG_LANES < count; at += TG_LANES) {
        const tg_u32xn items = tg_u32xn_load(order + at);
        const tg_u32xn same = tg_u32xn_lacks(tg_u32xn_xor(items, tg_u32xn_load(order + at + 1)), ~index_mask);
        for (uint32_t lanes = ties ? tg_u32xn_sign_bits(same) : 0; lanes; lanes &= lanes - 1) {
            ties[listed++] = (uint32_t)at + 1 + tg_lowest_bit(lanes);
        }
        tg_u32xn_store(order + at, tg_u32xn_and(items, tg_u32xn_splat(index_mask)));
    }
    for (; at < count; at++) {
        if (ties && at + 1 < count && (order[at] ^ order[at + 1]) <= index_mask) {
            ties[listed++] = (uint32_t)at + 1;
        }
        order[at] &= index_mask;
    }
    return listed;
}

/* Sorts the items of `from` that lie between `share[0]` and `share[1]` in each chunk. The places start at zero. */
TG_ALWAYS_INLINE bool sort_by_digits(const quantized_sort *sort, digit_sort by, const uint32_t *from,
                                     const uint32_t *share) {
    const size_t chunks = by.place_bits ? sort->chunks : 1;
    const size_t stride = sort->parts + 1;
    for (size_t chunk = 0, done = 0; chunk < chunks; chunk++) {
        const size_t end = share[chunk * stride + 1];
        size_t at = share[chunk * stride];
        /* No hardware follows so many short streams: ask for the next part's share, and for where this one ends up. */
        for (size_t i = 0; by.place_bits && i < end - at; i += TG_CACHE_LINE / sizeof *from) {
            TG_PREFETCH(from + chunk * CHUNK + end + i);
            TG_PREFETCH(by.order + done + i);
        }
        done += end - at;
        TG_IN_GROUPS(at, end, items, count_digits(by, from + chunk * CHUNK, at, items));
    }
    tg_prefix_sum(by.low_places, 1U << by.digit_bits);
    tg_prefix_sum(by.high_places, 1U << by.digit_bits);
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        const size_t end = share[chunk * stride + 1];
        size_t at = share[chunk * stride];
        TG_IN_GROUPS(at, end, items, scatter_by_low(by, from, (uint32_t)chunk * CHUNK, at, items));
    }
    mark_low_digits(by);
    const size_t count = by.low_places[(1U << by.digit_bits) - 1];
    uint32_t stamp = 0;
    size_t at = 0;
    TG_IN_GROUPS(at, count, items, scatter_by_high(by, &stamp, at, items));
    uint32_t *ties = sort->scale == 0 ? NULL : by.scratch;
    return sort_ties(sort->keys, by.order, ties, find_ties(by.order, count, UINT32_MAX >> (by.digit_bits + 1), ties));
}

TG_ALWAYS_INLINE bool sort_at_once(quantized_sort *sort, uint32_t digit_bits) {
    if (!choose_scale(sort, 2 * digit_bits)) {
        return false;
    }
    uint32_t places[2 << TG_WIDEST_DIGIT];
    memset(places, 0, 2 * sizeof *places << digit_bits);
    quantize(sort, 0, sort->keys.count, sort->order);
    const digit_sort by = {sort->order, sort->scratch, places, places + (1 << digit_bits), digit_bits, 0};
    return sort_by_digits(sort, by, sort->order, (const uint32_t[]){0, sort->keys.count});
}

/* ---- In parts ---- */

/* Counts the parts or, with `out`, scatters to them. */
TG_ALWAYS_INLINE void to_parts(const uint32_t *quantized, uint32_t *places, uint32_t *out, size_t at, size_t items) {
    uint32_t keys[TG_AT_ONCE];
    uint32_t to[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items, keys[i] = quantized[at + i])
    TG_EACH_AT_ONCE(i, items, to[i] = places[keys[i] >> 2 * PART_DIGIT]++)
    if (out) {
        TG_EACH_AT_ONCE(i, items, out[to[i]] = keys[i] << CHUNK_BITS | (uint32_t)(at + i))
    }
}

static void partition_chunks(void *argument, uint32_t thread) {
    const quantized_sort *sort = argument;
    const uint32_t first = sort->chunks * thread / sort->threads;
    uint32_t *quantized = sort->order + (size_t)first * CHUNK;
    for (size_t chunk = first; chunk < sort->chunks * (thread + 1) / sort->threads; chunk++) {
        const size_t count = TG_MIN(sort->keys.count - chunk * CHUNK, CHUNK);
        uint32_t *out = sort->scratch + chunk * CHUNK;
        /* After the scatter, each part's next place is where the following part starts. */
        uint32_t *places = sort->shares + chunk * (sort->parts + 1) + 1;
        memset(places - 1, 0, sizeof *places * (sort->parts + 1));
        quantize(sort, chunk * CHUNK, count, quantized);
        size_t at = 0;
        TG_IN_GROUPS(at, count, items, (TG_PREFETCH(out + at), to_parts(quantized, places, NULL, at, items)));
        tg_prefix_sum(places, sort->parts);
        at = 0;
        TG_IN_GROUPS(at, count, items, to_parts(quantized, places, out, at, items));
    }
}

/* A thread takes the parts that start in its stretch of the order, and works them all in the same scratch. */
static void sort_parts(void *argument, uint32_t thread) {
    quantized_sort *sort = argument;
    const uint32_t count = sort->keys.count;
    const uint32_t *starts = sort->part_starts;
    uint32_t part = 0;
    while (starts[part] < count * thread / sort->threads) {
        part++;
    }
    uint32_t *scratch = sort->scratch + count + starts[part];
    for (; !sort->failed[thread] && starts[part] < count * (thread + 1) / sort->threads; part++) {
        uint32_t places[2][1 << PART_DIGIT] = {{0}};
        const digit_sort by = {sort->order + starts[part], scratch, places[0], places[1], PART_DIGIT, CHUNK_BITS};
        sort->failed[thread] = !sort_by_digits(sort, by, sort->scratch, sort->shares + part);
    }
}

bool tg_sort_quantized(tg_jobs *jobs, tg_sort_keys keys, tg_key_range range, uint32_t *order, uint32_t *scratch) {
    quantized_sort sort = {.keys = keys, .range = range, .order = order, .scratch = scratch};
    if (keys.count <= MOST_AT_ONCE) {
        return keys.count >= FEWEST_KEYS &&
               (keys.count < MOST_NARROW ? sort_at_once(&sort, NARROW_DIGIT) : sort_at_once(&sort, TG_WIDEST_DIGIT));
    }
    const uint32_t part_bits = TG_MIN(tg_bit_width((keys.count - 1) / CHUNK) + range.layer_bits, MOST_PART_BITS);
    if (keys.count > MOST_KEYS || !choose_scale(&sort, part_bits + 2 * PART_DIGIT)) {
        return false;
    }
    sort.threads = TG_MIN(TG_MIN(keys.count / KEYS_PER_THREAD, tg_jobs_workers(jobs) + 1), MOST_THREADS);
    sort.chunks = (keys.count + CHUNK - 1) / CHUNK;
    sort.parts = 1U << part_bits;
    sort.shares = order + keys.count;
    tg_jobs_share(jobs, sort.threads, partition_chunks, &sort);
    for (size_t i = 0; i < (size_t)sort.chunks * (sort.parts + 1); i++) {
        sort.part_starts[i % (sort.parts + 1)] += sort.shares[i];
    }
    tg_jobs_share(jobs, sort.threads, sort_parts, &sort);
    return !memchr(sort.failed, true, sizeof sort.failed);
}
