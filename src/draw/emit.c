/* Turning sorted sprites and actors into instances and batches.
 *
 * An instance is one word: whether it is an actor, in the top bit; which of its thing's quads it is, from `part_shift`
 * up; and the thing's index. When all is on the GPU, things go by as fast as their words can be written. Otherwise they
 * go carefully: each quad's image is looked at in turn, and when there is no room for it, what has gathered is drawn to
 * make some. */
#include "draw/renderer.h"
#include "draw/stage/view.h"

/* Leaves room for 2,048 parts, and stays the same for most flushes. */
enum { SMALLEST_PART_SHIFT = 20 };

/* Words are written this many at a time, so some may go past the end. */
enum { WORDS_AT_ONCE = 4 };

typedef struct emitter {
    tg_flush *flush;
    tg_emit_plan plan;
    tg_addressing addressing;
    bool careful;         /* with every thing, and not only those that have textures of their own */
    bool mixed;           /* there may be more than one batch */
    uint64_t spare_words; /* for pieces beyond an image's first */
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
        tg_draw_batches(flush, emit->first_batch, &emit->addressing);
        flush->context->counts.extra_passes += end == THRONG_BATCH_BUDGET;
    }
    emit->first_batch = flush->list->batches.count;
    emit->count = emit->batch.first = emit->gathered = 0;
    emit->gathered_from = TG_NONE;
    /* What was supplied for the flush may now be evicted. */
    emit->careful = true;
}

/* ---- Quad by quad ---- */

/* One sprite or actor. */
typedef struct thing {
    uint32_t word; /* of its first instance */
    uint32_t what, quads;
    const tg_style *style;
} thing;

static const tg_texel *side_of(const tg_flush *flush, const tg_record *record) {
    return tg_side_at(flush->recording, record->extra);
}

/* In slices, the record and its side are copied to the slice, and the instance names the copy. */
static uint32_t gather(emitter *emit, uint32_t index) {
    if (emit->gathered_from != index) {
        tg_record record = tg_kept_record(&emit->flush->kept, index);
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
    tg_presence textures = one->style->material.id
                               ? tg_material_prepare(context, tg_material_at(context, one->style->material), urgency)
                               : TG_PRESENT;
    return textures == TG_PRESENT ? tg_make_resident(context, slot, piece, &emit->rules) : textures;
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
        tg_flush_lacks_room(emit->flush, slot);
    }
    context->counts.images_late +=
        presence == TG_LATE && (emit->flush->overflowing || tg_has_own_texture(context, slot));
    return presence == TG_PRESENT;
}

/* A huge picture is usually seen a corner at a time. */
static bool piece_in_view(const tg_flush *flush, const thing *one, uint32_t slot, uint32_t piece) {
    if (one->word & TG_ACTOR_BIT || one->what & TG_WHAT_KIND || one->style->material.id || flush->camera.scene) {
        return true;
    }
    const tg_record record = tg_kept_record(&flush->kept, one->word);
    const tg_image *image = tg_slot_image(&flush->context->art, slot);
    tg_area area = tg_piece_of(flush->context, slot, piece).area;
    area.x += tg_gpu_area(flush->context, slot).x;
    area.y += tg_gpu_area(flush->context, slot).y;
    throng_affine to_world =
        tg_affine_multiply(tg_record_matrix(&record, side_of(flush, &record)), tg_image_matrix(image));
    return record.extra & TG_RECORD_SHAPE ||
           tg_camera_sees_box(&flush->camera, tg_affine_box(to_world, tg_box_of_area(area)), 0, 0, 0);
}

