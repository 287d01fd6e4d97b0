/* throng pack and throng replay, and packs in the other commands and in a CMake build. */
#include "shop.h"

#include <stdio.h>
#include <utime.h>

static run_result pack(const shop *made) {
    return throng_succeeds("pack", made->art.text, "-o", made->pack.text);
}

static test_path fresh_pack(const shop *made) {
    test_path path = path_of("%s/fresh.throng", scratch_folder().text);
    throng_succeeds("pack", made->art.text, "-o", path.text, "--jobs", "1");
    return path;
}

TEST(the_bytes_do_not_depend_on_the_place_the_threads_or_the_earlier_pack) {
    shop one = open_shop();
    shop other = open_shop();
    /* 24 tiles, the strip and its 3 frames; the twin adds none. */
    assert_contains(throng_succeeds("pack", one.art.text, "-o", one.pack.text, "-j", "4").out,
                    "3 sheets, 28 distinct images, 0 models; 28 files, 0 unchanged");
    assert_true(same_bytes(one.pack.text, fresh_pack(&other).text));
    assert_contains(pack(&one).out, "28 unchanged");
    assert_true(same_bytes(one.pack.text, fresh_pack(&other).text));

    write_png(path_of("%s/people/strip.png", one.art.text).text, patterned_picture(24, 8, 7));
    assert_contains(pack(&one).out, "28 files, 26 unchanged");
    assert_true(same_bytes(one.pack.text, fresh_pack(&one).text));
    remove(path_of("%s/tiles/t3.png", one.art.text).text);
    assert_contains(pack(&one).out, "27 files, 27 unchanged");
    assert_true(same_bytes(one.pack.text, fresh_pack(&one).text));
}

TEST(a_change_that_keeps_the_size_and_the_timestamp_is_packed) {
    shop made = open_shop();
    test_path level = path_of("%s/level.txt", made.art.text);
    const char *texts[] = {"first", "other"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        write_text(level.text, texts[i]);
        require(utime(level.text, &(struct utimbuf){1000000, 1000000}) == 0);
        assert_contains(pack(&made).out, i ? "29 files, 28 unchanged" : "29 files, 0 unchanged");
        assert_true(same_bytes(made.pack.text, fresh_pack(&made).text));
    }
}

/* One that is excluded is no file of the pack, but its picture's sheet still holds it. */
TEST(a_companion_that_appears_is_packed) {
    shop made = open_shop();
    const char *const stems[] = {"twin", "tiles/t0", "tiles/left_out", "people/caf\xC3\xA9"};
    for (size_t i = 0; i < COUNT(stems); i++) {
        write_png(path_of("%s/%s.png", made.art.text, stems[i]).text, tile_art(0));
    }
    test_path fresh = path_of("%s/fresh.throng", made.folder.text);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--exclude", "left_out_n.png");
    for (size_t i = 0; i < COUNT(stems); i++) {
        write_png(path_of("%s/%s_n.png", made.art.text, stems[i]).text, tile_art(0));
        throng_succeeds("pack", made.art.text, "-o", fresh.text, "--exclude", "left_out_n.png", "--fresh");
        assert_false(same_bytes(made.pack.text, fresh.text));
        throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--exclude", "left_out_n.png");
        assert_true(same_bytes(made.pack.text, fresh.text));
    }
}

TEST(an_earlier_pack_that_is_cut_short_does_no_harm) {
    shop made = open_shop();
    pack(&made);
    size_t size;
    uint8_t *bytes = read_file(made.pack.text, &size);
    for (size_t tenths = 3; tenths < 10; tenths += 3) {
        write_file(made.pack.text, bytes, size * tenths / 10);
        pack(&made);
        assert_true(same_bytes(made.pack.text, fresh_pack(&made).text));
    }
    free(bytes);
}

TEST(damage_in_the_earlier_pack_is_not_carried_over) {
    shop made = open_shop();
    pack(&made);
    size_t size;
    uint8_t *bytes = read_file(made.pack.text, &size);
    bytes[size * 3 / 4] ^= 4;
    write_file(made.pack.text, bytes, size);
    free(bytes);
    throng_fails(1, "checksum", "check", made.pack.text);
    pack(&made);
    assert_true(same_bytes(made.pack.text, fresh_pack(&made).text));
    throng_succeeds("check", made.folder.text);
}

TEST(a_pack_inside_its_own_folder_leaves_itself_out) {
    shop made = open_shop();
    test_path wanted = fresh_pack(&made);
    made.pack = path_of("%s/game.throng", made.art.text);
    pack(&made);
    pack(&made);
    assert_true(same_bytes(made.pack.text, wanted.text));
}

TEST(broken_art_a_full_disk_and_a_kill_leave_the_old_pack_whole) {
    shop made = open_shop();
    pack(&made);
    test_path old = fresh_pack(&made);
    test_path added = path_of("%s/added.png", made.art.text);
    write_text(added.text, "\x89PNG\r\n\x1a\nand no more");
    throng_fails(1, "added.png", "pack", made.art.text, "-o", made.pack.text);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--exclude", "add*");
    assert_true(same_bytes(made.pack.text, old.text));
    throng_fails(1, "is not a pack", "pack", made.art.text, "-o", added.text);
    throng_fails(1, "no such", "pack", path_of("%s/absent", made.art.text).text, "-o", made.pack.text);
}

