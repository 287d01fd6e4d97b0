/* Markers, bounds and picking agree with the picture, and sheets share the names of their clips. */
#include "drawing/reference.h"

#include <math.h>

static void check_point(throng_vec2 actual, throng_vec2 expected) {
    assert_near(actual.x, expected.x, 1e-3);
    assert_near(actual.y, expected.y, 1e-3);
}

TEST(markers_follow_the_frame_and_the_pose_at_once) {
    scene *s = scene_open(NULL, 64, 64);
    picture body = solid_picture(9, 7, BLUE);
    picture_fill(body, 5, 1, 3, 3, RED);
    throng_marker_desc markers[] = {{"hand", {6.5F, 2.5F, 0, 0}}, {"hit", {1, 2, 5, 3}}, {"hit", {0, 0, 1, 1}}};
    throng_frame_desc frames[] = {{.hold = 10}, {.hold = 10, .markers = markers, .marker_count = 3}};
    throng_sheet sheet = make_sheet(s, &body, 1, &(throng_clip_desc){.frames = frames, .frame_count = 2}, 1);
    throng_name hand = throng_intern(s->context, "hand");
    throng_name hit = throng_intern(s->context, "hit");
    s->view.now = 15;
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        throng_sprite sprite = clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 32, 31);
        pose_at_random(&sprite, &seed);
        sprite.transform = round % 3 ? NULL : &(throng_affine){1, 0.2F, -0.3F, 1, -2, 1};
        sprite.pivot = (uint8_t)(round % 2 ? 0 : random_between(&seed, 1, THRONG_PIVOT_BOTTOM_RIGHT));
        sprite.shape = round % 10 ? NULL : &(throng_shape){.fill = THRONG_FILL_STRETCH, .size = {11, 9}};
        throng_marker found;
        assert_int_equal(throng_get_markers(s->context, &sprite, 9, hand, &found, 1), 0);
        assert_int_equal(throng_get_markers(s->context, &sprite, 15, hand, &found, 1), 1);
        assert_pixel(scene_draw(s, &sprite, 1), (int)found.position.x, (int)found.position.y, RED);
        if (sprite.pivot) {
            continue;
        }
        assert_int_equal(throng_get_markers(s->context, &sprite, 15, hit, &found, 1), 2);
        const throng_vec2 corners[] = {{1, 2}, {6, 2}, {6, 5}, {1, 5}};
        for (int i = 0; i < 4; i++) {
            check_point(found.corners[i], art_to_world(&sprite, corners[i]));
        }
        throng_vec2 along = {found.corners[1].x - found.corners[0].x, found.corners[1].y - found.corners[0].y};
        throng_vec2 down = {found.corners[3].x - found.corners[0].x, found.corners[3].y - found.corners[0].y};
        assert_near(cosf(found.rotation - atan2f(along.y, along.x)), 1, 1e-5);
        assert_int_equal(found.mirrored, along.x * down.y < along.y * down.x);
        assert_near(found.bounds.width, fabsf(along.x) + fabsf(down.x), 1e-3);
    }
    scene_close(s);
}

static bool hits_near(scene *s, const throng_sprite *sprite, int x, int y, throng_hit_test test, bool wanted) {
    for (int near = 0; near < 4; near++) {
        throng_vec2 point = {(float)x + (near & 1 ? 0.52F : 0.48F), (float)y + (near & 2 ? 0.52F : 0.48F)};
        if (throng_hit(s->context, sprite, 0, point, test) == wanted) {
            return true;
        }
    }
    return false;
}

static void check_against_picture(scene *s, const throng_sprite *sprite, int round) {
    picture drawn = scene_draw(s, sprite, 1);
    throng_rect bounds;
    require(throng_get_bounds(s->context, sprite, 0, &bounds));
    for (int y = 0; y < drawn.height; y++) {
        for (int x = 0; x < drawn.width; x++) {
            bool painted = pixel_at(drawn, x, y)->a > 0;
            bool within = fabsf((float)x + 0.5F - bounds.x - bounds.width / 2) <= bounds.width / 2 + 0.02F &&
                          fabsf((float)y + 0.5F - bounds.y - bounds.height / 2) <= bounds.height / 2 + 0.02F;
            require_that(hits_near(s, sprite, x, y, THRONG_HIT_PIXELS, painted), "round %d: (%d, %d)", round, x, y);
            require_that(!painted || (within && hits_near(s, sprite, x, y, THRONG_HIT_BOUNDS, true)),
                         "round %d: (%d, %d) is out of bounds", round, x, y);
            require(within || hits_near(s, sprite, x, y, THRONG_HIT_BOUNDS, false));
        }
    }
}

