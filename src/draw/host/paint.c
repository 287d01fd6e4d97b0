#include "draw/host/paint.h"

#include "draw/host/painter.h"
#include "gpu/host/host.h"

/* At half-pixel positions every pixel's centre lies on an edge between texels. This settles them as the shader does. */
#define NUDGE (1.0F / 128)

/* In sorted order the records are scattered. */
enum { LOOK_AHEAD = 16 };

void tg_easel_destroy(const throng_allocator *allocator, tg_easel *easel) {
    if (easel) {
        tg_calls_release(allocator, &easel->calls);
        TG_RELEASE(allocator, &easel->strips[0]);
        TG_RELEASE(allocator, &easel->strips[1]);
    }
    tg_free(allocator, easel);
}

/* ---- Room, for quads and for images ---- */

bool tg_painter_prepare(tg_painter *painter, const tg_texture *texture, uint32_t slot, uint64_t key) {
    throng_context *context = painter->flush->context;
    tg_calls *calls = &painter->easel->calls;
    if (calls->quads.count >= painter->room) {
        painter->failed = painter->failed || !tg_calls_make_room(painter->flush, calls);
        painter->room = painter->failed ? 0 : TG_MIN(calls->quads.capacity, TG_MOST_HOST_QUADS);
    }
    uint32_t kind = tg_map_get(&calls->kinds_by_key, key);
    if (kind == TG_NONE && !painter->failed) {
        tg_quad_kind added = {painter->call, {slot ? tg_handle_at(&context->art.image_handles, slot) : 0}, TG_NONE};
        added.call.texture = tg_host_texture(&context->gpu, texture);
        kind = tg_calls_add_kind(painter->flush, calls, key, &added);
        painter->failed = kind == TG_NONE;
    }
    calls->changes += calls->quads.count == 0 || kind != painter->kind;
    painter->key = key;
    painter->kind = (uint16_t)kind;
    painter->room = painter->failed ? 0 : painter->room;
    return !painter->failed;
}

static void draw_waiting(tg_painter *painter, throng_batch_end end) {
    painter->failed |= !tg_calls_draw(painter->flush, &painter->easel->calls, end);
    painter->room = 0;
}

bool tg_painter_supply(tg_painter *painter, uint32_t slot, uint32_t piece, const tg_copy_request *copy,
                       uint32_t *tile) {
    tg_flush *flush = painter->flush;
    throng_context *context = flush->context;
    /* The new version's arrival destroys an old one's texture, which waiting quads may name. */
    if (context->art.images.items[slot].old_tile && tg_has_own_texture(context, slot)) {
        draw_waiting(painter, THRONG_BATCH_TEXTURE);
    }
    tg_presence presence = TG_NO_ROOM;
    for (int tries = 0; presence == TG_NO_ROOM && tries < 3; tries++) {
        if (tries > 0) {
            context->counts.extra_passes += painter->easel->calls.quads.count > 0;
            draw_waiting(painter, THRONG_BATCH_BUDGET);
            painter->careful = true;
            painter->rules.allowance = SIZE_MAX;
            tg_atlas_end_pass(&context->atlas);
        }
        painter->rules.urgency = tries == 2 ? TG_DESPERATE : TG_NEEDED;
        presence = copy ? tg_make_copy(context, copy, painter->rules.urgency, tile)
                        : tg_make_resident(context, slot, piece, &painter->rules);
    }
    if (presence == TG_NO_ROOM) {
        tg_flush_lacks_room(flush, slot);
    }
    context->counts.images_late +=
        presence == TG_LATE && (copy || flush->overflowing || tg_has_own_texture(context, slot));
    return presence == TG_PRESENT;
}

/* ---- One image ---- */

static bool spills(const tg_camera *camera, throng_affine to_world, const float *box) {
    throng_vec2 spill = tg_snapping_spill(camera, to_world, (tg_box){box[0], box[1], box[2], box[3]});
    return spill.x != 0 || spill.y != 0;
}

/* An image that is whole on a page, where its gutter keeps the filter inside it, is one quad. */
static inline bool is_one_quad(const tg_painter *painter, uint32_t extra, const tg_texel *rows,
                               throng_affine to_world) {
    const tg_flush *flush = painter->flush;
    return !painter->careful && !(extra & (TG_RECORD_SOFT | TG_RECORD_SHAPE)) &&
           !(flush->own_textures && tg_has_own_texture(flush->context, tg_row_slot(rows, 0))) &&
           !(flush->camera.snap && spills(&flush->camera, to_world, rows->floats));
}