static void emit_quad(emitter *emit, const thing *one, uint32_t part, uint32_t slot) {
    throng_context *context = emit->flush->context;
    bool gathers = emit->plan.gather_room && !(one->word & TG_ACTOR_BIT);
    for (uint32_t piece = 0, pieces = tg_piece_count(context, slot); piece < pieces && !emit->failed; piece++) {
        if (emit->count == emit->plan.order_room ||
            (gathers && emit->gathered + TG_RECORD_TEXELS + TG_LONGEST_SIDE + 1 > emit->plan.gather_room)) {
            draw_slice(emit, THRONG_BATCH_BUDGET, emit->indices);
        }
        if ((pieces == 1 || piece_in_view(emit->flush, one, slot, piece)) && supply(emit, one, slot, piece)) {
            emit->careful |= piece && emit->spare_words-- == 0;
            choose_batch(emit, one->style, tg_has_own_texture(context, slot) ? slot : 0, piece);
            emit->indices[emit->count++] =
                (gathers ? gather(emit, one->word) : one->word) | part << emit->addressing.part_shift;
        }
    }
}

static uint32_t slot_of_quad(const tg_flush *flush, uint32_t what, uint32_t quad) {
    const tg_texel *library = flush->context->library.texels.items;
    uint32_t offset = what & TG_WHAT_OFFSET;
    return tg_row_slot(library, what & TG_WHAT_PARTS ? tg_part_image_row(library, offset, quad) : offset);
}

static void emit_carefully(emitter *emit, const thing *one) {
    const tg_texel *library = emit->flush->context->library.texels.items;
    uint32_t quads = one->what & TG_WHAT_PARTS ? tg_part_count(library, one->what & TG_WHAT_OFFSET) : one->quads;
    for (uint32_t part = 0; one->what && part < quads; part++) {
        emit_quad(emit, one, part, slot_of_quad(emit->flush, one->what, part));
    }
}

/* ---- Thing by thing ---- */

/* Returns where the next go. */
static inline uint32_t *write_words(uint32_t *out, uint32_t word, uint32_t quads, uint32_t part_shift) {
    uint32_t step = 1U << part_shift;
    uint32_t words[WORDS_AT_ONCE] = {word, word + step, word + 2 * step, word + 3 * step};
    for (uint32_t part = 0; part < quads; part += WORDS_AT_ONCE) {
        for (int i = 0; i < WORDS_AT_ONCE; i++) {
            out[(size_t)part + (size_t)i] = words[i];
            words[i] += WORDS_AT_ONCE * step;
        }
    }
    return out + quads;
}

static void emit_words(emitter *emit, uint32_t word, uint32_t quads, const tg_style *style) {
    if (emit->mixed) {
        choose_batch(emit, style, 0, 0);
    }
    write_words(emit->indices + emit->count, word, quads, emit->addressing.part_shift);
    emit->count += quads;
}

static uint32_t quads_of(const tg_flush *flush, uint32_t index) {
    const tg_texel *library = flush->context->library.texels.items;
    uint32_t what = tg_kept_what(&flush->kept, index);
    if (what & TG_WHAT_PARTS) {
        return tg_part_count(library, what & TG_WHAT_OFFSET);
    }
    if (!(flush->any_flags & TG_RECORD_SHAPE)) {
        return 1;
    }
    uint32_t extra = tg_kept_record(&flush->kept, index).extra;
    return tg_image_quads(extra, tg_side_at(flush->recording, extra),
                          tg_slot_image(&flush->context->art, tg_row_slot(library, what)));
}

static thing sprite_at(const tg_flush *flush, uint32_t index) {
    static const tg_style plain = {0};
    uint32_t state = tg_kept_state(&flush->kept, index);
    return (thing){index, tg_kept_what(&flush->kept, index),
                   flush->quads == flush->kept.count ? 1 : quads_of(flush, index),
                   state ? &flush->renderer->states.items[state].style : &plain};
}

/* The flush has supplied the atlas alone. */
static bool may_lack_a_texture(const tg_flush *flush, const thing *one) {
    bool lacks = one->style->material.id;
    for (uint32_t quad = 0; !lacks && quad < one->quads; quad++) {
        lacks = tg_has_own_texture(flush->context, slot_of_quad(flush, one->what, quad));
    }
    return lacks;
}

static void emit_sprite(emitter *emit, uint32_t index) {
    thing one = sprite_at(emit->flush, index);
    if (emit->careful || (emit->flush->own_textures && may_lack_a_texture(emit->flush, &one))) {
        emit_carefully(emit, &one);
    } else {
        emit_words(emit, index, one.quads, one.style);
    }
}