TEST(bounds_and_hits_agree_with_the_picture) {
    scene *s = scene_open(NULL, 48, 48);
    picture figure = figure_picture(1);
    throng_part_desc parts[] = {throng_part_of(0), throng_part_of(0), throng_part_of(0)};
    parts[1].transform = (throng_affine){0.6F, 0.8F, -0.8F, 0.6F, -6, -9};
    parts[2].transform.tx = -12;
    parts[2].multiply[3] = 0;
    throng_frame_desc frame = {.hold = 1, .parts = parts, .part_count = 3};
    throng_sheet sheet = make_sheet(s, &figure, 1, &(throng_clip_desc){.frames = &frame, .frame_count = 1}, 1);
    const throng_sprite kinds[] = {
        image_sprite(make_art(s, figure, (throng_vec2){6, 4}).image, 24, 24),
        image_sprite(make_nine_slice(s, figure, (throng_insets){3, 4, 6, 4}, true).image, 24, 24),
        clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 24, 24)};
    uint64_t seed = 2;
    for (int round = 0; round < 96; round++) {
        throng_sprite sprite = kinds[round % 3];
        pose_at_random(&sprite, &seed);
        sprite.pivot = (uint8_t)random_between(&seed, 0, THRONG_PIVOT_BOTTOM_RIGHT);
        sprite.shape = &(throng_shape){(throng_fill)(round % 4),
                                       {random_float(&seed, 4, 25), random_float(&seed, 4, 25)},
                                       {random_float(&seed, -9, 9), 2},
                                       round % 5 ? (throng_rect){0} : (throng_rect){3, 2, 7, 5}};
        check_against_picture(s, &sprite, round);
    }
    scene_close(s);
}

TEST(bounds_are_tight_and_need_no_gpu) {
    scene *s = scene_open_null(NULL, 8, 8);
    throng_sprite sprite = image_sprite(make_art(s, figure_picture(2), (throng_vec2){4, 8}).image, 100, 200);
    sprite.rotation = QUARTER_TURN;
    sprite.scale_x = 2;
    sprite.flags = THRONG_FLIP_X;
    throng_rect bounds;
    require(throng_get_bounds(s->context, &sprite, 0, &bounds));
    check_point((throng_vec2){bounds.x, bounds.y}, (throng_vec2){100, 190});
    check_point((throng_vec2){bounds.width, bounds.height}, (throng_vec2){5, 14});
    require(throng_hit(s->context, &sprite, 0, (throng_vec2){102.5F, 199}, THRONG_HIT_BOUNDS));
    require(!throng_hit(s->context, &sprite, 0, (throng_vec2){102.5F, 199}, THRONG_HIT_PIXELS));
    sprite.x = NAN;
    require(!throng_get_bounds(s->context, &sprite, 0, &bounds));
    assert_int_equal(throng_last_error(s->context).code, THRONG_ERROR_ARGUMENT);
    assert_logged_once(s, "throng_get_bounds: a sprite has a number that is not finite");
    scene_close(s);
}

/* Each clip is one frame of one colour: `colors` in the order of `names`. */
static throng_sheet make_character(scene *s, const char *const *names, const throng_color *colors, uint32_t count) {
    picture pictures[3];
    throng_frame_desc frames[3];
    throng_clip_desc clips[3];
    for (uint32_t i = 0; i < count; i++) {
        pictures[i] = solid_picture(1, 1, colors[i]);
        frames[i] = (throng_frame_desc){.hold = 10, .image = i};
        clips[i] = (throng_clip_desc){.name = names[i], .frames = &frames[i], .frame_count = 1};
    }
    return make_sheet(s, pictures, count, clips, count);
}

