/* Emitting quad by quad, for what may not be on the GPU yet. */
#include "draw/emitter.h"

/* In slices, the record and its side are copied to the slice, and the instance names the copy. */
static uint32_t gather(tg_emitter *emit, uint32_t index) {
    if (emit->gathered_from != index) {
        tg_record record = tg_kept_record(&emit->flush->kept, index);
        tg_texel *texels = emit->flush->renderer->gathered.items + emit->gathered;
        uint32_t length = tg_side_length(record.extra);
        memset(texels + TG_RECORD_TEXELS, 0, (length + length % 2) * sizeof *texels);
        if (length) {
            memcpy(texels + TG_RECORD_TEXELS, tg_side_at(emit->flush->recording, record.extra),
                   length * sizeof *texels);
            record.extra = (record.extra & ~(uint32_t)TG_RECORD_OFFSET) | (emit->gathered + TG_RECORD_TEXELS);
        }
        memcpy(texels, &record, sizeof record);
        emit->gathered_from = index;
        emit->gathered_at = emit->gathered / TG_RECORD_TEXELS;
        emit->gathered += TG_RECORD_TEXELS + length + length % 2;
    }
    return emit->gathered_at;
}

static tg_presence try_to_supply(tg_emitter *emit, const tg_thing *one, uint32_t slot, uint32_t piece,
                                 tg_urgency urgency) {
    throng_context *context = emit->flush->context;
    emit->rules.urgency = urgency;
    tg_presence textures = one->style->material.id
                               ? tg_material_prepare(context, tg_material_at(context, one->style->material), urgency)
                               : TG_PRESENT;
    return textures == TG_PRESENT ? tg_make_resident(context, slot, piece, &emit->rules) : textures;
}

static bool supply(tg_emitter *emit, const tg_thing *one, uint32_t slot, uint32_t piece) {
    throng_context *context = emit->flush->context;
    tg_presence presence = try_to_supply(emit, one, slot, piece, TG_NEEDED);
    for (int tries = 0; presence == TG_NO_ROOM && tries < 2; tries++) {
        tg_draw_slice(emit, THRONG_BATCH_BUDGET, emit->indices);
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
static bool piece_in_view(const tg_flush *flush, const tg_thing *one, uint32_t slot, uint32_t piece) {
    if (one->word & TG_ACTOR_BIT || one->what & TG_WHAT_KIND || one->style->material.id || flush->camera.scene) {
        return true;
    }
    const tg_record record = tg_kept_record(&flush->kept, one->word);
    const tg_image *image = tg_slot_image(&flush->context->art, slot);
    tg_area area = tg_piece_of(flush->context, slot, piece).area;
    area.x += tg_gpu_area(flush->context, slot).x;
    area.y += tg_gpu_area(flush->context, slot).y;
    throng_affine to_world = tg_affine_multiply(tg_record_matrix(&record, tg_side_at(flush->recording, record.extra)),
                                                tg_image_matrix(image));
    return record.extra & TG_RECORD_SHAPE ||
           tg_camera_sees_box(&flush->camera, tg_affine_box(to_world, tg_box_of_area(area)), 0, 0, 0);
}

static void emit_quad(tg_emitter *emit, const tg_thing *one, uint32_t part, uint32_t slot) {
    throng_context *context = emit->flush->context;
    bool gathers = emit->plan.gather_room && !(one->word & TG_ACTOR_BIT);
    for (uint32_t piece = 0, pieces = tg_piece_count(context, slot); piece < pieces && !emit->failed; piece++) {
        if (emit->count == emit->plan.order_room ||
            (gathers && emit->gathered + TG_RECORD_TEXELS + TG_LONGEST_SIDE + 1 > emit->plan.gather_room)) {
            tg_draw_slice(emit, THRONG_BATCH_BUDGET, emit->indices);
        }
        if ((pieces == 1 || piece_in_view(emit->flush, one, slot, piece)) && supply(emit, one, slot, piece)) {
            emit->careful |= piece && emit->spare_words-- == 0;
            tg_choose_batch(emit, one->style, tg_has_own_texture(context, slot) ? slot : 0, piece);
            emit->indices[emit->count++] =
                (gathers ? gather(emit, one->word) : one->word) | part << emit->addressing.part_shift;
        }
    }
}

void tg_emit_carefully(tg_emitter *emit, const tg_thing *one) {
    const tg_texel *library = emit->flush->context->art_table.texels.items;
    uint32_t quads = one->what & TG_WHAT_PARTS ? tg_part_count(library, one->what & TG_WHAT_OFFSET) : one->quads;
    for (uint32_t part = 0; one->what && part < quads; part++) {
        emit_quad(emit, one, part, tg_slot_of_quad(emit->flush, one->what, part));
    }
}
