/* Mods over loose files and over packs. */
#include "shop.h"

#include "assets/game.h"
#include "assets/samples.h"

#include <unistd.h>

typedef struct sources {
    test_path loose, pack;
} sources;

/* With `only_pictures`, a mod that holds no atlas. */
static sources write_samples(char letter, bool only_pictures, const char *option) {
    test_path folder = scratch_folder();
    sources made = {path_of("%s/art", folder.text), path_of("%s/art.throng", folder.text)};
    for (const zip_entry *entry = make_samples(letter); entry->name; entry++) {
        if (!only_pictures ||
            (!strstr(entry->name, ".json") && !strstr(entry->name, ".xml") && !strstr(entry->name, ".atlas"))) {
            write_file(path_of("%s/%s", made.loose.text, entry->name).text, entry->text, entry->size);
        }
    }
    throng_succeeds("pack", made.loose.text, "-o", made.pack.text, option);
    return made;
}

static throng_mount mount_mod(scene *s, const char *path, int priority) {
    throng_mount mount = throng_add_mount(s->context, &(throng_mount_desc){.path = path, .priority = priority});
    require(mount.id);
    return mount;
}

static void expect_sample(scene *s, const char *path, char letter) {
    throng_sprite sprite = corner_sprite(throng_load_image(s->context, path), 0, 0);
    require_that(shows(s, sprite, solid_picture(1, 1, letter == 'R' ? RED : GREEN)), "%s is not %c. %s", path, letter,
                 s->log.text);
}

static void expect_samples(scene *s, char letter) {
    for (int i = 0; i < SAMPLES; i++) {
        expect_sample(s, sample_paths[i], letter);
    }
}

TEST(replaced_pictures_show_in_every_format_from_the_next_frame) {
    sources game = write_samples('R', false, NULL);
    sources mod = write_samples('G', true, NULL);
    for (int way = 0; way < 8; way++) {
        scene *s = scene_open(NULL, 4, 4);
        mount_path(s, way & 1 ? game.pack.text : game.loose.text);
        if (way & 4) {
            expect_samples(s, 'R');
        }
        throng_mount added = mount_mod(s, way & 2 ? mod.pack.text : mod.loose.text, 1);
        expect_samples(s, 'G');
        throng_remove_mount(s->context, added);
        expect_samples(s, 'R');
        mount_mod(s, mod.loose.text, -1);
        expect_samples(s, 'R');
        scene_close(s);
    }
}

TEST(a_lean_pack_says_what_it_cannot_show) {
    sources game = write_samples('R', false, "--lean");
    sources mod = write_samples('G', true, NULL);
    scene *s = scene_open(NULL, 4, 4);
    mount_path(s, game.pack.text);
    mount_mod(s, mod.loose.text, -1);
    expect_sample(s, "packer.json", 'R');
    assert_string_equal(s->log.text, "");
    mount_mod(s, mod.loose.text, 1);
    expect_sample(s, "ase.json", 'R');
    assert_contains(scene_take_log(s).text, "without page.png from another mount, since its pack was made with --lean");
    scene_close(s);
}

TEST(packing_over_a_lean_pack_brings_the_sources_back) {
    sources whole = write_samples('R', false, NULL);
    sources game = write_samples('R', false, "--lean");
    for (int again = 0; again < 2; again++) {
        throng_succeeds("pack", game.loose.text, "-o", game.pack.text);
        require(same_bytes(game.pack.text, whole.pack.text));
    }
}

TEST(links_back_up_the_tree_in_a_mod_are_not_followed) {
    if (!has_links()) {
        skip();
    }
    shop made = open_shop();
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    test_path mod = scratch_folder();
    write_text(path_of("%s/tiles/.keep", mod.text).text, "");
    require(symlink(".", path_of("%s/tiles/here", mod.text).text) == 0);
    require(symlink(".", path_of("%s/tiles/again", mod.text).text) == 0);
    scene *s = scene_open_null(NULL, 1, 1);
    mount_path(s, made.pack.text);
    mount_mod(s, mod.text, -1);
    assert_int_equal(throng_wait_for_sheet(s->context, throng_load_sheet(s->context, "tiles")), THRONG_OK);
    assert_string_equal(s->log.text, "");
    scene_close(s);
}