/* One batch, with no actors. */
static void emit_sprites_alone(emitter *emit) {
    const tg_flush *flush = emit->flush;
    const uint32_t *order = flush->order;
    const uint32_t part_shift = emit->addressing.part_shift;
    /* Where all have as many, the records need not be read, which in sorted order would miss the cache. */
    const uint32_t each = flush->quads == (uint64_t)flush->kept.count * flush->most_quads ? flush->most_quads : 0;
    uint32_t *out = emit->indices;
    for (uint32_t i = 0, count = flush->kept.count; i < count; i++) {
        uint32_t index = order ? order[i] : i;
        uint32_t quads = each ? each : quads_of(flush, index);
        out = write_words(out, index, quads, part_shift);
    }
    emit->count = (uint32_t)(out - emit->indices);
}

/* Whether the actors' words are their instances, all of one batch. */
static bool actors_are_ready_made(const emitter *emit) {
    const tg_flush *flush = emit->flush;
    return !emit->careful && !flush->mixed_styles && flush->actors->single_quads &&
           !(flush->own_textures && flush->style.material.id);
}

static void emit_actors(emitter *emit, uint32_t from, uint32_t to) {
    tg_flush *flush = emit->flush;
    const tg_stage_view *view = flush->actors;
    if (from < to && actors_are_ready_made(emit)) {
        choose_batch(emit, &flush->style, 0, 0);
        memcpy(emit->indices + emit->count, view->line.words + from, (to - from) * sizeof *emit->indices);
        emit->count += to - from;
        return;
    }
    for (uint32_t i = from; i < to; i++) {
        const tg_look_in_view *look = &view->looks.items[view->line.entries[i].look];
        uint32_t word = view->line.words[i];
        if (look->quads && (emit->careful || (flush->own_textures && look->style.material.id))) {
            emit_carefully(emit,
                           &(thing){word, tg_actor_shows(flush, word & ~TG_ACTOR_BIT), look->quads, &look->style});
        } else if (look->quads) {
            emit_words(emit, word, look->quads, &look->style);
        }
    }
}

/* How many actors go before a sprite, given that `from` do. */
static uint32_t actors_behind(const tg_flush *flush, uint32_t index, uint32_t from) {
    const tg_renderer *renderer = flush->renderer;
    uint64_t serial = index < renderer->serials.count ? renderer->serials.items[index] : UINT64_MAX;
    return tg_entries_before(&renderer->cast, flush->actors, from, tg_kept_key(&flush->kept, index), serial);
}

static void emit_merged(emitter *emit) {
    const tg_flush *flush = emit->flush;
    uint32_t actors = flush->actors ? flush->actors->line.count : 0;
    uint32_t actors_done = 0;
    for (uint32_t i = 0; i < flush->kept.count && !emit->failed; i++) {
        uint32_t index = flush->order ? flush->order[i] : i;
        if (actors_done < actors) {
            uint32_t behind = actors_behind(flush, index, actors_done);
            emit_actors(emit, actors_done, behind);
            actors_done = behind;
        }
        emit_sprite(emit, index);
    }
    if (actors_done < actors) {
        emit_actors(emit, actors_done, actors);
    }
}

/* Stands for all the instances and batches of a flush of stages, so that the last flush's can serve again. 0 where they
 * cannot, or where sprites are too many for that to be worth finding out. */
static uint64_t signature_of(const emitter *emit) {
    enum { ACTORS_FOR_EACH_SPRITE = 8 };
    const tg_flush *flush = emit->flush;
    if (emit->careful || flush->own_textures ||
        flush->kept.count > flush->actors->line.count / ACTORS_FOR_EACH_SPRITE) {
        return 0;
    }
    uint64_t signature = tg_stage_view_signature(flush->actors) + emit->addressing.part_shift;
    for (uint32_t i = 0, behind = 0; i < flush->kept.count; i++) {
        thing one = sprite_at(flush, flush->order ? flush->order[i] : i);
        behind = actors_behind(flush, one.word, behind);
        const uint32_t facts[] = {one.word, one.quads, behind};
        signature = tg_hash(one.style, sizeof *one.style, tg_hash(facts, sizeof facts, signature));
    }
    return signature << 1 | 1;
}

