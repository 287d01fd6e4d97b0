#include "stage/source.h"

#include "resident/clip_rows.h"
#include "resident/image_rows.h"

static void check_draws(tg_flush *flush, const tg_actor_pool *pool, const tg_stage_draws *draws) {
    for (uint32_t i = 0; i < draws->count; i++) {
        throng_stage stage = draws->items[i].stage;
        if (!tg_handle_is_live(&pool->stage_handles, stage.id)) {
            tg_flush_fail_with(flush, THRONG_ERROR_HANDLE,
                               stage.id ? "a stage handle is stale" : "a stage handle is null");
        } else if (tg_find_stage_draw(draws, stage) != &draws->items[i]) {
            tg_flush_fail_with(flush, THRONG_ERROR_ARGUMENT,
                               "a stage is in the list twice, and only the first is drawn");
        }
    }
}

/* ---- Which actors ---- */

/* An upper bound on the quads of any `actors` of the pool's actors. */
static uint64_t max_quads_of(const tg_actor_pool *pool, uint32_t actors) {
    uint64_t quads = actors;
    for (uint32_t i = 0; i < pool->archetypes.count; i++) {
        const tg_archetype *archetype = &pool->archetypes.items[i];
        quads += (uint64_t)TG_MIN(archetype->actors, actors) * (TG_OR(archetype->quads, 1) - 1);
    }
    return quads;
}

/* A tighter bound, from the chunks in view, which takes longer to find. */
static uint64_t max_quads_in_view(const tg_stage_view *view) {
    const tg_actor_pool *pool = view->pool;
    uint64_t quads = 0;
    for (uint32_t i = 0; i < pool->chunks.count; i++) {
        const tg_actor_chunk *chunk = &pool->chunks.items[i];
        uint32_t most = 1;
        if (!view->changes.chunks.items[i]) {
            continue;
        }
        for (uint32_t at = 0; at < chunk->extents.count; at++) {
            most = TG_MAX(most, pool->archetypes.items[chunk->extents.items[at].archetype].quads);
        }
        quads += (uint64_t)most * chunk->actors.count;
    }
    return quads;
}

static bool fits_gpu(const tg_flush *flush, const tg_stage_view *view, const tg_table_ring *ring, uint32_t in_view) {
    return tg_actor_tables_fit(flush, view, ring, in_view, max_quads_of(view->pool, in_view)) ||
           tg_actor_tables_fit(flush, view, ring, in_view, max_quads_in_view(view));
}

/* Starts the view afresh where it must change between the GPU and the CPU, or its tables have become mostly empty. */
static bool cull_chunks(tg_flush *flush, const tg_stage_source *source, const tg_table_ring *ring) {
    enum { SMALL_VIEW = 4096 };
    tg_stage_view *view = source->view;
    tg_gpu *gpu = flush->gpu;
    const tg_material *material = tg_material_at(flush->materials, flush->material);
    const float margin = material ? material->text.margin : 0;
    uint32_t in_view = tg_stage_view_cull(view, &flush->frustum, margin, &source->draws);
    if (in_view == TG_NONE) {
        return false;
    }
    const uint8_t old_mask = view->depth_mask;
    view->depth_mask = THRONG_WITH_MOVEMENT ? tg_plan_depth(flush, view, margin, &source->draws) : 0;
    bool all_on_cpu = !gpu->caps.shaders || !fits_gpu(flush, view, ring, in_view);
    bool sparse = view->members.count > SMALL_VIEW && view->members.count / 4 > in_view;
    if (all_on_cpu == view->all_on_cpu && !sparse && view->depth_mask == old_mask) {
        return true;
    }
    if (all_on_cpu && gpu->caps.shaders && !view->pool->warned) {
        view->pool->warned = true;
        tg_log(
            flush->core, THRONG_LOG_WARNING,
            "throng_flush: %u actors in view do not fit half the GPU budget (throng_budgets.gpu_bytes) or the largest "
            "texture, so the CPU draws them, as slowly as sprites",
            in_view);
    }
    view->all_on_cpu = all_on_cpu;
    tg_stage_view_reset(view);
    tg_actor_tables_destroy(gpu, view);
    return tg_stage_view_cull(view, &flush->frustum, margin, &source->draws) != TG_NONE;
}

