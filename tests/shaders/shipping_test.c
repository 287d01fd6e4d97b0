/* `throng pack --shaders`, and a game with no shader compiler. THRONG_SHIPPED_GAME names another build of game.c. */
#include "cli/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GIVES(bytes) "vec4 pixel(ThrongPixel p) { return vec4(vec3(" bytes ") / 255.0, 1.0); }\n"
#define GROUP "--group", "red.glsl,./fx/green.glsl"

static const char *game(void) {
    const char *given = getenv("THRONG_SHIPPED_GAME");
    return given ? given : SHIPPED_GAME;
}

#define play(...) check_run(run_program(game(), __VA_ARGS__), 0, "", __FILE__, __LINE__)

static bool holds(const uint8_t *bytes, size_t size, const char *text) {
    const size_t length = strlen(text);
    while (size >= length && memcmp(bytes + size - length, text, length) != 0) {
        size--;
    }
    return size >= length;
}

static bool file_holds(const char *path, const char *text) {
    size_t size;
    uint8_t *bytes = read_file(path, &size);
    const bool found = holds(bytes, size, text);
    free(bytes);
    return found;
}

/* green.glsl's include has a `pixel`, and does not compile by itself. */
static int make_pack(void **state) {
    (void)state;
    require(chdir(scratch_folder().text) == 0);
    write_text("art/red.glsl", "uniform float level;\n" GIVES("level, 0.0, 1.0"));
    write_text("art/fx/base.glsl", "uniform float level;\n" GIVES("0.0, level, BLUE"));
    write_text("art/fx/green.glsl", "#define BLUE 2.0\n#include \"base.glsl\"\n");
    write_text("art/own.frag", "#version 450\nvoid main() {}\n");
    const run_result packed = throng_succeeds("pack", "art", "-o", "art.throng", "--shaders", "spirv", GROUP);
    assert_contains(packed.out, "2 materials and 1 group compiled");
    assert_string_equal(packed.err, "");
    return 0;
}

TEST(the_game_links_no_compiler) {
    static const char *const traces[] = {"glslang_shader_parse", "spvc_compiler_compile"};
    for (size_t i = 0; i < COUNT(traces); i++) {
        assert_true(file_holds(THRONG_COMMAND, traces[i]));
        assert_false(file_holds(game(), traces[i]));
    }
}

TEST(a_packed_material_draws) {
    const run_result result = play("art.throng", "data/fx/green.glsl");
    assert_string_equal(result.out, "003302 in 1\n003302 in 1\n");
    assert_null(strstr(result.err, "throng: "));
}

TEST(a_packed_group_serves_any_order) {
    assert_string_equal(play("art.throng", "data/red.glsl", "data/fx/green.glsl").out,
                        "330001 003302 in 1\n330001 003302 in 1\n");
    assert_string_equal(play("art.throng", "data/fx/green.glsl", "data/red.glsl").out,
                        "003302 330001 in 1\n003302 330001 in 1\n");
}

TEST(what_was_not_compiled_names_the_way_out) {
    throng_succeeds("pack", "art", "-o", "plain.throng");
    run_result result = play("plain.throng", "data/red.glsl");
    assert_string_equal(result.out, "ff00ff in 1\nff00ff in 1\n");
    assert_contains(result.err, "data/red.glsl: no mounted pack has it compiled");
    assert_contains(result.err, "throng pack --shaders spirv");

    throng_succeeds("pack", "art", "-o", "metal.throng", "--shaders", "msl", "--exclude", "fx");
    assert_contains(play("metal.throng", "data/red.glsl").err, "throng pack --shaders spirv");
}

TEST(a_group_that_was_not_compiled_is_drawn_apart) {
    throng_succeeds("pack", "art", "-o", "apart.throng", "--shaders", "spirv");
    const run_result result = play("apart.throng", "data/red.glsl", "data/fx/green.glsl");
    assert_string_equal(result.out, "330001 003302 in 2\n330001 003302 in 2\n");
    assert_contains(result.err, "the group of data/red.glsl: no mounted pack has it compiled");
    assert_contains(result.err, "--group");
}

TEST(damaged_shaders_are_reported) {
    size_t size;
    uint8_t *bytes = read_file("art.throng", &size);
    for (size_t i = size / 8; i < size - size / 8; i++) {
        bytes[i] ^= 1;
    }
    write_file("damaged.throng", bytes, size);
    free(bytes);
    assert_contains(play("damaged.throng", "data/red.glsl").err, "its compiled shaders in damaged.throng");
}

TEST(the_same_files_give_the_same_pack) {
    require(rename("art", "moved") == 0);
    throng_succeeds("pack", "moved", "-o", "again.throng", "--shaders", "spirv", GROUP, "--jobs", "1");
    require(rename("moved", "art") == 0);
    assert_int_equal(run_program("/usr/bin/env", "cmp", "art.throng", "again.throng").status, 0);
    assert_string_equal(throng_succeeds("check", "again.throng").err, "");
}

TEST(packing_gives_the_file_and_line_of_an_error) {
    write_text("bad/lib.glsl", "uniform float a,\n  b;\nfloat shade() {\n  return oops;\n}\n");
    write_text("bad/main.glsl", "#include \"lib.glsl\"\n" GIVES("shade()"));
    assert_contains(
        throng_fails(1, "bad/lib.glsl:4: 'oops'", "pack", "bad", "-o", "bad.throng", "--shaders", "spirv").err,
        "1 material does not compile");
    assert_false(file_exists("bad.throng"));
    throng_succeeds("pack", "bad", "-o", "bad.throng", "--shaders", "spirv", "--copy", "main.glsl");
    throng_fails(1, "no material \"lib.glsl\"", "pack", "bad/lib.glsl", "-o", "x.throng", "--shaders", "spirv",
                 "--group", "lib.glsl");
    throng_fails(2, "spirv or msl, not \"dxil\"", "pack", "bad", "-o", "x.throng", "--shaders", "dxil");
    throng_fails(2, "--group needs --shaders", "pack", "bad", "-o", "x.throng", GROUP);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_game_links_no_compiler),
                                       cmocka_unit_test(a_packed_material_draws),
                                       cmocka_unit_test(a_packed_group_serves_any_order),
                                       cmocka_unit_test(what_was_not_compiled_names_the_way_out),
                                       cmocka_unit_test(a_group_that_was_not_compiled_is_drawn_apart),
                                       cmocka_unit_test(damaged_shaders_are_reported),
                                       cmocka_unit_test(the_same_files_give_the_same_pack),
                                       cmocka_unit_test(packing_gives_the_file_and_line_of_an_error)};
    return cmocka_run_group_tests(tests, make_pack, NULL);
}
