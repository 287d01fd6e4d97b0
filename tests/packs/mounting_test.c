/* A pack in place of its folder, sound or damaged. */
#include "shop.h"

#include "formats/pack/entries.h"

#define FIXTURES THRONG_SOURCE_DIR "/tests/compat/0.1/shop/"

static shop packed_shop(void) {
    shop made = open_shop();
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    return made;
}

static void expect_image(scene *s, throng_image image, picture art) {
    picture canvas = solid_picture(TILES_WIDTH, TILES_HEIGHT, CLEAR);
    picture_paste(canvas, 0, 0, art);
    throng_sprite sprite = sprite_of(image, 0, 0);
    assert_picture(scene_draw(s, &sprite, 1), canvas);
}

static throng_image image_in(const scene *s, const char *path, const char *name) {
    return throng_find_image(s->context, throng_load_sheet(s->context, path), name);
}

static void expect_the_shop(const char *path) {
    scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
    mount_path(s, path);
    assert_picture(draw_tiles(s, 0, TILES), expected_tiles(0, TILES));
    expect_image(s, image_in(s, "tiles/", "t7"), tile_art(7));
    expect_image(s, image_in(s, ".", "tiles/t8"), tile_art(8));
    expect_image(s, image_in(s, "people\\hero.json", "b"), hero_art(1));
    throng_sprite sprite = sprite_of(throng_load_image(s->context, "people/strip.png"), 0, 0);
    sprite.material = throng_load_material(s->context, "invert.glsl");
    throng_color plain = *pixel_at(hero_art(0), 2, 3);
    assert_pixel(scene_draw(s, &sprite, 1), 2, 3,
                 throng_rgba((uint8_t)~plain.r, (uint8_t)~plain.g, (uint8_t)~plain.b, 255));
    scene_close(s);
}

TEST(the_same_paths_give_the_same_pixels) {
    shop made = packed_shop();
    expect_the_shop(made.art.text);
    expect_the_shop(made.pack.text);
}

TEST(files_of_version_1_still_open) {
    expect_the_shop(FIXTURES "shop-1.throng");
    const char *out =
        throng_succeeds("replay", FIXTURES "shop-1.usage", FIXTURES "shop-1.throng", "--json", "--page-size", "128")
            .out;
    assert_contains(out, "\"frames\": 200,");
    assert_contains(out, "\"uploads\": 1,");
}

TEST(one_image_is_read_alone_and_ram_keeps_to_its_budget) {
    shop made = packed_shop();
    scene *s = scene_open(&(throng_desc){.budgets.ram_bytes = 2000}, TILES_WIDTH, TILES_HEIGHT);
    mount_path(s, made.pack.text);
    for (int i = 0; i < TILES; i++) {
        expect_image(s, image_in(s, "tiles", path_of("t%d", i).text), tile_art(i));
        throng_stats stats = throng_get_stats(s->context);
        assert_int_equal(stats.files_read, i ? 1 : 2);
        assert_in_range(stats.ram_bytes, 1, i ? 2000 : 9 * 15 * 4);
    }
    scene_close(s);
}

TEST(sheets_and_clips_are_found_by_name) {
    shop made = packed_shop();
    scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
    throng_add_mount(s->context, &(throng_mount_desc){.path = made.pack.text, .at = "data"});
    throng_sheet hero = throng_load_sheet(s->context, "data/people/hero.json");
    assert_int_equal(throng_find_sheet(s->context, "hero").id, hero.id);
    assert_int_equal(throng_find_clip_anywhere(s->context, "walk").id, throng_find_clip(s->context, hero, "walk").id);
    expect_image(s, throng_find_image(s->context, throng_find_sheet(s->context, "tiles/t5"), NULL), tile_art(5));
    assert_int_equal(throng_find_clip_anywhere(s->context, "fly").id, 0);
    assert_contains(scene_take_log(s).text, "no mount has a clip called 'fly'");

    write_png(path_of("%s/people/twin.png", made.art.text).text, tile_art(1));
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    mount_path(s, made.pack.text);
    assert_int_equal(throng_find_sheet(s->context, "twin").id, 0);
    assert_contains(scene_take_log(s).text, "people/twin.png or of twin.png");
    scene_close(s);
}

