#include "frame/host/color_passes.h"
#include "gpu/host/host.h"

/* At half-pixel positions every pixel's centre lies on an edge between texels. This settles them as the shader does. */
#define NUDGE (1.0F / 128)

/* In sorted order the records are scattered. */
enum { LOOK_AHEAD = 16 };

void tg_tess_scratch_destroy(const throng_allocator *allocator, tg_tess_scratch *scratch) {
    if (scratch) {
        tg_calls *calls = &scratch->calls;
        tg_map_release(allocator, &calls->kinds_by_key);
        TG_FREE_ALL(allocator, calls->quads.items, calls->labels.items, calls->kinds.items, calls->runs.items,
                    calls->grid.items, calls->regrouped.items, calls->indices.items, calls->calls.items,
                    scratch->strips[0].items, scratch->strips[1].items, scratch);
    }
}

/* ---- One image ---- */

static bool spills(const tg_camera *camera, throng_affine to_world, tg_box box) {
    throng_vec2 spill = tg_snapping_spill(camera, to_world, box);
    return spill.x != 0 || spill.y != 0;
}

/* An image that is whole on a page, where its gutter keeps the filter inside it, is one quad. */
static inline bool is_one_quad(const tg_tessellator *tess, const tg_record *record, const tg_texel *rows,
                               throng_affine to_world) {
    return !tess->checks_residency && !(record->flags & (THRONG_SOFT_EDGES | TG_RECORD_SHAPE)) &&
           !(record->art & TG_ART_OWN_TEXTURE) &&
           !(tess->camera->snap && spills(tess->camera, to_world, tg_box_in_row(rows + TG_IMAGE_QUAD)));
}

static inline void emit_one_quad(tg_tessellator *tess, const tg_texel *rows, throng_affine to_world,
                                 throng_color color) {
    const tg_atlas *atlas = tess->flush->atlas;
    tg_tile_location tile = tg_tile_in_rows(rows);
    throng_vertex *corners =
        tile.area.width ? tg_tess_next_quad(tess, &atlas->pages.items[tile.page].texture, 0) : NULL;
    if (!corners) {
        return;
    }
    float left = (float)(tile.area.x + atlas->gutter) * tess->texel;
    float top = (float)(tile.area.y + atlas->gutter) * tess->texel;
    tg_box from = {left, top, left + (float)tile.area.width * tess->texel, top + (float)tile.area.height * tess->texel};
    tg_write_quad(corners, &tess->cameras[tess->call.linear], to_world, tg_box_in_row(rows + TG_IMAGE_QUAD), from,
                  color);
    if (!tess->call.linear) {
        tg_align_to_subpixels(corners, &atlas->pages.items[tile.page].texture);
    }
}

static void emit_image(tg_tessellator *tess, const tg_quad_source *source) {
    const tg_texel *rows = tg_art_rows(tess->flush) + source->row;
    if (!source->recoloring && is_one_quad(tess, source->record, rows, source->to_world)) {
        emit_one_quad(tess, rows, source->to_world, source->color);
    } else {
        tg_tessellate_cells(tess, source);
    }
}

/* ---- Colour ---- */

static inline throng_color vertex_color(throng_color tint, uint32_t flags) {
    uint32_t alpha = tint.a;
    if (alpha != 255) {
        tint = (throng_color){(uint8_t)((tint.r * alpha + 127) / 255), (uint8_t)((tint.g * alpha + 127) / 255),
                              (uint8_t)((tint.b * alpha + 127) / 255), tint.a};
    }
    return flags & TG_RECORD_ADDITIVE ? (throng_color){tint.r, tint.g, tint.b, 0} : tint;
}

static void emit_colored(tg_tessellator *tess, tg_quad_source source, tg_recoloring colors) {
    const tg_color_passes plan = tg_plan_color_passes(tess, &source, colors);
    for (uint32_t passes = tg_color_passes_needed(&plan, plan.tint); passes; passes &= passes - 1) {
        source.color = tg_color_pass_tint(&plan, tg_lowest_bit(passes), plan.tint);
        source.recoloring = tg_color_pass_copy(&plan, tg_lowest_bit(passes), &colors);
        emit_image(tess, &source);
    }
}

/* ---- One sprite ---- */

