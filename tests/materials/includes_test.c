/* #include in materials: finding files, taking each once, reloading, and the places of errors. */
#include "materials/swatch.h"

#include <stdio.h>
#include <stdlib.h>

static disk *d;

static scene *open_with_disk(throng_desc desc) {
    d = disk_open();
    scene *s = scene_open(&desc, 4, 1);
    disk_mount(d, s->context);
    return s;
}

static void close_with_disk(scene *s) {
    scene_close(s);
    disk_close(d);
}

static void assert_refused(scene *s, const char *source, const char *words) {
    assert_int_equal(throng_create_material(s->context, "main.glsl", with_double_quotes(source).text).id, 0);
    expect_one_error(s, words);
}

TEST(a_path_is_followed_from_the_file_that_gives_it) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "fx/m.glsl", "#include 'lib/a.glsl'\n  #  include '../top.glsl' // why\n" GIVES("a(), b, top"));
    disk_write_text(d, "fx/lib/a.glsl", "#version 330\n#include 'b.glsl'\nfloat a() { return 1.0; }");
    disk_write_text(d, "fx/lib/b.glsl", "const float b = 2.0; // with no line end");
    disk_write_text(d, "top.glsl", "const float top = 3.0;\n");
    disk_write_text(d, "b.glsl", "wrong");
    assert_int_equal(swatch_of(s, throng_load_material(s->context, "fx/m.glsl")), 0x010203);
    throng_material created = throng_create_material(s->context, "fx/made", "#include \"lib/b.glsl\"\n" GIVES("b"));
    assert_int_equal(swatch_of(s, created), 0x020202);
    close_with_disk(s);
}

TEST(a_file_is_taken_once_with_or_without_a_guard_and_under_any_condition) {
    static const char *const sources[] = {
        "#include 'bare.glsl'\n#include './x/../bare.glsl'\n#include 'outer.glsl'\n",
        "#include 'guarded.glsl'\n#include 'outer.glsl'\n#include 'guarded.glsl'\n",
        "#ifdef THRONG_CROWD\n#include 'bare.glsl'\n#else\n#include 'bare.glsl'\n#endif\n",
        "#ifdef GL_ES\n#include 'bare.glsl'\n#endif\n#include 'outer.glsl'\n",
        "#ifdef GL_EXT_unheard_of\n#include 'outer.glsl'\n#else\n#include 'bare.glsl'\n#endif\n#include 'outer.glsl'\n",
        "#define WAY 2\n#if WAY == 1\n#include 'missing.glsl'\n#elif WAY == 2\n#include 'bare.glsl'\n#endif\n",
        "/*\n#include 'missing.glsl'\n*/\n#if 0\n#include 'missing.glsl'\n#endif\n#include 'bare.glsl'\n"};
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "bare.glsl", "uniform float k;\nfloat f() { return k; }\n");
    disk_write_text(d, "outer.glsl", "#pragma once\n#include 'bare.glsl'\nconst float outer = 1.0;\n");
    disk_write_text(d, "guarded.glsl", "#ifndef G\n#define G\n#include 'bare.glsl'\nvoid g() {}\n#endif\n");
    for (uint32_t i = 0; i < COUNT(sources); i++) {
        throng_material material = material_from(s, path_of("%s%s", sources[i], GIVES("0.0, 0.0, f()")).text);
        set_float(s, material, "k", (float)i + 1);
        assert_int_equal(swatch_of(s, material), i + 1);
    }
    close_with_disk(s);
}

TEST(no_comment_starts_inside_a_path) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "a/b.glsl", "const float b = 2.0; // a stray ' is in a comment\n// and so is this one: '\n");
    assert_int_equal(swatch_of(s, material_from(s, "#include 'a//b.glsl' /* 'why' */\n" GIVES("b"))), 0x020202);
    assert_refused(s, "#include 'a/*.glsl'\n" GIVES("1.0"), "a/*.glsl");
    close_with_disk(s);
}

TEST(functions_and_margins_count_in_an_include) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "base.glsl", "#pragma throng margin 2\n" GIVES("SHADE"));
    throng_sprite sprite =
        swatch_at(0, material_from(s, "#define SHADE 9.0\n#include 'base.glsl'\n#pragma throng margin 1\n"));
    picture expected = solid_picture(4, 1, CLEAR);
    picture_fill(expected, 0, 0, 3, 1, throng_rgba(9, 9, 9, 255));
    assert_picture(scene_draw(s, &sprite, 1), expected);
    close_with_disk(s);
}