static void expect_found(scene *s, const char *name, const char *path) {
    throng_sheet_info info;
    assert_int_equal(throng_get_sheet_info(s->context, throng_find_sheet(s->context, name), &info), THRONG_OK);
    assert_string_equal(info.path, path);
}

static void note_entry(void *user, const char *name, throng_file_kind kind) {
    test_path *names = user;
    *names = path_of("%s%s%s ", names->text, name, kind == THRONG_FILE_FOLDER ? "/" : "");
}

static test_path list_folder(scene *s, const char *path) {
    test_path names = {""};
    assert_int_equal(throng_list_folder(s->context, path, note_entry, &names), THRONG_OK);
    return names;
}

TEST(a_folder_and_its_pack_are_searched_and_listed_alike) {
    shop made = packed_shop();
    for (int packed = 0; packed < 2; packed++) {
        scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
        throng_add_mount(s->context,
                         &(throng_mount_desc){.path = packed ? made.pack.text : made.art.text, .at = "data"});
        expect_found(s, "hero", "data/people/hero.json");
        expect_found(s, "strip", "data/people/strip.png");
        expect_found(s, "people", "data/people");
        expect_found(s, "tiles", "data/tiles");
        expect_found(s, "tiles/t5", "data/tiles/t5.png");
        throng_sheet hero = throng_load_sheet(s->context, "data/people/hero.json");
        assert_int_equal(throng_find_clip_anywhere(s->context, "walk").id,
                         throng_find_clip(s->context, hero, "walk").id);
        assert_int_equal(throng_find_sheet(s->context, "invert").id, 0);
        assert_contains(scene_take_log(s).text, "no mount has a sheet called 'invert'");

        assert_string_equal(list_folder(s, ".").text, "data/ ");
        assert_string_equal(list_folder(s, "data").text, "invert.glsl people/ tiles/ twin.png ");
        assert_string_equal(list_folder(s, "data/people").text, packed ? "hero.json " : "hero.json strip.png ");
        assert_int_equal(throng_list_folder(s->context, "data/peple", note_entry, NULL), THRONG_ERROR_NOT_FOUND);
        assert_int_equal(throng_list_folder(s->context, "data/twin.png", note_entry, NULL), THRONG_ERROR_IO);
        assert_contains(scene_take_log(s).text, "did you mean \"data/people\"");
        scene_close(s);
    }
}

TEST(loose_names_follow_new_files_and_mounts) {
    test_path art = scratch_folder();
    test_path mod = scratch_folder();
    write_png(path_of("%s/run_1.png", art.text).text, tile_art(1));
    write_png(path_of("%s/extra/run_1.png", mod.text).text, tile_art(2));
    scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
    assert_int_equal(throng_find_sheet(s->context, "run_1").id, 0);
    assert_contains(scene_take_log(s).text, "no mount has a sheet called 'run_1'");

    mount_path(s, art.text);
    throng_clip_info info;
    assert_int_equal(throng_get_clip_info(s->context, throng_find_clip_anywhere(s->context, "run"), &info), THRONG_OK);
    write_png(path_of("%s/late.png", art.text).text, tile_art(3));
    expect_found(s, "late", "late.png");

    throng_mount added = throng_add_mount(s->context, &(throng_mount_desc){.path = mod.text});
    assert_int_equal(throng_find_sheet(s->context, "run_1").id, 0);
    assert_contains(scene_take_log(s).text, "extra/run_1.png or of run_1.png");
    throng_remove_mount(s->context, added);
    expect_found(s, "run_1", "run_1.png");
    scene_close(s);
}