/* What reads the backdrop needs a shader, so other modes stand in. Overlay has none, and is left out. */
static void set_blend(tg_tessellator *tess, throng_blend blend) {
    tess->opaque = blend == THRONG_BLEND_OPAQUE;
    tess->call.blend = blend == THRONG_BLEND_DARKEN       ? THRONG_BLEND_MULTIPLY
                       : blend == THRONG_BLEND_DIFFERENCE ? THRONG_BLEND_EXCLUSION
                       : tess->opaque                     ? THRONG_BLEND_NORMAL
                                                          : blend;
    tess->state_key = tg_hash(&tess->call.clip, sizeof tess->call.clip, tess->call.blend);
}

static void emit_parts(tg_tessellator *tess, const tg_quad_source *whole, uint32_t parts) {
    const tg_heap *table = &tess->flush->resident->art_table;
    tg_record record = *whole->record;
    const bool parts_choose =
        tess->items->states[tess->state].blend == THRONG_BLEND_NORMAL && !(record.flags & TG_RECORD_ADDITIVE);
    for (uint32_t i = 0, count = tg_shown_image_count(table->texels.items, parts); i < count; i++) {
        const throng_blend blend = parts_choose ? tg_shown_blend(table->texels.items, parts, i) : THRONG_BLEND_NORMAL;
        tg_recoloring colors = {0};
        tg_quad_source part = {.record = &record, .row = tg_shown_image(table->texels.items, parts, i)};
        throng_affine placed = tg_part_in_rows(table->texels.items, parts, i, colors.multiply, colors.add);
        part.to_world = tg_affine_multiply(whole->to_world, placed);
        record.flags = whole->record->flags | (blend == THRONG_BLEND_ADD ? TG_RECORD_ADDITIVE : 0U);
        if (blend > THRONG_BLEND_ADD) {
            set_blend(tess, blend);
        }
        if (blend != THRONG_BLEND_OVERLAY) {
            emit_colored(tess, part, colors);
        }
        if (blend > THRONG_BLEND_ADD) {
            set_blend(tess, THRONG_BLEND_NORMAL);
        }
    }
}

static void set_state(tg_tessellator *tess, uint32_t index) {
    const tg_draw_state *state = &tess->items->states[index];
    tess->state = index;
    tess->call = (throng_draw_call){.clip = tg_host_rect(tg_camera_clip(tess->camera, state))};
    set_blend(tess, (throng_blend)state->blend);
}

/* Cosine and sine, as the shader works them out: quickly, and exactly at right angles. */
static inline throng_vec2 direction_of(float angle) {
    if (!(fabsf(angle) < 1e4F)) {
        return (throng_vec2){cosf(angle), sinf(angle)};
    }
    int32_t quarters = (int32_t)(angle * 0.63661977F + copysignf(0.5F, angle));
    float x = angle - (float)quarters * 1.5707964F;
    float square = x * x;
    float cosine = 1 + square * (-0.5F + square * (0.041666667F + square * (-0.0013888889F + square * 0.0000248F)));
    float sine = x * (1 + square * (-0.16666667F + square * (0.0083333333F + square * -0.000197F)));
    static const throng_vec2 turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    throng_vec2 turn = turns[(uint32_t)quarters % 4];
    return (throng_vec2){cosine * turn.x - sine * turn.y, cosine * turn.y + sine * turn.x};
}

static void emit_any_sprite(tg_tessellator *tess, uint32_t index, uint32_t shown, throng_affine outer) {
    const tg_texel *extras = tg_item_extras(tess->items, index);
    tg_record record = tess->items->records[index];
    record.flags &= shown & TG_ART_PARTS ? ~(uint32_t)TG_RECORD_SHAPE : UINT32_MAX;
    const tg_box pivot_box = tg_pivot_box_in_rows(tg_art_rows(tess->flush), record.art);
    const tg_quad_source source = {.record = &record,
                                   .extras = extras,
                                   .row = shown,
                                   .to_world =
                                       tg_affine_multiply(outer, tg_inner_matrix(record.flags, extras, pivot_box)),
                                   .color = vertex_color(record.tint, record.flags)};
    tess->added = tg_extra_added(record.flags, extras);
    if (shown & TG_ART_PARTS) {
        emit_parts(tess, &source, shown);
    } else if (record.flags & TG_RECORD_MESH) {
        tg_tessellate_mesh(tess, &source, tg_item_mesh(tess->items, index));
    } else if (tess->opaque || tess->added) {
        emit_colored(tess, source, tg_plain_colors());
    } else {
        emit_image(tess, &source);
    }
}