TEST(saving_an_include_reloads_every_material_that_uses_it) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "deep.glsl", "const float deep = 1.0;");
    disk_write_text(d, "lib.glsl", "#include 'deep.glsl'\nuniform float k;");
    disk_write_text(d, "m.glsl", "#include 'lib.glsl'\n" GIVES("deep, k, 0.0"));
    throng_material loaded = throng_load_material(s->context, "m.glsl");
    throng_material created = material_from(s, "#include 'lib.glsl'\n" GIVES("0.0, k, deep"));
    throng_material namesake = material_from(s, "#include 'deep.glsl'\n" GIVES("deep"));
    set_float(s, loaded, "k", 7);
    set_float(s, created, "k", 8);
    disk_write_text(d, "deep.glsl", "const float deep = 2.0;");
    UNTIL(swatch_of(s, loaded) == 0x020700 && swatch_of(s, created) == 0x000802 &&
              swatch_of(s, namesake) == 0x020202, );

    throng_destroy_material(s->context, namesake);
    disk_write_text(d, "deep.glsl", "\n#include 'new.glsl'");
    UNTIL(s->log.errors == 2, idle(s, 1));
    assert_contains(scene_take_log(s).text, "deep.glsl:2: new.glsl");
    assert_int_equal(swatch_of(s, loaded), 0x020700);
    assert_int_equal(swatch_of(s, created), 0x000802);
    disk_write_text(d, "new.glsl", "const float deep = 3.0;");
    UNTIL(swatch_of(s, loaded) == 0x030700 && swatch_of(s, created) == 0x000803, );
    close_with_disk(s);
}

TEST(a_mod_can_replace_an_include) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "lib.glsl", "const float k = 1.0;");
    throng_material material = material_from(s, "#include 'lib.glsl'\n" GIVES("k"));
    disk *mod = disk_open();
    disk_write_text(mod, "lib.glsl", "const float k = 2.0;");
    disk_mount(mod, s->context);
    UNTIL(swatch_of(s, material) == 0x020202, );
    close_with_disk(s);
    disk_close(mod);
}

typedef struct log_style {
    const char *before_line, *after_line;
} log_style;

static log_style style;

/* Mesa's log, in another driver's words. */
static void get_restyled_log(GLuint shader, GLsizei size, GLsizei *length, GLchar *log) {
    GL_CALL(glGetShaderInfoLog)(shader, size, length, log);
    const char *place = strstr(log, "0:");
    if (style.before_line && place) {
        snprintf(log, (size_t)size, "%s%ld%s", style.before_line, strtol(place + 2, NULL, 10), style.after_line);
    }
}

static void *restyling_loader(const char *name) {
    return look_up_gl(name, "glGetShaderInfoLog", (gl_function *)get_restyled_log);
}

TEST(an_error_names_its_own_file_and_line_in_any_drivers_log) {
    static const log_style styles[] = {{NULL, NULL},
                                       {"ERROR: 0:", ": 'oops' : undeclared identifier\n"},
                                       {"0(", ") : error C1503: undefined variable \"oops\"\n"}};
    static const struct {
        const char *main, *outer, *inner, *place;
    } cases[] = {{"float a = oops;\n#include 'outer.glsl'\n", "", "", "main.glsl:1: "},
                 {"\n#include 'outer.glsl'\n", "\n\nfloat a = oops;", "", "outer.glsl:3: "},
                 {"#include 'outer.glsl'\n", "\n#include 'in/ner.glsl'", "/*\n*/ float a = oops;\n", "in/ner.glsl:2: "},
                 {"#include 'outer.glsl'\n", "#include 'in/ner.glsl'\nfloat a = oops;", "\n\n\n\n", "outer.glsl:2: "},
                 {"#version 330\n#include 'outer.glsl'\n#include 'in/ner.glsl'\n\nfloat a = oops;\n",
                  "\r\n#include 'in/ner.glsl'\r\n", "float b;", "main.glsl:5: "},
                 {"#include 'outer.glsl'\n", "\n\n\nuniform ivec2 a;", "", "outer.glsl:4: a uniform cannot"}};
    for (size_t f = 0; f < COUNT(styles); f++) {
        scene *s = open_with_disk((throng_desc){.gl_loader = restyling_loader});
        style = styles[f];
        for (size_t i = 0; i < COUNT(cases); i++) {
            disk_write_text(d, "outer.glsl", cases[i].outer);
            disk_write_text(d, "in/ner.glsl", cases[i].inner);
            assert_refused(s, path_of("%s%s", cases[i].main, GIVES("0.0")).text, cases[i].place);
            require(strncmp(throng_last_error(s->context).message, cases[i].place, strlen(cases[i].place)) == 0);
        }
        close_with_disk(s);
    }
}