static inline void paint_one_quad(tg_painter *painter, const tg_texel *rows, throng_affine to_world,
                                  throng_color color) {
    const tg_atlas *atlas = &painter->flush->context->atlas;
    tg_row_home home = tg_home_in_row(rows);
    throng_vertex *corners =
        home.area.width ? tg_painter_quad(painter, &atlas->pages.items[home.page].texture, 0) : NULL;
    if (!corners) {
        return;
    }
    float left = (float)(home.area.x + atlas->gutter) * painter->texel;
    float top = (float)(home.area.y + atlas->gutter) * painter->texel;
    tg_box from = {left, top, left + (float)home.area.width * painter->texel,
                   top + (float)home.area.height * painter->texel};
    tg_box to = {rows->floats[0], rows->floats[1], rows->floats[2], rows->floats[3]};
    tg_write_quad(corners, &painter->cameras[painter->call.linear], to_world, to, from, color);
}

static void paint_image(tg_painter *painter, const tg_figure *figure) {
    const tg_texel *rows = painter->flush->context->art_table.texels.items + figure->row;
    if (!figure->recoloring && is_one_quad(painter, figure->record->extra, rows, figure->to_world)) {
        paint_one_quad(painter, rows, figure->to_world, figure->color);
    } else {
        tg_paint_figure(painter, figure);
    }
}

/* ---- Colour ---- */

static inline throng_color vertex_color(throng_color tint, uint32_t extra) {
    uint32_t alpha = tint.a;
    if (alpha != 255) {
        tint = (throng_color){(uint8_t)((tint.r * alpha + 127) / 255), (uint8_t)((tint.g * alpha + 127) / 255),
                              (uint8_t)((tint.b * alpha + 127) / 255), tint.a};
    }
    return extra & TG_RECORD_ADDITIVE ? (throng_color){tint.r, tint.g, tint.b, 0} : tint;
}

static throng_color multiplied_color(const tg_record *record, const float multiply[4], bool opaque) {
    throng_color tint = record->tint;
    float alpha = opaque ? 1 : (float)tint.a * (1.0F / 255) * multiply[3];
    return (throng_color){tg_nearest_byte((float)tint.r * multiply[0] * alpha),
                          tg_nearest_byte((float)tint.g * multiply[1] * alpha),
                          tg_nearest_byte((float)tint.b * multiply[2] * alpha),
                          record->extra & TG_RECORD_ADDITIVE ? 0 : tg_nearest_byte(255 * alpha)};
}

/* Moves all that a vertex's colour can do out of `colors`, so that fading a part makes no new copies. */
static void paint_colored(tg_painter *painter, tg_figure figure, tg_recoloring colors) {
    float multiply[4] = {1, 1, 1, 1};
    bool needs_copy = painter->opaque;
    for (int i = 0; i < 4; i++) {
        if (colors.add[i] != 0 || colors.multiply[i] < 0 || colors.multiply[i] > 1) {
            needs_copy = true;
        } else if (i < 3 || !painter->opaque) {
            multiply[i] = colors.multiply[i];
            colors.multiply[i] = 1;
        }
    }
    colors.solid_from = painter->opaque ? 0.5F / ((float)figure.record->tint.a / 255) : 0;
    figure.color = multiplied_color(figure.record, multiply, painter->opaque);
    figure.recoloring = needs_copy ? &colors : NULL;
    paint_image(painter, &figure);
}

/* ---- One sprite ---- */

static void paint_parts(tg_painter *painter, const tg_figure *whole) {
    const tg_heap *library = &painter->flush->context->art_table;
    for (uint32_t i = 0, count = tg_part_count(library->texels.items, whole->row); i < count; i++) {
        tg_recoloring colors = {0};
        tg_figure part = {.record = whole->record, .row = tg_part_image_row(library->texels.items, whole->row, i)};
        throng_affine placed = tg_part_in_rows(library->texels.items, whole->row, i, colors.multiply, colors.add);
        part.to_world = tg_affine_multiply(whole->to_world, placed);
        paint_colored(painter, part, colors);
    }
}

