/* Turning sorted sprites and actors into instances, as fast as their words can be written. */
#include "draw/emitter.h"

/* Leaves room for 2,048 parts, and stays the same for most flushes. */
enum { SMALLEST_PART_SHIFT = 20 };

/* Words are written this many at a time, so some may go past the end. */
enum { WORDS_AT_ONCE = 4 };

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

static void emit_words(tg_emitter *emit, uint32_t word, uint32_t quads, const tg_style *style) {
    if (emit->mixed) {
        tg_choose_batch(emit, style, 0, 0);
    }
    write_words(emit->indices + emit->count, word, quads, emit->addressing.part_shift);
    emit->count += quads;
}

static uint32_t quads_of(const tg_flush *flush, uint32_t index) {
    const tg_texel *library = flush->context->art_table.texels.items;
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

static tg_thing sprite_at(const tg_flush *flush, uint32_t index) {
    static const tg_style plain = {0};
    uint32_t state = tg_kept_state(&flush->kept, index);
    return (tg_thing){index, tg_kept_what(&flush->kept, index),
                      flush->quads == flush->kept.count ? 1 : quads_of(flush, index),
                      state ? &flush->renderer->states.items[state].style : &plain};
}

/* The flush has supplied the atlas alone. */
static bool may_lack_a_texture(const tg_flush *flush, const tg_thing *one) {
    bool lacks = one->style->material.id;
    for (uint32_t quad = 0; !lacks && quad < one->quads; quad++) {
        lacks = tg_has_own_texture(flush->context, tg_slot_of_quad(flush, one->what, quad));
    }
    return lacks;
}

static void emit_sprite(tg_emitter *emit, uint32_t index) {
    tg_thing one = sprite_at(emit->flush, index);
    if (emit->careful || (emit->flush->own_textures && may_lack_a_texture(emit->flush, &one))) {
        tg_emit_carefully(emit, &one);
    } else {
        emit_words(emit, index, one.quads, one.style);
    }
}

/* One batch, with no actors. */
static void emit_sprites_alone(tg_emitter *emit) {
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
static bool actors_are_ready_made(const tg_emitter *emit) {
    const tg_flush *flush = emit->flush;
    return !emit->careful && !flush->mixed_styles && flush->actors->single_quads &&
           !(flush->own_textures && flush->style.material.id);
}

static void emit_actors(tg_emitter *emit, uint32_t from, uint32_t to) {
    tg_flush *flush = emit->flush;
    const tg_stage_view *view = flush->actors;
    if (from < to && actors_are_ready_made(emit)) {
        tg_choose_batch(emit, &flush->style, 0, 0);
        memcpy(emit->indices + emit->count, view->line.words + from, (to - from) * sizeof *emit->indices);
        emit->count += to - from;
        return;
    }
    for (uint32_t i = from; i < to; i++) {
        const tg_look_in_view *look = &view->looks.items[view->line.entries[i].look];
        uint32_t word = view->line.words[i];
        if (look->quads && (emit->careful || (flush->own_textures && look->style.material.id))) {
            tg_emit_carefully(
                emit, &(tg_thing){word, tg_actor_shows(flush, word & ~TG_ACTOR_BIT), look->quads, &look->style});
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

static void emit_merged(tg_emitter *emit) {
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
static uint64_t signature_of(const tg_emitter *emit) {
    enum { ACTORS_FOR_EACH_SPRITE = 8 };
    const tg_flush *flush = emit->flush;
    if (emit->careful || flush->own_textures ||
        flush->kept.count > flush->actors->line.count / ACTORS_FOR_EACH_SPRITE) {
        return 0;
    }
    uint64_t signature = tg_stage_view_signature(flush->actors) + emit->addressing.part_shift;
    for (uint32_t i = 0, behind = 0; i < flush->kept.count; i++) {
        tg_thing one = sprite_at(flush, flush->order ? flush->order[i] : i);
        behind = actors_behind(flush, one.word, behind);
        const uint32_t facts[] = {one.word, one.quads, behind};
        signature = tg_hash(one.style, sizeof *one.style, tg_hash(facts, sizeof facts, signature));
    }
    return signature << 1 | 1;
}

static void draw_afresh(tg_emitter *emit) {
    tg_flush *flush = emit->flush;
    tg_renderer *renderer = flush->renderer;
    const throng_allocator *allocator = &flush->context->allocator;
    bool one_batch = !emit->careful && !emit->mixed;
    if (one_batch && !flush->actors && flush->quads == flush->kept.count) {
        emit->count = flush->kept.count;
        emit->addressing.order = flush->order ? emit->addressing.order : NULL;
        tg_draw_slice(emit, THRONG_BATCH_END_OF_LIST, flush->order);
    } else if (flush->actors && flush->kept.count == 0 && actors_are_ready_made(emit)) {
        emit->count = flush->actors->line.count;
        tg_draw_slice(emit, THRONG_BATCH_END_OF_LIST, flush->actors->line.words);
    } else if (TG_RESERVE(allocator, &renderer->indices, (size_t)emit->plan.order_room + WORDS_AT_ONCE) &&
               TG_RESERVE(allocator, &renderer->gathered, emit->plan.gather_room)) {
        emit->indices = renderer->indices.items;
        (one_batch && !flush->actors ? emit_sprites_alone : emit_merged)(emit);
        tg_draw_slice(emit, THRONG_BATCH_END_OF_LIST, emit->indices);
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
    tg_table_update(gpu, table, 0, flush->kept.spots, at->dress_start);
    tg_table_update(gpu, table, at->dress_start, flush->kept.dresses, at->base_start - at->dress_start);
    tg_table_update(gpu, table, at->base_start, flush->kept.dress_bases, at->side_start - at->base_start);
    tg_table_update(gpu, table, at->side_start, flush->recording->open.side, at->end - at->side_start);
}

bool tg_emit(tg_flush *flush, const tg_emit_plan *plan) {
    tg_emitter emit = {.flush = flush,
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
