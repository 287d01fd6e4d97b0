/* throng pack on maps and fonts, and what a game then finds in the pack. */
#include "commands/level_art.h"

#include <throng/throng.h>

#include <stdio.h>
#include <string.h>

static test_path pack_of(test_path art) {
    return path_of("%s.throng", art.text);
}

static throng_context *open_game(test_path art, test_log *log) {
    throng_context *game = throng_create(&(throng_desc){.logger = collecting_logger(log)});
    require(game && throng_add_mount(game, &(throng_mount_desc){.path = art.text, .at = "data"}).id);
    return game;
}

static void expect_all_drawn(test_path pack) {
    expect_tiles(render(INSIDE(pack, "maps/town.tmx"), "--time", "0.15"), "013|3.1");
    expect_tiles(render(pack.text, "--sheet", "world", "--level", "Cellar"), ".3");
    const tg_picture *text = render(INSIDE(pack, "fonts/bits.fnt"), "--text", "ab");
    assert_true(colors_match(pixel_at(text, 5, 2), tile_pixel(1, 1, 2), 1));
    assert_contains(throng_succeeds("check", pack.text).out, "all well");
}

TEST(a_pack_draws_as_its_folder_does) {
    const test_path art = write_level_art(), pack = pack_of(art);
    assert_contains(throng_succeeds("pack", art.text, "-o", pack.text).out, "2 maps, 2 fonts");
    expect_all_drawn(pack);
    assert_contains(throng_succeeds("info", pack.text).out, "maps/town.tmx");

    /* A lean pack keeps a picture that a sheet file shares with them. */
    write_text(INSIDE(art, "a.sheet.json"), "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"fonts/page.png\"}]}");
    throng_succeeds("pack", art.text, "-o", pack.text, "--lean");
    expect_all_drawn(pack);

    const test_path again = path_of("%s-again.throng", art.text);
    throng_succeeds("pack", pack.text, "-o", again.text);
    expect_all_drawn(again);
}

TEST(a_map_or_font_brings_what_it_needs) {
    const test_path art = write_level_art(), pack = pack_of(art), depfile = path_of("%s.d", art.text);
    for (int run = 0; run < 2; run++) {
        const char *out = throng_succeeds("pack", INSIDE(art, "maps/town.tmx"), INSIDE(art, "world.ldtk"),
                                          INSIDE(art, "fonts/bits.fnt"), "-o", pack.text, "--depfile", depfile.text)
                              .out;
        assert_contains(out, run ? "8 files, 8 unchanged" : "8 files, 0 unchanged");
        expect_all_drawn(pack);
        size_t size;
        char *inputs = (char *)read_file(depfile.text, &size);
        const bool whole = strstr(inputs, "tiles.png") && strstr(inputs, "thing.tx") &&
                           strstr(inputs, "Cellar.ldtkl") && strstr(inputs, "page.png") && !strstr(inputs, "hero.png");
        free(inputs);
        assert_true(whole);
    }
    throng_succeeds("pack", INSIDE(art, "world.ldtk"), "-o", pack.text);
    expect_tiles(render(pack.text), "01");
    throng_fails(0, "outside the pack's root", "pack", INSIDE(art, "maps"), "-o", pack.text);
}

static throng_color mirrored_tiles(int x, int y) {
    return tile_pixel(TILE_COUNT - 1 - x / TILE_SIDE, x % TILE_SIDE, y);
}

TEST(packing_again_follows_each_change_and_gives_the_same_bytes_as_afresh) {
    const test_path art = write_level_art(), pack = pack_of(art), fresh = path_of("%s-fresh.throng", art.text);
    throng_succeeds("pack", art.text, "-o", pack.text);
    assert_contains(throng_succeeds("pack", art.text, "-o", pack.text).out, "10 files, 10 unchanged");
    throng_succeeds("pack", art.text, "-o", fresh.text, "-j", "1");
    assert_true(have_same_bytes(pack.text, fresh.text));

    write_picture(INSIDE(art, "sets/tiles.png"), TILE_COUNT * TILE_SIDE, TILE_SIDE, mirrored_tiles);
    write_text(INSIDE(art, "maps/thing.tx"), "<template><object width='4' height='4'/></template>");
    throng_succeeds("pack", art.text, "-o", pack.text);
    expect_tiles(render(INSIDE(pack, "maps/town.tmx")), "321|0..");
    expect_tiles(render(INSIDE(pack, "world.ldtk")), "32");
    throng_succeeds("pack", art.text, "-o", fresh.text, "--fresh");
    assert_true(have_same_bytes(pack.text, fresh.text));
}

