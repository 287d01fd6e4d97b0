/* Turning sorted sprites and actors into instances and batches.
 *
 * An instance is one word: whether it is an actor, in the top bit; which of its thing's quads it is, from `part_shift`
 * up; and the thing's index. When all is on the GPU, things go by as fast as their words can be written. Otherwise each
 * quad's image is looked at in turn, and when there is no room for it, what has gathered is drawn to make some. */
#include "assets/image_rows.h"
#include "draw/renderer.h"
#include "draw/stage/view.h"

#define ACTOR_BIT 0x80000000U

/* Leaves room for 2,048 parts, and stays the same for most flushes. */
enum { SMALLEST_PART_SHIFT = 20 };

typedef struct emitter {
    tg_flush *flush;
    tg_emit_plan plan;
    tg_addressing addressing;
    bool careful;
    tg_upload_rules rules;

    uint32_t *indices;
    uint32_t count;
    tg_batch batch;                   /* the open one, whose quads run up to `count` */
    uint32_t first_batch;             /* the first that has yet to be drawn */
    uint32_t gathered, gathered_from; /* texels in this slice, and the record that was last put there */
    uint32_t gathered_at;
    bool failed;
} emitter;

/* ---- Batches ---- */

static void close_batch(emitter *emit, throng_batch_end end) {
    throng_list *list = emit->flush->list;
    const tg_art *art = &emit->flush->context->art;
    tg_batch *batch = &emit->batch;
    batch->quads = emit->count - batch->first;
    if (batch->quads == 0) {
        return;
    }
    throng_batch explained = {batch->quads,
                              batch->style.material,
                              (throng_blend)batch->style.blend,
                              {batch->slot ? tg_handle_at(&art->image_handles, batch->slot) : 0},
                              end};
    if (!TG_RESERVE(list->recording.allocator, &list->explained, list->batches.count + 1) ||
        !TG_PUSH(list->recording.allocator, &list->batches, *batch)) {
        emit->failed = !tg_flush_out_of_memory(emit->flush);
        return;
    }
    list->explained.items[list->explained.count++] = explained;
    batch->first = emit->count;
}

static void choose_batch(emitter *emit, const tg_style *style, uint32_t slot, uint32_t piece) {
    tg_batch *batch = &emit->batch;
    if (slot == batch->slot && piece == batch->piece && tg_same_style(style, &batch->style)) {
        return;
    }
    close_batch(emit, style->material.id != batch->style.material.id ? THRONG_BATCH_MATERIAL
                      : style->blend != batch->style.blend           ? THRONG_BATCH_BLEND
                      : !tg_same_style(style, &batch->style)         ? THRONG_BATCH_SCISSOR
                                                                     : THRONG_BATCH_TEXTURE);
    *batch = (tg_batch){*style, slot, piece, emit->count, 0};
}

/* Sends and draws what has gathered. */
static void draw_slice(emitter *emit, throng_batch_end end, const uint32_t *indices) {
    tg_flush *flush = emit->flush;
    tg_gpu *gpu = &flush->context->gpu;
    close_batch(emit, end);
    if (emit->count && !emit->failed) {
        if (emit->gathered) {
            tg_table_write(gpu, &flush->renderer->records, 0, flush->renderer->gathered.items, emit->gathered);
        }
        if (indices) {
            tg_gpu_write_buffer(gpu, emit->addressing.order, indices, emit->count * sizeof *indices);
        }
        tg_draw_batches(flush, emit->first_batch, &emit->addressing,
                        emit->plan.gather_room ? 0 : flush->kept * TG_RECORD_TEXELS);
        flush->context->counts.extra_passes += end == THRONG_BATCH_BUDGET;
    }
    emit->first_batch = flush->list->batches.count;
    emit->count = emit->batch.first = emit->gathered = 0;
    emit->gathered_from = TG_NONE;
}

/* ---- Quad by quad ---- */

/* One sprite or actor. */
typedef struct thing {
    uint32_t word; /* of its first instance */
    uint32_t what, quads;
    const tg_style *style;
} thing;

