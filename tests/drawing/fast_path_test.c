/* No field of a sprite sends it down the general path, once its art has been drawn. */
#include "drawing/reference.h"

enum { SIDE = 48, FRAMES = 4, SHORT_LIST = 3, LONG_LIST = 600 };

typedef enum feature {
    NOTHING,
    PIVOT,
    PIVOT_OFFSET,
    HEIGHT,
    SPEED,
    PAUSE,
    CUSTOM_DATA,
    REGION,
    NINE_SLICE,
    TRANSFORM,
    LAYERS,
    VIEW_IN_3D,
    CHAINED_CLIP,
    FEATURES
} feature;

/* "loop" shows the four pictures for a second each. "intro" shows the last for a second, and then starts "loop". */
static throng_sheet make_clips(scene *s, art pictures[FRAMES]) {
    throng_image_desc images[FRAMES];
    throng_frame_desc frames[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        pictures[i] = (art){.pixels = patterned_picture(9, 8, i + 1), .cuts = {{2, {2, 6}}, {2, {3, 6}}}};
        images[i] = (throng_image_desc){.width = 9,
                                        .height = 8,
                                        .pixels = pictures[i].pixels.pixels,
                                        .pivot = &pictures[i].pivot,
                                        .borders = {.left = 2, .top = 3, .right = 3, .bottom = 2}};
        frames[i] = (throng_frame_desc){.hold = THRONG_SECOND, .image = i};
    }
    const throng_clip_desc clips[] = {
        {.name = "loop", .frames = frames, .frame_count = FRAMES},
        {.name = "intro", .frames = &frames[FRAMES - 1], .frame_count = 1, .mode = THRONG_MODE_ONCE, .next = "loop"}};
    return throng_create_sheet(s->context, &(throng_sheet_desc){"clips", images, FRAMES, clips, COUNT(clips)});
}

static throng_sprite sprite_with(scene *s, throng_sheet sheet, feature which) {
    static const throng_custom custom = {{1, 2, 3, 4}, 5};
    static const throng_shape region = {.region = {1, 2, 5, 4}};
    static const throng_shape panel = {.fill = THRONG_FILL_ART, .size = {21, 17}};
    static const throng_affine skew = {1, 0, 0.5F, 1, 2, -3};
    throng_sprite sprite =
        clip_sprite(throng_find_clip(s->context, sheet, which == CHAINED_CLIP ? "intro" : "loop"), 20, 18);
    sprite.pivot = which == PIVOT ? THRONG_PIVOT_BOTTOM_RIGHT : THRONG_PIVOT_ART;
    sprite.pivot_offset = which == PIVOT_OFFSET ? (throng_vec2){3, -4} : (throng_vec2){0};
    sprite.z = which == HEIGHT ? 7 : 0;
    sprite.custom = which == CUSTOM_DATA ? &custom : NULL;
    sprite.shape = which == REGION ? &region : which == NINE_SLICE ? &panel : NULL;
    sprite.transform = which == TRANSFORM ? &skew : NULL;
    throng_set_speed(s->context, &sprite.playback, which == SPEED ? 3 : 1, 0);
    throng_set_paused(s->context, &sprite.playback, which == PAUSE, which == PAUSE ? 2 * THRONG_SECOND : 0);
    return sprite;
}

static int picture_shown(feature which, int seconds) {
    return (which == SPEED ? 3 * seconds : which == PAUSE ? 2 : seconds + (which == CHAINED_CLIP ? 3 : 0)) % FRAMES;
}

/* The sprites all lie in one place, so they look like one. The 3D view shows what the plain one does. */
static picture draw_copies(scene *s, throng_sprite sprite, feature which, int count, bool bulk) {
    static const throng_scene flat = {{2.0F / SIDE, 0, 0, 0, 0, -2.0F / SIDE, 0, 0, 0, 0, 0.01F, 0, -1, 1, 0, 1},
                                      {1, 0, 0},
                                      {0, 1, 0},
                                      .depth_test = false};
    int16_t layers[LONG_LIST];
    for (int i = 0; i < count; i++) {
        layers[i] = (int16_t)(which == LAYERS ? i % 5 - 2 : 0);
    }
    s->view.scene = which == VIEW_IN_3D ? &flat : NULL;
    scene_begin(s);
    s->view.scene = NULL;
    throng_draw_many(s->list, &(throng_sprites){.count = bulk ? (size_t)count : 0, &sprite, .layers = {layers, 0}});
    for (int i = 0; i < count && !bulk; i++) {
        sprite.layer = layers[i];
        throng_draw(s->list, &sprite);
    }
    return scene_finish(s);
}

TEST(no_field_of_an_animated_sprite_takes_the_general_path) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    for (feature which = NOTHING; which < FEATURES; which++) {
        art pictures[FRAMES];
        const throng_sprite sprite = sprite_with(s, make_clips(s, pictures), which);
        for (int seconds = 0; seconds < 7; seconds++) {
            s->view.now = seconds * THRONG_SECOND + THRONG_SECOND / 10;
            canvas expected = start_canvas(&s->view);
            paint(&expected, &sprite, &pictures[picture_shown(which, seconds)]);
            picture drawn = draw_copies(s, sprite, which, seconds % 3 == 2 ? SHORT_LIST : LONG_LIST, seconds % 2);
            assert_painted(drawn, &expected, "feature %d after %d s", which, seconds);
            uint64_t general = throng_get_stats(s->context).general_sprites;
            require_that(general == (seconds == 0), "feature %d after %d s: %d", which, seconds, (int)general);
        }
    }
    scene_close(s);
}