TEST(a_clip_that_a_mod_adds_is_there_at_once) {
    shop made = open_shop();
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    test_path mod = scratch_folder();
    write_text(path_of("%s/people/hero.json", mod.text).text,
               with_double_quotes("{'frames':{'c':{'frame':{'x':16,'y':0,'w':8,'h':8}}},'animations':{'dance':['c']},"
                                  "'meta':{'image':'strip.png'}}")
                   .text);
    write_png(path_of("%s/new.png", mod.text).text, tile_art(1));
    for (int way = 0; way < 8; way++) {
        const bool streaming = way & 2;
        scene *s = scene_open(&(throng_desc){.streaming = streaming}, 16, 16);
        mount_path(s, way & 1 ? made.pack.text : made.art.text);
        throng_sheet hero = throng_load_sheet(s->context, "people/hero.json");
        throng_sheet added = throng_load_sheet(s->context, "new.png");
        assert_int_equal(throng_wait_for_sheet(s->context, hero), THRONG_OK);
        assert_int_equal(throng_wait_for_sheet(s->context, added), THRONG_ERROR_NOT_FOUND);
        expect_one_error(s, "new.png");

        mount_mod(s, mod.text, 1);
        throng_clip dance = throng_find_clip(s->context, hero, "dance");
        throng_clip_info info;
        if (way & 4) {
            assert_int_equal(throng_wait_for_sheet(s->context, hero), THRONG_OK);
        }
        assert_int_equal(throng_get_clip_info(s->context, dance, &info),
                         streaming && !(way & 4) ? THRONG_ERROR_PENDING : THRONG_OK);
        assert_int_equal(throng_wait_for_sheet(s->context, added), THRONG_OK);
        UNTIL(shows(s, clip_sprite(dance, 0, 0), hero_art(2)), require(streaming));
        scene_close(s);
    }
}

TEST(a_mod_may_add_to_the_folder_behind_a_packed_sheet_file) {
    shop made = open_shop();
    write_text(path_of("%s/floor.sheet.json", made.art.text).text,
               with_double_quotes("{'throng_sheet':1,'sources':[{'path':'tiles'}]}").text);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    test_path mod = scratch_folder();
    write_png(path_of("%s/tiles/extra.png", mod.text).text, hero_art(1));
    scene *s = scene_open(NULL, 16, 16);
    mount_path(s, made.pack.text);
    throng_sheet floor = throng_load_sheet(s->context, "floor.sheet.json");
    assert_int_equal(throng_wait_for_sheet(s->context, floor), THRONG_OK);
    mount_mod(s, mod.text, 1);
    require(shows(s, sprite_of(throng_find_image(s->context, floor, "extra"), 0, 0), hero_art(1)));
    assert_string_equal(s->log.text, "");
    scene_close(s);
}

TEST(changing_one_pack_for_another_reports_nothing) {
    sources old = write_samples('R', false, NULL);
    sources fresh = write_samples('G', false, NULL);
    scene *s = scene_open(NULL, 4, 4);
    throng_mount first = mount_mod(s, old.pack.text, 0);
    expect_samples(s, 'R');
    throng_remove_mount(s->context, first);
    mount_path(s, fresh.pack.text);
    expect_samples(s, 'G');
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(replaced_pictures_show_in_every_format_from_the_next_frame),
                                       cmocka_unit_test(a_lean_pack_says_what_it_cannot_show),
                                       cmocka_unit_test(packing_over_a_lean_pack_brings_the_sources_back),
                                       cmocka_unit_test(links_back_up_the_tree_in_a_mod_are_not_followed),
                                       cmocka_unit_test(a_clip_that_a_mod_adds_is_there_at_once),
                                       cmocka_unit_test(a_mod_may_add_to_the_folder_behind_a_packed_sheet_file),
                                       cmocka_unit_test(changing_one_pack_for_another_reports_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