TEST(one_name_plays_on_any_sheet_and_falls_back_as_the_game_says) {
    scene *s = scene_open(NULL, 1, 1);
    throng_context *context = s->context;
    throng_sheet hero =
        make_character(s, (const char *[]){"idle", "walk", "run"}, (throng_color[]){WHITE, GREEN, RED}, 3);
    throng_sheet slug = make_character(s, (const char *[]){"walk", "idle"}, (throng_color[]){BLUE, YELLOW}, 2);
    throng_name walk = throng_intern(context, "walk");
    throng_name run = throng_intern(context, "run");
    throng_name dash = throng_intern(context, "dash");
    throng_set_fallback(context, dash, run);
    throng_set_fallback(context, run, walk);
    throng_set_fallback(context, (throng_name){0}, throng_intern(context, "idle"));
    throng_sprite sprite = clip_sprite(throng_find_clip_interned(context, hero, run), 0, 0);
    assert_pixel(scene_draw(s, &sprite, 1), 0, 0, RED);

    throng_swap_sheet(context, &sprite.playback, slug, 0);
    for (int frame = 0; frame < 3; frame++) {
        assert_pixel(scene_draw(s, &sprite, 1), 0, 0, BLUE);
    }
    assert_logged_once(s, "run");
    throng_swap_sheet(context, &sprite.playback, hero, 0);
    assert_pixel(scene_draw(s, &sprite, 1), 0, 0, RED);

    sprite = clip_sprite(throng_find_clip_interned(context, slug, dash), 0, 0);
    assert_pixel(scene_draw(s, &sprite, 1), 0, 0, BLUE);
    assert_logged_once(s, "dash");
    throng_sprite swimmer = clip_sprite(throng_find_clip(context, slug, "swim"), 0, 0);
    assert_pixel(scene_draw(s, &swimmer, 1), 0, 0, YELLOW);
    assert_logged_once(s, "swim");

    /* Rules that lead in a ring find nothing. */
    throng_set_fallback(context, (throng_name){0}, (throng_name){0});
    throng_set_fallback(context, run, dash);
    sprite.playback.clip =
        throng_find_clip_interned(context, make_character(s, (const char *[]){"walk"}, &BLUE, 1), dash);
    for (int frame = 0; frame < 2; frame++) {
        throng_color placeholder = scene_draw(s, &sprite, 1).pixels[0];
        require(placeholder.a == 255 && !colors_near(placeholder, BLUE, 0));
        assert_int_equal(s->flushed, THRONG_ERROR_NOT_FOUND);
    }
    assert_logged_once(s, "dash");
    scene_close(s);
}

TEST(the_picture_shows_the_frame_that_the_state_names) {
    scene *s = scene_open(NULL, 1, 1);
    picture pictures[] = {solid_picture(1, 1, RED), solid_picture(1, 1, GREEN), solid_picture(1, 1, BLUE)};
    throng_frame_desc frames[] = {{.hold = 1, .image = 0}, {.hold = 2, .image = 1}, {.hold = 1, .image = 2}};
    throng_clip_desc clips[] = {
        {.name = "a", .frames = frames, .frame_count = 2, .repeat = 2, .next = "b"},
        {.name = "b", .frames = frames, .frame_count = 3, .mode = THRONG_MODE_PINGPONG, .reverse = true},
        {.name = "empty"}};
    throng_sheet sheet = make_sheet(s, pictures, 3, clips, 3);
    throng_sprite sprites[] = {clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 0, 0),
                               clip_sprite(throng_find_clip_by_index(s->context, sheet, 2), 0, 0)};
    for (const char *shown = "0110112110112110"; *shown; shown++, s->view.now++) {
        assert_picture_near(scene_draw(s, sprites, 2), pictures[*shown - '0'], 0, "at %d", (int)s->view.now);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_follow_the_frame_and_the_pose_at_once),
        cmocka_unit_test(bounds_and_hits_agree_with_the_picture),
        cmocka_unit_test(bounds_are_tight_and_need_no_gpu),
        cmocka_unit_test(one_name_plays_on_any_sheet_and_falls_back_as_the_game_says),
        cmocka_unit_test(the_picture_shows_the_frame_that_the_state_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
