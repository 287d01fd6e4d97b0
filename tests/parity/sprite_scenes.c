/* Scenes of plain sprites, which keep nothing from one frame to the next. */
#include "parity/run.h"

#include <math.h>

static const uint32_t flips[] = {0, THRONG_FLIP_X, THRONG_FLIP_Y, THRONG_FLIP_X | THRONG_FLIP_Y};

void draw_upright(parity_run *run) {
    for (int i = 0; i < 120; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.x = floorf(sprite.x);
        sprite.y = floorf(sprite.y);
        sprite.flags = flips[i % 4];
        sprite.scale_x = sprite.scale_y = i % 9 ? 1 : 2;
        sprite.tint = i % 3 ? sprite.tint : any_tint(run);
        throng_draw(run->list, &sprite);
    }
    throng_sprite style = throng_sprite_at(4, 4);
    throng_draw_debug_text(run->list, &style, "The same on every renderer");
}

static void draw_turned_with(parity_run *run, uint32_t filter) {
    for (int i = 0; i < 70; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.rotation = parity_between(run, -4, 4) + 0.2F * (float)run->frame;
        sprite.scale_x = parity_between(run, 0.8F, 2);
        sprite.scale_y = parity_between(run, 0.8F, 2);
        sprite.flags = flips[i % 4] | filter;
        sprite.pivot = (uint8_t)(i % (THRONG_PIVOT_BOTTOM_RIGHT + 1));
        sprite.tint = any_tint(run);
        sprite.transform = i % 7 ? NULL : &(throng_affine){1, 0.3F, -0.4F, 1, 2, 1};
        throng_draw(run->list, &sprite);
    }
}

void draw_turned(parity_run *run) {
    draw_turned_with(run, 0);
}

void draw_smooth(parity_run *run) {
    run->view.camera = (throng_camera){.x = 120, .y = 90, .origin = {0.5F, 0.5F}, .zoom = 1.15F, .rotation = 0.3F};
    throng_begin(run->list, &run->view);
    draw_turned_with(run, THRONG_LINEAR);
}

void draw_blends(parity_run *run) {
    for (int i = 0; i < 8; i++) {
        throng_color shade = throng_rgba((uint8_t)(36 * i), (uint8_t)(220 - 25 * i), (uint8_t)(i % 2 * 180), 255);
        throng_sprite stripe = throng_rect_sprite((throng_rect){32 * (float)i, 0, 24, PARITY_HEIGHT}, shade);
        throng_draw(run->list, &stripe);
    }
    for (int i = 0; i < 100; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.blend = (uint8_t)(i % (THRONG_BLEND_OPAQUE + 1));
        sprite.tint = sprite.blend == THRONG_BLEND_OPAQUE ? sprite.tint : any_tint(run);
        throng_draw(run->list, &sprite);
    }
}

void draw_sorted(parity_run *run) {
    for (int i = 0; i < 400; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.layer = (int16_t)(i % 11 ? 0 : i % 3 - 1);
        sprite.depth = i % 5 ? 0 : parity_between(run, -30, 30);
        throng_draw(run->list, &sprite);
    }
}

/* An odd count, much of it out of view, so that culling and the tails of SIMD loops have their part. */
void draw_bulk(parity_run *run) {
    enum { MANY = 1501 };
    static struct {
        throng_vec2 position, scale;
        throng_color tint;
        throng_image image;
    } things[MANY];
    static float rotations[MANY];
    static uint32_t flags[MANY];
    for (int i = 0; i < MANY; i++) {
        throng_sprite sprite = any_badge(run);
        float scale = parity_between(run, 0.7F, 1.2F);
        things[i].position = (throng_vec2){3 * sprite.x - PARITY_WIDTH, 3 * sprite.y - PARITY_HEIGHT};
        things[i].scale = (throng_vec2){scale, scale};
        things[i].tint = any_tint(run);
        things[i].image = sprite.image;
        rotations[i] = parity_between(run, 0, 6);
        flags[i] = THRONG_SORT_BY_Y | flips[i % 4] | (i % 3 ? 0 : THRONG_LINEAR);
    }
    throng_draw_many(run->list, &(throng_sprites){.count = MANY,
                                                  .positions = {&things->position, sizeof *things},
                                                  .scales = {&things->scale, sizeof *things},
                                                  .tints = {&things->tint, sizeof *things},
                                                  .images = {&things->image, sizeof *things},
                                                  .rotations = {rotations, 0},
                                                  .flags = {flags, 0}});
}

void draw_shapes(parity_run *run) {
    float grown = 8 * (float)run->frame;
    const struct {
        throng_image image;
        throng_vec2 at;
        float rotation;
        throng_shape shape;
    } boxes[] = {
        {run->art.panel, {4, 4}, 0, {.fill = THRONG_FILL_ART, .size = {50 + grown, 42}}},
        {run->art.tiled_panel, {90, 4}, 0, {.fill = THRONG_FILL_ART, .size = {53 + grown, 45}}},
        {run->art.panel, {180, 4}, 0, {.fill = THRONG_FILL_ART, .size = {6, 34 + grown}}},
        {run->art.tile, {196, 4}, 0, {.fill = THRONG_FILL_STRETCH, .size = {48, 36}}},
        {run->art.tile, {4, 60}, 0, {.fill = THRONG_FILL_TILE, .size = {101, 55}, .scroll = {grown + 1, -grown}}},
        {run->art.tile, {112, 60}, 0, {.fill = THRONG_FILL_TILE, .size = {60, 55}, .region = {2, 3, 7, 8}}},
        {run->art.badges[3], {180, 70}, 0, {.fill = THRONG_FILL_TILE, .size = {70, 50}, .scroll = {0, grown}}},
        {run->art.badges[10], {8, 130}, 0, {.region = {4, 2, 20, 17}}},
        {run->art.tiled_panel, {60, 120}, 0.31F, {.fill = THRONG_FILL_ART, .size = {70, 44}}},
        {run->art.panel, {150, 150}, -0.27F, {.fill = THRONG_FILL_ART, .size = {81, 37}}},
    };
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        throng_sprite sprite = throng_sprite_at(boxes[i].at.x, boxes[i].at.y);
        sprite.image = boxes[i].image;
        sprite.rotation = boxes[i].rotation;
        sprite.pivot = THRONG_PIVOT_TOP_LEFT;
        sprite.shape = &boxes[i].shape;
        throng_draw(run->list, &sprite);
    }
}

/* Off centre, so that a rectangle measured from the wrong side shows. */
void draw_scissored(parity_run *run) {
    throng_flush(run->list);
    run->view.viewport = (throng_rect){10, 6, 230, 160};
    run->view.clear_color = throng_rgba(90, 40, 50, 255);
    throng_begin(run->list, &run->view);
    const throng_rect windows[] = {{0, 0, 120, 70}, {100.3F, 80.6F, 200, 50}, {20, 90 + 5 * (float)run->frame, 60, 90}};
    for (int i = 0; i < 320; i++) {
        throng_set_scissor(run->list, i % 16 ? &windows[i % 3] : NULL);
        throng_sprite sprite = any_badge(run);
        sprite.layer = (int16_t)(i % 3);
        throng_draw(run->list, &sprite);
    }
}
