/* Groups members that are near each other. A member that moves stays in its chunk, whose box follows it, until the
 * chunks have grown loose enough to be worth making again. So there is no cell size to choose, and no world bounds. */
#include "crowd/crowd.h"

enum {
    MOST_MEMBERS = 64,
    SMALL_CROWD_CHUNKS = 256, /* a small, scattered crowd is cut finer, as that costs it next to nothing */
    DEEPEST_BY_SPACE = 48
};

void tg_leave_chunk(tg_crowd *crowd, uint32_t slot) {
    tg_seat *seat = &crowd->seats.items[slot];
    if (seat->chunk == TG_NONE) {
        return;
    }
    tg_chunk *chunk = &crowd->chunks.items[seat->chunk];
    uint32_t last = crowd->order.items[chunk->members.first + --chunk->members.count];
    crowd->order.items[seat->place] = last;
    crowd->seats.items[last].place = seat->place;
    seat->chunk = TG_NONE;
    chunk->stale = true;
    crowd->shown--;
    crowd->newcomers++;
    crowd->membership++;
    tg_mark_member(crowd, slot, TG_MARK_BOX);
}

static double spread_of(const tg_chunk *chunk) {
    return chunk->extent.box.min.x <= chunk->extent.box.max.x ? (double)tg_volume_diagonal(chunk->extent.box) : 0;
}

static void fit_chunk(tg_crowd *crowd, tg_chunk *chunk) {
    tg_extent all = {.box = tg_no_volume()};
    for (uint32_t i = 0; i < chunk->members.count; i++) {
        const tg_extent *one = &crowd->extents.items[crowd->order.items[chunk->members.first + i]];
        all = (tg_extent){tg_volume_union(all.box, one->box), TG_MAX(all.scale, one->scale), all.looks | one->looks};
    }
    crowd->spread -= spread_of(chunk);
    chunk->extent = all;
    chunk->stale = false;
    crowd->spread += spread_of(chunk);
}

static bool add_chunk(const throng_allocator *allocator, tg_crowd *crowd, tg_span members) {
    tg_chunk chunk = {.extent.box = tg_no_volume(), .members = members, .stale = true};
    if (!TG_PUSH(allocator, &crowd->chunks, chunk)) {
        return false;
    }
    for (uint32_t place = members.first; place < members.first + members.count; place++) {
        tg_seat *seat = &crowd->seats.items[crowd->order.items[place]];
        seat->chunk = crowd->chunks.count - 1;
        seat->place = place;
    }
    crowd->shown += members.count;
    return true;
}

/* A member while chunks are being made, small so that it sorts quickly. */
typedef struct spot {
    float center[3];
    uint32_t slot;
} spot;

typedef struct splitting {
    const throng_allocator *allocator;
    tg_crowd *crowd;
    spot *spots;
    uint32_t first_place;
    uint32_t fewest; /* members that are worth splitting for being far apart */
} splitting;

/* Finds the longest side of the box around the centres, and gives its length. */
static float longest_side(const spot *spots, uint32_t count, int *axis, float *middle) {
    throng_box box = tg_no_volume();
    for (uint32_t i = 0; i < count; i++) {
        box = tg_volume_with(box, tg_vec3(spots[i].center));
    }
    throng_vec3 size = tg_subtract(box.max, box.min);
    throng_vec3 center = tg_volume_center(box);
    float longest = tg_largest(size);
    *axis = size.x == longest ? 0 : size.y == longest ? 1 : 2;
    *middle = *axis == 0 ? center.x : *axis == 1 ? center.y : center.z;
    return longest;
}

/* Branchless, as the side of each member is a coin toss. */
static uint32_t partition(spot *spots, uint32_t count, int axis, float middle) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        spot here = spots[i];
        spots[i] = spots[below];
        spots[below] = here;
        below += here.center[axis] < middle;
    }
    return below;
}

