/* Which actors a view holds, kept up to date with the pool's changes. */
#include "stage/view.h"

tg_stage_view *tg_stage_view_create(tg_actor_pool *pool) {
    tg_stage_view *view = tg_alloc_zeroed(pool->allocator, 1, sizeof *view);
    if (!view || !TG_PUSH(pool->allocator, &pool->observers, &view->changes)) {
        tg_free(pool->allocator, view);
        return NULL;
    }
    view->pool = pool;
    return view;
}

static void release_inserts(const throng_allocator *allocator, tg_order_inserts *inserts) {
    TG_FREE_ALL(allocator, inserts->ids.items, inserts->depths.items, inserts->layers.items,
                inserts->sorted.key_storage.items, inserts->sorted.id_storage.items, inserts->sorter.items);
    *inserts = (tg_order_inserts){0};
}

void tg_stage_view_destroy(tg_gpu *gpu, tg_stage_view *view) {
    if (!view) {
        return;
    }
    tg_actor_pool *pool = view->pool;
    const throng_allocator *allocator = pool->allocator;
    for (uint32_t i = 0; i < pool->observers.count; i++) {
        if (pool->observers.items[i] == &view->changes) {
            pool->observers.items[i] = pool->observers.items[--pool->observers.count];
        }
    }
    tg_actor_tables_destroy(gpu, view);
    release_inserts(allocator, &view->inserts);
    tg_patches_release(allocator, &view->patches);
    if (THRONG_WITH_MOVEMENT) {
        tg_view_tweens_release(allocator, &view->tweens);
        TG_FREE_ALL(allocator, view->changes.retweened.words.items, view->depth.layers.items,
                    view->tombstones.members.items);
    }
    TG_FREE_ALL(allocator, view->changes.chunks.items, view->changes.moved.words.items,
                view->changes.misplaced.words.items, view->changes.outdated.words.items, view->on_cpu.items,
                view->index_of.items, view->members.items, view->positions.items, view->archetypes.items,
                view->sorted.key_storage.items, view->sorted.id_storage.items, view->removed.words.items,
                view->quad_ids.items, view->first_quads.items, view->runs.items, view->moved_texels.words.items, view);
}

void tg_stage_view_reset(tg_stage_view *view) {
    view->changes.chunks.count = view->on_cpu.count = view->index_of.count = view->archetypes.count = 0;
    view->members.count = view->first_free = view->member_count = view->sorted.count = 0;
    view->removed_count = view->moved_count = view->items.any_flags = 0;
    view->culled_for = view->quads_for = 0;
    view->inserts.key_places = NULL;
    tg_bits_clear(&view->removed);
    tg_bits_clear(&view->moved_texels);
    if (THRONG_WITH_MOVEMENT) {
        tg_view_tweens_release(view->pool->allocator, &view->tweens);
        view->member_room = view->tombstones.members.count = view->tombstones.blanked = 0;
    }
}

/* Lengthens the arrays that run beside the pool's. */
static bool follow_pool(tg_stage_view *view) {
    tg_actor_pool *pool = view->pool;
    if (!tg_actor_pool_reserve(pool, pool->actors.count) ||
        !TG_RESERVE(pool->allocator, &view->index_of, pool->actors.count) ||
        !TG_RESERVE(pool->allocator, &view->archetypes, pool->archetypes.count) ||
        !TG_RESERVE(pool->allocator, &view->changes.chunks, pool->chunks.count)) {
        return false;
    }
    while (view->index_of.count < pool->actors.count) {
        view->index_of.items[view->index_of.count++] = TG_NONE;
    }
    while (view->archetypes.count < pool->archetypes.count) {
        view->archetypes.items[view->archetypes.count++] = (tg_archetype_in_view){0};
    }
    while (view->changes.chunks.count < pool->chunks.count) {
        view->changes.chunks.items[view->changes.chunks.count++] = false;
    }
    return true;
}

