/* Describing an actor to the GPU. */
#include "assets/clip_rows.h"
#include "assets/image_rows.h"
#include "draw/stage/view.h"

/* A playback from the last clip that it will reach on. */
typedef struct final_run {
    const tg_bound_sheet *content;
    tg_moment moment;
    tg_run run;
    bool frozen;  /* shows one frame at every time */
    bool reached; /* at the time asked about, and for good */
} final_run;

static final_run final_run_of(const throng_context *context, const tg_look *look, const throng_playback *playback,
                              throng_time now) {
    const tg_named_slot *named = &context->art.clips.items[look->slot].named;
    const tg_timing *timings = named->sheet->content->sheet.timings;
    final_run last = {.content = named->sheet->content, .moment = tg_moment_of(playback, now)};
    last.run = tg_run_at(timings, named->index, &last.moment);
    bool still = playback->paused || playback->speed == 0;
    tg_run following = last.run;
    last.reached = still || (!tg_next_run(timings, &following) && (last.run.first || playback->speed > 0));
    last.frozen = still || last.run.mode == THRONG_MODE_MANUAL || last.run.timing->frame_count == 0;
    return last;
}

bool tg_actor_is_between_clips(const throng_context *context, const tg_actor *actor, throng_time now,
                               throng_time *earliest) {
    const tg_cast *cast = &context->renderer->cast;
    const tg_look *look = &cast->looks.items[actor->look];
    throng_playback playback = tg_actor_sprite(cast, actor).playback;
    final_run last = final_run_of(context, look, &playback, now);
    if (last.reached && !playback.paused && playback.speed > 0 && last.run.start > playback.position) {
        double wait = ((double)last.run.start - (double)playback.position) * THRONG_SPEED_ONE / playback.speed;
        double since = (double)playback.anchor + wait * (1 + 1e-9) + 1024;
        *earliest = TG_MAX(*earliest, since < (double)now ? (throng_time)since : now);
    }
    return !last.reached;
}

static uint32_t what_of_frame(const throng_context *context, const final_run *last, uint32_t clip_rows) {
    return last->run.timing->frame_count
               ? tg_frame_what(context->art_table.texels.items, clip_rows, tg_run_frame(&last->run, &last->moment))
               : 0;
}

uint32_t tg_actor_shows(const tg_flush *flush, uint32_t actor) {
    const throng_context *context = flush->context;
    const tg_cast *cast = &flush->renderer->cast;
    const tg_look *look = &cast->looks.items[cast->actors.items[actor].look];
    if (!look->animated) {
        return TG_WHAT_IMAGE | context->art.images.items[look->slot].row.offset;
    }
    throng_playback playback = tg_actor_sprite(cast, &cast->actors.items[actor]).playback;
    final_run last = final_run_of(context, look, &playback, flush->list->view.now);
    return what_of_frame(context, &last, context->art.clips.items[last.content->clip_slots[last.run.clip]].rows.offset);
}

/* Sets the record's `what`, and gives the box that a preset pivot refers to. */
static tg_box describe_clock(const tg_flush *flush, const tg_look *look, const throng_playback *playback,
                             tg_record *record, tg_texel rows[2]) {
    const throng_context *context = flush->context;
    final_run last = final_run_of(context, look, playback, flush->list->view.now);
    const tg_run *run = &last.run;
    uint32_t clip_rows = context->art.clips.items[last.content->clip_slots[run->clip]].rows.offset;
    bool ends = run->total != TG_ENDLESS;
    if (last.frozen) {
        record->what = what_of_frame(context, &last, clip_rows);
    } else {
        uint32_t last_frame = ends ? tg_step_frame(run, tg_run_last_step(run).index) : 0;
        bool bounces = tg_run_period(run) == &run->timing->bounce;
        uint32_t ways = (uint32_t)bounces | (uint32_t)run->reverse << 1 | (uint32_t)ends << 2 | last_frame << 3;
        record->what = TG_WHAT_CLIP | clip_rows;
        throng_time position = tg_clamp_position(playback->position);
        rows[0] = tg_texel_of_longs((uint64_t)playback->anchor,
                                    (uint64_t)(ends ? tg_clamp_position(position - run->start) : position));
        rows[1] =
            tg_texel_of_longs(tg_pair(ways, (uint32_t)playback->speed), (uint64_t)(ends ? run->total : run->start));
    }
    return last.content->sheet.clips.items[run->clip].bounds;
}

