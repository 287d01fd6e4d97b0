/* Bringing a list's view of the stages up to date for a flush. */
#include "draw/stage/view.h"

#include "assets/clip_rows.h"
#include "assets/image_rows.h"

void tg_stage_view_destroy(throng_context *context, tg_stage_view *view) {
    tg_cast *cast = &context->renderer->cast;
    const throng_allocator *allocator = &context->allocator;
    if (!view) {
        return;
    }
    for (uint32_t i = 0; i < cast->views.count; i++) {
        if (cast->views.items[i] == view) {
            cast->views.items[i] = cast->views.items[--cast->views.count];
        }
    }
    tg_gpu_destroy_buffer(&context->gpu, &view->order);
    TG_RELEASE(allocator, &view->line.entry_storage);
    TG_RELEASE(allocator, &view->line.word_storage);
    TG_RELEASE(allocator, &view->on_cpu);
    TG_RELEASE(allocator, &view->looks);
    TG_RELEASE(allocator, &view->chunks);
    TG_RELEASE(allocator, &view->misplaced.words);
    TG_RELEASE(allocator, &view->outdated.words);
    TG_RELEASE(allocator, &view->shifted.words);
    tg_free(allocator, view);
}

bool tg_views_reserve(throng_context *context, uint32_t actors) {
    const tg_cast *cast = &context->renderer->cast;
    for (uint32_t i = 0; i < cast->views.count; i++) {
        if (!tg_bits_reserve(&context->allocator, &cast->views.items[i]->misplaced, actors) ||
            !tg_bits_reserve(&context->allocator, &cast->views.items[i]->outdated, actors) ||
            !tg_bits_reserve(&context->allocator, &cast->views.items[i]->shifted, actors)) {
            return false;
        }
    }
    return true;
}

static bool open_view(tg_flush *flush) {
    throng_context *context = flush->context;
    const throng_allocator *allocator = &context->allocator;
    tg_cast *cast = &flush->renderer->cast;
    tg_stage_view *view = flush->list->stage_view;
    if (!view) {
        view = tg_alloc_zeroed(allocator, 1, sizeof *view);
        if (!view || !TG_PUSH(allocator, &cast->views, view)) {
            tg_free(allocator, view);
            return false;
        }
        view->earliest = INT64_MIN;
        flush->list->stage_view = view;
    }
    if (!tg_views_reserve(context, cast->actors.count) || !TG_RESERVE(allocator, &view->looks, cast->looks.count) ||
        !TG_RESERVE(allocator, &view->chunks, cast->chunks.count)) {
        return false;
    }
    while (view->looks.count < cast->looks.count) {
        view->looks.items[view->looks.count++] = (tg_look_in_view){0};
    }
    while (view->chunks.count < cast->chunks.count) {
        view->chunks.items[view->chunks.count++] = false;
    }
    return true;
}

/* False where the actors do not fit half the budget or the largest table, and must all be drawn by the CPU. */
static bool reserve_table(throng_context *context) {
    tg_cast *cast = &context->renderer->cast;
    tg_gpu *gpu = &context->gpu;
    uint32_t texels = cast->actors.count * TG_ACTOR_ROWS;
    if (texels <= tg_table_capacity(gpu, &cast->table)) {
        return true;
    }
    size_t room = (tg_gpu_room(gpu) + tg_atlas_bytes(&context->atlas) + tg_gpu_bytes_of(gpu, &cast->table.object)) / 2;
    uint32_t roomy = TG_MIN(texels + texels / 4, tg_table_limit(gpu));
    tg_error ignored;
    tg_gpu_destroy_texture(gpu, &cast->table);
    if (texels > tg_table_limit(gpu) || tg_table_bytes(texels) > room) {
        return false;
    }
    cast->table_revision++;
    return tg_table_create(gpu, &cast->table, tg_table_bytes(roomy) <= room ? roomy : texels, &ignored);
}

static void start_over(tg_stage_view *view) {
    for (uint32_t i = 0; i < view->looks.count; i++) {
        view->looks.items[i].actors = 0;
    }
    for (uint32_t i = 0; i < view->chunks.count; i++) {
        view->chunks.items[i] = false;
    }
    view->line.count = view->on_cpu.count = 0;
    view->sight = 0;
    view->earliest = INT64_MIN;
    view->version++;
}

static const tg_stage_draw *draw_of(const throng_list *list, throng_stage stage) {
    for (uint32_t i = 0; i < list->stages.count; i++) {
        if (list->stages.items[i].stage.id == stage.id) {
            return &list->stages.items[i];
        }
    }
    return NULL;
}

static uint64_t hash_of_stages(const throng_list *list, uint64_t seed) {
    return tg_hash(list->stages.items, list->stages.count * sizeof(tg_stage_draw), seed);
}