/* Loading an archetype's art can change its size, and so what is in view. This repeats until nothing more loads. */
static bool update_view(tg_flush *flush, const tg_stage_source *source, const tg_table_ring *ring) {
    tg_stage_view *view = source->view;
    tg_actor_pool *pool = view->pool;
    view->now = flush->now;
    view->sorted_count = 0;
    tg_archetypes_refresh(pool);
    for (uint32_t i = 0; i < source->draws.count; i++) {
        if (THRONG_WITH_MOVEMENT) {
            tg_expire_actors(pool, source->draws.items[i].stage, flush->now);
        }
        tg_archetypes_request_sizes(pool, source->draws.items[i].stage);
    }
    do {
        tg_archetypes_refresh(pool);
        if (!cull_chunks(flush, source, ring) || !tg_stage_view_update(view, flush->core->jobs)) {
            return tg_flush_out_of_memory(flush);
        }
        for (uint32_t i = 0; i < pool->archetypes.count; i++) {
            if (view->archetypes.items[i].members) {
                tg_archetype_request(pool, &pool->archetypes.items[i].key, TG_PRIORITY_DRAWN, &(uint32_t){0});
            }
        }
    } while (pool->art_revision != flush->registry->revision);
    return true;
}

static bool stream_cpu_actors(tg_flush *flush, tg_stage_source *source) {
    const tg_stage_view *view = source->view;
    const tg_actor_pool *pool = view->pool;
    tg_sprite_queue *queue = &source->streamed;
    tg_queue_begin(queue, flush->now, &flush->frustum, flush->material);
    tg_queue_clear(queue);
    if (view->on_cpu.count) {
        tg_cull_radii_copy(flush->allocator, &queue->radii, &flush->registry->radii);
    }
    throng_stage stage = {0};
    for (uint32_t i = 0; i < view->on_cpu.count; i++) {
        const tg_actor *actor = &pool->actors.items[view->on_cpu.items[i]];
        const throng_sprite sprite = tg_actor_sprite_at(pool, view->on_cpu.items[i], flush->now);
        if (pool->chunks.items[actor->chunk].stage.id != stage.id) {
            stage = pool->chunks.items[actor->chunk].stage;
            tg_queue_set_clip(queue, tg_find_stage_draw(&source->draws, stage)->clip);
        }
        tg_queue_add(queue, &sprite);
        tg_queue_cull_recent(queue);
        while (source->serials.count < queue->front.count) {
            if (!TG_PUSH(flush->allocator, &source->serials, tg_actor_serial(actor))) {
                return tg_flush_out_of_memory(flush);
            }
        }
    }
    tg_queue_set_clip(queue, (tg_draw_state){0});
    return true;
}

/* ---- Their art ---- */

/* The shader may pick any frame, so all are used. */
static bool use_clips(tg_flush *flush, tg_archetype *archetype, tg_visible_set *visible) {
    const tg_sheet_registry *art = flush->registry;
    const tg_named_slot *named = &art->clips.items[archetype->slot];
    const tg_bound_sheet *content = named->sheet->content;
    uint32_t rows = tg_clip_rows_prepare(flush->resident, archetype->slot, &flush->error);
    if (rows && !archetype->run.offset &&
        tg_heap_take(flush->allocator, &flush->resident->art_table, 1, &archetype->run, &flush->error)) {
        tg_moment modes = {
            .repeat = archetype->key.repeat, .mode = archetype->key.mode, .reverse = archetype->key.reverse};
        tg_run run = tg_first_run(content->sheet.timings, named->index, &modes);
        *tg_heap_edit(&flush->resident->art_table, archetype->run) = tg_run_row(&run, rows);
    }
    if (!rows || !archetype->run.offset) {
        return tg_flush_fail_unnamed(flush);
    }
    if (!tg_visible_track_art(flush, visible)) {
        return false;
    }
    for (uint32_t i = 0, index = named->index; i < archetype->clips; i++, index = content->sheet.timings[index].next) {
        const tg_resident_clip *clip = &flush->resident->clips.items[content->clip_slots[index]];
        for (uint32_t image = 0; image < clip->images.count; image++) {
            tg_mark_art(visible->marks.items,
                        TG_ART_IMAGE | flush->resident->images.items[clip->images.items[image]].row.offset);
        }
        visible->coloured |= clip->coloured;
        visible->has_parts |= clip->has_parts;
    }
    return true;
}

