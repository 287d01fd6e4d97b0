#include "parity/run.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SIDE = 80, TILE_SIDE = 12, PANEL_SIDE = 18, PANEL_BORDER = 5, POSES = 6, LIMBS = 5 };

static throng_color hue_of(int variant) {
    return throng_rgba((uint8_t)(60 + variant * 83 % 196), (uint8_t)(60 + variant * 47 % 196),
                       (uint8_t)(255 - variant * 61 % 196), 255);
}

/* A disc or a diamond with a pale rim, and a dark mark in one corner so that no flip or turn goes unseen. */
static throng_color badge_pixel(int variant, int side, int x, int y) {
    int across = 2 * x + 1 - side;
    int down = 2 * y + 1 - side;
    int reach = variant % 2 ? (abs(across) + abs(down)) * 3 / 4 : (int)sqrtf((float)(across * across + down * down));
    throng_color color = hue_of(variant + (x / 4 + y / 4) % 2 * 5);
    if (reach > side - 4) {
        return throng_rgba(0, 0, 0, 0);
    }
    if (reach > side - 8) {
        return throng_rgba(250, 240, 220, 255);
    }
    if (across < -2 && down < 0) {
        return throng_rgba(20, 16, (uint8_t)(30 + 2 * y), 255);
    }
    color.a = reach < side / 3 ? 100 : 255;
    return color;
}

static throng_image_desc paint_badge(int variant, int side, throng_color *pixels) {
    for (int i = 0; i < side * side; i++) {
        pixels[i] = badge_pixel(variant, side, i % side, i / side);
    }
    return (throng_image_desc){.width = side, .height = side, .pixels = pixels};
}

throng_image make_badge(throng_context *context, int variant, int side) {
    static throng_color pixels[MOST_SIDE * MOST_SIDE];
    throng_image_desc desc = paint_badge(variant, side, pixels);
    return throng_create_image(context, &desc);
}

/* Opaque, and in a grid of blocks that each have a colour of their own. */
static throng_image make_grid(throng_context *context, int side, float border, bool tiled) {
    throng_color pixels[PANEL_SIDE * PANEL_SIDE];
    for (int i = 0; i < side * side; i++) {
        pixels[i] = hue_of(i % side / 3 + i / side / 3 * 7);
    }
    return throng_create_image(context, &(throng_image_desc){.width = side,
                                                             .height = side,
                                                             .pixels = pixels,
                                                             .pivot = &(throng_vec2){0, 0},
                                                             .borders = {border, border, border, border},
                                                             .tiled = tiled});
}

/* Limbs that swing round a body, skewed, mirrored and faded. Odd poses have one fewer. */
static throng_frame_desc pose_cut_out(int pose, throng_part_desc *parts) {
    for (int limb = 0; limb < LIMBS; limb++) {
        float angle = 1.3F * (float)limb + 0.23F * (float)pose + 0.1F;
        float c = 0.9F * cosf(angle);
        float s = 0.9F * sinf(angle);
        float mirror = limb == 2 ? -1.0F : 1.0F;
        float out = limb ? 14.0F : 0.0F;
        parts[limb] = throng_part_of((uint32_t)limb);
        parts[limb].transform = (throng_affine){mirror * c, mirror * s, 0.2F * c - s, c, out * c, out * s};
    }
    parts[1].multiply[1] = 0.5F;
    parts[3].multiply[3] = 0.6F;
    return (throng_frame_desc){
        .hold = (60 + 20 * pose) * THRONG_MILLISECOND, .parts = parts, .part_count = (uint32_t)(LIMBS - pose % 2)};
}

static void make_clips(throng_context *context, parity_art *art) {
    enum { SIDE = 20 };
    throng_color pixels[POSES][SIDE * SIDE];
    throng_image_desc images[POSES];
    throng_part_desc parts[POSES][LIMBS];
    throng_frame_desc pages[POSES];
    throng_frame_desc poses[POSES];
    for (int i = 0; i < POSES; i++) {
        images[i] = paint_badge(20 + i, SIDE, pixels[i]);
        pages[i] = (throng_frame_desc){.hold = 100 * THRONG_MILLISECOND, .image = (uint32_t)i};
        poses[i] = pose_cut_out(i, parts[i]);
    }
    throng_clip_desc clips[] = {{.frames = pages, .frame_count = POSES, .mode = THRONG_MODE_PINGPONG},
                                {.frames = poses, .frame_count = POSES}};
    throng_sheet sheet = throng_create_sheet(
        context, &(throng_sheet_desc){.images = images, .image_count = POSES, .clips = clips, .clip_count = 2});
    art->flip_book = throng_find_clip_by_index(context, sheet, 0);
    art->cut_out = throng_find_clip_by_index(context, sheet, 1);
}

parity_art make_parity_art(throng_context *context) {
    parity_art art = {0};
    for (int i = 0; i < BADGES; i++) {
        art.badges[i] = make_badge(context, i, 16 + i + i / 2);
    }
    art.tile = make_grid(context, TILE_SIDE, 0, false);
    art.panel = make_grid(context, PANEL_SIDE, PANEL_BORDER, false);
    art.tiled_panel = make_grid(context, PANEL_SIDE, PANEL_BORDER, true);
    make_clips(context, &art);
    return art;
}