static void count_entry(void *count, const char *name, throng_file_kind kind) {
    (void)name, (void)kind;
    ++*(int *)count;
}

TEST(a_game_with_its_own_reader_still_finds_the_files) {
    const test_path art = write_level_art(), pack = pack_of(art);
    write_text(INSIDE(art, "odd.tmx"), "<map orientation='spiral'");
    throng_fails(0, "odd.tmx", "pack", art.text, "-o", pack.text, "--lean");
    throng_fails(0, "copied as it is", "pack", art.text, "-o", pack.text, "--lean");
    test_log log = {0};
    throng_context *game = open_game(pack, &log);
    static const char *const names[] = {"maps/town.tmx", "maps/thing.tx",  "sets/tiles.tsx", "world.ldtk",
                                        "Cellar.ldtkl",  "fonts/bits.fnt", "fonts/bars.ttf", "odd.tmx"};
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t size;
        uint8_t *wanted = read_file(INSIDE(art, names[i]), &size);
        throng_file file;
        assert_int_equal(throng_read_file(game, path_of("data/%s", names[i]).text, &file), THRONG_OK);
        assert_true(file.size == size && memcmp(file.bytes, wanted, size) == 0);
        throng_free_file(game, &file);
        free(wanted);
    }
    int entries = 0;
    throng_list_folder(game, "data/sets", count_entry, &entries);
    assert_int_equal(entries, 2);
    assert_int_equal(throng_wait_for_sheet(game, throng_load_sheet(game, "data/sets/tiles.png")), THRONG_OK);
    throng_destroy(game);
}

static throng_color no_pixel(int x, int y) {
    return x == 0 && y == 0 ? throng_rgba(1, 2, 3, 255) : (throng_color){0};
}

TEST(a_mod_replaces_a_packed_maps_template_and_picture) {
    const test_path art = write_level_art(), pack = pack_of(art), mod = scratch_folder();
    throng_succeeds("pack", art.text, "-o", pack.text);
    write_text(INSIDE(mod, "maps/thing.tx"), "<template><object name='barrel' width='4' height='4'/></template>");
    write_text(INSIDE(mod, "sets/readme"), "");
    write_picture(INSIDE(mod, "sets/tiles.png"), TILE_COUNT * TILE_SIDE, TILE_SIDE, no_pixel);
    test_log log = {0};
    throng_context *game = open_game(pack, &log);
    const throng_map map = throng_load_map(game, "data/maps/town.tmx");
    for (int modded = 0; modded < 2; modded++) {
        throng_object object;
        assert_int_equal(throng_find_object(game, map, "1", &object), THRONG_OK);
        assert_string_equal(object.name, modded ? "barrel" : "chest");
        throng_tile_info tile;
        assert_int_equal(throng_get_tile_info(game, map, throng_find_tile(game, map, NULL, 0), &tile), THRONG_OK);
        throng_sprite sprite = throng_sprite_at(0, 0);
        sprite.image = tile.image;
        sprite.pivot = THRONG_PIVOT_TOP_LEFT;
        assert_int_equal(throng_hit(game, &sprite, 0, (throng_vec2){2.5F, 2.5F}, THRONG_HIT_PIXELS), !modded);
        throng_add_mount(game, &(throng_mount_desc){.path = mod.text, .at = "data"});
        throng_end_frame(game);
    }
    assert_string_equal(log.text, "");
    throng_destroy(game);
}

static const char *kind_of(test_path pack) {
    return json_string_value(
        json_at(printed_json(throng_succeeds("info", INSIDE(pack, "fonts/bars.ttf"), "--json")), "kind"));
}