static void find_chunks_in_view(const tg_flush *flush, tg_stage_view *view) {
    const tg_cast *cast = &flush->renderer->cast;
    uint64_t sight = hash_of_stages(flush->list, tg_hash(&flush->camera, sizeof flush->camera, cast->chunk_revision));
    if (sight == view->sight) {
        return;
    }
    view->sight = sight;
    for (uint32_t i = 0; i < cast->chunks.count; i++) {
        const tg_chunk *chunk = &cast->chunks.items[i];
        bool visible = chunk->stage.id &&
                       tg_camera_sees_box(&flush->camera, chunk->box, chunk->low_z, chunk->high_z, chunk->reach) &&
                       draw_of(flush->list, chunk->stage);
        for (uint32_t seat = 0; visible != view->chunks.items[i] && seat < chunk->actors.count; seat++) {
            tg_view_notice(view, chunk->actors.items[seat], visible ? TG_RENEWED : TG_MISPLACED);
        }
        view->chunks.items[i] = visible;
    }
}

static void notice_changed_looks(const tg_flush *flush, tg_stage_view *view) {
    const tg_cast *cast = &flush->renderer->cast;
    bool rewound = flush->list->view.now < view->earliest;
    bool any = rewound;
    for (uint32_t i = 0; i < cast->looks.count; i++) {
        any = any || (view->looks.items[i].actors && view->looks.items[i].revision != cast->looks.items[i].revision);
    }
    for (uint32_t i = 0; any && i < view->line.count; i++) {
        uint32_t look = view->line.entries[i].look;
        if (view->looks.items[look].revision != cast->looks.items[look].revision ||
            (rewound && cast->looks.items[look].chained)) {
            tg_view_notice(view, view->line.words[i] & ~TG_ACTOR_BIT, TG_RENEWED);
        }
    }
    for (uint32_t i = 0; i < cast->looks.count; i++) {
        view->looks.items[i].revision = cast->looks.items[i].revision;
    }
    view->earliest = rewound ? INT64_MIN : view->earliest;
}

/* One that is misplaced already may be leaving too, and then needs its rows. */
static void notice_actors_leaving_the_cpu(const tg_flush *flush, tg_stage_view *view) {
    for (uint32_t i = 0; !view->all_on_cpu && i < view->on_cpu.count; i++) {
        uint32_t slot = view->on_cpu.items[i];
        if (tg_bits_has(&view->misplaced, slot) ||
            !tg_actor_needs_cpu(flush, view, &flush->renderer->cast.actors.items[slot])) {
            tg_view_notice(view, slot, TG_RENEWED);
        }
    }
}

/* Loading a look's art can change its size, and so what is in view, so this goes round until nothing more loads. */
static bool settle(tg_flush *flush, tg_stage_view *view) {
    throng_context *context = flush->context;
    const tg_cast *cast = &flush->renderer->cast;
    for (uint32_t i = 0; i < flush->list->stages.count; i++) {
        tg_looks_learn_sizes(context, flush->list->stages.items[i].stage);
    }
    do {
        tg_looks_refresh(context);
        find_chunks_in_view(flush, view);
        notice_changed_looks(flush, view);
        notice_actors_leaving_the_cpu(flush, view);
        if (!tg_reorder(flush, view)) {
            return false;
        }
        for (uint32_t i = 0; i < cast->looks.count; i++) {
            if (view->looks.items[i].actors) {
                tg_look_need(context, &cast->looks.items[i], TG_PRIORITY_DRAWN);
            }
        }
    } while (cast->art_revision != context->art.revision);
    return tg_flush_track_slots(flush);
}

static bool use_clips(tg_flush *flush, const tg_look *look, tg_error *error) {
    throng_context *context = flush->context;
    const tg_named_slot *named = &context->art.clips.items[look->slot].named;
    const tg_bound_sheet *content = named->sheet->content;
    TG_EACH_LINK(index, &content->sheet, named->index) {
        const tg_clip_slot *clip = &context->art.clips.items[content->clip_slots[index]];
        if (!tg_clip_rows_prepare(context, content->clip_slots[index], error)) {
            return false;
        }
        for (uint32_t i = 0; i < clip->images.count; i++) {
            flush->renderer->seen.items[clip->images.items[i]] = 1;
        }
        flush->coloured |= clip->coloured;
        flush->parts |= clip->has_parts;
    }
    return true;
}

static bool use_look(tg_flush *flush, const tg_look *look, tg_look_in_view *in_view) {
    tg_state state = draw_of(flush->list, look->key.stage)->scissor;
    state.material = look->key.material;
    state.blend = look->key.blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : look->key.blend;
    tg_checked_state checked = tg_flush_check_state(flush, &state);
    in_view->style = checked.style;
    in_view->quads = checked.valid ? look->quads : 0;
    flush->context->counts.images_late += look->availability == TG_PENDING;
    if (look->availability == TG_MISSING && flush->result == THRONG_OK) {
        uint32_t slot;
        flush->result = look->key.clip.id ? tg_require_clip(flush->context, look->key.clip, "", &slot)
                                          : tg_require_image(flush->context, look->key.image, "", &slot);
    }
    if (look->quads == 0) {
        return true;
    }
    tg_error error;
    if (look->animated ? !use_clips(flush, look, &error) : !tg_image_rows_prepare(flush->context, look->slot, &error)) {
        return tg_flush_fail(flush, &error);
    }
    if (!look->animated) {
        flush->renderer->seen.items[look->slot] = 1;
    }
    flush->most_quads = TG_MAX(flush->most_quads, look->quads);
    tg_flush_use_style(flush, &in_view->style);
    return true;
}