TEST(no_field_of_a_still_sprite_takes_the_general_path) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    for (feature which = NOTHING; which < FEATURES; which++) {
        art pictures[FRAMES];
        throng_sheet sheet = make_clips(s, pictures);
        throng_sprite sprite = sprite_with(s, sheet, which);
        sprite.playback = (throng_playback){0};
        sprite.image = throng_find_image_by_index(s->context, sheet, 1);
        for (int frame = 0; frame < 3; frame++) {
            canvas expected = start_canvas(&s->view);
            paint(&expected, &sprite, &pictures[1]);
            assert_painted(draw_copies(s, sprite, which, LONG_LIST, frame % 2), &expected, "feature %d", which);
            uint64_t general = throng_get_stats(s->context).general_sprites;
            require_that(general == (frame == 0), "feature %d in frame %d: %d", which, frame, (int)general);
        }
    }
    scene_close(s);
}

TEST(sprites_of_a_target_are_counted_in_every_frame) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    throng_sprite sprite = image_sprite(throng_create_target(s->context, 4, 4), 9, 9);
    for (int frame = 0; frame < 2; frame++) {
        picture_free(draw_copies(s, sprite, NOTHING, SHORT_LIST, false));
        assert_int_equal(throng_get_stats(s->context).general_sprites, SHORT_LIST);
    }
    scene_close(s);
}

TEST(a_clip_stays_on_the_fast_path_after_one_that_is_too_large_for_the_atlas) {
    scene *s = scene_open(&(throng_desc){.page_size = 64}, SIDE, SIDE);
    const picture beam = solid_picture(100, 2, RED);
    const throng_image_desc images[] = {{.width = 100, .height = 2, .pixels = beam.pixels},
                                        {.width = 2, .height = 2, .pixels = beam.pixels}};
    const throng_frame_desc frames[] = {{.hold = THRONG_SECOND, .image = 0}, {.hold = THRONG_SECOND, .image = 1}};
    const throng_clip_desc clips[] = {{"beam", frames, 1, THRONG_MODE_ONCE, .next = "idle"},
                                      {.name = "idle", .frames = frames + 1, .frame_count = 1}};
    throng_sheet sheet = throng_create_sheet(s->context, &(throng_sheet_desc){"clips", images, 2, clips, 2});
    for (int frame = 0; frame < 4; frame++) {
        throng_clip clip = throng_find_clip(s->context, sheet, frame < 2 ? "beam" : "idle");
        picture_free(draw_copies(s, clip_sprite(clip, 9, 9), NOTHING, SHORT_LIST, false));
        assert_int_equal(throng_get_stats(s->context).general_sprites, frame < 2 ? SHORT_LIST : frame == 2);
    }
    scene_close(s);
}

/* Each pixel is a sprite at one end of a hold, up to centuries after it started. */
TEST(a_loop_shows_each_frame_from_its_first_flick_to_its_last) {
    static const throng_time holds[] = {2, 3, 1 << 20, THRONG_SECOND / 10, THRONG_SECOND / 7 + 1, 3 * THRONG_SECOND};
    enum { MOST_FRAMES = 7 };
    scene *s = scene_open(NULL, SIDE, SIDE);
    uint64_t seed = 5;
    throng_color colors[MOST_FRAMES];
    throng_image_desc images[MOST_FRAMES];
    throng_frame_desc frames[MOST_FRAMES];
    for (size_t kind = 0; kind < COUNT(holds) * 2; kind++) {
        const throng_time hold = holds[kind / 2];
        const uint32_t count = kind % 2 ? 4 : MOST_FRAMES;
        const throng_vec2 corner = {0, 0};
        for (uint32_t i = 0; i < count; i++) {
            colors[i] = throng_rgba((uint8_t)(30 * i), 9, 9, 255);
            images[i] = (throng_image_desc){.width = 1, .height = 1, .pixels = &colors[i], .pivot = &corner};
            frames[i] = (throng_frame_desc){.hold = hold, .image = i};
        }
        const throng_clip_desc loop = {.name = "loop", .frames = frames, .frame_count = count};
        const throng_sheet sheet = throng_create_sheet(s->context, &(throng_sheet_desc){NULL, images, count, &loop, 1});
        const picture expected = solid_picture(SIDE, SIDE, CLEAR);
        scene_begin(s);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint64_t bits = (uint64_t)random_next(&seed) << 32 ^ random_next(&seed);
            const throng_time position =
                (throng_time)(bits >> (2 + i % 60)) / hold * hold + (i / 60 % 2 ? hold - 1 : 0);
            throng_sprite sprite =
                clip_sprite(throng_find_clip(s->context, sheet, "loop"), (float)(i % SIDE), (float)(i / SIDE % SIDE));
            sprite.playback.anchor = s->view.now - position;
            throng_draw(s->list, &sprite);
            expected.pixels[i] = colors[position / hold % count];
        }
        assert_picture_near(scene_finish(s), expected, 0, "%u holds of %lld flicks", count, (long long)hold);
        assert_int_equal(throng_get_stats(s->context).general_sprites, 1);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_field_of_an_animated_sprite_takes_the_general_path),
        cmocka_unit_test(no_field_of_a_still_sprite_takes_the_general_path),
        cmocka_unit_test(a_loop_shows_each_frame_from_its_first_flick_to_its_last),
        cmocka_unit_test(sprites_of_a_target_are_counted_in_every_frame),
        cmocka_unit_test(a_clip_stays_on_the_fast_path_after_one_that_is_too_large_for_the_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