static void expect_same_text(test_path art, test_path pack, const char *text, const char *size) {
    const test_path loose = path_of("%s.png", art.text);
    throng_succeeds("render", INSIDE(art, "fonts/bars.ttf"), "--text", text, "--size", size, "-o", loose.text);
    const test_path baked = path_of("%s-baked.png", art.text);
    throng_succeeds("render", INSIDE(pack, "fonts/bars.ttf"), "--text", text, "--size", size, "-o", baked.text);
    assert_true(have_same_bytes(loose.text, baked.text));
}

TEST(a_given_text_is_baked_and_unbaked_again) {
    const test_path art = write_level_art(), pack = pack_of(art), lines = path_of("%s/lines.txt", art.text);
    throng_succeeds("pack", art.text, "-o", pack.text);
    assert_string_equal(kind_of(pack), "outline");
    write_text(lines.text, "III\n");
    throng_succeeds("pack", art.text, "-o", pack.text, "--glyphs", lines.text, "--glyph-size", "13", "--glyph-size",
                    "37");
    assert_string_equal(kind_of(pack), "baked");
    expect_same_text(art, pack, "III", "13");
    expect_same_text(art, pack, "III", "37");
    throng_succeeds("pack", art.text, "-o", pack.text);
    assert_string_equal(kind_of(pack), "outline");

    throng_fails(2, "needs --usage", "pack", art.text, "-o", pack.text, "--bake-fonts");
    throng_fails(2, "need --glyphs", "pack", art.text, "-o", pack.text, "--distance-fields");
    throng_fails(2, "from 1 to 512", "pack", art.text, "-o", pack.text, "--glyphs", lines.text, "--glyph-size", "0");
    throng_fails(1, "absent.txt", "pack", art.text, "-o", pack.text, "--glyphs", "absent.txt");
    write_text(INSIDE(art, "fonts/bars.ttf"), "damaged");
    throng_fails(1, "bars.ttf", "pack", art.text, "-o", pack.text, "--glyphs", lines.text);
}

TEST(what_a_log_saw_is_baked_only_when_asked) {
    const test_path art = write_level_art(), pack = pack_of(art), usage = path_of("%s.usage", art.text);
    test_log log = {0};
    throng_context *game = open_game(art, &log);
    throng_list *list = throng_create_list(game);
    assert_int_equal(throng_start_usage_log(game, usage.text), THRONG_OK);
    throng_begin(list, &(throng_view){.width = 64, .height = 64});
    const throng_sprite place = throng_sprite_at(0, 0);
    throng_draw_text(list, &place,
                     &(throng_text_style){.font = throng_load_font(game, "data/fonts/bars.ttf", NULL), .size = 23},
                     "III");
    throng_draw_map(list, throng_load_map(game, "data/maps/town.tmx"), NULL);
    throng_flush(list);
    throng_end_frame(game);
    throng_destroy(game);

    const run_result plain = throng_succeeds("pack", art.text, "-o", pack.text, "--usage", usage.text);
    assert_true(strstr(plain.out, "1 page ") && strstr(plain.out, "1 image never drawn") && strstr(plain.out, "hero"));
    assert_string_equal(plain.err, "");
    assert_string_equal(kind_of(pack), "outline");
    throng_succeeds("pack", art.text, "-o", pack.text, "--usage", usage.text, "--bake-fonts");
    assert_string_equal(kind_of(pack), "baked");
    expect_same_text(art, pack, "III", "23");
    expect_all_drawn(pack);
    throng_succeeds("replay", usage.text, pack.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_draws_as_its_folder_does),
        cmocka_unit_test(a_map_or_font_brings_what_it_needs),
        cmocka_unit_test(packing_again_follows_each_change_and_gives_the_same_bytes_as_afresh),
        cmocka_unit_test(a_game_with_its_own_reader_still_finds_the_files),
        cmocka_unit_test(a_mod_replaces_a_packed_maps_template_and_picture),
        cmocka_unit_test(a_given_text_is_baked_and_unbaked_again),
        cmocka_unit_test(what_a_log_saw_is_baked_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