static bool use_image(tg_flush *flush, uint32_t slot, tg_visible_set *visible) {
    uint32_t rows = tg_image_rows_prepare(flush->resident, slot, &flush->error);
    if (!(rows ? tg_visible_track_art(flush, visible) : tg_flush_fail_unnamed(flush))) {
        return false;
    }
    tg_mark_art(visible->marks.items, TG_ART_IMAGE | rows);
    return true;
}

static bool use_archetype(tg_flush *flush, const tg_stage_source *source, uint32_t index, tg_visible_set *visible) {
    tg_archetype *archetype = &source->view->pool->archetypes.items[index];
    tg_archetype_in_view *in_view = &source->view->archetypes.items[index];
    const tg_archetype_key *key = &archetype->key;
    in_view->state = tg_find_stage_draw(&source->draws, key->stage)->clip;
    in_view->state.material.id = TG_OR(flush->material.id, key->material.id);
    in_view->state.blend = key->blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : key->blend;
    in_view->quads = tg_flush_check_state(flush, &in_view->state) ? archetype->quads : 0;
    flush->counts->images_late += archetype->availability == TG_PENDING;
    if (archetype->availability == TG_MISSING) {
        tg_flush_note_missing(flush, TG_OR(key->clip.id, key->image.id), key->clip.id);
    }
    return archetype->quads == 0 ||
           (archetype->clips ? use_clips(flush, archetype, visible) : use_image(flush, archetype->slot, visible));
}

/* ---- Their quads ---- */

/* Sums over the archetypes in view. */
typedef struct view_totals {
    uint64_t quads, hash;
    uint32_t max_quads;
    bool single_quads, one_state;
    tg_draw_state state; /* of their one draw, with `one_state` */
} view_totals;

static view_totals add_up_archetypes(const tg_stage_view *view) {
    view_totals totals = {.single_quads = true, .one_state = true};
    for (uint32_t i = 0; i < view->archetypes.count; i++) {
        const tg_archetype_in_view *archetype = &view->archetypes.items[i];
        if (archetype->members) {
            totals.state = totals.hash ? totals.state : tg_state_to_draw(archetype->state);
            totals.quads += (uint64_t)archetype->members * archetype->quads;
            totals.hash = tg_hash(&archetype->state, sizeof archetype->state, totals.hash + archetype->quads) | 1;
            totals.max_quads = TG_MAX(totals.max_quads, archetype->quads);
            totals.single_quads &= archetype->quads == 1;
            totals.one_state &= tg_join_draw(&totals.state, &archetype->state);
        }
    }
    return totals;
}

static bool list_quads(const throng_allocator *allocator, tg_stage_view *view, const view_totals *totals) {
    const tg_sorted_actors *sorted = &view->sorted;
    view->runs.count = 0;
    view->first_quads.count = totals->single_quads ? 0 : sorted->count + 1;
    if (!TG_RESERVE(allocator, &view->first_quads, view->first_quads.count) ||
        !TG_RESERVE(allocator, &view->quad_ids, totals->single_quads ? 0 : (size_t)totals->quads + TG_MAX_LANES)) {
        return false;
    }
    tg_state_run run = {totals->state, 0};
    for (uint32_t i = 0; i < sorted->count && !(totals->single_quads && totals->one_state); i++) {
        uint32_t index = sorted->ids[i] & ~TG_QUAD_RETAINED;
        const tg_archetype_in_view *archetype = &view->archetypes.items[view->members.items[index].archetype];
        if (!totals->one_state && archetype->quads && !tg_join_draw(&run.state, &archetype->state)) {
            if (run.end && !TG_PUSH(allocator, &view->runs, run)) {
                return false;
            }
            run.state = tg_state_to_draw(archetype->state);
        }
        if (!totals->single_quads) {
            view->first_quads.items[i] = run.end;
            tg_write_quad_ids(view->quad_ids.items + run.end, sorted->ids[i], archetype->quads, view->items.part_shift);
        }
        run.end += archetype->quads;
    }
    run.end = (uint32_t)totals->quads;
    if (!totals->single_quads) {
        view->first_quads.items[sorted->count] = run.end;
    }
    return TG_PUSH(allocator, &view->runs, run);
}