TEST(loose_files_lie_over_a_pack_and_outlast_it) {
    shop made = packed_shop();
    test_path mod = scratch_folder();
    write_png(path_of("%s/tiles/t1.png", mod.text).text, tile_art(40));
    write_text(path_of("%s/people/mod.json", mod.text).text,
               "{\"frames\": {\"m\": {\"frame\": {\"x\": 16, \"y\": 0, \"w\": 8, \"h\": 8}}},"
               " \"meta\": {\"image\": \"strip.png\"}}");
    scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
    mount_path(s, made.art.text);
    throng_mount pack = throng_add_mount(s->context, &(throng_mount_desc){.path = made.pack.text});
    mount_path(s, mod.text);
    expect_image(s, image_in(s, "tiles", "t1"), tile_art(40));
    expect_image(s, image_in(s, "tiles", "t2"), tile_art(2));
    expect_image(s, image_in(s, "people/mod.json", "m"), hero_art(2));
    expect_image(s, image_in(s, "people/hero.json", "a"), hero_art(0));
    throng_remove_mount(s->context, pack);
    expect_image(s, image_in(s, "people/hero.json", "b"), hero_art(1));
    scene_close(s);
}

/* How many tiles draw rightly from the bytes; -1 where they do not mount. */
static int count_sound_tiles(const uint8_t *bytes, size_t size, const char *cause) {
    scene *s = scene_open(NULL, TILES_WIDTH, TILES_HEIGHT);
    int sound = -1;
    if (throng_add_mount(s->context, &(throng_mount_desc){.path = "game.throng", .bytes = bytes, .size = size}).id) {
        picture drawn = draw_tiles(s, 0, TILES);
        sound = 0;
        for (int i = 0; i < TILES; i++) {
            sound += colors_near(*pixel_at(drawn, i % TILES_ACROSS * TILE_ROOM + 8, i / TILES_ACROSS * TILE_ROOM + 10),
                                 *pixel_at(tile_art(i), 8, 10), 0);
        }
    }
    test_log log = scene_take_log(s);
    assert_contains(log.text, cause);
    assert_contains(log.text, "game.throng");
    scene_close(s);
    return sound;
}

TEST(damage_spoils_only_what_it_touches) {
    size_t size;
    uint8_t *bytes = read_file(packed_shop().pack.text, &size);
    const uint8_t *pixels = (const uint8_t *)tile_art(TILES - 1).pixels;
    throng_allocator allocator = tg_system_allocator();
    tg_pack pack;
    tg_error error;
    require(tg_pack_open(&pack, &allocator, &(tg_pack_input){.user = bytes, .size = size}, &error));
    uint8_t copy[4 * TILE_ROOM * TILE_ROOM];
    tg_image last = {.stored = {0, 0, tile_art(TILES - 1).width, tile_art(TILES - 1).height}, .pixels = copy};
    memcpy(copy, pixels, tg_image_bytes(&last));
    const tg_pack_entry *entry = tg_pack_find(&pack, tg_name_of_key(tg_key_of_pixels(&last)).text, TG_PACK_PIXELS);
    require(entry);
    size_t offset = (size_t)pack.blocks[entry->first_block].offset + 20;
    tg_pack_close(&pack);

    assert_in_range(count_sound_tiles(bytes, offset, "cut short"), 1, TILES - 1);
    bytes[offset] ^= 1;
    assert_int_equal(count_sound_tiles(bytes, size, "checksum"), TILES - 1);
    assert_int_equal(count_sound_tiles(bytes, 200, "cut short"), -1);
    bytes[8] = bytes[12] = 2;
    assert_int_equal(count_sound_tiles(bytes, size, "newer Throng"), -1);
    free(bytes);
}

