/* Groups members that are near each other. A member that moves stays in its chunk, whose box follows it, until the
 * boxes have grown by half and the chunks are rebuilt. So there is no cell size to choose, and no world bounds. */
#include "crowd/crowd.h"

enum {
    MOST_MEMBERS = 64,
    SMALL_CROWD_CHUNKS = 256, /* a small, scattered crowd is cut finer, as that costs it next to nothing */
    DEEPEST_BY_SPACE = 48,
    PREFETCH_MEMBERS = 24
};

void tg_remove_from_crowd_chunk(tg_crowd *crowd, uint32_t slot) {
    tg_member_state *state = &crowd->states.items[slot];
    if (state->chunk == TG_NONE) {
        return;
    }
    tg_crowd_chunk *chunk = &crowd->chunks.items[state->chunk];
    uint32_t last = crowd->order.items[chunk->members.first + --chunk->members.count];
    crowd->order.items[state->chunk_slot] = last;
    crowd->states.items[last].chunk_slot = state->chunk_slot;
    state->chunk = TG_NONE;
    chunk->needs_refit = true;
    crowd->chunked_count--;
    crowd->churn++;
    crowd->order_version++;
    tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_BOUNDS);
}

static double diagonal_of(const tg_crowd_chunk *chunk) {
    return chunk->bounds.box.min.x <= chunk->bounds.box.max.x ? (double)tg_volume_diagonal(chunk->bounds.box) : 0;
}

void tg_fit_crowd_chunk(tg_crowd *crowd, tg_crowd_chunk *chunk) {
    tg_crowd_bounds all = {.box = tg_no_volume()};
    for (uint32_t i = 0; i < chunk->members.count; i++) {
        uint32_t ahead = TG_MIN(chunk->members.first + i + PREFETCH_MEMBERS, crowd->order.count - 1);
        TG_PREFETCH(&crowd->bounds.items[crowd->order.items[ahead]]);
        all = tg_crowd_bounds_union(&all, &crowd->bounds.items[crowd->order.items[chunk->members.first + i]]);
    }
    chunk->window = TG_ALWAYS;
    chunk->route_window = TG_NO_TIME;
    for (uint32_t i = 0; crowd->mover_count > 0 && i < chunk->members.count; i++) {
        uint32_t slot = crowd->order.items[chunk->members.first + i];
        tg_window own = slot < crowd->movers.count ? crowd->movers.items[slot].window : TG_ALWAYS;
        chunk->window = (tg_window){TG_MAX(chunk->window.from, own.from), TG_MIN(chunk->window.until, own.until)};
    }
    crowd->diagonal_sum -= diagonal_of(chunk);
    chunk->bounds = all;
    chunk->needs_refit = false;
    crowd->diagonal_sum += diagonal_of(chunk);
}

static bool add_chunk(const throng_allocator *allocator, tg_crowd *crowd, tg_span members) {
    tg_crowd_chunk chunk = {.bounds.box = tg_no_volume(), .members = members, .needs_refit = true};
    if (!TG_PUSH(allocator, &crowd->chunks, chunk)) {
        return false;
    }
    for (uint32_t chunk_slot = members.first; chunk_slot < members.first + members.count; chunk_slot++) {
        tg_member_state *state = &crowd->states.items[crowd->order.items[chunk_slot]];
        state->chunk = crowd->chunks.count - 1;
        state->chunk_slot = chunk_slot;
    }
    crowd->chunked_count += members.count;
    return true;
}

/* A member while chunks are being built. It is small so that partitioning is quick. */
typedef struct split_item {
    float center[3];
    uint32_t slot;
} split_item;

typedef struct split_job {
    const throng_allocator *allocator;
    tg_crowd *crowd;
    split_item *items;
    uint32_t first_chunk_slot;
    uint32_t smallest_split; /* up to this many members stay together however far apart they are */
} split_job;

/* Finds the longest side of the box around the centres, and gives its length. */
static float longest_side(const split_item *items, uint32_t count, int *axis, float *middle) {
    throng_box box = tg_no_volume();
    for (uint32_t i = 0; i < count; i++) {
        box = tg_volume_with(box, tg_vec3(items[i].center));
    }
    throng_vec3 size = tg_subtract(box.max, box.min);
    throng_vec3 center = tg_volume_center(box);
    float longest = tg_largest(size);
    *axis = size.x == longest ? 0 : size.y == longest ? 1 : 2;
    *middle = *axis == 0 ? center.x : *axis == 1 ? center.y : center.z;
    return longest;
}