static void draw_afresh(emitter *emit) {
    tg_flush *flush = emit->flush;
    tg_renderer *renderer = flush->renderer;
    const throng_allocator *allocator = &flush->context->allocator;
    bool one_batch = !emit->careful && !emit->mixed;
    if (one_batch && !flush->actors && flush->quads == flush->kept.count) {
        emit->count = flush->kept.count;
        emit->addressing.order = flush->order ? emit->addressing.order : NULL;
        draw_slice(emit, THRONG_BATCH_END_OF_LIST, flush->order);
    } else if (flush->actors && flush->kept.count == 0 && actors_are_ready_made(emit)) {
        emit->count = flush->actors->line.count;
        draw_slice(emit, THRONG_BATCH_END_OF_LIST, flush->actors->line.words);
    } else if (TG_RESERVE(allocator, &renderer->indices, (size_t)emit->plan.order_room + WORDS_AT_ONCE) &&
               TG_RESERVE(allocator, &renderer->gathered, emit->plan.gather_room)) {
        emit->indices = renderer->indices.items;
        (one_batch && !flush->actors ? emit_sprites_alone : emit_merged)(emit);
        draw_slice(emit, THRONG_BATCH_END_OF_LIST, emit->indices);
    } else {
        emit->failed = !tg_flush_out_of_memory(flush);
    }
}

static bool choose_part_shift(tg_flush *flush, uint32_t *shift) {
    uint32_t things = TG_MAX(flush->kept.count, flush->actors ? flush->renderer->cast.actors.count : 0);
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

static void send_records(const tg_flush *flush, const tg_addressing *at) {
    tg_gpu *gpu = &flush->context->gpu;
    const tg_texture *table = &flush->renderer->records;
    tg_table_write(gpu, table, 0, flush->kept.spots, at->dress_start);
    tg_table_write(gpu, table, at->dress_start, flush->kept.dresses, at->base_start - at->dress_start);
    tg_table_write(gpu, table, at->base_start, flush->kept.dress_bases, at->side_start - at->base_start);
    tg_table_write(gpu, table, at->side_start, flush->recording->open.side, at->end - at->side_start);
}

bool tg_emit(tg_flush *flush, const tg_emit_plan *plan) {
    emitter emit = {.flush = flush,
                    .plan = *plan,
                    .addressing = plan->gather_room
                                      ? (tg_addressing){.order = tg_order_buffer(flush), .whole_records = true}
                                      : tg_table_layout(flush),
                    .careful = flush->overflowing || plan->gather_room || plan->order_room < tg_all_quads(flush),
                    .mixed = flush->mixed_styles || flush->own_textures,
                    .spare_words = plan->order_room - tg_all_quads(flush),
                    .rules = tg_rules_for_drawing(flush->context),
                    .batch = {.style = flush->style},
                    .gathered_from = TG_NONE};
    if (tg_all_quads(flush) == 0 || !choose_part_shift(flush, &emit.addressing.part_shift)) {
        return tg_all_quads(flush) == 0;
    }
    emit.rules.allowance = flush->overflowing ? SIZE_MAX : emit.rules.allowance;
    if (!plan->gather_room) {
        send_records(flush, &emit.addressing);
    }
    tg_stage_view *view = flush->actors;
    uint64_t signature = view ? signature_of(&emit) : 0;
    if (signature && signature == view->drawn_signature) {
        flush->list->batches.count = flush->list->explained.count = view->drawn_batches;
        tg_draw_batches(flush, 0, &emit.addressing);
        return true;
    }
    draw_afresh(&emit);
    if (view) {
        view->drawn_signature = emit.failed ? 0 : signature;
        view->drawn_batches = flush->list->batches.count;
    }
    return !emit.failed;
}