uint32_t tg_stage_view_cull(tg_stage_view *view, const tg_frustum *frustum, float margin, const tg_stage_draws *draws) {
    const tg_actor_pool *pool = view->pool;
    if (THRONG_WITH_MOVEMENT && pool->movement.counts[THRONG_CHANNEL_POSITION]) {
        if (!follow_pool(view)) {
            return TG_NONE;
        }
        tg_rechunk_movers(view, frustum, margin, draws);
    }
    const uint64_t inputs = tg_hash_culling(pool, frustum, margin, draws);
    if (!follow_pool(view)) {
        return TG_NONE;
    }
    if (inputs == view->culled_for && !view->changes.misplaced.any) {
        return view->actors_in_view;
    }
    view->culled_for = inputs;
    view->culls++;
    view->actors_in_view = 0;
    for (uint32_t i = 0; i < pool->chunks.count; i++) {
        const tg_actor_chunk *chunk = &pool->chunks.items[i];
        bool visible = chunk->stage.id &&
                       !(tg_frustum_distance(frustum, tg_chunk_box(chunk, view->now), chunk->low_z, chunk->high_z) >
                         tg_chunk_radius(chunk, margin)) &&
                       tg_find_stage_draw(draws, chunk->stage);
        for (uint32_t at = 0; visible != view->changes.chunks.items[i] && at < chunk->actors.count; at++) {
            tg_note_change(&view->changes, chunk->actors.items[at], visible ? TG_RENEWED : TG_MISPLACED);
        }
        view->changes.chunks.items[i] = visible;
        view->actors_in_view += visible ? chunk->actors.count : 0;
    }
    return view->actors_in_view;
}

static void note_changed_archetypes(tg_stage_view *view) {
    const tg_actor_pool *pool = view->pool;
    const tg_archetype *archetypes = pool->archetypes.items;
    tg_archetype_in_view *in_view = view->archetypes.items;
    bool any = false;
    for (uint32_t i = 0; i < pool->archetypes.count; i++) {
        any |= in_view[i].members && in_view[i].revision != archetypes[i].revision;
    }
    for (uint32_t i = 0; any && i < view->members.count; i++) {
        tg_view_member member = view->members.items[i];
        if (member.archetype != TG_NONE &&
            in_view[member.archetype].revision != archetypes[member.archetype].revision) {
            tg_note_change(&view->changes, member.slot, TG_RENEWED);
        }
    }
    for (uint32_t i = 0; !view->all_on_cpu && i < view->on_cpu.count; i++) {
        if (!archetypes[pool->actors.items[view->on_cpu.items[i]].archetype].on_cpu) {
            tg_note_change(&view->changes, view->on_cpu.items[i], TG_RENEWED);
        }
    }
    for (uint32_t i = 0; i < pool->archetypes.count; i++) {
        in_view[i].revision = archetypes[i].revision;
    }
}

/* ---- Members ---- */

static uint32_t count_bits(const tg_bits *bits) {
    uint32_t count = 0;
    for (uint32_t i = 0; bits->any && i < bits->words.count; i++) {
        count += tg_bit_count(bits->words.items[i]);
    }
    return count;
}

/* So that nothing can fail while the changes are applied. */
static bool reserve_for_changes(tg_stage_view *view) {
    const throng_allocator *allocator = view->pool->allocator;
    tg_order_inserts *inserts = &view->inserts;
    uint32_t misplaced = count_bits(&view->changes.misplaced);
    uint32_t changed = TG_MIN(misplaced + count_bits(&view->changes.moved), view->actors_in_view);
    const uint32_t tombstones =
        tg_leaves_tombstones(view) ? tg_tombstone_count(view) + TG_MIN(misplaced, view->member_count) : 0;
    uint32_t members =
        view->all_on_cpu ? 0 : TG_MIN(view->members.count + misplaced, view->pool->actors.count + tombstones);
    members = TG_MAX(members, view->members.count);
    inserts->ids.count = 0;
    inserts->by_creation = true;
    return TG_RESERVE(allocator, &view->tombstones.members, tombstones) &&
           TG_RESERVE(allocator, &view->members, members) && TG_RESERVE(allocator, &view->positions, members + 1) &&
           tg_bits_reserve(allocator, &view->removed, members) &&
           tg_bits_reserve(allocator, &view->moved_texels, members / 2 + 1) &&
           TG_RESERVE(allocator, &inserts->ids, changed) && TG_RESERVE(allocator, &inserts->depths, changed) &&
           TG_RESERVE(allocator, &inserts->layers, changed);
}

static inline void remove_from_order(tg_stage_view *view, uint32_t index) {
    tg_bits_add(&view->removed, index);
    view->removed_count++;
}