/* Halves space until few are left. Where that gets nowhere it halves the count, which bounds the depth. */
static bool split(const splitting *job, tg_span span, uint32_t depth) {
    spot *spots = job->spots + span.first;
    int axis = 0;
    float middle = 0;
    float side = span.count > job->fewest ? longest_side(spots, span.count, &axis, &middle) : 0;
    if (span.count <= MOST_MEMBERS && !(side > 2 * tg_volume_diagonal(job->crowd->extents.items[spots->slot].box))) {
        for (uint32_t i = 0; i < span.count; i++) {
            job->crowd->order.items[job->first_place + span.first + i] = spots[i].slot;
        }
        return add_chunk(job->allocator, job->crowd, (tg_span){job->first_place + span.first, span.count});
    }
    uint32_t below = depth < DEEPEST_BY_SPACE ? partition(spots, span.count, axis, middle) : 0;
    below = below > 0 && below < span.count ? below : span.count / 2;
    return split(job, (tg_span){span.first, below}, depth + 1) &&
           split(job, (tg_span){span.first + below, span.count - below}, depth + 1);
}

static bool needs_chunk(const tg_crowd *crowd, uint32_t slot) {
    return crowd->seats.items[slot].chunk == TG_NONE && !crowd->seats.items[slot].hidden;
}

/* Makes chunks for the `count` members that need one: among the marked, or with `everyone` among all. */
static bool seat_members(const throng_allocator *allocator, tg_crowd *crowd, uint32_t count, bool everyone) {
    splitting job = {allocator, crowd, tg_alloc_zeroed(allocator, count, sizeof(spot)), crowd->order.count,
                     TG_CLAMP((crowd->shown + count) / SMALL_CROWD_CHUNKS, 1, MOST_MEMBERS)};
    bool seated = job.spots && TG_RESERVE(allocator, &crowd->order, (size_t)crowd->order.count + count);
    for (uint32_t i = 0, found = 0; seated && found < count; i++) {
        uint32_t slot = everyone ? i : crowd->marked.items[i];
        if (needs_chunk(crowd, slot)) {
            throng_vec3 center = tg_volume_center(crowd->extents.items[slot].box);
            job.spots[found++] = (spot){{center.x, center.y, center.z}, slot};
        }
    }
    crowd->order.count += seated ? count : 0;
    crowd->membership++;
    seated = seated && (count == 0 || split(&job, (tg_span){0, count}, 0));
    tg_free(allocator, job.spots);
    return seated;
}

static void fit_stale_chunks(tg_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        if (crowd->chunks.items[i].stale) {
            fit_chunk(crowd, &crowd->chunks.items[i]);
        }
    }
}

static bool remake_chunks(const throng_allocator *allocator, tg_crowd *crowd) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < crowd->seats.count; slot++) {
        crowd->seats.items[slot].chunk = TG_NONE;
        count += needs_chunk(crowd, slot);
    }
    crowd->chunks.count = crowd->order.count = crowd->shown = 0;
    crowd->spread = 0;
    bool seated = seat_members(allocator, crowd, count, true);
    fit_stale_chunks(crowd);
    crowd->spread_when_made = crowd->spread;
    /* After a failure some have no chunk, so the next draw must come here again. */
    crowd->newcomers = seated ? 0 : TG_HANDLE_INDEX_MASK;
    return seated;
}

bool tg_settle_chunks(const throng_allocator *allocator, tg_crowd *crowd) {
    if (crowd->marked.count == 0) {
        return true;
    }
    uint32_t joining = 0;
    for (uint32_t i = 0; i < crowd->marked.count; i++) {
        uint32_t chunk = crowd->seats.items[crowd->marked.items[i]].chunk;
        joining += needs_chunk(crowd, crowd->marked.items[i]);
        if (chunk != TG_NONE) {
            crowd->chunks.items[chunk].stale = true;
        }
    }
    crowd->newcomers += joining;
    if (crowd->newcomers > crowd->shown / 8) {
        return remake_chunks(allocator, crowd);
    }
    bool seated = joining == 0 || seat_members(allocator, crowd, joining, false);
    fit_stale_chunks(crowd);
    return seated && (crowd->spread <= 1.5 * crowd->spread_when_made || remake_chunks(allocator, crowd));
}
