/* The fast way through culling. A block of sprites is first judged and only then moved: a store whose address waits on
 * a verdict would hold up every load behind it. Whether a sprite is in view is a coin toss, so nothing branches on it.
 *
 * Each step gives how many of the block it could settle, and the next step takes only those. */
#include "draw/sieve.h"

/* Blocks start short, so that little is wasted where the fast way is often left. */
enum { SHORTEST_BLOCK = 4 };

/* In place of an image's handle, none of which has a generation of 0: the sprite's verdict is in already. */
enum { JUDGED = 1 };

/* Adding any finite y to a depth below this gives a finite number. */
static const float deepest = 1e30F;

/* ---- What sprites may share ---- */

static size_t check_claims(tg_sieve *sift, size_t count) {
    size_t claims = sift->claim_mask ? count : 1;
    uint32_t tags = 0;
    size_t i = 0;
    for (; i < claims; i++) {
        tg_claim claim = sift->claims[i];
        if ((claim.tag & TG_TAG_STATE) != sift->work->state || !(fabsf(claim.depth) < deepest)) {
            break;
        }
        tags |= claim.tag;
    }
    sift->animated = tags & TG_TAG_ANIMATED;
    return i == claims ? count : i;
}

#if TG_SIMD
static size_t check_dresses_by_fours(tg_sieve *sift, size_t count) {
    tg_lanes any = tg_lanes_splat(0);
    tg_lanes all = tg_lanes_splat(UINT32_MAX);
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        THRONG_PRIVATE_PREFETCH(sift->dresses + i + TG_LOOK_AHEAD);
        tg_lane_square dress = tg_four_turned(sift->dresses + i, sizeof(tg_dress));
        tg_lanes doubtful = tg_lanes_not_finite(tg_lanes_plus(dress.of[0], dress.of[1]));
        if (!tg_lanes_all_set(tg_lanes_but(tg_lanes_match(dress.of[3], TG_NOT_FOR_SIFTING, 0), doubtful))) {
            break;
        }
        tg_lanes_store(sift->scales + i,
                       tg_lanes_larger(tg_lanes_magnitude(dress.of[0]), tg_lanes_magnitude(dress.of[1])));
        any = tg_lanes_or(any, dress.of[3]);
        all = tg_lanes_and(all, dress.of[3]);
    }
    uint32_t flags[2][4];
    tg_lanes_store(flags[0], any);
    tg_lanes_store(flags[1], all);
    sift->work->any_flags |= flags[0][0] | flags[0][1] | flags[0][2] | flags[0][3];
    sift->work->all_flags &= flags[1][0] & flags[1][1] & flags[1][2] & flags[1][3];
    return i;
}
#endif

static bool check_dress(tg_sieve *sift, size_t i) {
    const tg_dress *dress = &sift->dresses[i];
    if (dress->extra & TG_NOT_FOR_SIFTING || !isfinite(dress->scale_x + dress->scale_y)) {
        return false;
    }
    sift->scales[i] = TG_MAX(fabsf(dress->scale_x), fabsf(dress->scale_y));
    sift->work->any_flags |= dress->extra;
    sift->work->all_flags &= dress->extra;
    return true;
}

static size_t check_dresses(tg_sieve *sift, size_t count) {
    size_t i = 0;
    if (!sift->dress_mask) {
        if (!check_dress(sift, 0)) {
            return 0;
        }
        sift->scales[1] = sift->scales[2] = sift->scales[3] = sift->scales[0];
        return count;
    }
#if TG_SIMD
    i = check_dresses_by_fours(sift, count);
#endif
    while (i < count && check_dress(sift, i)) {
        i++;
    }
    return i;
}

static inline uint32_t is_in_view(const tg_sieve *sift, size_t i, float reach) {
    reach = (reach + sift->margin) * sift->scales[i & sift->dress_mask];
    return (fabsf(sift->spots[i].x - sift->centre.x) <= sift->half.x + reach) &
           (fabsf(sift->spots[i].y - sift->centre.y) <= sift->half.y + reach);
}

