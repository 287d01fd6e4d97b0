/* From its second frame, a long list culls each block of 64 sprites as it is recorded, by its own copy of the art's
 * sizes. That must never drop a sprite which shows. */
#include "stage/repertoire.h"

enum { SIDE = 96, FILLERS = 600 };

/* ---- One sprite, just out of view until something changes ---- */

/* The sprite goes first, so its block is culled before the flush. Returns the pixel at (2, 2). */
static throng_color record_among_many(scene *s, throng_sprite sprite) {
    const throng_sprite filler = throng_rect_sprite((throng_rect){-5000, 0, 1, 1}, WHITE);
    throng_draw(s->list, &sprite);
    throng_draw_many(s->list, &(throng_sprites){.count = FILLERS, .base = &filler});
    picture drawn = scene_finish(s);
    throng_color color = *pixel_at(drawn, 2, 2);
    picture_free(drawn);
    return color;
}

static bool shows(scene *s, throng_sprite sprite, throng_color color) {
    scene_begin(s);
    return colors_near(record_among_many(s, sprite), color, 0);
}

static void settle_out_of_view(scene *s, throng_sprite sprite) {
    for (int frame = 0; frame < 3; frame++) {
        require(shows(s, sprite, CLEAR));
    }
    assert_int_equal(throng_get_stats(s->context).culled, FILLERS + 1);
}

static throng_image_desc square(int side, throng_color color) {
    return (throng_image_desc){.width = side, .height = side, .pixels = solid_picture(side, side, color).pixels};
}

TEST(an_image_that_grows_shows_in_the_next_frame) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    const throng_image_desc small = square(2, RED);
    const throng_image_desc large = square(80, GREEN);
    throng_sprite sprite = image_sprite(throng_create_image(s->context, &small), -30, 2);
    settle_out_of_view(s, sprite);
    throng_update_image(s->context, sprite.image, &large);
    require(shows(s, sprite, GREEN));

    throng_update_image(s->context, sprite.image, &small);
    settle_out_of_view(s, sprite);
    scene_begin(s);
    throng_update_image(s->context, sprite.image, &large);
    require(colors_near(record_among_many(s, sprite), GREEN, 0));
    scene_close(s);
}

TEST(a_new_image_is_not_culled_by_the_one_whose_slot_it_takes) {
    enum { SPARE_SLOTS = 2000 };
    scene *s = scene_open(NULL, SIDE, SIDE);
    const throng_image_desc small = square(2, RED);
    const throng_image_desc large = square(80, GREEN);
    throng_image images[SPARE_SLOTS];
    for (size_t i = 0; i < SPARE_SLOTS; i++) {
        images[i] = throng_create_image(s->context, &small);
    }
    settle_out_of_view(s, image_sprite(images[0], -30, 2));
    for (size_t i = 0; i < SPARE_SLOTS; i++) {
        throng_destroy_image(s->context, images[i]);
    }
    require(shows(s, image_sprite(throng_create_image(s->context, &large), -30, 2), GREEN));
    require(shows(s, image_sprite(images[0], 2, 2), CLEAR));
    assert_contains(scene_take_log(s).text, "stale");
    scene_close(s);
}

TEST(a_file_that_is_unread_or_has_grown_while_unloaded_shows_at_once) {
    scene *s = scene_open(&(throng_desc){.no_hot_reload = true}, SIDE, SIDE);
    test_path folder = scratch_folder();
    test_path paths[] = {path_of("%s/small.png", folder.text), path_of("%s/large.png", folder.text)};
    write_png(paths[0].text, solid_picture(2, 2, RED));
    write_png(paths[1].text, solid_picture(80, 80, BLUE));
    throng_sprite sprite = image_sprite(throng_load_image(s->context, paths[0].text), -30, 2);
    throng_sprite unread = image_sprite(throng_load_image(s->context, paths[1].text), -30, 2);
    settle_out_of_view(s, sprite);
    require(shows(s, unread, BLUE));

    throng_sheet sheet = throng_load_sheet(s->context, paths[0].text);
    throng_unload_sheet(s->context, sheet);
    write_png(paths[0].text, solid_picture(80, 80, GREEN));
    assert_int_equal(throng_get_image_info(s->context, sprite.image, &(throng_image_info){0}), THRONG_OK);
    require(shows(s, sprite, GREEN));
    scene_close(s);
}