TEST(a_bad_include_names_its_cause) {
    scene *s = open_with_disk((throng_desc){0});
    disk_write_text(d, "a.glsl", "#include 'b.glsl'");
    disk_write_text(d, "b.glsl", "\n#include 'a.glsl'");
    disk_write_text(d, "open.glsl", "#ifdef X\n");
    disk_write_text(d, "closes.glsl", "\n#endif\n");
    disk_write_text(d, "comment.glsl", "\n/* and");
    assert_refused(s, "#include 'a.glsl'", "b.glsl:2: an include cycle: a.glsl -> b.glsl -> a.glsl");
    assert_refused(s, "#include 'main.glsl'", "main.glsl:1: an include cycle: main.glsl -> main.glsl");
    assert_refused(s, "\n#include 'nowhere.glsl'", "main.glsl:2: nowhere.glsl: ");
    assert_int_equal(throng_last_error(s->context).code, THRONG_ERROR_NOT_FOUND);
    assert_refused(s, "#include '../a.glsl'", "main.glsl:1: ../a.glsl: ");
    assert_refused(s, "#include <a.glsl>", "main.glsl:1: expected #include \"path\"");
    assert_refused(s, "\n#include\n'a.glsl'", "main.glsl:2: expected #include");
    assert_refused(s, "\n\n#include 'a.glsl' float x;", "main.glsl:3: expected #include");
    assert_refused(s, "#include 'open.glsl'\n#endif", "open.glsl:2: the file ends without an #endif");
    assert_refused(s, "#if 1\n#include 'closes.glsl'", "closes.glsl:2: #endif has no #if");
    assert_refused(s, "#include 'comment.glsl'\n*/", "comment.glsl:2: a comment starts here");
    close_with_disk(s);
}

TEST(includes_past_the_limits_are_refused) {
    scene *s = open_with_disk((throng_desc){0});
    for (int i = 0; i < 17; i++) {
        disk_write_text(d, path_of("%d.glsl", i).text,
                        i < 16 ? path_of("#include '%d.glsl'", i + 1).text : GIVES("5.0"));
    }
    assert_int_equal(swatch_of(s, material_from(s, "#include '1.glsl'")), 0x050505);
    assert_refused(s, "#include '0.glsl'", "15.glsl:1: 16.glsl: includes may nest 16 deep");

    /* Only the driver knows which of these it takes, so there would be 8^15 copies. */
    for (int i = 1; i < 16; i++) {
        test_path twice = path_of("#include '%d.glsl'\n#include '%d.glsl'\n", i + 1, i + 1);
        disk_write_text(d, path_of("%d.glsl", i).text,
                        path_of("#ifdef GL_X\n%s%s%s%s#endif", twice.text, twice.text, twice.text, twice.text).text);
    }
    assert_refused(s, "#include '1.glsl'", "and 4 MiB");
    assert_int_equal(throng_last_error(s->context).code, THRONG_ERROR_LIMIT);
    close_with_disk(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_followed_from_the_file_that_gives_it),
        cmocka_unit_test(a_file_is_taken_once_with_or_without_a_guard_and_under_any_condition),
        cmocka_unit_test(no_comment_starts_inside_a_path),
        cmocka_unit_test(functions_and_margins_count_in_an_include),
        cmocka_unit_test(saving_an_include_reloads_every_material_that_uses_it),
        cmocka_unit_test(a_mod_can_replace_an_include),
        cmocka_unit_test(an_error_names_its_own_file_and_line_in_any_drivers_log),
        cmocka_unit_test(a_bad_include_names_its_cause),
        cmocka_unit_test(includes_past_the_limits_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