/* A checksum is no defence against a pack that was written wrongly. */
TEST(any_bytes_in_a_sheet_are_refused_or_safe) {
    size_t size;
    uint8_t *file = read_file(FIXTURES "shop-1.throng", &size);
    throng_allocator allocator = tg_system_allocator();
    tg_pack pack;
    tg_bytes flat;
    tg_error error;
    require(tg_pack_open(&pack, &allocator, &(tg_pack_input){.user = file, .size = size}, &error));
    require(tg_pack_read_entry(&pack, tg_pack_find(&pack, "people/hero.json", TG_PACK_SHEET), SIZE_MAX, &flat, &error));
    scene *s = scene_open_null(&(throng_desc){.page_size = 64, .limits.image_side = 256}, 16, 16);
    int refused = 0;
    for (size_t i = 0; i < 2 * flat.size; i++) {
        tg_pack_writer writer = {.allocator = &allocator};
        tg_bytes wrong;
        flat.data[i / 2] ^= i % 2 ? 0x80 : 0x03;
        require(tg_pack_add_entry(&writer, "x", TG_PACK_SHEET, 1, &error) &&
                tg_pack_add_block(&writer, flat.data, flat.size, &error) && tg_pack_finish(&writer, &wrong, &error));
        flat.data[i / 2] ^= i % 2 ? 0x80 : 0x03;
        throng_mount mount =
            throng_add_mount(s->context, &(throng_mount_desc){.bytes = wrong.data, .size = wrong.size});
        throng_sheet sheet = throng_load_sheet(s->context, "x");
        refused += throng_wait_for_sheet(s->context, sheet) != THRONG_OK;
        throng_sprite sprite = throng_sprite_at(8, 8);
        sprite.playback = throng_play(throng_find_clip(s->context, sheet, NULL), 0);
        throng_draw(scene_begin(s), &sprite);
        throng_flush(s->list);
        throng_destroy_sheet(s->context, sheet);
        throng_remove_mount(s->context, mount);
        tg_pack_writer_release(&writer);
        free(wrong.data);
        scene_take_log(s);
    }
    assert_in_range(refused, 200, 2 * flat.size - 200);
    scene_close(s);
    tg_pack_close(&pack);
    free(flat.data);
    free(file);
}

static void write_character(test_path folder, const char *name, const char *clip) {
    write_text(path_of("%s/%s.sheet.json", folder.text, name).text,
               path_of("{\"throng_sheet\": 1, \"sources\": [{\"path\": \"skin.png\"}],"
                       "\"clips\": {\"%s\": {\"frames\": [\"skin\"]}}}",
                       clip)
                   .text);
}

TEST(several_packs_are_searched_as_their_folders_are) {
    test_path base = scratch_folder();
    test_path mod = scratch_folder();
    write_png(path_of("%s/skin.png", base.text).text, tile_art(1));
    write_png(path_of("%s/skin.png", mod.text).text, tile_art(2));
    write_png(path_of("%s/people/orc.png", base.text).text, tile_art(3));
    write_png(path_of("%s/winter/orc.png", mod.text).text, tile_art(4));
    write_character(base, "hero", "walk");
    write_character(mod, "hero", "idle");
    write_character(mod, "legs", "walk");
    throng_succeeds("pack", base.text, "-o", path_of("%s.throng", base.text).text);
    throng_succeeds("pack", mod.text, "-o", path_of("%s.throng", mod.text).text);
    for (int packed = 0; packed < 2; packed++) {
        scene *s = scene_open(NULL, 8, 8);
        test_path paths[] = {path_of("%s%s", base.text, packed ? ".throng" : ""),
                             path_of("%s%s", mod.text, packed ? ".throng" : "")};
        throng_add_mount(s->context, &(throng_mount_desc){.path = paths[0].text, .at = "data"});
        throng_add_mount(s->context, &(throng_mount_desc){.path = paths[1].text, .at = "data", .priority = 1});
        expect_found(s, "data/hero", "data/hero.sheet.json");
        expect_found(s, "people\\orc", "data/people/orc.png");
        assert_int_equal(throng_find_sheet(s->context, "orc").id, 0);
        assert_contains(scene_take_log(s).text, "the sheet 'orc' could be");
        throng_sheet legs = throng_load_sheet(s->context, "data/legs.sheet.json");
        assert_int_equal(throng_find_clip_anywhere(s->context, "walk").id,
                         throng_find_clip(s->context, legs, "walk").id);
        scene_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_paths_give_the_same_pixels),
        cmocka_unit_test(files_of_version_1_still_open),
        cmocka_unit_test(one_image_is_read_alone_and_ram_keeps_to_its_budget),
        cmocka_unit_test(sheets_and_clips_are_found_by_name),
        cmocka_unit_test(a_folder_and_its_pack_are_searched_and_listed_alike),
        cmocka_unit_test(loose_names_follow_new_files_and_mounts),
        cmocka_unit_test(loose_files_lie_over_a_pack_and_outlast_it),
        cmocka_unit_test(damage_spoils_only_what_it_touches),
        cmocka_unit_test(any_bytes_in_a_sheet_are_refused_or_safe),
        cmocka_unit_test(several_packs_are_searched_as_their_folders_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
