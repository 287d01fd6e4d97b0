/* The real window, driven as a user would. */
#include "cli/run.h"
#include "desk.h"
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>

static void save_keyed_sheet(void) {
    clear_desk();
    save_keyed_art("hero.png");
    throng_succeeds("slice", here("hero.png").text, "-o", here("hero.sheet.json").text, "--pivot", "ff0000");
}

static void quit(void) {
    press("ctrl+q");
    assert_int_equal(wait_for_exit(), 0);
}

static json_t *item_named(const json_t *info, const char *list, const char *name) {
    const json_t *items = json_object_get(info, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(json_string_value(json_object_get(json_array_get(items, i), "name")), name) == 0) {
            return json_array_get(items, i);
        }
    }
    fail_test(__FILE__, __LINE__, "%s has no '%s'", list, name);
}

static void check_info(void) {
    json_t *info = json_loads(throng_succeeds("info", here("hero.sheet.json").text, "--json").out, 0, NULL);
    const char *images[3];
    double seconds[3];
    double pivot[2];
    require(json_unpack(json_object_get(item_named(info, "clips", "walk"), "frames"),
                        "[{sFs[{ss}]} {sFs[{ss}]} {sFs[{ss}]}!]", "seconds", &seconds[0], "parts", "image", &images[0],
                        "seconds", &seconds[1], "parts", "image", &images[1], "seconds", &seconds[2], "parts", "image",
                        &images[2]) == 0);
    assert_string_equal(
        path_of("%s:%g %s:%g %s:%g", images[0], seconds[0], images[1], seconds[1], images[2], seconds[2]).text,
        "0:0.25 1:0.1 3:0.1");
    require(json_unpack(item_named(info, "images", "2"), "{s[FF]}", "pivot", &pivot[0], &pivot[1]) == 0);
    require_that(pivot[0] == 3 + 2 && pivot[1] == 8 - 3, "the pivot is at %g, %g", pivot[0], pivot[1]);
    json_decref(info);
}

TEST(a_clip_is_made_edited_and_saved) {
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    click("sprite 3");
    click_holding("ctrl", "sprite 0");
    click_holding("ctrl", "sprite 1");
    wait_until("selected", "3");
    press("ctrl+n");
    enter("walk");
    wait_until("clip", "walk");

    click("card 1");
    wait_until("frame", "1");
    click("field hold");
    enter("250");
    wait_until("step", "2");
    drag(spot_of("card 0"), spot_of("card 2"));
    wait_until("step", "3");

    click("sprite 2");
    wait_until("selected", "1");
    spot pivot = spot_of("pivot 2");
    int zoom = (int)strtol(reported("sheet zoom").text, NULL, 10);
    drag(pivot, (spot){pivot.x + 2 * zoom, pivot.y - 3 * zoom});
    wait_until("step", "4");
    press("ctrl+z");
    wait_until("pivot 2", path_of("%d %d", pivot.x, pivot.y).text);
    press("ctrl+shift+z");
    wait_until("step", "4");
    wait_until("title", "hero.sheet.json * - Throng Studio");
    press("ctrl+s");
    wait_until("title", "hero.sheet.json - Throng Studio");
    quit();
    check_info();
}

TEST(a_picture_is_sliced_keyed_and_passed_on_to_the_cast) {
    clear_desk();
    save_keyed_art("hero.png");
    save_keyed_art("orc.png");
    write_text(here("wrecked.ase").text, "not one");
    start_studio(here("hero.png").text);
    click("asset wrecked.ase");
    wait_until("images", "0");
    assert_contains(reported("problem").text, "wrecked.ase");
    click("asset hero.png");
    wait_until("images", "1");
    click("button Find sprites");
    wait_until("images", "4");
    click("pick pivot");
    spot origin = spot_of("sheet origin");
    int zoom = (int)strtol(reported("sheet zoom").text, NULL, 10);
    click_at((spot){origin.x + 5 * zoom + zoom / 2, origin.y + 9 * zoom + zoom / 2});
    wait_until("step", "2");

    press("2");
    wait_until("missing orc.png", "1");
    click("button Apply clips");
    click("button Apply");
    wait_until("unsaved", "2");
    press("ctrl+q");
    wait_until("dialog", "Save first?");
    click("button Save");
    assert_int_equal(wait_for_exit(), 0);
    const tg_sheet *orc = &read_well("orc.sheet.json")->sheet;
    assert_string_equal(list_frames(orc, "row_0"), "0:100 1:100 2:100 3:100");
    assert_near(image_named(orc, "3")->pivot.x, 3, 0);
}

TEST(unsaved_edits_are_never_lost_without_asking) {
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    spot edge = spot_of("edge 0");
    drag(edge, (spot){edge.x + 40, edge.y});
    wait_until("step", "1");
    press("ctrl+q");
    click("button Cancel");
    wait_until("dialog", "");

    save_sheet_file("hero.sheet.json", "'sources': [{'path': 'hero.png'}]");
    wait_until("dialog", "Changed on disk");
    click("button Keep my edits");
    wait_until("dialog", "");
    wait_until("images", "4");

    test_path folder = here("");
    folder.text[strlen(folder.text) - 1] = 0;
    require(rename(folder.text, path_of("%s-away", folder.text).text) == 0);
    press("ctrl+s");
    wait_until("dialog", "Not saved");
    require(rename(path_of("%s-away", folder.text).text, folder.text) == 0);
    click("button OK");
    wait_until("dialog", "");
    wait_until("unsaved", "1");
    press("ctrl+q");
    click("button Discard");
    assert_int_equal(wait_for_exit(), 0);
    assert_int_equal(read_well("hero.sheet.json")->sheet.images.count, 1);
}

TEST(a_model_is_drawn_at_the_chosen_level) {
    start_studio(corpus_path("models/gltf/Fox.glb").text);
    click("level 1");
    wait_until("level drawn", "1");
    click("level 0");
    wait_until("level drawn", "0");
    quit();
}

TEST(without_a_display_it_says_so) {
    check_run(run_program("/usr/bin/env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=offscreen",
                          THRONG_COMMAND, "studio", scratch_folder().text),
              1, "needs a display", __FILE__, __LINE__);
    throng_fails(2, "PATH", "studio");
}

static int finish(void **state) {
    stop_display(state);
    return close_desk(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_clip_is_made_edited_and_saved, stop_studio),
        cmocka_unit_test_teardown(a_picture_is_sliced_keyed_and_passed_on_to_the_cast, stop_studio),
        cmocka_unit_test_teardown(unsaved_edits_are_never_lost_without_asking, stop_studio),
        cmocka_unit_test_teardown(a_model_is_drawn_at_the_chosen_level, stop_studio),
        cmocka_unit_test_teardown(without_a_display_it_says_so, stop_studio),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