static const tg_texel *side_of(const tg_flush *flush, const tg_record *record) {
    return record->extra & TG_RECORD_SIDE ? flush->recording->side.items + (record->extra & TG_RECORD_OFFSET) : NULL;
}

/* In slices, the record and its side are copied to the slice, and the instance names the copy. */
static uint32_t gather(emitter *emit, uint32_t index) {
    if (emit->gathered_from != index) {
        tg_record record = emit->flush->recording->records[index];
        tg_texel *texels = emit->flush->renderer->gathered.items + emit->gathered;
        uint32_t length = tg_side_length(record.extra);
        memset(texels + TG_RECORD_TEXELS, 0, (length + length % 2) * sizeof *texels);
        if (length) {
            memcpy(texels + TG_RECORD_TEXELS, side_of(emit->flush, &record), length * sizeof *texels);
            record.extra = (record.extra & ~(uint32_t)TG_RECORD_OFFSET) | (emit->gathered + TG_RECORD_TEXELS);
        }
        memcpy(texels, &record, sizeof record);
        emit->gathered_from = index;
        emit->gathered_at = emit->gathered / TG_RECORD_TEXELS;
        emit->gathered += TG_RECORD_TEXELS + length + length % 2;
    }
    return emit->gathered_at;
}

static tg_presence try_to_supply(emitter *emit, const thing *one, uint32_t slot, uint32_t piece, tg_urgency urgency) {
    throng_context *context = emit->flush->context;
    emit->rules.urgency = urgency;
    if (one->style->material.id &&
        tg_material_prepare(context, tg_material_at(context, one->style->material), urgency) == TG_NO_ROOM) {
        return TG_NO_ROOM;
    }
    return tg_make_resident(context, slot, piece, &emit->rules);
}

static bool supply(emitter *emit, const thing *one, uint32_t slot, uint32_t piece) {
    throng_context *context = emit->flush->context;
    tg_presence presence = try_to_supply(emit, one, slot, piece, TG_NEEDED);
    for (int tries = 0; presence == TG_NO_ROOM && tries < 2; tries++) {
        draw_slice(emit, THRONG_BATCH_BUDGET, emit->indices);
        tg_atlas_end_pass(&context->atlas);
        emit->rules.allowance = SIZE_MAX;
        presence = try_to_supply(emit, one, slot, piece, tries ? TG_DESPERATE : TG_NEEDED);
    }
    if (presence == TG_NO_ROOM) {
        tg_error error;
        tg_set_error(&error, THRONG_ERROR_LIMIT,
                     "%s: image '%s': there is no room for it in the GPU budget of %zu bytes (the limit is "
                     "throng_budgets.gpu_bytes)",
                     context->art.images.items[slot].named.sheet->path, tg_slot_image(&context->art, slot)->name,
                     context->gpu.budget);
        tg_flush_fail(emit->flush, &error);
    }
    context->counts.images_late +=
        presence == TG_LATE && (emit->flush->overflowing || tg_has_own_texture(context, slot));
    return presence == TG_PRESENT;
}

/* A huge picture is usually seen a corner at a time. */
static bool piece_in_view(const tg_flush *flush, const thing *one, uint32_t slot, uint32_t piece) {
    const tg_record *record = one->word & ACTOR_BIT ? NULL : &flush->recording->records[one->word];
    if (!record || one->what & TG_WHAT_KIND || record->extra & TG_RECORD_SHAPE || one->style->material.id ||
        flush->camera.scene) {
        return true;
    }
    const tg_image *image = tg_slot_image(&flush->context->art, slot);
    tg_area area = tg_piece_of(flush->context, slot, piece).area;
    area.x += image->stored.x;
    area.y += image->stored.y;
    throng_affine to_world =
        tg_affine_multiply(tg_record_matrix(record, side_of(flush, record)), tg_image_matrix(image));
    return tg_camera_sees_box(&flush->camera, tg_affine_box(to_world, tg_box_of_area(area)), 0, 0, 0);
}

