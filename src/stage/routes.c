/* Chunks of movers. An order puts one in a chunk of whole routes, from a grid whose cells are at least as large as
 * its own. While such a chunk is out of view, or all in it, nothing more is done. Otherwise it is split into smaller
 * ones, and a long route is taken a stretch of time at a time, in a chunk whose box holds only that long. The further
 * from the view, the longer the stretch. */
#include "stage/view.h"

enum {
    /* A level's cells are twice as wide as the last's. Those of routes are large, so that most orders stay in theirs.
     */
    FIRST_ROUTE_LEVEL = 2,
    MAX_LEVEL = 60,

    /* A stretch is 2 to some power of flicks: from a tenth of a second to 25 minutes. */
    SHORTEST_STRETCH = 26,
    LONGEST_STRETCH = 40
};

/* What a chunk must cover, and which chunk. */
typedef struct stretch {
    tg_tween_bounds route;
    tg_box box, home;
    throng_time from, until;
    uint64_t key;
    bool coarse;
} stretch;

static tg_box box_of(tg_tween_bounds bounds) {
    return (tg_box){bounds.low[0], bounds.low[1], bounds.high[0], bounds.high[1]};
}

static float size_of(tg_box box) {
    return TG_MAX(box.right - box.left, box.bottom - box.top);
}

