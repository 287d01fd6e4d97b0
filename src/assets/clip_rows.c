#include "assets/clip_rows.h"

#include "assets/context.h"
#include "assets/image_rows.h"

typedef struct layout {
    const tg_bound_sheet *content;
    const tg_clip *clip;
    tg_map runs;   /* from a frame's run of parts to where it lies in the block, as frames share them */
    tg_map images; /* those seen */
    uint64_t size;
} layout;

static uint64_t key_of(tg_span parts) {
    return tg_pair(parts.first, parts.count);
}

static bool needs_parts(const layout *plan, uint32_t stored_frame) {
    return plan->content->sheet.frames.items[stored_frame].parts.count && !plan->content->frame_images[stored_frame];
}

static bool note_images(throng_context *context, tg_clip_slot *owner, layout *plan, tg_span parts, tg_error *error) {
    for (uint32_t i = 0; i < parts.count; i++) {
        const tg_part *part = &plan->content->sheet.parts.items[parts.first + i];
        uint32_t slot = plan->content->image_slots[part->image];
        for (int channel = 0; channel < 4; channel++) {
            owner->coloured |= part->add[channel] != 0 || part->multiply[channel] < 0 || part->multiply[channel] > 1;
        }
        if (tg_map_get(&plan->images, slot) != TG_NONE) {
            continue;
        }
        if (!tg_map_put(&context->allocator, &plan->images, slot, 0) ||
            !TG_PUSH(&context->allocator, &owner->images, slot)) {
            return TG_FAIL_MEMORY(error);
        }
        if (!tg_image_rows_prepare(context, slot, error)) {
            return false;
        }
    }
    return true;
}

static bool lay_out(throng_context *context, tg_clip_slot *owner, layout *plan, tg_error *error) {
    tg_span frames = plan->clip->frames;
    plan->size = TG_CLIP_HEADER_ROWS + (uint64_t)frames.count;
    for (uint32_t frame = frames.first; frame < frames.first + frames.count && plan->size < TG_HEAP_LIMIT; frame++) {
        tg_span parts = plan->content->sheet.frames.items[frame].parts;
        if (tg_map_get(&plan->runs, key_of(parts)) != TG_NONE) {
            continue;
        }
        if (!note_images(context, owner, plan, parts, error)) {
            return false;
        }
        if (needs_parts(plan, frame)) {
            if (!tg_map_put(&context->allocator, &plan->runs, key_of(parts), (uint32_t)plan->size)) {
                return TG_FAIL_MEMORY(error);
            }
            owner->has_parts = true;
            plan->size += (uint64_t)parts.count * TG_PART_ROWS;
        }
    }
    return true;
}

static uint32_t pack_pair(const float *values) {
    uint32_t low = (uint32_t)lroundf(TG_CLAMP(values[0] * 4096, INT16_MIN, INT16_MAX));
    uint32_t high = (uint32_t)lroundf(TG_CLAMP(values[1] * 4096, INT16_MIN, INT16_MAX));
    return (low & UINT16_MAX) | high << 16;
}

static void write_parts(const tg_sheet_registry *art, const tg_bound_sheet *content, tg_span parts, tg_texel *rows) {
    for (uint32_t i = 0; i < parts.count; i++, rows += TG_PART_ROWS) {
        const tg_part *part = &content->sheet.parts.items[parts.first + i];
        const tg_image *image = &content->sheet.images.items[part->image];
        throng_affine to_pixels = {image->density, 0, 0, image->density, image->pivot.x, image->pivot.y};
        throng_affine m = tg_affine_multiply(part->matrix, to_pixels);
        rows[0] = (tg_texel){.floats = {m.a, m.b, m.c, m.d}};
        rows[1] = (tg_texel){.words = {tg_float_bits(m.tx), tg_float_bits(m.ty),
                                       art->images.items[content->image_slots[part->image]].row.offset, parts.count}};
        rows[2] = (tg_texel){.words = {pack_pair(part->multiply), pack_pair(part->multiply + 2), pack_pair(part->add),
                                       pack_pair(part->add + 2)}};
    }
}

static void write_rows(throng_context *context, const tg_clip_slot *owner, const layout *plan) {
    const tg_bound_sheet *content = plan->content;
    const tg_timing *timing = &content->sheet.timings[owner->named.index];
    tg_texel *rows = tg_heap_edit(&context->art_table, owner->rows);
    rows[0] = tg_texel_of_longs(timing->length.flicks, timing->length.reciprocal);
    rows[1] = tg_texel_of_longs(timing->bounce.flicks, timing->bounce.reciprocal);
    rows[2] = tg_texel_of_longs(timing->frame_count, 0);
    for (uint32_t i = 0; i < timing->frame_count; i++) {
        uint32_t frame = plan->clip->frames.first + i;
        tg_span parts = content->sheet.frames.items[frame].parts;
        uint32_t what = 0;
        if (content->frame_images[frame]) {
            what = TG_WHAT_IMAGE | context->art.images.items[tg_handle_index(content->frame_images[frame])].row.offset;
        } else if (parts.count) {
            uint32_t at = tg_map_get(&plan->runs, key_of(parts));
            if (tg_part_count(rows, at) == 0) {
                write_parts(&context->art, content, parts, rows + at);
            }
            what = TG_WHAT_PARTS | (owner->rows.offset + at);
        }
        rows[TG_CLIP_HEADER_ROWS + i] = tg_texel_of_longs((uint64_t)timing->ends[i], tg_pair(parts.count, what));
    }
}

uint32_t tg_clip_rows_prepare(throng_context *context, uint32_t slot, tg_error *error) {
    tg_clip_slot *owner = &context->art.clips.items[slot];
    if (owner->rows.offset) {
        return owner->rows.offset;
    }
    layout plan = {.content = owner->named.sheet->content, .clip = tg_slot_clip(&context->art, slot)};
    if (lay_out(context, owner, &plan, error) &&
        tg_heap_take(&context->allocator, &context->art_table, (uint32_t)TG_MIN(plan.size, TG_HEAP_LIMIT), &owner->rows,
                     error)) {
        write_rows(context, owner, &plan);
    } else {
        tg_clip_rows_release(context, slot);
        tg_prefix_error(error, "%s: clip '%s'", owner->named.sheet->path, plan.clip->name);
    }
    tg_map_release(&context->allocator, &plan.runs);
    tg_map_release(&context->allocator, &plan.images);
    return owner->rows.offset;
}

void tg_clip_rows_release(throng_context *context, uint32_t slot) {
    tg_clip_slot *owner = &context->art.clips.items[slot];
    tg_heap_give_back(&context->art_table, &owner->rows);
    TG_RELEASE(&context->allocator, &owner->images);
    owner->has_parts = owner->coloured = false;
}