static void emit_quad(emitter *emit, const thing *one, uint32_t part, uint32_t slot) {
    throng_context *context = emit->flush->context;
    bool gathers = emit->plan.gather_room && !(one->word & ACTOR_BIT);
    for (uint32_t piece = 0, pieces = tg_piece_count(context, slot); piece < pieces && !emit->failed; piece++) {
        if (emit->count == emit->plan.order_room ||
            (gathers && emit->gathered + TG_RECORD_TEXELS + TG_LONGEST_SIDE + 1 > emit->plan.gather_room)) {
            draw_slice(emit, THRONG_BATCH_BUDGET, emit->indices);
        }
        if ((pieces == 1 || piece_in_view(emit->flush, one, slot, piece)) && supply(emit, one, slot, piece)) {
            choose_batch(emit, one->style, tg_has_own_texture(context, slot) ? slot : 0, piece);
            emit->indices[emit->count++] =
                (gathers ? gather(emit, one->word) : one->word) | part << emit->addressing.part_shift;
        }
    }
}

static void emit_carefully(emitter *emit, const thing *one) {
    const tg_texel *library = emit->flush->context->library.texels.items;
    uint32_t offset = one->what & TG_WHAT_OFFSET;
    bool parts = one->what & TG_WHAT_PARTS;
    uint32_t quads = !one->what ? 0 : parts ? tg_part_count(library, offset) : one->quads;
    for (uint32_t part = 0; part < quads; part++) {
        emit_quad(emit, one, part, tg_row_slot(library, parts ? tg_part_image_row(library, offset, part) : offset));
    }
}

/* ---- Thing by thing ---- */

static void emit_words(emitter *emit, uint32_t word, uint32_t quads) {
    uint32_t step = 1U << emit->addressing.part_shift;
    uint32_t *out = emit->indices + emit->count;
    for (uint32_t part = 0; part < quads; part++, word += step) {
        out[part] = word;
    }
    emit->count += quads;
}

static uint32_t quads_of(const tg_flush *flush, const tg_record *record) {
    const tg_texel *library = flush->context->library.texels.items;
    uint32_t offset = record->what & TG_WHAT_OFFSET;
    if (record->what & TG_WHAT_PARTS) {
        return tg_part_count(library, offset);
    }
    if (!(record->extra & TG_RECORD_SHAPE)) {
        return 1;
    }
    const tg_image *image = tg_slot_image(&flush->context->art, tg_row_slot(library, offset));
    return tg_shape_has_cells(tg_side_shape(record->extra, side_of(flush, record)), image) ? tg_image_cells(image) : 1;
}

static void emit_sprite(emitter *emit, uint32_t index) {
    static const tg_style plain = {0};
    const tg_flush *flush = emit->flush;
    const tg_record *record = &flush->recording->records[index];
    uint32_t quads = flush->quads == flush->kept ? 1 : quads_of(flush, record);
    if (emit->careful || flush->mixed_styles) {
        uint32_t state = flush->recording->keys[index].tag & TG_TAG_STATE;
        const tg_style *style = state ? &flush->renderer->states.items[state].style : &plain;
        if (emit->careful) {
            emit_carefully(emit, &(thing){index, record->what, quads, style});
            return;
        }
        choose_batch(emit, style, 0, 0);
    }
    emit_words(emit, index, quads);
}

static void emit_actors(emitter *emit, uint32_t from, uint32_t to) {
    tg_flush *flush = emit->flush;
    const tg_stage_view *view = flush->actors;
    if (!emit->careful && !flush->mixed_styles && view->quads == view->entries.count && view->most_quads == 1) {
        uint32_t *out = emit->indices + emit->count;
        for (uint32_t i = from; i < to; i++) {
            *out++ = ACTOR_BIT | view->entries.items[i].actor;
        }
        emit->count += to - from;
        return;
    }
    for (const tg_entry_in_view *entry = view->entries.items + from; entry < view->entries.items + to; entry++) {
        const tg_style *style = &view->looks.items[entry->look].style;
        uint32_t quads = entry->key.tag;
        if (quads && emit->careful) {
            emit_carefully(emit, &(thing){ACTOR_BIT | entry->actor, tg_actor_shows(flush, entry->actor), quads, style});
        } else if (quads) {
            if (flush->mixed_styles) {
                choose_batch(emit, style, 0, 0);
            }
            emit_words(emit, ACTOR_BIT | entry->actor, quads);
        }
    }
}