static void remove_member(tg_stage_view *view, uint32_t slot, uint32_t index) {
    if (THRONG_WITH_MOVEMENT && view->tweens.cell_count) {
        tg_unbind_tweens(view, index);
    }
    view->members.items[index] = (tg_view_member){view->first_free, TG_NONE};
    if (tg_leaves_tombstones(view)) {
        view->tombstones.members.items[view->tombstones.members.count++] = index;
    } else {
        view->first_free = index + 1;
    }
    view->index_of.items[slot] = TG_NONE;
    view->member_count--;
}

static uint32_t add_member(tg_stage_view *view, uint32_t slot) {
    uint32_t index = view->first_free ? view->first_free - 1 : view->members.count++;
    view->first_free = view->first_free ? view->members.items[index].slot : 0;
    view->index_of.items[slot] = index;
    view->member_count++;
    /* So that its position counts as moved, and its rows are written. */
    view->positions.items[index] = (throng_vec2){NAN, NAN};
    tg_note_change(&view->changes, slot, TG_OUTDATED);
    return index;
}

/* Takes a misplaced actor out of the order, and gives the index with which it goes back in, or TG_NONE. Sets `*failed`
 * when out of memory. */
static TG_NO_INLINE uint32_t replace(tg_stage_view *view, uint32_t slot, bool *failed) {
    const tg_actor *actor = &view->pool->actors.items[slot];
    uint32_t index = view->index_of.items[slot];
    bool shown = (actor->status & (TG_ACTOR_ALIVE | TG_ACTOR_HIDDEN)) == TG_ACTOR_ALIVE &&
                 view->changes.chunks.items[actor->chunk];
    bool on_cpu = shown && (view->all_on_cpu || view->pool->archetypes.items[actor->archetype].on_cpu);
    *failed |= on_cpu && !TG_PUSH(view->pool->allocator, &view->on_cpu, slot);
    if (index != TG_NONE) {
        remove_from_order(view, index);
        view->archetypes.items[view->members.items[index].archetype].members--;
    }
    /* A new actor in the slot would keep the index, and so not go in at the order's end. */
    if (index != TG_NONE &&
        (!shown || on_cpu || (tg_leaves_tombstones(view) && tg_actor_serial(actor) > view->tweens.bound_serial))) {
        remove_member(view, slot, index);
        index = TG_NONE;
    }
    if (!shown || on_cpu) {
        return TG_NONE;
    }
    index = index == TG_NONE ? add_member(view, slot) : index;
    view->members.items[index] = (tg_view_member){slot, actor->archetype};
    view->archetypes.items[actor->archetype].members++;
    if (THRONG_WITH_MOVEMENT && (actor->status & TG_ACTOR_LINKED || view->tweens.cell_count)) {
        tg_note_change(&view->changes, slot, TG_RETWEENED);
    }
    return index;
}

/* A few scattered movers would each wait for memory twice: for the actor and its index, and then for its position. */
TG_ALWAYS_INLINE void prefetch_changes(const tg_stage_view *view, uint32_t word) {
    enum { AHEAD = 32 };
    const tg_bits *moved = &view->changes.moved;
    if (word + 2 * AHEAD >= moved->words.count || moved->words.items[word] == UINT64_MAX) {
        return;
    }
    for (uint64_t bits = moved->words.items[word + 2 * AHEAD]; bits; bits &= bits - 1) {
        const uint32_t slot = (word + 2 * AHEAD) * 64 + tg_lowest_bit(bits);
        TG_PREFETCH(&view->index_of.items[slot]);
        TG_PREFETCH(&view->pool->actors.items[slot].x);
        TG_PREFETCH(&view->pool->actors.items[slot].layer);
    }
    for (uint64_t bits = moved->words.items[word + AHEAD]; bits; bits &= bits - 1) {
        TG_PREFETCH_AT(view->positions.items,
                       view->index_of.items[(word + AHEAD) * 64 + tg_lowest_bit(bits)] * sizeof(throng_vec2));
    }
}