static void take_up_state(tg_painter *painter, uint32_t state) {
    const tg_flush *flush = painter->flush;
    tg_style style = state ? flush->renderer->states.items[state].style : (tg_style){0};
    painter->state = state;
    painter->opaque = style.blend == THRONG_BLEND_OPAQUE;
    style.blend = painter->opaque ? THRONG_BLEND_NORMAL : style.blend;
    style.scissor = tg_camera_clip(&flush->camera, style.has_scissor ? &style.scissor : NULL);
    style.has_scissor = true;
    painter->style_key = tg_hash(&style, sizeof style, 0);
    painter->call = (throng_draw_call){.clip = tg_host_rect(style.scissor), .blend = (throng_blend)style.blend};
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

static void paint_any_sprite(tg_painter *painter, uint32_t index, throng_affine placement) {
    tg_record record = tg_kept_record(&painter->flush->kept, index);
    const tg_texel *side = tg_side_at(painter->flush->recording, record.extra);
    tg_figure figure = {.record = &record,
                        .shape = record.extra & TG_RECORD_SHAPE ? tg_side_shape(record.extra, side) : NULL,
                        .row = record.what & TG_WHAT_OFFSET,
                        .to_world =
                            side ? tg_affine_multiply(placement, tg_side_matrix(record.extra, side)) : placement,
                        .color = vertex_color(record.tint, record.extra)};
    if (record.what & TG_WHAT_PARTS) {
        paint_parts(painter, &figure);
    } else if (painter->opaque) {
        paint_colored(painter, figure, tg_plain_colors());
    } else {
        paint_image(painter, &figure);
    }
}

static void paint_sprite(tg_painter *painter, uint32_t index) {
    const tg_flush *flush = painter->flush;
    uint32_t state = tg_kept_state(&flush->kept, index);
    if (state != painter->state) {
        take_up_state(painter, state);
    }
    const tg_record record = tg_kept_record(&flush->kept, index);
    if (record.tint.a == 0 || painter->call.clip.width == 0) {
        return;
    }
    painter->call.linear = record.extra & TG_RECORD_LINEAR;
    throng_vec2 at = tg_camera_relative(&flush->camera, record.x, record.y);
    throng_vec2 way = direction_of(record.rotation);
    throng_affine placement = {
        way.x * record.scale_x, way.y * record.scale_x, -way.y * record.scale_y, way.x * record.scale_y, at.x, at.y};
    const tg_texel *rows = flush->context->art_table.texels.items + (record.what & TG_WHAT_OFFSET);
    bool plain =
        !(record.what & TG_WHAT_PARTS) && !(record.extra & (TG_RECORD_PLACED | TG_RECORD_MATRIX)) && !painter->opaque;
    if (plain && is_one_quad(painter, record.extra, rows, placement)) {
        paint_one_quad(painter, rows, placement, vertex_color(record.tint, record.extra));
    } else {
        paint_any_sprite(painter, index, placement);
    }
}

bool tg_paint_for_host(tg_flush *flush) {
    tg_renderer *renderer = flush->renderer;
    if (!renderer->easel &&
        (renderer->easel = tg_alloc_zeroed(&flush->context->allocator, 1, sizeof *renderer->easel)) == NULL) {
        return tg_flush_out_of_memory(flush);
    }
    throng_affine camera = tg_camera_to_pixels(&flush->camera);
    tg_painter painter = {.flush = flush,
                          .easel = renderer->easel,
                          .rules = tg_rules_for_drawing(flush->context),
                          .careful = flush->overflowing,
                          .cameras = {tg_affine_multiply(tg_translation(-NUDGE, -NUDGE), camera), camera},
                          .texel = 1 / (float)flush->context->atlas.page_size,
                          .state = TG_NONE};
    painter.rules.allowance = flush->overflowing ? SIZE_MAX : painter.rules.allowance;
    for (uint32_t i = 0; i < flush->kept.count && !painter.failed; i++) {
        if (flush->order && i + LOOK_AHEAD < flush->kept.count) {
            THRONG_PRIVATE_PREFETCH(&flush->kept.spots[flush->order[i + LOOK_AHEAD]]);
        }
        paint_sprite(&painter, flush->order ? flush->order[i] : i);
    }
    return tg_calls_draw(flush, &painter.easel->calls, THRONG_BATCH_END_OF_LIST) && !painter.failed;
}