static uint32_t quads_behind(const tg_retained_items *items, uint32_t *cursor, uint64_t key, uint64_t serial) {
    const tg_stage_view *view = (const tg_stage_view *)(const void *)items;
    *cursor = tg_entries_before(view, *cursor, key, serial);
    return view->first_quads.count ? view->first_quads.items[*cursor] : *cursor;
}

static bool retain_members(tg_flush *flush, tg_stage_view *view, tg_visible_set *visible) {
    tg_retained_items *items = &view->items;
    view_totals totals = add_up_archetypes(view);
    if (totals.quads == 0) {
        return true;
    }
    if (totals.hash != view->quads_for) {
        if (THRONG_WITH_MOVEMENT && tg_tombstone_count(view)) {
            tg_drop_tombstones(view);
        }
        view->quads_for = 0;
        if (!tg_choose_part_shift(flush, view->members.count, totals.max_quads, &items->part_shift)) {
            return false;
        }
        if (!list_quads(flush->allocator, view, &totals)) {
            return tg_flush_out_of_memory(flush);
        }
        view->quads_for = totals.hash;
        view->order_changed = true;
        view->tombstones.listed = view->sorted.count;
    }
    if (THRONG_WITH_MOVEMENT && view->tombstones.listed < view->sorted.count && !tg_extend_runs(view)) {
        view->quads_for = 0;
        return tg_flush_out_of_memory(flush);
    }
    items->quad_ids = totals.single_quads ? view->sorted.ids : view->quad_ids.items;
    items->quad_count = (uint32_t)totals.quads + tg_tombstone_count(view);
    items->runs = view->runs.items;
    items->quads_behind = quads_behind;
    items->art_of = tg_actor_art;
    items->upload = tg_actor_tables_upload;
    visible->retained = items;
    return !THRONG_WITH_MOVEMENT || tg_describe_movement(view, visible) || tg_flush_out_of_memory(flush);
}

bool tg_stages_collect(tg_flush *flush, tg_stage_source *source, const tg_table_ring *ring, tg_visible_set *visible) {
    source->serials.count = 0;
    source->streamed.failure = THRONG_OK;
    if (source->draws.count == 0) {
        return true;
    }
    check_draws(flush, source->pool, &source->draws);
    source->last_frame = flush->core->frame;
    tg_stage_view *view = source->view = source->view ? source->view : tg_stage_view_create(source->pool);
    if (!view) {
        return tg_flush_out_of_memory(flush);
    }
    if (!update_view(flush, source, ring)) {
        return false;
    }
    for (uint32_t i = 0; i < view->archetypes.count; i++) {
        if (view->archetypes.items[i].members && !use_archetype(flush, source, i, visible)) {
            return false;
        }
    }
    flush->counts->actors += view->member_count + view->on_cpu.count;
    flush->counts->sorted_actors += view->sorted_count;
    flush->counts->cpu_actors += view->on_cpu.count;
    return retain_members(flush, view, visible) && stream_cpu_actors(flush, source);
}

void tg_stage_source_release(const throng_allocator *allocator, tg_gpu *gpu, tg_stage_source *source) {
    tg_stage_view_destroy(gpu, source->view);
    tg_queue_release(&source->streamed);
    TG_FREE_ALL(allocator, source->draws.items, source->serials.items);
}