/* ---- Frames ---- */

/* A frame of parts can go the fast way once the thorough one has marked its images in this flush. */
static uint32_t judge_parts(tg_sieve *sift, size_t i, uint32_t clip_slot, uint32_t frame) {
    const tg_flush *flush = sift->flush;
    const tg_texel *library = flush->context->art_table.texels.items;
    const tg_clip_slot *clip = &sift->art->clips.items[sift->art->clips.items[clip_slot].named.real];
    if (!clip->rows.offset || !flush->recent_frames_cleared) {
        return 0;
    }
    uint32_t what = tg_frame_what(library, clip->rows.offset, frame);
    uint32_t parts = tg_frame_part_count(library, clip->rows.offset, frame);
    uint32_t mark = tg_parts_mark(clip, what, parts);
    if (!what || flush->renderer->recent_frames[tg_recent_place(mark)] != mark) {
        return 0;
    }
    sift->has_parts = true;
    sift->rows[i] = what;
    sift->slots[i] = TG_SLOT_UNUSED;
    sift->quads[i] = parts;
    return JUDGED;
}

/* 0 sends the sprite the thorough way. */
static uint32_t image_shown(tg_sieve *sift, size_t i, tg_moment moment) {
    uint32_t id = sift->spots[i].what;
    uint32_t slot = tg_handle_index(id);
    if (slot >= sift->art->clip_briefs.count || sift->art->clip_briefs.items[slot].id != id) {
        return 0;
    }
    const tg_clip_brief *clip = &sift->art->clip_briefs.items[slot];
    uint32_t frame = clip->timing ? tg_lone_clip_frame(clip->timing, &moment) : 0;
    if (clip->timing && clip->frame_images[frame]) {
        return clip->frame_images[frame];
    }
    if (!is_in_view(sift, i, clip->reach)) {
        sift->rows[i] = sift->slots[i] = 0;
        return JUDGED;
    }
    return clip->timing ? judge_parts(sift, i, slot, frame) : 0;
}

/* Most sprites play an endless loop of single images, just as it is stored. Stops at the first that does not. */
static size_t pick_from_loops(tg_sieve *sift, const throng_time *positions, size_t count) {
    const tg_clip_brief *briefs = sift->art->clip_briefs.items;
    const size_t brief_count = sift->art->clip_briefs.count;
    const tg_spot *spots = sift->spots;
    size_t i = 0;
    for (; i < count; i++) {
        THRONG_PRIVATE_PREFETCH(positions + i + TG_LOOK_AHEAD);
        THRONG_PRIVATE_PREFETCH(spots + i + TG_LOOK_AHEAD);
        size_t slot = tg_handle_index(spots[i].what);
        if (slot >= brief_count || briefs[slot].id != spots[i].what || !briefs[slot].loop) {
            break;
        }
        uint32_t image = briefs[slot].frame_images[tg_plain_loop_frame(briefs[slot].loop, positions[i])];
        if (!image) {
            break;
        }
        sift->images[i] = image;
    }
    return i;
}

static size_t pick_frames(tg_sieve *sift, size_t count) {
    const tg_recording *recording = sift->flush->recording;
    const throng_time *positions = recording->positions.items + (sift->spots - recording->spots.items);
    const uint64_t *manners = recording->manners.items + (sift->claims - recording->claims.items);
    size_t i = !sift->claim_mask && tg_is_as_stored(manners[0]) ? pick_from_loops(sift, positions, count) : 0;
    for (; i < count; i++) {
        size_t claim = i & sift->claim_mask;
        uint32_t image = sift->spots[i].what;
        THRONG_PRIVATE_PREFETCH(positions + i + TG_LOOK_AHEAD);
        THRONG_PRIVATE_PREFETCH(sift->spots + i + TG_LOOK_AHEAD);
        if (sift->claims[claim].tag & TG_TAG_ANIMATED) {
            image = image_shown(sift, i, tg_moment_from(positions[i], manners[claim]));
        } else if (image == JUDGED) {
            return i;
        }
        if (!image) {
            return i;
        }
        sift->images[i] = image;
    }
    return count;
}