/* Copies the positions of the moved and misplaced actors, and lists those whose place in the order has changed. */
static bool apply_changes(tg_stage_view *view) {
    const tg_actor *actors = view->pool->actors.items;
    const uint32_t *index_of = view->index_of.items;
    throng_vec2 *positions = view->positions.items;
    uint32_t *ids = view->inserts.ids.items;
    uint32_t *depths = view->inserts.depths.items;
    uint16_t *layers = view->inserts.layers.items;
    const uint8_t depth_mask = THRONG_WITH_MOVEMENT ? view->depth_mask : 0;
    size_t count = 0;
    uint64_t newest = 0;
    bool by_creation = true;
    bool failed = false;
    for (uint32_t word = 0; word < view->changes.moved.words.count; word++) {
        prefetch_changes(view, word);
        const uint64_t misplaced = view->changes.misplaced.words.items[word];
        for (uint64_t bits = misplaced | view->changes.moved.words.items[word]; bits; bits &= bits - 1) {
            const uint32_t slot = word * 64 + tg_lowest_bit(bits);
            const bool is_misplaced = misplaced & bits & (0 - bits);
            const uint32_t index = is_misplaced ? replace(view, slot, &failed) : index_of[slot];
            if (index == TG_NONE) {
                continue;
            }
            const tg_actor *actor = &actors[slot];
            const throng_vec2 old = positions[index];
            if ((old.x != actor->x || old.y != actor->y) && !(actor->status & TG_IF_TRAVELS)) {
                positions[index] = (throng_vec2){actor->x, actor->y};
                tg_bits_add(&view->moved_texels, index / 2);
                view->moved_count++;
            }
            if (!is_misplaced && (old.y == actor->y || (actor->status & (TG_ACTOR_SORTS_BY_Y | TG_IF_TRAVELS |
                                                                         depth_mask)) != TG_ACTOR_SORTS_BY_Y)) {
                continue;
            }
            if (!is_misplaced) {
                remove_from_order(view, index);
            }
            by_creation &= tg_actor_serial(actor) > newest;
            newest = tg_actor_serial(actor);
            ids[count] = TG_QUAD_RETAINED | index;
            depths[count] = actor->status & depth_mask ? 0 : tg_actor_depth_rank(actor);
            layers[count++] = actor->layer;
        }
    }
    view->inserts.ids.count = (uint32_t)count;
    view->inserts.by_creation = by_creation;
    return !failed;
}

/* Returns how many stay. */
static uint32_t drop_misplaced_from_cpu(tg_stage_view *view) {
    uint32_t staying = 0;
    for (uint32_t i = 0; i < view->on_cpu.count; i++) {
        view->on_cpu.items[staying] = view->on_cpu.items[i];
        staying += !tg_bits_has(&view->changes.misplaced, view->on_cpu.items[i]);
    }
    return view->on_cpu.count = staying;
}

bool tg_stage_view_update(tg_stage_view *view, tg_jobs *jobs) {
    /* Scratch for more actors than this is given back once it is mostly idle, as it would outweigh the actors. */
    enum { MAX_IDLE_SCRATCH = 1 << 17 };
    bool updated = true;
    if (THRONG_WITH_MOVEMENT && view->changes.retweened.any && view->changes.outdated.any) {
        tg_follow_archetypes(view);
    }
    note_changed_archetypes(view);
    if (view->changes.moved.any || view->changes.misplaced.any) {
        if (THRONG_WITH_MOVEMENT && view->inserts.key_places) {
            tg_write_keys(view);
        }
        uint32_t staying = drop_misplaced_from_cpu(view);
        updated =
            reserve_for_changes(view) && apply_changes(view) && tg_merge_inserts(view, jobs) &&
            (view->on_cpu.count == staying || tg_sort_by_creation(view, jobs, view->on_cpu.items, view->on_cpu.count));
        view->sorted_count += view->inserts.ids.count;
        tg_bits_clear(&view->changes.moved);
        tg_bits_clear(&view->changes.misplaced);
    }
    updated = updated && (!THRONG_WITH_MOVEMENT || (tg_bind_tweens(view) && tg_sort_movers(view, jobs)));
    if (view->inserts.ids.capacity > MAX_IDLE_SCRATCH && view->sorted_count < view->inserts.ids.capacity / 8 &&
        !view->inserts.key_places) {
        release_inserts(view->pool->allocator, &view->inserts);
    }
    if (!updated) {
        tg_stage_view_reset(view);
    }
    return updated;
}
