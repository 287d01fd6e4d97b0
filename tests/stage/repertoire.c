#include "repertoire.h"

enum { MOST_FRAMES = 5, MOST_PARTS = 4, NINE_SLICES = 3, LONE_CLIPS = 8 };

static throng_image_desc random_image(uint64_t *seed, bool nine_slice, throng_vec2 *pivot) {
    picture art = patterned_picture(random_between(seed, 5, 14), random_between(seed, 5, 14), random_next(seed));
    picture_fill(art, 2, 2, 2, 2, throng_rgba(250, 200, 20, 128));
    picture_fill(art, 0, 0, random_between(seed, 0, 2), art.height, CLEAR);
    *pivot = (throng_vec2){(float)random_between(seed, -6, 18), (float)random_between(seed, -6, 18)};
    return (throng_image_desc){.width = art.width,
                               .height = art.height,
                               .pixels = art.pixels,
                               .pivot = pivot,
                               .borders = nine_slice ? (throng_insets){1, 2, 2, 1} : (throng_insets){0},
                               .tiled = random_next(seed) % 2};
}

static throng_affine random_affine(uint64_t *seed, float reach) {
    throng_affine m;
    m.a = random_float(seed, 0.5F, 1.5F);
    m.b = random_float(seed, -1, 1);
    m.c = random_float(seed, -1, 1);
    m.d = random_float(seed, -1.5F, 1.5F);
    m.tx = random_float(seed, -reach, reach);
    m.ty = random_float(seed, -reach, reach);
    return m;
}

static throng_frame_desc random_frame(uint64_t *seed, bool cut_out, throng_part_desc parts[MOST_PARTS]) {
    throng_frame_desc frame = {.hold = random_between(seed, 10, 90) * THRONG_MILLISECOND};
    frame.image = random_next(seed) % REPERTOIRE_IMAGES;
    if (cut_out && random_next(seed) % 5) {
        frame.parts = parts;
        frame.part_count = (uint32_t)random_between(seed, 0, MOST_PARTS);
    }
    for (uint32_t i = 0; i < frame.part_count; i++) {
        parts[i] = throng_part_of(random_next(seed) % REPERTOIRE_IMAGES);
        parts[i].transform = random_affine(seed, 16);
        parts[i].multiply[random_next(seed) % 4] = 0.5F;
        parts[i].add[0] = random_next(seed) % 4 ? 0 : 0.25F;
    }
    return frame;
}

/* The odd clips are cut-outs. 8 leads through 9 to the endless 0, and 10 and 11 make a ring. */
static throng_sheet deliver_sheet(scene *s, throng_sheet sheet, uint64_t seed, uint32_t clip_count) {
    static const char *const next[REPERTOIRE_CLIPS] = {[LONE_CLIPS] = "9", "0", "11", "10"};
    throng_vec2 pivots[REPERTOIRE_IMAGES];
    throng_image_desc images[REPERTOIRE_IMAGES];
    throng_part_desc parts[REPERTOIRE_CLIPS][MOST_FRAMES][MOST_PARTS];
    throng_frame_desc frames[REPERTOIRE_CLIPS][MOST_FRAMES];
    throng_clip_desc clips[REPERTOIRE_CLIPS];
    for (uint32_t i = 0; i < REPERTOIRE_IMAGES; i++) {
        images[i] = random_image(&seed, i < NINE_SLICES, &pivots[i]);
    }
    for (uint32_t i = 0; i < clip_count; i++) {
        clips[i] = (throng_clip_desc){.frames = frames[i],
                                      .frame_count = (uint32_t)random_between(&seed, 1, MOST_FRAMES),
                                      .mode = next[i] ? THRONG_MODE_ONCE
                                              : i % 3 ? THRONG_MODE_PINGPONG
                                                      : THRONG_MODE_LOOP,
                                      .reverse = i % 4 == 2,
                                      .next = next[i]};
        for (uint32_t frame = 0; frame < clips[i].frame_count; frame++) {
            frames[i][frame] = random_frame(&seed, i % 2, parts[i][frame]);
        }
    }
    throng_sheet_desc desc = {"repertoire", images, REPERTOIRE_IMAGES, clips, clip_count};
    if (!sheet.id) {
        return throng_create_sheet(s->context, &desc);
    }
    require_that(throng_update_sheet(s->context, sheet, &desc) == THRONG_OK, "%s", s->log.text);
    return sheet;
}

