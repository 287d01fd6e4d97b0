/* Names and slots are freed when nothing can refer to them, and not before. */
#include "assets/game.h"

static const uint8_t pixel[4] = {255, 0, 0, 255};

/* One image, one clip, one marker and one event, all with this name. */
static void fill(scene *s, throng_sheet *sheet, const char *name) {
    throng_image_desc image = {.name = name, .width = 1, .height = 1, .pixels = pixel};
    throng_marker_desc marker = {.name = name};
    throng_frame_desc frame = {
        .hold = THRONG_SECOND, .markers = &marker, .events = &name, .marker_count = 1, .event_count = 1};
    throng_clip_desc clip = {.name = name, .frames = &frame, .frame_count = 1};
    throng_sheet_desc desc = {.images = &image, .image_count = 1, .clips = &clip, .clip_count = 1};
    if (sheet->id) {
        assert_int_equal(throng_update_sheet(s->context, *sheet, &desc), THRONG_OK);
    } else {
        *sheet = throng_create_sheet(s->context, &desc);
    }
}

/* Freed handles rest behind 1,024 others, so memory is level only after that many rounds. */
enum { WARM_UP = 2000, ROUNDS = 20000 };

TEST(destroying_a_sheet_frees_its_names) {
    scene *s = scene_open_null(NULL, 8, 8);
    size_t level = 0;
    for (int i = 0; i < ROUNDS; i++) {
        level = i == WARM_UP ? s->allocations.live_bytes : level;
        test_path name = path_of("name %06d", i);
        throng_sheet sheet = {0};
        fill(s, &sheet, name.text);
        throng_image_info info;
        assert_int_equal(throng_get_image_info(s->context, throng_find_image(s->context, sheet, name.text), &info),
                         THRONG_OK);
        assert_string_equal(info.name, name.text);
        require(throng_find_clip(s->context, sheet, path_of("absent %06d", i).text).id);
        fill(s, &sheet, "other");
        assert_int_equal(throng_destroy_sheet(s->context, sheet), THRONG_OK);
    }
    assert_int_equal(s->allocations.live_bytes, level);
    scene_close(s);
}

TEST(updating_under_new_names_frees_the_old) {
    scene *s = scene_open_null(NULL, 8, 8);
    throng_sheet sheet = {0};
    size_t level = 0;
    for (int i = 0; i < ROUNDS; i++) {
        level = i == WARM_UP ? s->allocations.live_bytes : level;
        fill(s, &sheet, path_of("name %06d", i).text);
        throng_sprite sprite = clip_sprite(throng_find_clip(s->context, sheet, NULL), 0, 0);
        play(s, &sprite, i % 100 == 0);
    }
    assert_int_equal(s->allocations.live_bytes, level);
    scene_close(s);
}

TEST(what_the_game_holds_outlasts_the_updates) {
    scene *s = scene_open_null(NULL, 8, 8);
    throng_context *context = s->context;
    throng_sheet sheet = {0};
    fill(s, &sheet, "first");
    throng_image image = throng_find_image_by_index(context, sheet, 0);
    throng_playback playback = throng_play(throng_find_clip(context, sheet, "first"), 0);
    fill(s, &sheet, "told");
    throng_image_info told;
    throng_get_image_info(context, throng_find_image(context, sheet, NULL), &told);
    fill(s, &sheet, "heard");
    throng_playback heard = throng_play(throng_find_clip(context, sheet, NULL), 0);
    throng_events events = throng_events_between(&heard, -1, 1);
    throng_event event = {0};
    while (throng_next_event(context, &events, &event) && event.kind != THRONG_EVENT_NAMED) {
    }
    for (int i = 0; i < WARM_UP; i++) {
        fill(s, &sheet, path_of("name %d", i).text);
    }
    assert_string_equal(told.name, "told");
    assert_string_equal(throng_name_text(context, event.name), "heard");
    assert_int_equal(throng_intern(context, "heard").id, event.name.id);

    throng_image_info info;
    assert_int_equal(throng_get_image_info(context, image, &info), THRONG_ERROR_NOT_FOUND);
    expect_one_error(s, "no image 'first'");
    throng_set_fallback(context, throng_intern(context, "first"), throng_intern(context, "instead"));
    fill(s, &sheet, "instead");
    throng_clip_info clip;
    assert_int_equal(throng_get_clip_info(context, playback.clip, &clip), THRONG_OK);
    assert_string_equal(clip.name, "instead");
    assert_contains(scene_take_log(s).text, "playing 'instead' instead");
    fill(s, &sheet, "first");
    assert_int_equal(throng_get_image_info(context, image, &info), THRONG_OK);
    assert_int_equal(throng_find_image(context, sheet, "first").id, image.id);
    scene_close(s);
}

TEST(an_image_keeps_its_name_when_it_is_updated_as_its_sheets_first) {
    scene *s = scene_open_null(NULL, 8, 8);
    throng_image named =
        throng_create_image(s->context, &(throng_image_desc){.name = "dot", .width = 1, .height = 1, .pixels = pixel});
    throng_image_info info;
    assert_int_equal(throng_get_image_info(s->context, named, &info), THRONG_OK);
    static const uint8_t wider[8] = {0};
    throng_image first = throng_find_image(s->context, info.sheet, NULL);
    assert_int_equal(
        throng_update_image(s->context, first, &(throng_image_desc){.width = 2, .height = 1, .pixels = wider}),
        THRONG_OK);
    assert_int_equal(throng_get_image_info(s->context, named, &info), THRONG_OK);
    assert_string_equal(info.name, "dot");
    assert_int_equal(info.width, 2);
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destroying_a_sheet_frees_its_names), cmocka_unit_test(updating_under_new_names_frees_the_old),
        cmocka_unit_test(what_the_game_holds_outlasts_the_updates),
        cmocka_unit_test(an_image_keeps_its_name_when_it_is_updated_as_its_sheets_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
