/* What the commands call their outputs, and what they refuse to write over. */
#include "shop.h"

#include <unistd.h>

#define STORED(name) THRONG_SOURCE_DIR "/tests/compat/0.1/files/" name

static void copy_file(const char *from, const char *to) {
    size_t size;
    uint8_t *bytes = read_file(from, &size);
    write_file(to, bytes, size);
    free(bytes);
}

/* Moves to a new folder, with art/figure.gltf, art/hero.sheet.json and its picture, pictures/hero.png. */
static void set_out_art(void) {
    require(chdir(scratch_folder().text) == 0);
    copy_file(STORED("art/figure.gltf"), "art/figure.gltf");
    copy_file(STORED("art/strip.png"), "pictures/hero.png");
    write_text("art/hero.sheet.json", "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"../pictures/hero.png\"}]}");
}

TEST(an_export_spares_the_art_that_it_read) {
    set_out_art();
    throng_fails(1, "pictures/hero.png: this is part of the art", "export", "art/hero.sheet.json", "-o", "pictures");
    throng_fails(1, "the art itself is here", "export", "art", "-o", "art/deeper/still");
    require(same_bytes("pictures/hero.png", STORED("art/strip.png")) && !file_exists("pictures/hero.json"));

    throng_succeeds("pack", ".", "-o", "game.throng");
    throng_fails(1, "art/figure.gltf: it exists and is not from an export", "export", "game.throng", "-o", ".");
    throng_fails(1, "the art is in it", "pack", "game.throng/art", "-o", "game.throng");
    for (int times = 0; times < 2; times++) {
        throng_succeeds("export", "game.throng", "-o", "again");
    }

    write_text("out/hero.json/in the way", "");
    throng_fails(1, "is a folder", "export", "art", "-o", "out");
    assert_int_equal(count_entries("out"), 1);
}

TEST(an_export_keeps_whole_names_and_tells_namesakes_apart) {
    set_out_art();
    static const char *const names[] = {"orc.idle", "orc.walk", "orc", "boss@1.5x", "Figure"};
    for (size_t i = 0; i < COUNT(names); i++) {
        copy_file("art/hero.sheet.json", path_of("art/%s.sheet.json", names[i]).text);
    }
    assert_string_equal(throng_succeeds("export", "art", "-o", "out").err,
                        "warning: art/Figure.sheet.json: its name is taken, so it is exported as "
                        "Figure.sheet.json.json\n");
    for (size_t i = 0; i + 1 < COUNT(names); i++) {
        require_that(file_exists(path_of("out/%s.png", names[i]).text), "%s", names[i]);
    }
    assert_string_equal(throng_succeeds("check", "out").err, "");
}

TEST(bake_pose_and_a_depfile_spare_other_files) {
    set_out_art();
    copy_file(STORED("jump.gltf"), "jump.gltf");
    throng_fails(1, "is not a pack", "bake", "art/figure.gltf", "--clips-from", "jump.gltf", "-o", "jump.gltf");
    throng_fails(1, "is not an OBJ file", "pose", "art/figure.gltf", "--clip-index", "0", "-o", "jump.gltf");
    throng_fails(1, "is not a depfile", "pack", "art", "--root", ".", "-o", "game.throng", "--depfile", "jump.gltf");
    require(same_bytes("jump.gltf", STORED("jump.gltf")));

    write_text("flat.bin", "three points of twelve bytes in each");
    write_text("flat.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
               "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],"
               "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"pictures/hero.png\"}],"
               "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
               "\"buffers\": [{\"uri\": \"flat.bin\", \"byteLength\": 36}]}");
    throng_fails(1, "part of the art", "bake", "flat.gltf", "-o", "flat.bin");
    throng_fails(1, "part of the art", "render", "flat.gltf", "-o", "pictures/hero.png");
}

TEST(a_folder_and_its_pack_list_the_same_models) {
    set_out_art();
    throng_succeeds("pack", ".", "-o", "game.throng");
    static const char *const paths[] = {".", "game.throng"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_contains(throng_succeeds("info", paths[i], "--json").out, "\"models\": [\n    \"art/figure.gltf\"\n  ]");
        assert_contains(throng_succeeds("info", paths[i], "--sheet", "art/figure.gltf").out, "model");
    }
    assert_contains(throng_succeeds("export", "game.throng", "--sheet", "figure", "-o", "out").out, "out/figure.gltf");
}