repertoire make_repertoire(scene *s) {
    repertoire art = {.sheet = deliver_sheet(s, (throng_sheet){0}, 7, REPERTOIRE_CLIPS)};
    for (uint32_t i = 0; i < REPERTOIRE_IMAGES; i++) {
        art.images[i] = throng_find_image_by_index(s->context, art.sheet, i);
    }
    for (uint32_t i = 0; i < REPERTOIRE_CLIPS; i++) {
        art.clips[i] = throng_find_clip_by_index(s->context, art.sheet, i);
    }
    art.large = scene_image(s, patterned_picture(70, 6, 3));
    art.target = throng_create_target(s->context, 9, 7);
    throng_begin(s->list, &(throng_view){.target = art.target, .clear = true, .clear_color = {20, 90, 200, 255}});
    throng_flush(s->list);
    art.materials[0] = throng_create_material(
        s->context, "custom",
        "vec4 pixel(ThrongPixel p) { return vec4(p.color.bgr * 0.5 + p.custom.rgb * float(p.bits & 1u), p.color.a); }");
    art.materials[1] = throng_create_material(
        s->context, "halo",
        "#pragma throng margin 5\nvec4 pixel(ThrongPixel p) { return max(p.color, vec4(0.0, 0.3, 0.0, 0.25)); }");
    require_that(s->log.errors == 0, "%s", s->log.text);
    return art;
}

void redraw_repertoire(scene *s, const repertoire *art, uint64_t seed, uint32_t clips) {
    deliver_sheet(s, art->sheet, seed, clips);
}

static bool one_in(uint64_t *seed, uint32_t count) {
    return random_next(seed) % count == 0;
}

static throng_playback random_playback(const repertoire *art, uint64_t *seed, unsigned with) {
    throng_clip clip = art->clips[random_next(seed) % (with & WITH_CPU_ACTORS ? REPERTOIRE_CLIPS : LONE_CLIPS)];
    throng_playback playback = throng_play(clip, random_between(seed, -500, 1500) * THRONG_MILLISECOND);
    if (one_in(seed, 3)) {
        playback.speed = random_between(seed, -2 * THRONG_SPEED_ONE, 3 * THRONG_SPEED_ONE);
        playback.position = random_between(seed, 0, 400) * THRONG_MILLISECOND;
        playback.mode = (uint8_t)random_between(seed, THRONG_MODE_DEFAULT, THRONG_MODE_MANUAL);
        playback.repeat = (uint16_t)random_between(seed, 0, 3);
        playback.reverse = one_in(seed, 2);
        playback.paused = one_in(seed, 4);
    }
    return playback;
}

static void add_extras(costume *out, uint64_t *seed) {
    throng_sprite *sprite = &out->sprite;
    sprite->pivot = one_in(seed, 4) ? (uint8_t)random_between(seed, 0, THRONG_PIVOT_BOTTOM_RIGHT) : 0;
    sprite->pivot_offset.x = one_in(seed, 5) ? random_float(seed, -40, 40) : 0;
    out->shape = (throng_shape){.fill = (throng_fill)random_between(seed, THRONG_FILL_NONE, THRONG_FILL_TILE)};
    out->shape.size.x = random_float(seed, 0, 50);
    out->shape.size.y = random_float(seed, 0, 25);
    out->shape.scroll.x = random_float(seed, -9, 9);
    out->shape.region = one_in(seed, 3) ? (throng_rect){1, 2, 4, 3} : (throng_rect){0};
    out->custom = (throng_custom){{random_float(seed, 0, 0.5F), 0.25F, 0, 0}, 0};
    out->custom.bits = random_next(seed);
    out->transform = random_affine(seed, 30);
    sprite->shape = one_in(seed, 4) ? &out->shape : NULL;
    sprite->custom = one_in(seed, 3) ? &out->custom : NULL;
    sprite->transform = one_in(seed, 5) ? &out->transform : NULL;
}