/* ---- Verdicts ---- */

/* False where the sprite must go the thorough way. */
static bool judge_one(tg_sieve *sift, size_t i) {
    const tg_spot *spot = &sift->spots[i];
    uint32_t image = sift->animated ? sift->images[i] : spot->what;
    uint32_t slot = tg_handle_index(image);
    if (!isfinite(spot->x + spot->y + spot->rotation)) {
        return false;
    }
    if (image == JUDGED && sift->animated) {
        return true;
    }
    if (image == 0 || slot >= sift->art->image_briefs.count || sift->art->image_briefs.items[slot].id != image) {
        return false;
    }
    const tg_image_brief *brief = &sift->art->image_briefs.items[slot];
    uint32_t visible = is_in_view(sift, i, brief->reach);
    sift->rows[i] = brief->row & (0 - visible);
    sift->slots[i] = brief->slot;
    return visible <= brief->row;
}

#if TG_SIMD
static inline tg_lanes is_within(tg_lanes place, tg_lanes centre, tg_lanes distance) {
    return tg_lanes_at_most(tg_lanes_magnitude(tg_lanes_minus(place, centre)), distance);
}

/* judge_one, four at a time. Stops short of any four that have a doubtful one among them. */
THRONG_PRIVATE_INLINE size_t judge_by_fours(tg_sieve *sift, size_t i, size_t count, bool animated) {
    const tg_image_brief *briefs = sift->art->image_briefs.items;
    const uint32_t last = sift->art->image_briefs.count - 1;
    const tg_spot *spots = sift->spots;
    const size_t dress_mask = sift->dress_mask;
    const tg_lanes margin = tg_lanes_splat_float(sift->margin);
    const tg_lanes centre[] = {tg_lanes_splat_float(sift->centre.x), tg_lanes_splat_float(sift->centre.y)};
    const tg_lanes half[] = {tg_lanes_splat_float(sift->half.x), tg_lanes_splat_float(sift->half.y)};
    const tg_lanes zero = tg_lanes_splat(0);
#define BRIEF(lane) \
    tg_lanes_load(briefs + TG_MIN(tg_handle_index(animated ? sift->images[i + (lane)] : spots[i + (lane)].what), last))
    for (; i + 4 <= count; i += 4) {
        THRONG_PRIVATE_PREFETCH(spots + i + TG_LOOK_AHEAD);
        tg_lane_square spot = tg_four_turned(spots + i, sizeof *spots);
        tg_lane_square brief = tg_lanes_transposed(BRIEF(0), BRIEF(1), BRIEF(2), BRIEF(3));
        tg_lanes ids = animated ? tg_lanes_load(sift->images + i) : spot.of[3];

        tg_lanes reach =
            tg_lanes_times(tg_lanes_plus(brief.of[1], margin), tg_lanes_load(sift->scales + (i & dress_mask)));
        tg_lanes visible = tg_lanes_and(is_within(spot.of[0], centre[0], tg_lanes_plus(half[0], reach)),
                                        is_within(spot.of[1], centre[1], tg_lanes_plus(half[1], reach)));
        tg_lanes rowless = tg_lanes_and(visible, tg_lanes_equal(brief.of[2], zero));
        tg_lanes poisoned = tg_lanes_not_finite(tg_lanes_plus(tg_lanes_plus(spot.of[0], spot.of[1]), spot.of[2]));
        tg_lanes doubtful = tg_lanes_or(tg_lanes_or(rowless, poisoned), tg_lanes_equal(ids, zero));
        if (!tg_lanes_all_set(tg_lanes_but(tg_lanes_equal(brief.of[0], ids), doubtful))) {
            break;
        }
        tg_lanes_store(sift->rows + i, tg_lanes_and(brief.of[2], visible));
        tg_lanes_store(sift->slots + i, brief.of[3]);
    }
#undef BRIEF
    return i;
}
#endif