/* Branchless, as the side that a member falls on is unpredictable. */
static uint32_t partition(split_item *items, uint32_t count, int axis, float middle) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        split_item here = items[i];
        items[i] = items[below];
        items[below] = here;
        below += here.center[axis] < middle;
    }
    return below;
}

/* Splits at the middle of the longest side, as a k-d tree does. Where that separates nothing, or past DEEPEST_BY_SPACE,
 * it halves the count, which bounds the depth. */
static bool split(const split_job *job, tg_span span, uint32_t depth) {
    split_item *items = job->items + span.first;
    int axis = 0;
    float middle = 0;
    float side = span.count > job->smallest_split ? longest_side(items, span.count, &axis, &middle) : 0;
    if (span.count <= MOST_MEMBERS && !(side > 2 * tg_volume_diagonal(job->crowd->bounds.items[items->slot].box))) {
        for (uint32_t i = 0; i < span.count; i++) {
            job->crowd->order.items[job->first_chunk_slot + span.first + i] = items[i].slot;
        }
        return add_chunk(job->allocator, job->crowd, (tg_span){job->first_chunk_slot + span.first, span.count});
    }
    uint32_t below = depth < DEEPEST_BY_SPACE ? partition(items, span.count, axis, middle) : 0;
    below = below > 0 && below < span.count ? below : span.count / 2;
    return split(job, (tg_span){span.first, below}, depth + 1) &&
           split(job, (tg_span){span.first + below, span.count - below}, depth + 1);
}

static bool needs_chunk(const tg_crowd *crowd, uint32_t slot) {
    return crowd->states.items[slot].chunk == TG_NONE && !crowd->states.items[slot].hidden;
}

/* Makes chunks for the `count` members that need one: among the dirty ones, or with `everyone` among all. */
static bool chunk_members(const throng_allocator *allocator, tg_crowd *crowd, uint32_t count, bool everyone) {
    split_job job = {allocator, crowd, tg_alloc_zeroed(allocator, count, sizeof(split_item)), crowd->order.count,
                     TG_CLAMP((crowd->chunked_count + count) / SMALL_CROWD_CHUNKS, 1, MOST_MEMBERS)};
    bool chunked = job.items && TG_RESERVE(allocator, &crowd->order, (size_t)crowd->order.count + count);
    for (uint32_t i = 0, found = 0; chunked && found < count; i++) {
        uint32_t slot = everyone ? i : crowd->dirty_slots.items[i];
        if (needs_chunk(crowd, slot)) {
            throng_vec3 center = tg_volume_center(crowd->bounds.items[slot].box);
            job.items[found++] = (split_item){{center.x, center.y, center.z}, slot};
        }
    }
    crowd->order.count += chunked ? count : 0;
    crowd->order_version++;
    chunked = chunked && (count == 0 || split(&job, (tg_span){0, count}, 0));
    tg_free(allocator, job.items);
    if (!chunked) { /* part of the order may be unset, so the next update must rebuild */
        crowd->churn = TG_HANDLE_INDEX_MASK;
    }
    return chunked;
}

static void refit_chunks(tg_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        if (crowd->chunks.items[i].needs_refit) {
            tg_fit_crowd_chunk(crowd, &crowd->chunks.items[i]);
        }
    }
}

static bool rebuild_chunks(const throng_allocator *allocator, tg_crowd *crowd) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < crowd->states.count; slot++) {
        crowd->states.items[slot].chunk = TG_NONE;
        count += needs_chunk(crowd, slot);
    }
    crowd->chunks.count = crowd->order.count = crowd->chunked_count = crowd->churn = 0;
    crowd->diagonal_sum = 0;
    bool chunked = chunk_members(allocator, crowd, count, true);
    refit_chunks(crowd);
    crowd->diagonal_sum_when_built = crowd->diagonal_sum;
    return chunked;
}

bool tg_update_crowd_chunks(const throng_allocator *allocator, tg_crowd *crowd, uint32_t joining) {
    crowd->churn += joining;
    if (crowd->churn > crowd->chunked_count / 8) {
        return rebuild_chunks(allocator, crowd);
    }
    bool chunked = joining == 0 || chunk_members(allocator, crowd, joining, false);
    refit_chunks(crowd);
    return chunked && (crowd->diagonal_sum <= 1.5 * crowd->diagonal_sum_when_built || rebuild_chunks(allocator, crowd));
}