static void add_style(throng_sprite *sprite, const repertoire *art, uint64_t *seed) {
    sprite->material = one_in(seed, 5) ? art->materials[random_next(seed) % 2] : (throng_material){0};
    sprite->blend = one_in(seed, 4) ? (uint8_t)random_between(seed, 0, THRONG_BLEND_SCREEN) : 0;
    sprite->flags |= one_in(seed, 3) ? random_next(seed) & (THRONG_LINEAR | THRONG_SOFT_EDGES) : 0;
}

void random_costume(costume *out, const repertoire *art, uint64_t *seed, unsigned with, float spread) {
    throng_sprite *sprite = &out->sprite;
    *sprite = throng_sprite_at(random_float(seed, -spread, spread), 0);
    /* Coarse values of y and depth, for many ties. */
    sprite->y = 4 * (float)random_between(seed, -(int)spread / 4, (int)spread / 4);
    sprite->depth = (float)random_between(seed, -1, 1) * 4;
    sprite->layer = (int16_t)(one_in(seed, 8) ? random_between(seed, -1, 1) : 0);
    sprite->flags = random_next(seed) & (THRONG_FLIP_X | THRONG_FLIP_Y | THRONG_SORT_BY_Y);
    sprite->rotation = one_in(seed, 2) ? random_float(seed, -7, 7) : 0;
    sprite->scale_x = one_in(seed, 3) ? random_float(seed, -3, 3) : 1;
    sprite->scale_y = one_in(seed, 3) ? random_float(seed, -2, 2) : 1;
    sprite->tint.g = (uint8_t)random_next(seed);
    sprite->tint.a = one_in(seed, 3) ? (uint8_t)random_next(seed) : 255;
    if (with & WITH_CPU_ACTORS && one_in(seed, 16)) {
        sprite->image = one_in(seed, 2) ? art->large : art->target;
    } else if (one_in(seed, 3)) {
        sprite->image = art->images[random_next(seed) % REPERTOIRE_IMAGES];
    } else {
        sprite->playback = random_playback(art, seed, with);
    }
    if (with & WITH_EXTRAS) {
        add_extras(out, seed);
    }
    if (with & WITH_STYLES) {
        add_style(sprite, art, seed);
    }
    if (with & WITH_HEIGHT) {
        sprite->z = random_float(seed, -60, 60);
        sprite->flags |= one_in(seed, 4) ? THRONG_SORT_BY_DISTANCE : 0;
    }
}

throng_clip color_clip(scene *s, const throng_color *colors, uint32_t count) {
    throng_image_desc images[8];
    throng_frame_desc frames[8];
    const throng_vec2 corner = {0, 0};
    require(count <= COUNT(images));
    for (uint32_t i = 0; i < count; i++) {
        images[i] = (throng_image_desc){
            .width = 8, .height = 8, .pixels = solid_picture(8, 8, colors[i]).pixels, .pivot = &corner};
        frames[i] = (throng_frame_desc){.hold = THRONG_SECOND, .image = i};
    }
    throng_clip_desc clip = {.frames = frames, .frame_count = count};
    throng_sheet sheet = throng_create_sheet(s->context, &(throng_sheet_desc){"colours", images, count, &clip, 1});
    return throng_find_clip(s->context, sheet, NULL);
}

throng_sprite clip_sprite(throng_clip clip, float x, float y) {
    throng_sprite sprite = throng_sprite_at(x, y);
    sprite.playback = throng_play(clip, 0);
    return sprite;
}

picture draw_stage(scene *s, throng_stage stage) {
    throng_draw_stage(scene_begin(s), stage);
    return scene_finish(s);
}

throng_actor add_actor(scene *s, throng_stage stage, throng_sprite sprite) {
    throng_actor actor = throng_add_actor(s->context, stage, &sprite);
    require_that(actor.id, "%s", throng_last_error(s->context).message);
    return actor;
}