static bool describe_side(tg_flush *flush, const tg_actor *actor, const throng_sprite *sprite, tg_box box,
                          tg_record *record) {
    throng_context *context = flush->context;
    tg_block *block = &tg_extras_at(&flush->renderer->cast, actor->extras)->side;
    tg_texel side[TG_LONGEST_SIDE];
    uint32_t pieces = tg_write_side(sprite, side);
    uint32_t length = tg_side_length(pieces);
    tg_error error;
    if (length == 0) {
        return true;
    }
    if (!(pieces & TG_RECORD_SHAPE)) {
        tg_apply_preset(side, sprite->pivot, box);
    }
    if (block->size != length) {
        tg_heap_give_back(&context->art_table, block);
    }
    if (!block->offset && !tg_heap_take(&context->allocator, &context->art_table, length, block, &error)) {
        return tg_flush_fail(flush, &error);
    }
    if (memcmp(context->art_table.texels.items[block->offset].words, side[0].words, length * sizeof *side) != 0) {
        memcpy(tg_heap_edit(&context->art_table, *block), side, length * sizeof *side);
    }
    record->extra |= pieces | block->offset;
    return true;
}

static bool write_actor(tg_flush *flush, tg_stage_view *view, uint32_t slot) {
    throng_context *context = flush->context;
    tg_cast *cast = &flush->renderer->cast;
    const tg_actor *actor = &cast->actors.items[slot];
    const tg_look *look = &cast->looks.items[actor->look];
    throng_sprite sprite = tg_actor_sprite(cast, actor);
    tg_record record = tg_record_of(&sprite);
    tg_texel rows[TG_ACTOR_ROWS] = {0};
    tg_box box;
    if (look->animated) {
        box = describe_clock(flush, look, &sprite.playback, &record, rows + TG_RECORD_TEXELS);
    } else {
        box = sprite.pivot ? tg_image_box(tg_slot_image(&context->art, look->slot)) : tg_empty_box();
        record.what = TG_WHAT_IMAGE | context->art.images.items[look->slot].row.offset;
    }
    if (actor->extras != TG_NONE && !describe_side(flush, actor, &sprite, box, &record)) {
        return false;
    }
    view->any_flags |= record.extra;
    view->all_flags &= record.extra;
    memcpy(rows, &record, sizeof record);
    tg_patches_add(&context->gpu, &cast->patches, &cast->table, slot * TG_ACTOR_ROWS, rows, TG_ACTOR_ROWS);
    return true;
}

/* Actors lie far apart in memory. Read in a loop that does little else, many are fetched at once. */
enum { READ_TOGETHER = 32 };

/* Gives how many of the set's members from `*from` on it has put in `slots`, and moves `from` past them. */
static uint32_t next_slots(const tg_bits *bits, uint32_t *from, uint32_t slots[READ_TOGETHER]) {
    uint32_t count = 0;
    for (uint32_t slot; count < READ_TOGETHER && (slot = tg_bits_next(bits, *from)) != TG_NONE; *from = slot + 1) {
        slots[count++] = slot;
    }
    return count;
}

void tg_write_places(tg_flush *flush, tg_stage_view *view) {
    tg_cast *cast = &flush->renderer->cast;
    uint32_t slots[READ_TOGETHER];
    tg_texel places[READ_TOGETHER];
    for (uint32_t from = 0, count; !view->all_on_cpu && (count = next_slots(&view->shifted, &from, slots)) != 0;) {
        for (uint32_t i = 0; i < count; i++) {
            const tg_actor *actor = &cast->actors.items[slots[i]];
            places[i] = (tg_texel){.floats = {actor->x, actor->y, throng_private_flip(actor->scale_x, actor->flags),
                                              throng_private_flip(actor->scale_y, actor->flags >> 1)}};
        }
        for (uint32_t i = 0; i < count; i++) {
            tg_patches_add(&flush->context->gpu, &cast->patches, &cast->table, slots[i] * TG_ACTOR_ROWS, &places[i], 1);
        }
    }
    tg_bits_clear(&view->shifted);
}

bool tg_write_actors(tg_flush *flush, tg_stage_view *view) {
    const tg_cast *cast = &flush->renderer->cast;
    uint32_t slots[READ_TOGETHER];
    for (uint32_t from = 0, count; (count = next_slots(&view->outdated, &from, slots)) != 0;) {
        uint32_t drawn = 0;
        for (uint32_t i = 0; i < count; i++) {
            const tg_actor *actor = &cast->actors.items[slots[i]];
            if (tg_view_shows(view, actor) && cast->looks.items[actor->look].quads &&
                !tg_actor_needs_cpu(flush, view, actor)) {
                slots[drawn++] = slots[i];
            }
        }
        for (uint32_t i = 0; i < drawn; i++) {
            if (!write_actor(flush, view, slots[i])) {
                return false;
            }
        }
    }
    tg_bits_clear(&view->outdated);
    return true;
}