static void emit_sprite(tg_tessellator *tess, uint32_t index) {
    const tg_texel *table = tg_art_rows(tess->flush);
    const tg_record *record = &tess->items->records[index];
    const uint32_t shown = tg_art_shown(table, record->art);
    if (record->flags >> TG_RECORD_STATE_SHIFT != tess->state) {
        set_state(tess, record->flags >> TG_RECORD_STATE_SHIFT);
    }
    if (!shown || record->tint.a == 0 || tess->call.clip.width == 0 || tess->call.blend == THRONG_BLEND_OVERLAY) {
        return;
    }
    tess->call.linear = record->flags & THRONG_LINEAR;
    throng_vec2 at = tg_camera_relative(tess->camera, record->x, record->y);
    throng_vec2 turn = direction_of(record->rotation);
    throng_vec2 scale = tg_record_scale(record);
    throng_affine outer = {turn.x * scale.x, turn.y * scale.x, -turn.y * scale.y, turn.x * scale.y, at.x, at.y};
    bool plain = !(shown & TG_ART_PARTS) &&
                 !(record->flags & (TG_RECORD_GEOMETRY | TG_RECORD_PIVOT | TG_RECORD_STYLE)) && !tess->opaque;
    if (plain && is_one_quad(tess, record, table + shown, outer)) {
        emit_one_quad(tess, table + shown, outer, vertex_color(record->tint, record->flags));
    } else {
        emit_any_sprite(tess, index, shown, outer);
    }
}

/* Tells the atlas when each image will be used. */
static bool schedule_sprites(tg_flush *flush, const tg_visible_set *visible) {
    const tg_texel *table = tg_art_rows(flush);
    for (uint32_t i = 0; i < visible->streamed.count; i++) {
        uint32_t shown = tg_art_shown(table, visible->streamed.records[visible->order ? visible->order[i] : i].art);
        for (uint32_t part = 0; shown && part < tg_shown_image_count(table, shown); part++) {
            uint32_t slot = tg_image_slot_in_rows(table, tg_shown_image(table, shown, part));
            if (!tg_schedule_add(flush->allocator, &flush->atlas->schedule, slot, i)) {
                return tg_flush_out_of_memory(flush);
            }
        }
    }
    return true;
}

void tg_tessellate(tg_flush *flush, tg_frame_pipeline *pipeline, bool over_budget) {
    const tg_camera *camera = &pipeline->camera;
    const tg_visible_set *visible = &pipeline->visible;
    tg_tess_scratch **scratch = &pipeline->tess_scratch;
    const tg_streamed_items *items = &visible->streamed;
    const uint32_t *order = visible->order;
    if (!*scratch && (*scratch = tg_alloc_zeroed(flush->allocator, 1, sizeof **scratch)) == NULL) {
        tg_flush_out_of_memory(flush);
        return;
    }
    throng_affine to_pixels = tg_camera_to_pixels(camera);
    tg_tessellator tess = {.flush = flush,
                           .camera = camera,
                           .items = items,
                           .scratch = *scratch,
                           .rules = tg_rules_for_drawing(flush->resident),
                           .checks_residency = over_budget,
                           .over_budget = over_budget,
                           .cameras = {tg_affine_multiply(tg_translation(-NUDGE, -NUDGE), to_pixels), to_pixels},
                           .texel = 1 / (float)flush->atlas->page_size,
                           .state = TG_NONE};
    tess.scratch->calls.camera = camera;
    tess.scratch->calls.log = pipeline->log;
    if (over_budget) {
        tess.rules.allowance = SIZE_MAX;
        tess.failed = !schedule_sprites(flush, visible);
        tg_atlas_end_pass(flush->atlas);
    }
    for (uint32_t i = 0; i < items->count && !tess.failed; i++) {
        if (order && i + LOOK_AHEAD < items->count) {
            TG_PREFETCH(&items->records[order[i + LOOK_AHEAD]]);
        }
        flush->atlas->schedule.position = i;
        emit_sprite(&tess, order ? order[i] : i);
    }
    tg_calls_draw(flush, &tess.scratch->calls, THRONG_BATCH_END_OF_LIST);
}