TEST(patterns_are_taken_as_a_shell_completes_them_and_idle_ones_are_named) {
    set_out_art();
    write_text("wip/broken.ase", "");
    write_text("art/wip/notes.txt", "");
    throng_succeeds("pack", ".", "-o", "game.throng", "--exclude", "./wip");
    throng_fails(1, "empty", "info", "game.throng/art/wip/notes.txt");
    assert_string_equal(throng_succeeds("pack", ".", "-o", "game.throng", "--exclude", "wip/").err, "");
    run_result idle = throng_succeeds("pack", ".", "-o", "game.throng", "--exclude", "/wip", "--copy", "*.ogg");
    assert_contains(idle.err, "warning: --copy \"*.ogg\" matches no name");
}

TEST(a_models_lfs_pointer_and_a_rename_onto_another_clip_are_explained) {
    set_out_art();
    write_text("fox.glb", "version https://git-lfs.github.com/spec/v1\n");
    throng_fails(1, "run git lfs pull", "info", "fox.glb");
    run_result baked = throng_succeeds("bake", "art/figure.gltf", "-o", "figure.throng", "--rename", "*=walk");
    assert_contains(baked.err, "two clips called 'walk'");
}

TEST(a_render_replaces_its_own_pictures_and_no_art) {
    set_out_art();
    copy_file(STORED("art/strip.png"), "art/b.png");
    copy_file(STORED("art/strip.png"), "art/loose.png");
    write_text("art/b.sheet.json", "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"b.png\"}]}");
    static const char *const art[] = {"art/b.png", "art/loose.png", "pictures/hero.png"};
    for (size_t i = 0; i < COUNT(art); i++) {
        throng_fails(1, "part of the art", "render", "art", "--sheet", i ? "b.sheet.json" : "hero", "-o", art[i]);
        require(same_bytes(art[i], STORED("art/strip.png")));
    }
    for (int times = 0; times < 2; times++) {
        throng_succeeds("render", "art", "--sheet", "hero", "-o", "art/shot.png");
        throng_succeeds("render", "art", "--sheet", "hero", "-o", "art/shot.gif");
    }
    write_text("art/c.sheet.json", "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"shot.png\"}]}");
    throng_fails(1, "part of the art", "render", "art", "--sheet", "hero", "-o", "art/shot.png");
}

TEST(an_export_or_a_pack_replaces_no_other_art_of_its_folder) {
    set_out_art();
    throng_succeeds("export", "art", "-o", "out");
    write_text("art/b.sheet.json", "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"../out/hero.png\"}]}");
    throng_fails(1, "out/hero.png: this is part of the art", "export", "art", "--sheet", "hero", "-o", "out");
    throng_succeeds("bake", "art/figure.gltf", "-o", "art/figure.throng");
    throng_fails(1, "is not a pack of art", "pack", "art", "-o", "art/figure.throng");
}

TEST(an_export_that_failed_part_way_blocks_no_later_one) {
    set_out_art();
    throng_succeeds("export", "art/hero.sheet.json", "-o", "out");
    require(unlink("out/hero.json") == 0);
    throng_succeeds("export", "art/hero.sheet.json", "-o", "out");
    if (!has_links()) {
        return;
    }
    /* The JSON cannot be written, as its link leads into a missing folder. Then the art changes. */
    require(unlink("out/hero.json") == 0 && unlink("out/hero.png") == 0 && symlink("gone/x", "out/hero.json") == 0);
    throng_fails(1, "out/hero.json: cannot be written", "export", "art/hero.sheet.json", "-o", "out");
    require(unlink("out/hero.json") == 0);
    throng_succeeds("export", "art/hero.sheet.json", "-o", "out", "--gutter", "4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_spares_the_art_that_it_read),
        cmocka_unit_test(an_export_keeps_whole_names_and_tells_namesakes_apart),
        cmocka_unit_test(bake_pose_and_a_depfile_spare_other_files),
        cmocka_unit_test(a_folder_and_its_pack_list_the_same_models),
        cmocka_unit_test(patterns_are_taken_as_a_shell_completes_them_and_idle_ones_are_named),
        cmocka_unit_test(a_models_lfs_pointer_and_a_rename_onto_another_clip_are_explained),
        cmocka_unit_test(a_render_replaces_its_own_pictures_and_no_art),
        cmocka_unit_test(an_export_or_a_pack_replaces_no_other_art_of_its_folder),
        cmocka_unit_test(an_export_that_failed_part_way_blocks_no_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
