/* The real window, driven as a user would. */
#include "characters.h"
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

TEST(a_key_in_the_art_is_picked_with_the_mouse) {
    clear_desk();
    save_keyed_art("hero.png");
    write_text(here("wrecked.ase").text, "not one");
    start_studio(here("hero.png").text);
    wait_until("thumbnail hero.png", "1");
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
    wait_until("key pixels", "4");
    press("ctrl+q");
    wait_until("dialog", "Save first?");
    click("button Save");
    assert_int_equal(wait_for_exit(), 0);
    assert_near(image_named(&read_well("hero.sheet.json")->sheet, "3")->pivot.x, 3, 0);
}

static void set_up_hero_among_others(void) {
    clear_desk();
    save_character("hero", "243", 2);
    save_character("girl", "543", 4);
    save_character("witch", "645", 5);
    save_train("train", "243");
    start_studio(here("hero.png").text);
    click("button Find sprites");
    wait_until("key pixels", "18");
    click("swatch #00ff00");
    click("button New marker");
    enter("hand");
    wait_until("step", "2");
    click("row row_1");
    press("F2");
    enter("walk");
    wait_until("step", "3");
}

TEST(clips_are_applied_after_a_look_and_undone_in_one_step) {
    set_up_hero_among_others();
    press("2");
    wait_until("cast", "4");
    const spot start = spot_of("button Apply clips");
    click_at(start);
    wait_until("verdict girl.png", "gets 2 of 3 clips, ticked");
    /* A second click, anywhere on that button, neither applies nor cancels. */
    for (int by = -80; by <= 80; by += 40) {
        click_at((spot){start.x + by, start.y});
    }
    wait_until("unsaved", "1");
    wait_until("verdict girl.png", "gets 2 of 3 clips, ticked");
    wait_until("verdict train.png", "its sprites do not match");
    click("pick witch.png");
    click("sprite 6");
    click_holding("shift", "sprite 9");
    wait_until("picked", "4");
    click("button Use");
    wait_until("verdict witch.png", "gets 1 of 3 clips, ticked");
    wait_until("unsaved", "1");
    click("button Apply");
    wait_until("unsaved", "3");
    press("ctrl+z");
    wait_until("unsaved", "1");
    wait_until("step", "3");
    press("ctrl+shift+z");
    wait_until("unsaved", "3");
    press("ctrl+shift+s");
    wait_until("unsaved", "0");

    (void)reported("asset witch.sheet.json");
    press("ctrl+f");
    wait_until("typing", "1");
    press("w");
    wait_until("cast", "1");
    click("button Apply clips");
    wait_until("verdict witch.sheet.json", "its sprites do not match");
    quit();
    const tg_sheet *girl = &read_well("girl.sheet.json")->sheet;
    assert_string_equal(list_frames(girl, "walk"), "5:100 6:100 7:100 8:100");
    assert_near(image_named(girl, "5")->pivot.x, 4, 0);
    assert_string_equal(list_markers(girl, image_named(girl, "5")->markers), "hand@2,-4");
    assert_string_equal(list_frames(&read_well("witch.sheet.json")->sheet, "walk"), "6:100 7:100 8:100 9:100");
    read_badly("train.sheet.json");
}

TEST(edits_are_offered_again_after_a_kill) {
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    click("field rate");
    enter("25");
    wait_until("recovery copies", "1");
    stop_studio(NULL);

    start_studio(here(".").text);
    wait_until("dialog", "Recover edits?");
    click("button Restore");
    wait_until("unsaved", "1");
    press("ctrl+s");
    wait_until("unsaved", "0");
    quit();
    assert_string_equal(list_frames(&read_well("hero.sheet.json")->sheet, "row_0"), "0:40 1:40 2:40 3:40");
    start_studio(here(".").text);
    wait_until("images", "4");
    assert_string_equal(reported("dialog").text, "");
}

TEST(frames_are_selected_and_pasted_and_values_typed) {
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    click("card 0");
    click_holding("ctrl", "card 2");
    wait_until("selected frames", "2");
    click("field holds");
    enter("2");
    wait_until("step", "1");
    press("ctrl+c");
    wait_until("status", "Copied 2 frames.");
    click("card 3");
    press("ctrl+v");
    wait_until("step", "2");
    click("sprite 2");
    click("field sprite name");
    enter("jump");
    click("button Add point");
    enter("eye");
    click("field eye");
    enter("-7");
    wait_until("step", "5");
    press("ctrl+s");
    wait_until("unsaved", "0");
    const tg_sheet *hero = &read_well("hero.sheet.json")->sheet;
    assert_string_equal(list_frames(hero, "row_0"), "0:200 1:100 jump:200 3:100 0:200 jump:200");
    assert_string_equal(list_markers(hero, image_named(hero, "jump")->markers), "eye@4,-7");
}