TEST(a_full_disk_or_a_kill_leaves_a_whole_pack) {
    shop made = open_shop();
    pack(&made);
    test_path old = fresh_pack(&made);
    write_png(path_of("%s/added.png", made.art.text).text, patterned_picture(700, 700, 1));
    check_run(run_program("sh", "-c", "ulimit -f 2 && exec \"$@\"", "sh", THRONG_COMMAND, "pack", made.art.text, "-o",
                          made.pack.text),
              1, "cannot be written", __FILE__, __LINE__);
    assert_true(same_bytes(made.pack.text, old.text));
    assert_int_equal(count_entries(made.folder.text), 2);

    test_path new = fresh_pack(&made);
    for (int i = 1; i < 6; i += 2) {
        run_program("sh", "-c", path_of("\"$@\" & sleep 0.0%d; kill -9 $!; wait", i).text, "sh", THRONG_COMMAND, "pack",
                    made.art.text, "-o", made.pack.text);
        assert_true(same_bytes(made.pack.text, old.text) || same_bytes(made.pack.text, new.text));
    }
}

TEST(a_terminal_gets_a_progress_bar) {
    shop made = open_shop();
    test_path command = path_of("'%s' pack '%s' -o '%s'", THRONG_COMMAND, made.art.text, made.pack.text);
    run_result result = run_program("sh", "-c", "script -qec \"$1\" /dev/null </dev/null", "sh", command.text);
    if (result.status == 127) {
        skip();
    }
    assert_contains(result.out, "\r[");
    assert_string_equal(pack(&made).err, "");
}

TEST(control_characters_in_names_do_not_reach_the_terminal) {
    shop made = open_shop();
    test_path atlas = path_of("%s/people/odd.json", made.art.text);
    const char *start = "{\"meta\": {\"image\": \"strip.png\"}, "
                        "\"frames\": {\"good\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}";
    write_text(atlas.text, path_of("%s}, \"animations\": {\"walk\": [\"a\\u001b[2Jb\"]}}", start).text);
    throng_fails(1, "a?[2Jb", "pack", made.art.text, "-o", made.pack.text);
    write_text(atlas.text, path_of("%s, \"c\\u001b[2Jd\": {}}}", start).text);
    assert_contains(pack(&made).err, "c?[2Jd");
#ifndef _WIN32 /* which allows no such file name */
    write_png(path_of("%s/people/e\033[2Jf.png", made.art.text).text, tile_art(50));
    write_text(path_of("%s/g\033[2Jh.json", made.art.text).text,
               "{\"meta\": {\"image\": \"people/e\\u001b[2Jf.png\"}, "
               "\"frames\": {\"one\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}}}");
    log_a_run(&made, 0);
    assert_contains(throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text).out,
                    "never drawn: g?[2Jh.json");
    assert_contains(throng_succeeds("export", made.art.text, "-o", path_of("%s/out", made.folder.text).text).out,
                    "g?[2Jh.json");
#endif
}

TEST(info_render_and_check_take_a_pack_of_any_mix_of_paths) {
    shop made = open_shop();
    test_path hero = path_of("%s/people/hero.json", made.art.text);
    test_path loose = path_of("%s/loose.png", made.folder.text);
    test_path packed = path_of("%s/packed.png", made.folder.text);
    throng_succeeds("pack", hero.text, path_of("%s/tiles", made.art.text).text, "-o", made.pack.text);
    assert_contains(throng_succeeds("info", made.pack.text).out, "people/hero.json");
    assert_contains(throng_succeeds("info", made.pack.text, "--sheet", "tiles", "--json").out, "\"t23\"");
    throng_succeeds("check", made.pack.text);
    throng_succeeds("render", hero.text, "--clip", "walk", "--frame", "2", "-o", loose.text);
    throng_succeeds("render", made.pack.text, "--sheet", "hero", "--clip", "walk", "--frame", "2", "-o", packed.text);
    assert_true(same_bytes(loose.text, packed.text));
    throng_fails(1, "--sheet", "render", made.pack.text, "-o", packed.text);

    throng_succeeds("pack", hero.text, "-o", made.pack.text);
    assert_contains(throng_succeeds("info", made.pack.text, "--json").out, "\"walk\"");
    assert_contains(throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--lean").out, " 27 distinct images");
}

TEST(a_log_gives_a_report_of_undrawn_art_and_replays_within_limits) {
    shop made = open_shop();
    log_a_run(&made, 0);
    const char *out = throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text).out;
    assert_contains(out, "never drawn: people/hero.json: (every image)\nnever drawn: tiles: t20\n");
    assert_contains(out, "2 sections; 7 images never drawn");

    out = throng_succeeds("replay", made.log.text, made.art.text, "--json", "--max-uploads", "20").out;
    assert_contains(out, "\"frames\": 200,");
    assert_contains(out, "\"draws\": 200,");
    assert_contains(out, "\"reads\": 20,");
    throng_fails(1, "uploads is 20, over the limit of 2", "replay", made.log.text, made.art.text, "--max-uploads", "2");
    throng_succeeds("replay", made.log.text, made.pack.text, "--max-uploads", "2", "--gpu-budget", "1", "--max-gpu-mib",
                    "1");
    throng_fails(1, "which is not there", "replay", made.log.text, path_of("%s/people", made.art.text).text);
    throng_fails(1, "not a usage log", "replay", made.pack.text, made.pack.text);
    throng_fails(2, "LOG and a PATH", "replay", made.log.text);
}