static throng_sheet_desc two_clips(throng_image_desc images[2], bool with_dot) {
    static const throng_frame_desc frames[] = {{.hold = THRONG_SECOND}, {.hold = THRONG_SECOND, .image = 1}};
    static const throng_clip_desc clips[] = {{.name = "dot", .frames = &frames[0], .frame_count = 1},
                                             {.name = "large", .frames = &frames[1], .frame_count = 1}};
    images[0] = square(1, RED);
    images[1] = square(80, GREEN);
    return (throng_sheet_desc){"two", images, 2, with_dot ? clips : clips + 1, with_dot ? 2 : 1};
}

TEST(what_stands_in_for_a_clip_that_has_gone_shows_in_the_next_frame) {
    for (int falls_back = 0; falls_back < 2; falls_back++) {
        scene *s = scene_open(NULL, SIDE, SIDE);
        throng_image_desc images[2];
        const throng_sheet_desc whole = two_clips(images, true);
        const throng_sheet_desc reduced = two_clips(images, false);
        throng_sheet sheet = throng_create_sheet(s->context, &whole);
        throng_sprite sprite = clip_sprite(throng_find_clip(s->context, sheet, "dot"), -20, 2);
        sprite.scale_x = sprite.scale_y = 6;
        if (falls_back) {
            throng_set_fallback(s->context, (throng_name){0}, throng_intern(s->context, "large"));
        }
        settle_out_of_view(s, sprite);
        throng_update_sheet(s->context, sheet, &reduced);
        require_that(falls_back ? shows(s, sprite, GREEN) : !shows(s, sprite, CLEAR), "fallback: %d", falls_back);
        assert_contains(scene_take_log(s).text, "dot");
        scene_close(s);
    }
}

TEST(a_new_material_with_a_margin_shows_in_the_next_frame) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    const throng_image_desc small = square(2, RED);
    throng_sprite sprite = image_sprite(throng_create_image(s->context, &small), -30, 2);
    settle_out_of_view(s, sprite);
    sprite.material = throng_create_material(
        s->context, "glow", "#pragma throng margin 40\nvec4 pixel(ThrongPixel p) { return vec4(0, 0, 1, 1); }");
    require(shows(s, sprite, BLUE));
    require(shows(s, sprite, BLUE));
    scene_close(s);
}

/* ---- Random sprites, beside a context that culls nothing ---- */

enum { SPRITES = 700, MOST_COPIES = 4 };

typedef struct twins {
    scene *culling, *plain;
    throng_list *helper;
    throng_image targets[2];
    repertoire art; /* whose handles are the same in both */
    uint64_t seed;
} twins;

static throng_view random_view(twins *t) {
    static const throng_scene perspective = {
        {0.02F, 0, 0, 0, 0, -0.02F, 0, 0.002F, 0.004F, 0, 0.001F, 0.005F, 0, 0, 0, 1},
        {1, 0, 0},
        {0, 1, 0},
        .depth_test = false};
    throng_view view = {.width = SIDE, .height = SIDE, .clear = true, .camera.origin = {0.5F, 0.5F}};
    view.now = random_between(&t->seed, 0, 3000) * THRONG_MILLISECOND;
    view.camera.x = random_float(&t->seed, -30, 30);
    view.camera.zoom = random_float(&t->seed, 0.8F, 3);
    view.camera.rotation = random_next(&t->seed) % 3 ? 0 : random_float(&t->seed, -4, 4);
    view.camera.snap = random_next(&t->seed) % 4 == 0;
    view.scene = random_next(&t->seed) % 6 ? NULL : &perspective;
    return view;
}

