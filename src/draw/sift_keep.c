/* Packing what a sifted block keeps to the front of the recording. */
#include "draw/sieve.h"

static void count_parts(const tg_sieve *sift, size_t count) {
    tg_sifting *work = sift->work;
    for (size_t i = 0; i < count; i++) {
        if (sift->rows[i] & TG_WHAT_PARTS) {
            work->more_quads += sift->quads[i] - 1;
            work->most_quads = TG_MAX(work->most_quads, sift->quads[i]);
        }
    }
}

static void rank_depths(const tg_sieve *sift, size_t count, uint32_t *ranks) {
    size_t i = 0;
#if TG_SIMD
    const tg_spot *spots = sift->spots;
    tg_lanes depth = tg_lanes_splat_float(sift->claims->depth);
    tg_lanes by_y = tg_lanes_splat(sift->claims->tag & TG_TAG_BY_Y ? UINT32_MAX : 0);
    for (size_t end = sift->claim_mask ? 0 : count; i + 4 <= end; i += 4) {
        tg_lanes y = tg_lanes_and(tg_four_turned(spots + i, sizeof *spots).of[1], by_y);
        THRONG_PRIVATE_PREFETCH(ranks + i + TG_LOOK_AHEAD);
        tg_lanes_store(ranks + i, tg_lanes_depth_ranks(tg_lanes_plus(depth, y)));
    }
#endif
    for (; i < count; i++) {
        ranks[i] = tg_claim_rank(sift->claims[i & sift->claim_mask], sift->spots[i].y);
    }
}

/* The places in the block of those that are kept. The first `unmoved` are at their own. */
typedef struct survivors {
    size_t unmoved, count;
    uint8_t places[TG_SIFT_BLOCK];
} survivors;

typedef struct dress_numbers {
    uint32_t next, step;
} dress_numbers;

static dress_numbers number_dresses(const tg_sieve *sift) {
    uint32_t first = tg_next_dress(&sift->work->kept, sift->dress_mask ? NULL : sift->dresses);
    return (dress_numbers){first << TG_DRESS_SHIFT, sift->dress_mask ? 1U << TG_DRESS_SHIFT : 0};
}

/* Until something is culled, nothing has to move. */
static void pack_spots(const tg_sieve *sift, size_t count, survivors *left) {
    const tg_kept *kept = &sift->work->kept;
    tg_spot *spots = kept->spots + kept->count;
    uint8_t *seen = sift->work->seen;
    dress_numbers dress = number_dresses(sift);
    size_t total = 0;
    for (size_t end = spots == sift->spots ? count : 0; total < end && sift->rows[total];
         total++, dress.next += dress.step) {
        spots[total].what = sift->rows[total] | dress.next;
        seen[sift->slots[total]] = 1;
    }
    size_t unmoved = total;
    for (size_t i = unmoved; i < count; i++) {
        left->places[total] = (uint8_t)i;
        total += sift->rows[i] != 0;
    }
    for (size_t i = unmoved; i < total; i++, dress.next += dress.step) {
        size_t from = left->places[i];
        spots[i] = sift->spots[from];
        spots[i].what = sift->rows[from] | dress.next;
        seen[sift->slots[from]] = 1;
    }
    left->unmoved = unmoved;
    left->count = total;
}

static void pack_dresses(const tg_sieve *sift, const survivors *left) {
    tg_kept *kept = &sift->work->kept;
    if (!sift->dress_mask) {
        tg_keep_dress(kept, sift->dresses);
        return;
    }
    tg_dress *dresses = kept->dresses + kept->dress_count;
    if (dresses != sift->dresses) {
        memmove(dresses, sift->dresses, left->unmoved * sizeof *dresses);
    }
    for (size_t i = left->unmoved; i < left->count; i++) {
        dresses[i] = sift->dresses[left->places[i]];
    }
    kept->dress_count += (uint32_t)left->count;
}

static void pack_keys(const tg_sieve *sift, const survivors *left) {
    const tg_kept kept = sift->work->kept;
    for (size_t i = left->unmoved; kept.depths && i < left->count; i++) {
        kept.depths[kept.count + i] = kept.depths[kept.count + left->places[i]];
    }
    for (size_t i = 0; kept.layers && i < left->count; i++) {
        kept.layers[kept.count + i] = sift->claims[(i < left->unmoved ? i : left->places[i]) & sift->claim_mask].layer;
    }
    for (size_t i = 0; kept.states && i < left->count; i++) {
        kept.states[kept.count + i] = (uint16_t)sift->work->state;
    }
}

static void pack_the_rest(const tg_sieve *sift, const survivors *left) {
    if (left->count) {
        pack_dresses(sift, left);
        pack_keys(sift, left);
        sift->work->kept.count += (uint32_t)left->count;
    }
}

void tg_keep_survivors(const tg_sieve *sift, size_t count) {
    tg_kept *kept = &sift->work->kept;
    survivors left;
    if (sift->has_parts) {
        count_parts(sift, count);
    }
    if (kept->depths) {
        rank_depths(sift, count, kept->depths + kept->count);
    }
    pack_spots(sift, count, &left);
    pack_the_rest(sift, &left);
    sift->work->culled += (uint32_t)(count - left.count);
}

/* Turns handles into rows where the sprites lie. */
THRONG_PRIVATE_INLINE size_t resolve_spots(const tg_sieve *sift, tg_spot *spots, size_t count, bool animated) {
    const tg_image_brief *briefs = sift->art->image_briefs.items;
    const size_t brief_count = sift->art->image_briefs.count;
    uint8_t *seen = sift->work->seen;
    dress_numbers dress = number_dresses(sift);
    size_t i = 0;
    for (; i < count; i++, dress.next += dress.step) {
        uint32_t image = animated ? sift->images[i] : spots[i].what;
        size_t slot = tg_handle_index(image);
        if (slot >= brief_count || briefs[slot].id != image || !briefs[slot].row) {
            break;
        }
        uint32_t real = briefs[slot].slot;
        spots[i].what = briefs[slot].row | dress.next;
        seen[real] = 1;
    }
    return i;
}

size_t tg_keep_block(const tg_sieve *sift, size_t count) {
    const tg_kept *kept = &sift->work->kept;
    tg_spot *to = kept->spots + kept->count;
    tg_spot *from = to + (sift->spots - to); /* the same array, but writable */
    survivors left;
    left.unmoved = left.count =
        sift->animated ? resolve_spots(sift, from, count, true) : resolve_spots(sift, from, count, false);
    if (kept->depths) {
        rank_depths(sift, left.count, kept->depths + kept->count);
    }
    if (to != from) {
        memmove(to, from, left.count * sizeof *to);
    }
    pack_the_rest(sift, &left);
    return left.count;
}
