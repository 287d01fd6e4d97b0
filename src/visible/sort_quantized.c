/* Keys that fit the cache are sorted by two digits at once. More are first partitioned by a third digit above
 * those, a chunk at a time, and each part is then sorted inside the cache from its share of every chunk. */
#include "visible/sort_digits.h"

enum {
    FEWEST_KEYS = 512,
    NARROW_DIGIT = 8,
    MOST_NARROW = 4096,
    MOST_AT_ONCE = 1 << 18,
    WHOLE_DIGIT = 11,

    PART_DIGIT = 9,
    CHUNK_BITS = 32 - 2 * PART_DIGIT, /* what two digits leave of an item, for its place in its chunk */
    CHUNK = 1 << CHUNK_BITS,
    USUAL_PART = 1 << 14,
    MOST_PART_BITS = 8,
    MOST_KEYS = (1 << (32 - PART_DIGIT)) - 1,
    LINE_ITEMS = 16 /* in a cache line */
};

_Static_assert(FEWEST_KEYS >= 2 << NARROW_DIGIT && MOST_NARROW >= 2 << WHOLE_DIGIT,
               "the counts go in the second half of the scratch");

TG_ALWAYS_INLINE bool sort_at_once(const tg_quantized_sort *task, uint32_t digit_bits) {
    const size_t count = task->keys.count;
    const uint32_t buckets = 1U << digit_bits;
    tg_quantizer by;
    if (!tg_choose_quantizer(task->keys.count, task->range, 2 * digit_bits, &by)) {
        return false;
    }
    uint32_t *counts = memset(task->scratch + count, 0, sizeof *counts * 2 * buckets);
    const tg_digit_sort sort = {task->order, task->scratch, counts, counts + buckets, digit_bits, task->order, 0, 0};
    tg_quantize(task->keys, by, task->order);
    size_t at = 0;
    TG_IN_GROUPS(at, count, items, tg_count_digits(sort, at, items));
    tg_prefix_sum(sort.low_offsets, buckets);
    tg_prefix_sum(sort.high_offsets, buckets);
    at = 0;
    TG_IN_GROUPS(at, count, items, tg_scatter_by_low(sort, at, items));
    return tg_finish_digit_sort(sort, task->keys);
}

/* ---- In parts ---- */

typedef struct partition {
    tg_quantized_sort task; /* the first half of its scratch holds the partitioned chunks */
    tg_quantizer by;
    uint32_t chunks, parts;
    uint32_t *shares; /* for each chunk, where each part's share starts in it, and where the last ends */
    uint32_t part_starts[(1 << MOST_PART_BITS) + 1];
    bool failed[TG_MOST_SORT_PIECES];
} partition;

static uint32_t *shares_of(const partition *all, uint32_t chunk) {
    return all->shares + (size_t)chunk * (all->parts + 1);
}

TG_ALWAYS_INLINE void count_parts(const uint32_t *quantized, size_t items, uint32_t *counts) {
    uint32_t parts[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        parts[i] = quantized[i] >> 2 * PART_DIGIT;
    }
    TG_EACH_AT_ONCE(i, items) {
        counts[parts[i]]++;
    }
}

TG_ALWAYS_INLINE void scatter_to_parts(const uint32_t *quantized, size_t at, size_t items, uint32_t *places,
                                       uint32_t *partitioned) {
    uint32_t keys[TG_AT_ONCE];
    uint32_t to[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        keys[i] = quantized[at + i];
    }
    TG_EACH_AT_ONCE(i, items) {
        to[i] = places[keys[i] >> 2 * PART_DIGIT]++;
    }
    TG_EACH_AT_ONCE(i, items) {
        partitioned[to[i]] = keys[i] << CHUNK_BITS | (uint32_t)(at + i);
    }
}

static void partition_chunk(const partition *all, uint32_t chunk, uint32_t *quantized) {
    const tg_sort_keys keys = all->task.keys;
    const uint32_t first = chunk * CHUNK;
    const uint32_t count = TG_MIN(keys.count - first, CHUNK);
    uint32_t *partitioned = all->task.scratch + first;
    uint32_t *shares = memset(shares_of(all, chunk), 0, sizeof *shares * (all->parts + 1));
    /* After the scatter, each part's next place is where the following part starts. */
    uint32_t *places = shares + 1;
    tg_quantize((tg_sort_keys){keys.depths + first, keys.layers ? keys.layers + first : NULL, count}, all->by,
                quantized);
    size_t at = 0;
    TG_IN_GROUPS(at, count, items, (TG_PREFETCH(partitioned + at), count_parts(quantized + at, items, places)));
    tg_prefix_sum(places, all->parts);
    at = 0;
    TG_IN_GROUPS(at, count, items, scatter_to_parts(quantized, at, items, places, partitioned));
}