/* Whether every sprite's own place is in view, so that its size does not matter. */
static bool are_all_in_view(const tg_sieve *sift, size_t count) {
    const throng_vec2 half = {TG_MIN(sift->half.x, deepest), TG_MIN(sift->half.y, deepest)};
    const tg_spot *spots = sift->spots;
    size_t i = 0;
#if TG_SIMD
    const tg_lanes centres[] = {tg_lanes_splat_float(sift->centre.x), tg_lanes_splat_float(sift->centre.y)};
    const tg_lanes halves[] = {tg_lanes_splat_float(half.x), tg_lanes_splat_float(half.y)};
    for (; i + 4 <= count; i += 4) {
        THRONG_PRIVATE_PREFETCH(spots + i + TG_LOOK_AHEAD);
        tg_lane_square spot = tg_four_turned(spots + i, sizeof *spots);
        tg_lanes inside =
            tg_lanes_and(is_within(spot.of[0], centres[0], halves[0]), is_within(spot.of[1], centres[1], halves[1]));
        if (!tg_lanes_all_set(tg_lanes_but(inside, tg_lanes_not_finite(spot.of[2])))) {
            return false;
        }
    }
#endif
    while (i < count && fabsf(spots[i].x - sift->centre.x) <= half.x && fabsf(spots[i].y - sift->centre.y) <= half.y &&
           isfinite(spots[i].rotation)) {
        i++;
    }
    return i == count;
}

static size_t judge(tg_sieve *sift, size_t count) {
    size_t settled = 0;
    do {
#if TG_SIMD
        settled = !sift->animated    ? judge_by_fours(sift, settled, count, false)
                  : !sift->has_parts ? judge_by_fours(sift, settled, count, true)
                                     : settled;
#endif
    } while (settled < count && judge_one(sift, settled) && ++settled < count);
    return settled;
}

static size_t sift_block(tg_sieve *sift, tg_place place, size_t count) {
    const tg_recording *recording = sift->flush->recording;
    sift->spots = recording->spots.items + place.bunch->first_spot + place.at;
    sift->dresses = recording->dresses.items + tg_dress_index(place.bunch, place.at);
    sift->claims = recording->claims.items + tg_claim_index(place.bunch, place.at);
    sift->dress_mask = place.bunch->one_dress ? 0 : SIZE_MAX;
    sift->claim_mask = place.bunch->one_claim ? 0 : SIZE_MAX;
    sift->has_parts = false;
    count = check_claims(sift, count);
    count = count ? check_dresses(sift, count) : 0;
    count = sift->animated ? pick_frames(sift, count) : count;
    if (!sift->has_parts && are_all_in_view(sift, count)) {
        return tg_keep_block(sift, count);
    }
    count = judge(sift, count);
    if (count) {
        tg_keep_survivors(sift, count);
    }
    return count;
}

void tg_sift(const tg_flush *flush, tg_sifting *work) {
    tg_sieve sift;
    sift.flush = flush;
    sift.art = &flush->context->art;
    sift.work = work;
    sift.centre = flush->camera.centre;
    sift.half = flush->camera.half;
    sift.margin = 2 * work->margin;
    for (size_t block = SHORTEST_BLOCK; work->place.bunch < work->end; block = TG_MIN(2 * block, TG_SIFT_BLOCK)) {
        size_t count = TG_MIN(block, work->place.bunch->count - work->place.at);
        size_t settled = sift_block(&sift, work->place, count);
        work->place = tg_place_after(work->place, (uint32_t)settled);
        if (settled < count) {
            break;
        }
    }
}