/* A sprite in a few places, of which one in eight is near enough to show: by calls or in bulk, maybe through another
 * list. */
static int draw_random_sprite(twins *t, throng_list *list, unsigned with) {
    costume worn;
    throng_vec2 places[MOST_COPIES];
    random_costume(&worn, &t->art, &t->seed, with, 100);
    const int copies = random_between(&t->seed, 1, MOST_COPIES);
    const bool bulk = random_next(&t->seed) % 2;
    for (int i = 0; i < copies; i++) {
        const float spread = random_next(&t->seed) % 8 ? 2000 : 90;
        worn.sprite.x = places[i].x = random_float(&t->seed, -spread, spread);
        worn.sprite.y = places[i].y = random_float(&t->seed, -spread, spread);
        throng_draw(t->plain->list, &worn.sprite);
        if (!bulk) {
            throng_draw(list, &worn.sprite);
        }
    }
    if (bulk) {
        throng_draw_many(list, &(throng_sprites){(size_t)copies, &worn.sprite, .positions = {places, 0}});
    }
    return copies;
}

static void check_frame(twins *t, int frame) {
    static const unsigned kinds[] = {0, WITH_EXTRAS, WITH_STYLES, WITH_EVERYTHING, WITH_EVERYTHING | WITH_HEIGHT};
    const unsigned with = kinds[random_next(&t->seed) % COUNT(kinds)];
    throng_view view = random_view(t);
    view.target = frame / 3 % 4 < 2 ? t->targets[frame / 3 % 4] : (throng_image){0};
    t->culling->view = t->plain->view = view;
    t->plain->view.no_culling = true;
    scene_begin(t->plain);
    scene_begin(t->culling);
    for (int stretch = 0; stretch < 2; stretch++) {
        throng_list *list = random_next(&t->seed) % 2 ? t->helper : t->culling->list;
        throng_begin(t->helper, &view);
        for (int drawn = 0; drawn < SPRITES / 2;) {
            drawn += draw_random_sprite(t, list, with);
        }
        throng_append(t->culling->list, t->helper);
    }
    picture expected = scene_finish(t->plain);
    picture drawn = scene_finish(t->culling);
    assert_picture_near(drawn, expected, 0, "frame %d", frame);
    require(view.scene || throng_get_stats(t->culling->context).culled > SPRITES / 2);
    picture_free(expected);
    picture_free(drawn);
}

TEST(culling_changes_no_pixel_of_random_sprites) {
    twins t = {scene_open(&(throng_desc){.page_size = 64}, SIDE, SIDE),
               scene_open(&(throng_desc){.page_size = 64}, SIDE, SIDE), .seed = 16};
    scene *both[] = {t.culling, t.plain};
    for (size_t i = 0; i < COUNT(both); i++) {
        t.art = make_repertoire(both[i]);
        t.targets[0] = throng_create_target(both[i]->context, 40, 30);
        t.targets[1] = throng_create_target(both[i]->context, 130, 150);
    }
    t.helper = throng_create_list(t.culling->context);
    for (int frame = 0; frame < 150; frame++) {
        for (size_t i = 0; frame % 5 == 4 && i < COUNT(both); i++) {
            redraw_repertoire(both[i], &t.art, (uint64_t)frame, frame % 3 ? REPERTOIRE_CLIPS : 5);
        }
        check_frame(&t, frame);
    }
    for (size_t i = 0; i < COUNT(both); i++) {
        assert_contains(scene_take_log(both[i]).text, "it has no clip");
        scene_close(both[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_that_grows_shows_in_the_next_frame),
        cmocka_unit_test(a_new_image_is_not_culled_by_the_one_whose_slot_it_takes),
        cmocka_unit_test(a_file_that_is_unread_or_has_grown_while_unloaded_shows_at_once),
        cmocka_unit_test(what_stands_in_for_a_clip_that_has_gone_shows_in_the_next_frame),
        cmocka_unit_test(a_new_material_with_a_margin_shows_in_the_next_frame),
        cmocka_unit_test(culling_changes_no_pixel_of_random_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