static void partition_chunks(void *argument, uint32_t piece) {
    const partition *all = argument;
    const uint32_t first = all->chunks * piece / all->task.pieces;
    for (uint32_t chunk = first; chunk < all->chunks * (piece + 1) / all->task.pieces; chunk++) {
        partition_chunk(all, chunk, all->task.order + (size_t)first * CHUNK);
    }
}

static void prefetch_items(const uint32_t *items, size_t count) {
    for (size_t i = 0; i < count; i += LINE_ITEMS) {
        TG_PREFETCH(items + i);
    }
}

static bool sort_part(const partition *all, uint32_t part, uint32_t *scratch) {
    uint32_t places[2][1 << PART_DIGIT] = {{0}};
    uint32_t *order = all->task.order + all->part_starts[part];
    tg_digit_sort sort = {order, NULL, places[0], places[1], PART_DIGIT, NULL, CHUNK_BITS, 0};
    sort.scratch = scratch;
    for (uint32_t chunk = 0; chunk < all->chunks; chunk++) {
        const uint32_t *share = shares_of(all, chunk) + part;
        const size_t end = share[1];
        size_t at = share[0];
        sort.items = all->task.scratch + (size_t)chunk * CHUNK;
        /* No hardware follows so many short streams: ask for the next part's share, and for where this one ends up. */
        prefetch_items(sort.items + end, end - at);
        prefetch_items(order, end - at);
        order += end - at;
        TG_IN_GROUPS(at, end, items, tg_count_digits(sort, at, items));
    }
    tg_prefix_sum(sort.low_offsets, 1 << PART_DIGIT);
    tg_prefix_sum(sort.high_offsets, 1 << PART_DIGIT);
    for (uint32_t chunk = 0; chunk < all->chunks; chunk++) {
        const uint32_t *share = shares_of(all, chunk) + part;
        const size_t end = share[1];
        size_t at = share[0];
        sort.first_index = chunk * CHUNK;
        sort.items = all->task.scratch + sort.first_index;
        TG_IN_GROUPS(at, end, items, tg_scatter_by_low(sort, at, items));
    }
    return tg_finish_digit_sort(sort, all->task.keys);
}

/* A piece takes the parts that start in its stretch of the order, and works them all in the same scratch. */
static void sort_parts(void *argument, uint32_t piece) {
    partition *all = argument;
    const uint32_t count = all->task.keys.count;
    const uint32_t *starts = all->part_starts;
    uint32_t part = 0;
    while (starts[part] < count * piece / all->task.pieces) {
        part++;
    }
    uint32_t *scratch = all->task.scratch + count + starts[part];
    for (; !all->failed[piece] && starts[part] < count * (piece + 1) / all->task.pieces; part++) {
        all->failed[piece] = starts[part] < starts[part + 1] && !sort_part(all, part, scratch);
    }
}

static bool sort_in_parts(const tg_quantized_sort *task) {
    const uint32_t count = task->keys.count;
    uint32_t layer_bits = tg_bit_width((uint32_t)(task->range.high_layer - task->range.low_layer));
    uint32_t part_bits = TG_MIN(tg_bit_width((count - 1) / USUAL_PART) + layer_bits, MOST_PART_BITS);
    partition all = {
        .task = *task, .chunks = (count + CHUNK - 1) / CHUNK, .parts = 1U << part_bits, .shares = task->order + count};
    if (!tg_choose_quantizer(count, task->range, part_bits + 2 * PART_DIGIT, &all.by)) {
        return false;
    }
    tg_jobs_share(task->jobs, task->pieces, partition_chunks, &all);
    for (uint32_t chunk = 0; chunk < all.chunks; chunk++) {
        for (uint32_t part = 0; part <= all.parts; part++) {
            all.part_starts[part] += shares_of(&all, chunk)[part];
        }
    }
    tg_jobs_share(task->jobs, task->pieces, sort_parts, &all);
    return !memchr(all.failed, true, sizeof all.failed);
}

bool tg_sort_quantized(const tg_quantized_sort *task) {
    const uint32_t count = task->keys.count;
    if (count < FEWEST_KEYS || count > MOST_KEYS) {
        return false;
    }
    return count < MOST_NARROW     ? sort_at_once(task, NARROW_DIGIT)
           : count <= MOST_AT_ONCE ? sort_at_once(task, WHOLE_DIGIT)
                                   : sort_in_parts(task);
}