static bool is_inside(tg_box inner, tg_box outer) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* The least level whose cells are larger than so many of level 0's. */
static uint32_t level_for(float cells) {
    const uint32_t exponent = tg_float_bits(cells) >> 23 & 255;
    return exponent < 127 ? 0 : TG_MIN(exponent - 126, MAX_LEVEL);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

/* A chunk covers whatever joins it, so two cells that share a key cost only tightness. */
typedef struct grid_cell {
    uint64_t key;
    tg_box box;
} grid_cell;

static grid_cell cell_at(const tg_stage *stage, uint32_t level, float x, float y) {
    const float side = tg_float_from_bits((127 + level) << 23) / stage->cells_per_unit;
    const float across = floorf(x / side);
    const float down = floorf(y / side);
    return (grid_cell){mix(mix(1, level), tg_pair(tg_float_bits(across), tg_float_bits(down))),
                       {across * side, down * side, (across + 1) * side, (down + 1) * side}};
}

static tg_sprite_extent extent_of(const tg_actor_pool *pool, uint32_t slot) {
    const tg_actor_details *details = &pool->details.items[slot];
    if (!details->extras && !tg_actor_tween(pool, slot, THRONG_CHANNEL_SCALE)) {
        return (tg_sprite_extent){.scale = TG_MAX(fabsf(details->scale_x), fabsf(details->scale_y))};
    }
    const throng_sprite sprite = tg_actor_sprite(pool, slot);
    return tg_actor_extent(pool, slot, &sprite);
}

static void cover_route(tg_actor_pool *pool, tg_actor_chunk *chunk, const tg_tween_bounds *route) {
    if (!is_inside(box_of(*route), chunk->moving.route) || route->low[2] < chunk->low_z ||
        route->high[2] > chunk->high_z) {
        chunk->moving.route = tg_box_union(chunk->moving.route, box_of(*route));
        chunk->low_z = TG_MIN(chunk->low_z, route->low[2]);
        chunk->high_z = TG_MAX(chunk->high_z, route->high[2]);
        pool->chunk_revision++;
    }
}

static uint32_t cover(tg_actor_pool *pool, uint32_t slot, const stretch *needed) {
    const tg_actor *actor = &pool->actors.items[slot];
    const uint32_t index =
        tg_chunk_for_cell(pool, pool->archetypes.items[actor->archetype].key.stage, needed->key, true);
    tg_actor_chunk *chunk = index == TG_NONE ? NULL : &pool->chunks.items[index];
    if (!chunk || !tg_chunk_hold(pool, chunk, (tg_chunk_extent){actor->archetype, extent_of(pool, slot)},
                                 index != actor->chunk)) {
        return TG_NONE;
    }
    if (actor->status & TG_ACTOR_DEPTH_SORTS) {
        tg_chunk_cover_depth(pool, chunk, actor->depth);
    }
    cover_route(pool, chunk, &needed->route);
    tg_chunk_route *moving = &chunk->moving;
    pool->chunk_revision +=
        !is_inside(needed->box, chunk->box) || needed->from > moving->from || needed->until < moving->until;
    chunk->box = tg_box_union(chunk->box, needed->box);
    *moving = (tg_chunk_route){
        moving->route, needed->home,  TG_MAX(moving->from, needed->from), TG_MIN(moving->until, needed->until),
        true,          needed->coarse};
    return index;
}

uint32_t tg_cover_route(tg_actor_pool *pool, uint32_t slot, const tg_tween *tween) {
    const uint32_t present = pool->actors.items[slot].chunk;
    const tg_tween_bounds route = tg_tween_route(tween, tg_path_rows(pool->resident));
    const tg_box box = box_of(route);
    if (is_inside(box, pool->chunks.items[present].moving.home)) {
        cover_route(pool, &pool->chunks.items[present], &route);
        return present;
    }
    const tg_stage *stage = tg_stage_of(pool, slot);
    const uint32_t level = TG_MAX(level_for(size_of(box) * stage->cells_per_unit), FIRST_ROUTE_LEVEL);
    const grid_cell cell = cell_at(stage, level, box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2);
    /* Its box holds at no time, so that a view which it touches looks closer. */
    return cover(pool, slot,
                 &(stretch){route, tg_empty_box(), tg_box_grown(cell.box, size_of(cell.box) / 2), INT64_MAX, INT64_MIN,
                            cell.key, false});
}

/* ---- Looking closer ---- */

/* Those of one cell start together, so that its movers share chunks, and other cells' at other times, which spreads
 * the work. */
static void set_times(stretch *planned, uint64_t cell, throng_time now, uint32_t power) {
    const uint64_t last = (UINT64_C(1) << power) - 1;
    const throng_time gone = (throng_time)(((uint64_t)now + cell) & last);
    const throng_time left = (throng_time)last - gone;
    planned->from = now < INT64_MIN + gone ? INT64_MIN : now - gone;
    planned->until = now > INT64_MAX - left ? INT64_MAX : now + left;
    planned->key = mix(mix(cell, power), (uint64_t)planned->from);
}

static stretch plan_stretch(const tg_actor_pool *pool, uint32_t slot, const tg_frustum *frustum, float radius,
                            throng_time now) {
    const tg_stage *stage = tg_stage_of(pool, slot);
    const tg_tween *tween = tg_actor_tween(pool, slot, THRONG_CHANNEL_POSITION);
    const tg_texel *paths = tg_path_rows(pool->resident);
    const throng_time end = tg_tween_end(tween);
    const tg_tween_sample here = tg_tween_at(tween, paths, now);
    stretch planned = {tg_tween_route(tween, paths),
                       {here.value[0], here.value[1], here.value[0], here.value[1]},
                       tg_empty_box(),
                       .from = end,
                       .until = INT64_MAX};

    /* A 3D view measures in other units. */
    const float distance = frustum->has_planes ? 0 : tg_frustum_distance(frustum, planned.box, 0, 0) - radius;
    const uint32_t level = distance > 0 ? level_for(distance * stage->cells_per_unit / 8) : 0;
    const grid_cell found = cell_at(stage, level, here.value[0], here.value[1]);
    const float side = ldexpf(1 / stage->cells_per_unit, (int)level);
    const uint64_t cell = mix(found.key, 1);
    planned.coarse = level > 0;
    if (size_of(box_of(planned.route)) <= side) {
        return (stretch){planned.route, box_of(planned.route), planned.home, INT64_MIN, INT64_MAX,
                         cell,          planned.coarse};
    }
    if (now >= end) {
        planned.key = mix(cell, 2);
        return planned;
    }
    /* From its speed just ahead. It may yet go faster, or jump back to its start. */
    const throng_time soon = now + TG_MIN(INT64_C(1) << SHORTEST_STRETCH, INT64_MAX - TG_MAX(now, 0));
    const float step = size_of(box_of(tg_tween_sweep(tween, paths, now, soon)));
    uint32_t power =
        step > 0 ? TG_MIN(SHORTEST_STRETCH - 1 + level_for(side / step), LONGEST_STRETCH) : LONGEST_STRETCH;
    for (;; power -= 2) {
        power = TG_MAX(power, SHORTEST_STRETCH);
        set_times(&planned, cell, now, power);
        planned.box = box_of(tg_tween_sweep(tween, paths, planned.from, planned.until));
        if (size_of(planned.box) <= 2 * side) {
            return planned;
        }
        if (power == SHORTEST_STRETCH) {
            planned.key = mix(planned.key, level_for(size_of(planned.box) / side));
            planned.coarse = false;
            return planned;
        }
    }
}

/* One that finds no memory stays, and is still bounded by the chunk's route. */
static void split_chunk(tg_actor_pool *pool, uint32_t index, const tg_frustum *frustum, float radius, throng_time now) {
    for (uint32_t at = pool->chunks.items[index].actors.count; at-- > 0;) {
        const uint32_t slot = pool->chunks.items[index].actors.items[at];
        const stretch planned = plan_stretch(pool, slot, frustum, radius, now);
        const uint32_t chunk = cover(pool, slot, &planned);
        if (chunk != TG_NONE) {
            tg_chunk_change(pool, slot, chunk);
        }
    }
}

/* Whether a box lies in a 2D view, or within a cell of it. */
static bool is_about_view(const tg_frustum *frustum, tg_box box, const tg_stage *stage) {
    const tg_box view = {frustum->centre.x - frustum->half.x, frustum->centre.y - frustum->half.y,
                         frustum->centre.x + frustum->half.x, frustum->centre.y + frustum->half.y};
    return !frustum->has_planes && is_inside(box, tg_box_grown(view, 1 / stage->cells_per_unit));
}

/* Whether the chunk's routes are partly in the view. */
static bool straddles(const tg_actor_pool *pool, const tg_actor_chunk *chunk, const tg_frustum *frustum, float margin,
                      const tg_stage_draws *draws) {
    return chunk->stage.id && chunk->moving.travels &&
           !is_about_view(frustum, chunk->moving.route, &pool->stages.items[tg_handle_index(chunk->stage.id)]) &&
           !(tg_frustum_distance(frustum, chunk->moving.route, chunk->low_z, chunk->high_z) >
             tg_chunk_radius(chunk, margin)) &&
           tg_find_stage_draw(draws, chunk->stage);
}

void tg_rechunk_movers(tg_stage_view *view, const tg_frustum *frustum, float margin, const tg_stage_draws *draws) {
    tg_actor_pool *pool = view->pool;
    tg_view_tweens *state = &view->tweens;
    const throng_time now = view->now;
    if (state->followed_for == tg_hash_culling(pool, frustum, margin, draws) && state->followed_from <= now &&
        now <= state->followed_until) {
        return;
    }
    for (uint32_t i = 0, count = pool->chunks.count; i < count; i++) {
        const tg_actor_chunk *chunk = &pool->chunks.items[i];
        if ((!tg_chunk_box_holds(chunk, now) ||
             (chunk->moving.coarse && tg_frustum_distance(frustum, chunk->box, chunk->low_z, chunk->high_z) <= 0)) &&
            straddles(pool, chunk, frustum, margin, draws)) {
            split_chunk(pool, i, frustum, tg_chunk_radius(chunk, margin), now);
        }
    }
    /* What is culled by a box stays so only while that holds. */
    state->followed_from = INT64_MIN;
    state->followed_until = INT64_MAX;
    for (uint32_t i = 0; i < pool->chunks.count; i++) {
        const tg_actor_chunk *chunk = &pool->chunks.items[i];
        if ((chunk->moving.from > state->followed_from || chunk->moving.until < state->followed_until) &&
            chunk->stage.id && tg_chunk_box_holds(chunk, now) &&
            !(tg_frustum_distance(frustum, chunk->moving.route, chunk->low_z, chunk->high_z) >
              tg_chunk_radius(chunk, margin))) {
            state->followed_from = TG_MAX(state->followed_from, chunk->moving.from);
            state->followed_until = TG_MIN(state->followed_until, chunk->moving.until);
        }
    }
    state->followed_for = tg_hash_culling(pool, frustum, margin, draws);
    view->culled_for = 0;
}