TEST(a_log_that_is_cut_short_or_newer_says_so) {
    shop made = open_shop();
    log_a_run(&made, 0);
    size_t size;
    uint8_t *bytes = read_file(made.log.text, &size);
    write_file(made.log.text, bytes, size - 3);
    run_result result = throng_succeeds("replay", made.log.text, made.art.text, "--json");
    assert_contains(result.err, "cut short");
    assert_contains(result.out, "\"frames\": 160,");
    bytes[8] = bytes[12] = 2;
    write_file(made.log.text, bytes, size);
    free(bytes);
    throng_fails(1, "newer Throng", "pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text);
}

static bool build_packs(const shop *made) {
    test_path build = path_of("%s/build", made->folder.text);
    run_result result = check_run(run_program(CMAKE, "--build", build.text), 0, "", __FILE__, __LINE__);
    return strstr(result.out, "Packing art") != NULL;
}

TEST(cmake_packs_again_when_a_file_changes_or_appears) {
    shop made = open_shop();
    write_text(path_of("%s/CMakeLists.txt", made.folder.text).text,
               "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
               "include(\"" THRONG_SOURCE_DIR "/cmake/ThrongPack.cmake\")\n"
               "throng_add_pack(art OUTPUT data/game.throng PATHS \"my art\")\n");
    check_run(run_program(CMAKE, "-G", "Ninja", "-S", made.folder.text, "-B",
                          path_of("%s/build", made.folder.text).text,
                          path_of("-DTHRONG_EXECUTABLE=%s", THRONG_COMMAND).text),
              0, "", __FILE__, __LINE__);
    assert_true(build_packs(&made));
    assert_false(build_packs(&made));
    write_png(path_of("%s/people/strip.png", made.art.text).text, patterned_picture(24, 8, 7));
    assert_true(build_packs(&made));
    assert_false(build_packs(&made));
    assert_int_equal(remove(path_of("%s/twin.png", made.art.text).text), 0);
    assert_true(build_packs(&made));
    assert_false(build_packs(&made));
    write_png(path_of("%s/tiles/new.png", made.art.text).text, tile_art(50));
    assert_true(build_packs(&made));
    assert_true(same_bytes(path_of("%s/build/data/game.throng", made.folder.text).text, fresh_pack(&made).text));
}

TEST(paths_may_share_nothing_but_the_root_of_the_disk) {
    shop made = open_shop();
    int root = (int)strcspn(made.art.text, "/") + 1; /* with a drive, on Windows */
    throng_succeeds("pack", made.art.text, "--root", path_of("%.*s", root, made.art.text).text, "-o", made.pack.text);
    throng_succeeds("info", path_of("%s/%s/people/strip.png", made.pack.text, made.art.text + root).text);

    test_path model = corpus_path("models/generator/Animation_Node_00.gltf");
    test_path pose = path_of("%s/pose.obj", made.folder.text);
    if (strncmp(made.art.text, model.text, (size_t)root) != 0) {
        throng_fails(1, "on another drive", "pack", made.art.text, model.text, "-o", made.pack.text);
        return;
    }
    throng_succeeds("pack", made.art.text, model.text, "-o", made.pack.text);
    throng_fails(1, "so name the model", "pose", made.pack.text, "--clip-index", "0", "-o", pose.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_do_not_depend_on_the_place_the_threads_or_the_earlier_pack),
        cmocka_unit_test(a_change_that_keeps_the_size_and_the_timestamp_is_packed),
        cmocka_unit_test(a_companion_that_appears_is_packed),
        cmocka_unit_test(an_earlier_pack_that_is_cut_short_does_no_harm),
        cmocka_unit_test(damage_in_the_earlier_pack_is_not_carried_over),
        cmocka_unit_test(a_pack_inside_its_own_folder_leaves_itself_out),
        cmocka_unit_test(broken_art_a_full_disk_and_a_kill_leave_the_old_pack_whole),
        cmocka_unit_test(paths_may_share_nothing_but_the_root_of_the_disk),
        cmocka_unit_test(a_full_disk_or_a_kill_leaves_a_whole_pack),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(control_characters_in_names_do_not_reach_the_terminal),
        cmocka_unit_test(info_render_and_check_take_a_pack_of_any_mix_of_paths),
        cmocka_unit_test(a_log_gives_a_report_of_undrawn_art_and_replays_within_limits),
        cmocka_unit_test(a_log_that_is_cut_short_or_newer_says_so),
        cmocka_unit_test(cmake_packs_again_when_a_file_changes_or_appears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