static void emit_merged(emitter *emit) {
    const tg_flush *flush = emit->flush;
    const tg_renderer *renderer = flush->renderer;
    uint32_t actors = flush->actors ? flush->actors->entries.count : 0;
    uint32_t actors_done = 0;
    for (uint32_t i = 0; i < flush->kept && !emit->failed; i++) {
        uint32_t index = flush->order ? flush->order[i] : i;
        if (actors_done < actors) {
            uint64_t serial = index < renderer->serials.count ? renderer->serials.items[index] : UINT64_MAX;
            uint32_t behind =
                tg_entries_before(&renderer->cast, flush->actors, actors_done, flush->recording->keys[index], serial);
            emit_actors(emit, actors_done, behind);
            actors_done = behind;
        }
        emit_sprite(emit, index);
    }
    if (actors_done < actors) {
        emit_actors(emit, actors_done, actors);
    }
}

static bool choose_part_shift(tg_flush *flush, uint32_t *shift) {
    uint32_t things = TG_MAX(flush->kept, flush->actors ? flush->renderer->cast.actors.count : 0);
    uint32_t part_bits = tg_bit_width(flush->most_quads - 1);
    *shift = TG_MAX(tg_bit_width(things), TG_MIN(SMALLEST_PART_SHIFT, 31 - part_bits));
    if (*shift + part_bits <= 31) {
        return true;
    }
    tg_error error;
    tg_set_error(&error, THRONG_ERROR_LIMIT,
                 "throng_flush: %u sprites or actors, times the %u quads of the largest, each rounded up to a power of "
                 "two, is more than 2^31",
                 things, flush->most_quads);
    return tg_flush_fail(flush, &error);
}

static void send_records(const tg_flush *flush) {
    tg_gpu *gpu = &flush->context->gpu;
    uint32_t texels = flush->kept * TG_RECORD_TEXELS;
    tg_table_write(gpu, &flush->renderer->records, 0, flush->recording->records, texels);
    tg_table_write(gpu, &flush->renderer->records, texels, flush->recording->side.items, flush->side_kept);
}

bool tg_emit(tg_flush *flush, const tg_emit_plan *plan) {
    tg_renderer *renderer = flush->renderer;
    const throng_allocator *allocator = &flush->context->allocator;
    emitter emit = {.flush = flush,
                    .plan = *plan,
                    .addressing = {.order = tg_order_buffer(flush)},
                    .careful = flush->own_textures || flush->overflowing || plan->gather_room ||
                               plan->order_room < tg_all_quads(flush),
                    .rules = tg_rules_for_drawing(flush->context),
                    .batch = {.style = flush->style},
                    .gathered_from = TG_NONE};
    if (tg_all_quads(flush) == 0 || !choose_part_shift(flush, &emit.addressing.part_shift)) {
        return tg_all_quads(flush) == 0;
    }
    emit.rules.allowance = flush->overflowing ? SIZE_MAX : emit.rules.allowance;
    if (!plan->gather_room) {
        send_records(flush);
    }
    if (!emit.careful && !flush->actors && !flush->mixed_styles && flush->quads == flush->kept) {
        emit.count = flush->kept;
        emit.addressing.order = flush->order ? emit.addressing.order : NULL;
        draw_slice(&emit, THRONG_BATCH_END_OF_LIST, flush->order);
        return !emit.failed;
    }
    bool reusable = flush->actors && !emit.careful && flush->kept == 0;
    if (reusable && tg_stage_view_recall(flush, emit.addressing.part_shift)) {
        tg_draw_batches(flush, 0, &emit.addressing, 0);
        return true;
    }
    if (!TG_RESERVE(allocator, &renderer->indices, plan->order_room) ||
        !TG_RESERVE(allocator, &renderer->gathered, plan->gather_room)) {
        return tg_flush_out_of_memory(flush);
    }
    emit.indices = renderer->indices.items;
    emit_merged(&emit);
    draw_slice(&emit, THRONG_BATCH_END_OF_LIST, emit.indices);
    if (flush->actors) {
        tg_stage_view_remember(flush, reusable && !emit.failed, emit.addressing.part_shift);
    }
    return !emit.failed;
}