TEST(the_folder_is_checked_and_packed_and_another_opened) {
    clear_desk();
    save_keyed_art("art/hero.png");
    save_strip("more/tiles/floor.png", 3);
    write_text(here("more/wrecked.ase").text, "not one");
    start_studio(here("art").text);
    press("ctrl+p");
    click("button Pack");
    wait_until("tool", "done");
    click("button Close");
    assert_contains(throng_succeeds("info", here("art.throng").text).out, "hero");
    wait_until("dialog", "");
    press("ctrl+o");
    click("button Up");
    click("row more/");
    click("button Open this folder");
    (void)reported("asset tiles/floor.png");
    press("ctrl+k");
    wait_until("tool", "found problems");
    click("button Close");
    wait_until("dialog", "");
    press("ctrl+o");
    click(path_of("row %s", here("art").text).text);
    (void)reported("asset hero.png");
}

TEST(a_sheet_is_turned_and_lit_and_given_a_font_and_an_effect) {
    save_keyed_sheet();
    static canvas normals = {.width = 50, .height = 12};
    paint(&normals, 0, 0, 50, 12, 0x8080FFFFU);
    save_picture("hero_n.png", &normals);
    start_studio(here("hero.sheet.json").text);
    click("field faces");
    click("row east");
    wait_until("clip", "row_0_e");
    click("button Turn");
    spot centre = spot_of("compass");
    drag(spot_of("heading"), (spot){centre.x - 50, centre.y});
    wait_until("direction", "row_0_e, mirrored");
    click("sprite 0");
    click("section slicing");
    click("field lamp");
    wait_until("companion normal", "found by its name");

    press("3");
    click("field characters");
    enter("ABCD");
    wait_until("text width", "40"); /* with a space */
    click("field spacing");
    enter("2");
    wait_until("text width", "50");
#if THRONG_WITH_PARTICLES
    press("4");
    click("button New effect");
    click("field rate");
    enter("50");
    click("scrubber");
    wait_until("particles", "50");
#endif
    wait_until("status", "");
}

TEST(a_field_takes_a_text_of_any_length) {
    char event[301] = "";
    memset(event, 'e', sizeof event - 1);
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    click("card 0");
    click("field events");
    enter(event);
    wait_until("step", "1");
    press("ctrl+s");
    wait_until("unsaved", "0");
    assert_string_equal(read_well("hero.sheet.json")->sheet.events.items[0], event);
}

TEST(unsaved_edits_are_never_lost_without_asking) {
    save_keyed_sheet();
    start_studio(here("hero.sheet.json").text);
    spot edge = spot_of("edge 0");
    drag(edge, (spot){edge.x + 90, edge.y});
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

TEST(a_model_is_scrubbed_and_baked_again_by_its_settings) {
    clear_desk();
    size_t size;
    uint8_t *bytes = read_file(corpus_path("models/gltf/Fox.glb").text, &size);
    write_file(here("fox.glb").text, bytes, size);
    free(bytes);
    start_studio(here("fox.glb").text);
    click("level 1");
    wait_until("level drawn", "1");
    click("scrubber");
    wait_until("clip share", "0.5");
    click("section levels");
    click("field clips");
    enter("Walk");
    wait_until("model clips", "1");
    assert_contains(throng_succeeds("info", here("fox.glb").text).out, "Walk");
    assert_null(strstr(throng_succeeds("info", here("fox.glb").text).out, "Survey"));
    press("ctrl+z");
    wait_until("model clips", "3");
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
        cmocka_unit_test_teardown(a_key_in_the_art_is_picked_with_the_mouse, stop_studio),
        cmocka_unit_test_teardown(clips_are_applied_after_a_look_and_undone_in_one_step, stop_studio),
        cmocka_unit_test_teardown(edits_are_offered_again_after_a_kill, stop_studio),
        cmocka_unit_test_teardown(frames_are_selected_and_pasted_and_values_typed, stop_studio),
        cmocka_unit_test_teardown(the_folder_is_checked_and_packed_and_another_opened, stop_studio),
        cmocka_unit_test_teardown(a_sheet_is_turned_and_lit_and_given_a_font_and_an_effect, stop_studio),
        cmocka_unit_test_teardown(a_field_takes_a_text_of_any_length, stop_studio),
        cmocka_unit_test_teardown(unsaved_edits_are_never_lost_without_asking, stop_studio),
        cmocka_unit_test_teardown(a_model_is_scrubbed_and_baked_again_by_its_settings, stop_studio),
        cmocka_unit_test_teardown(without_a_display_it_says_so, stop_studio),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