static bool use_looks(tg_flush *flush, tg_stage_view *view) {
    const tg_cast *cast = &flush->renderer->cast;
    view->quads = 0;
    view->single_quads = true;
    for (uint32_t i = 0; i < cast->looks.count; i++) {
        tg_look_in_view *look = &view->looks.items[i];
        if (look->actors && !use_look(flush, &cast->looks.items[i], look)) {
            return false;
        }
        view->quads += (uint64_t)look->actors * look->quads;
        view->single_quads &= !look->actors || look->quads == 1;
    }
    return true;
}

static bool record_cpu_actors(tg_flush *flush, const tg_stage_view *view) {
    tg_renderer *renderer = flush->renderer;
    tg_recording *combined = &renderer->combined;
    tg_recording_clear(combined);
    combined->open.now = flush->list->view.now;
    flush->recording = combined;
    if (!TG_RESERVE(&flush->context->allocator, &renderer->serials, view->on_cpu.count)) {
        return tg_flush_out_of_memory(flush);
    }
    for (uint32_t i = 0; i < view->on_cpu.count; i++) {
        const tg_actor *actor = &renderer->cast.actors.items[view->on_cpu.items[i]];
        const tg_state *scissor = &draw_of(flush->list, renderer->cast.looks.items[actor->look].key.stage)->scissor;
        throng_sprite sprite = tg_actor_sprite(&renderer->cast, actor);
        tg_record_scissor(combined, scissor->has_scissor ? &scissor->scissor : NULL);
        renderer->serials.items[renderer->serials.count] = tg_actor_serial(actor);
        tg_record_sprite(combined, &sprite);
        renderer->serials.count = tg_recorded(combined);
    }
    tg_record_scissor(combined, NULL);
    tg_record_all(combined, &flush->list->recording);
    return true;
}

static void check_stages(tg_flush *flush) {
    for (uint32_t i = 0; i < flush->list->stages.count; i++) {
        throng_stage stage = flush->list->stages.items[i].stage;
        tg_error error;
        if (!tg_handle_is_live(&flush->renderer->cast.stage_handles, stage.id)) {
            tg_set_error(&error, THRONG_ERROR_HANDLE, "throng_flush: a stage handle is %s",
                         stage.id ? "stale" : "null");
            tg_flush_fail(flush, &error);
        } else if (draw_of(flush->list, stage) != &flush->list->stages.items[i]) {
            tg_set_error(&error, THRONG_ERROR_ARGUMENT,
                         "throng_flush: a stage is in the list twice, and only the first is drawn");
            tg_flush_fail(flush, &error);
        }
    }
}

bool tg_follow_stages(tg_flush *flush) {
    throng_context *context = flush->context;
    tg_cast *cast = &flush->renderer->cast;
    if (flush->list->stage_view && flush->list->stages.count == 0) {
        flush->list->stage_view->drawn_signature = 0;
    }
    if (flush->list->stages.count == 0) {
        return true;
    }
    check_stages(flush);
    if (!open_view(flush)) {
        return tg_flush_out_of_memory(flush);
    }
    tg_stage_view *view = flush->list->stage_view;
    bool all_on_cpu = TG_HOSTED(&context->gpu) || !reserve_table(context);
    if (all_on_cpu != view->all_on_cpu) {
        start_over(view);
    }
    for (uint32_t i = 0; view->table_revision != cast->table_revision && i < view->line.count; i++) {
        tg_view_notice(view, view->line.words[i] & ~TG_ACTOR_BIT, TG_OUTDATED);
    }
    view->all_on_cpu = all_on_cpu;
    view->table_revision = cast->table_revision;
    if (view->line.count == 0) {
        view->any_flags = 0;
        view->all_flags = UINT32_MAX;
    }
    /* First, while the actors that the game has just moved are still in the cache. */
    tg_write_places(flush, view);
    bool written = settle(flush, view) && use_looks(flush, view) && tg_write_actors(flush, view);
    tg_patches_send(&context->gpu, &cast->patches, &cast->table);
    if (!written) {
        return false;
    }
    context->counts.actors += view->line.count + view->on_cpu.count;
    flush->actors = view;
    flush->any_flags |= view->any_flags;
    flush->all_flags &= view->all_flags;
    return view->on_cpu.count == 0 || record_cpu_actors(flush, view);
}

uint64_t tg_stage_view_signature(const tg_stage_view *view) {
    uint64_t signature = view->version;
    for (uint32_t i = 0; i < view->looks.count; i++) {
        const tg_look_in_view *look = &view->looks.items[i];
        if (look->actors) {
            signature = tg_hash(&look->style, sizeof look->style, signature + look->quads);
        }
    }
    return signature;
}
