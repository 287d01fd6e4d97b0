/* What the readers make of good files. */
#include "maps/workspace.h"

#include "content/companions.h"
#include "tilemap/maps.h"

#include <stdio.h>
#include <stdlib.h>

static workspace w;

#define assert_rect(rect, left, top, across, down) \
    (assert_near((rect).x, left, 1e-3), assert_near((rect).y, top, 1e-3), assert_near((rect).width, across, 1e-3), \
     assert_near((rect).height, down, 1e-3))

static throng_map load(const char *path, const char *level) {
    throng_map map = throng_load_level(w.throng, path, level);
    require_that(throng_wait_for_map(w.throng, map) == THRONG_OK, "%s", throng_last_error(w.throng).message);
    return map;
}

static throng_object object_named(throng_map map, const char *name) {
    throng_object object;
    assert_int_equal(throng_find_object(w.throng, map, name, &object), THRONG_OK);
    return object;
}

static throng_rect bounds_of(const throng_sprite *sprite) {
    throng_rect bounds;
    require(throng_get_bounds(w.throng, sprite, 0, &bounds));
    return bounds;
}

/* The kept picture has four times x in red, and four times y in green. Gives where in it a tile's pixel is from, or -1.
 */
static throng_cell source_of(throng_map map, throng_tile tile, int x, int y) {
    static throng_color pixels[64 * 64];
    throng_tile_info info;
    uint32_t slot;
    assert_int_equal(throng_get_tile_info(w.throng, map, tile, &info), THRONG_OK);
    assert_int_equal(tg_require_art(&w.throng->registry, TG_IMAGE, info.image.id, "test", &slot), THRONG_OK);
    const tg_image *image = tg_slot_image(&w.throng->registry, slot);
    tg_image_untrim(image, (uint8_t *)pixels);
    throng_color pixel = pixels[y * image->width + x];
    return pixel.a ? (throng_cell){pixel.r / 4, pixel.g / 4} : (throng_cell){-1, -1};
}

#define assert_cell(cell, column, row) (assert_int_equal((cell).x, column), assert_int_equal((cell).y, row))

TEST(xml_and_json_give_the_same_town) {
    open_workspace(&w, (throng_desc){0});
    const char *const paths[] = {"town.tmx", "town.tmj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        throng_map map = load(paths[i], NULL);
        throng_layer_info sky;
        throng_get_layer_info(w.throng, throng_find_layer(w.throng, map, "Sky"), &sky);
        assert_cell(source_of(map, sky.picture, 0, 0), -1, -1);
        assert_cell(source_of(map, sky.picture, 1, 0), 1, 0);
        assert_cell(source_of(map, throng_find_tile(w.throng, map, "ground", 6), 1, 2), 33, 18);
        assert_cell(source_of(map, throng_find_tile(w.throng, map, "props", 5), 31, 0), 47, 32);

        throng_tile_info tile;
        throng_clip_info clip;
        throng_get_tile_info(w.throng, map, throng_find_tile(w.throng, map, NULL, 2), &tile);
        assert_int_equal(throng_get_clip_info(w.throng, tile.clip, &clip), THRONG_OK);
        assert_int_equal(clip.length, 350 * THRONG_MILLISECOND);

        /* The wall's box is 4 by 8 at (1, 2), and the layer starts at (100, 10). */
        throng_layer ground = throng_find_layer(w.throng, map, "Ground");
        throng_object shape;
        require(throng_get_cell_shape(w.throng, ground, (throng_cell){1, 0}, 0, &shape));
        assert_rect(shape.bounds, 116 + 11, 12, 4, 8);
        require(throng_get_cell_shape(w.throng, ground, (throng_cell){2, 0}, 0, &shape));
        assert_rect(shape.bounds, 132 + 2, 11, 8, 4);
        require(!throng_get_cell_shape(w.throng, ground, (throng_cell){2, 0}, 1, &shape));

        assert_rect(object_named(map, "yard").bounds, -30, 20, 40, 30);
        assert_rect(object_named(map, "5").bounds, 1, 0, 8, 8);
        throng_object coin = object_named(map, "Wall"), bench = object_named(map, "bench");
        assert_rect(coin.bounds, 40, 34, 32, 16);
        assert_int_equal(coin.properties.count, 3);
        require(throng_get_property(coin.properties, "solid")->number == 1);
        throng_sprite sprite;
        assert_int_equal(throng_get_object_sprite(w.throng, map, &coin, &sprite), THRONG_OK);
        assert_rect(bounds_of(&sprite), 40, 34, 32, 16);
        assert_int_equal(throng_get_object_sprite(w.throng, map, &bench, &sprite), THRONG_OK);
        assert_rect(bounds_of(&sprite), 32, 48, 64, 32);
        assert_int_equal(throng_get_layer_info(w.throng, throng_find_layer(w.throng, map, "Things_2"), &sky),
                         THRONG_OK);
    }
    assert_int_equal(digest_of(w.throng, load("town.tmx", NULL)), digest_of(w.throng, load("town.tmj", NULL)));
    assert_string_equal(w.log.text, "");
    close_workspace(&w);
}

static void copy_in(const char *from, const char *name) {
    size_t size;
    uint8_t *bytes = read_file(from, &size);
    write_file(path_of("%s/%s", w.folder.text, name).text, bytes, size);
    free(bytes);
}

/* The fuzzer's seeds have every encoding, and an isometric map with no edge. */
static throng_map load_seed(const char *name) {
    copy_in(path_of(THRONG_SOURCE_DIR "/tests/fuzz/inputs/tiled/%s", name).text, name);
    copy_in(KEPT_MAPS "/tiles.png", "t.png");
    return load(name, NULL);
}

TEST(every_encoding_gives_the_same_cells) {
    open_workspace(&w, (throng_desc){0});
    throng_map map = load_seed("encodings");
    for (uint32_t i = 0; i < 5; i++) {
        throng_layer layer = throng_find_layer_by_index(w.throng, map, i);
        assert_int_equal(id_at(w.throng, layer, 0, 0), 0);
        assert_int_equal(id_at(w.throng, layer, 1, 0),
                         i < 4 ? (int64_t)(1 | THRONG_TILE_TURN_60 | THRONG_TILE_TURN_120) : -1);
        assert_int_equal(id_at(w.throng, layer, 0, 1), -1);
        assert_int_equal(id_at(w.throng, layer, 1, 1), i < 4 ? 3 : 1);
    }
    /* Six columns fit, with a margin of 1 and 2 between them. */
    assert_cell(source_of(map, throng_find_tile(w.throng, map, "t", 8), 0, 0), 21, 11);

    map = load_seed("infinite");
    throng_map_info info;
    throng_object object;
    throng_get_map_info(w.throng, map, &info);
    assert_rect(info.cells, -2, -34, 2, 2);
    assert_int_equal(id_at(w.throng, throng_find_layer_by_index(w.throng, map, 0), -1, -33), 2);
    /* Half a cell along x and one along y from the top corner, (16, 0). It stands on that, and is moved by (1, -2). */
    throng_get_object(w.throng, throng_find_layer_by_index(w.throng, map, 1), 0, &object);
    assert_rect(object.bounds, 12 - 4 + 1, 6 - 8 - 2, 8, 8);
    close_workspace(&w);
}

TEST(a_picture_may_have_grown_since_its_tileset_was_saved) {
    open_workspace(&w, (throng_desc){0});
    save_changed(w.folder.text, "ground.tsx", "height=\"64\"", "height=\"16\"");
    save_changed(w.folder.text, "town.tmx", "3,0,22", "3,16,22");
    throng_map map = load("town.tmx", NULL);
    throng_tile tile = throng_get_tile(w.throng, throng_find_layer(w.throng, map, "Ground"), (throng_cell){1, 1});
    assert_int_equal(tile, throng_find_tile(w.throng, map, "ground", 15));
    assert_cell(source_of(map, tile, 0, 0), 48, 48);
    close_workspace(&w);
}

/* Tiled's rows are a side and a tip apart. A tip is (31 - 15) / 2 now, and was (30 - 15) / 2, rounded down. */
TEST(odd_hexagons_lie_as_in_the_tiled_that_saved_them) {
    static const char *const versions[] = {"1.8.2", "1.10.0", "1.10.1", "1.12"};
    open_workspace(&w, (throng_desc){0});
    for (size_t i = 0; i < 2 * COUNT(versions); i++) {
        const test_path name = path_of("hex%zu.tmx", i);
        const bool columns = i % 2, is_new = i / 2 >= 2;
        save(&w, name.text,
             path_of("<map tiledversion='%s' orientation='hexagonal' staggeraxis='%c' width='10' height='10' "
                     "tilewidth='31' tileheight='31' hexsidelength='15'><group name='a'/></map>",
                     versions[i / 2], columns ? 'x' : 'y')
                 .text);
        const throng_layer layer = throng_find_layer(w.throng, load(name.text, NULL), "a");
        const throng_vec2 centre = throng_get_cell_center(w.throng, layer, (throng_cell){8, 8});
        throng_map_info info;
        throng_get_map_info(w.throng, layer.map, &info);
        assert_near(columns ? centre.x : centre.y, is_new ? 8 * 23 + 15.5 : 8 * 22 + 15, 1e-3);
        assert_near(columns ? info.bounds.width : info.bounds.height, is_new ? 10 * 23 + 8 : 10 * 22 + 7, 1e-3);
    }
    close_workspace(&w);
}

/* Its ends are circles of radius 5 about (5, 5) and (25, 5), before it is turned. */
TEST(a_turned_capsule_is_bounded_by_its_round_ends) {
    open_workspace(&w, (throng_desc){0});
    save(&w, "pill.tmx",
         "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
         "<object name='pill' width='30' height='10' rotation='45'><capsule/></object></objectgroup></map>");
    const throng_object pill = object_named(load("pill.tmx", NULL), "pill");
    assert_int_equal(pill.kind, THRONG_OBJECT_CAPSULE);
    assert_rect(pill.bounds, -5, 7.0711 - 5, 14.1421 + 10, 14.1421 + 10);
    close_workspace(&w);
}

TEST(a_project_gives_its_levels_stacks_and_entities) {
    open_workspace(&w, (throng_desc){0});
    throng_map map = load("world.ldtk", NULL);
    throng_layer walls = throng_find_layer(w.throng, map, "Walls");
    throng_layer_info info;
    throng_get_layer_info(w.throng, walls, &info);
    require(info.parallax.x == 0.75F && info.opacity == 0.5F &&
            throng_get_property(info.properties, "water")->number == 7);
    assert_int_equal(id_at(w.throng, walls, 0, 0), 8 | THRONG_TILE_FLIP_X);
    assert_int_equal(id_at(w.throng, walls, 2, 1), 2);
    assert_cell(source_of(map, throng_find_tile(w.throng, map, "Cave", 5), 0, 0), 37, 19);
    throng_tile_info tile;
    throng_get_tile_info(w.throng, map, throng_find_tile(w.throng, map, "Cave", 4), &tile);
    assert_string_equal(throng_get_property(tile.properties, "data")->text, "wet");
    require(throng_get_property(tile.properties, "Solid")->number == 1);

    throng_object guard = object_named(map, "guard-1");
    throng_sprite sprite;
    assert_rect(guard.bounds, 16, 0, 16, 32);
    assert_int_equal(throng_get_object_sprite(w.throng, map, &guard, &sprite), THRONG_OK);
    assert_rect(bounds_of(&sprite), 16, 24, 16, 8);
    assert_string_equal(throng_get_property(guard.properties, "carries")->class_name, "Item");
    assert_string_equal(throng_get_property(guard.properties, "friend.level")->text, "cellar-1");
    assert_string_equal(throng_get_property(guard.properties, "__tags.0")->text, "foe");
    assert_int_equal(throng_get_property(guard.properties, "patrol.1")->type, THRONG_PROPERTY_NONE);

    assert_int_equal(throng_set_tile(w.throng, walls, (throng_cell){0, 0}, 1), THRONG_OK);
    assert_int_equal(throng_get_tile_stack(w.throng, walls, (throng_cell){0, 0}, NULL, 0), 1);

    const char *const names[] = {"Cellar", "Below/Cellar", "cellar-1"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_int_equal(id_at(w.throng, throng_find_layer(w.throng, load("world.ldtk", names[i]), "Floor"), 2, 1), 7);
    }
    /* A level's own file is read only for that level. */
    save(&w, "Cellar.ldtkl", "{");
    load("world.ldtk", "Hall");
    assert_string_equal(w.log.text, "");
    close_workspace(&w);
}

/* The guard is 16 by 32 with its pivot at its feet, and its tile is 32 by 16 from (1, 1). */
TEST(an_entity_is_scaled_and_cropped_about_its_pivot) {
    static const struct {
        const char *mode;
        throng_rect bounds, region;
    } cases[] = {{"Stretch", {16, 0, 16, 32}, {1, 1, 32, 16}},
                 {"Repeat", {16, 0, 16, 32}, {1, 1, 32, 16}},
                 {"Cover", {16, 0, 16, 32}, {13, 1, 8, 16}},
                 {"Crop", {16, 0, 16, 32}, {13, 1, 8, 16}},
                 {"FullSizeCropped", {16, 16, 16, 16}, {9, 1, 16, 16}},
                 {"FullSizeUncropped", {8, 16, 32, 16}, {1, 1, 32, 16}}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        open_workspace(&w, (throng_desc){0});
        save_changed(w.folder.text, "world.ldtk", "FitInside", cases[i].mode);
        const throng_map map = load("world.ldtk", NULL);
        const throng_object guard = object_named(map, "Guard");
        const throng_rect bounds = cases[i].bounds, region = cases[i].region;
        throng_sprite sprite;
        assert_int_equal(throng_get_object_sprite(w.throng, map, &guard, &sprite), THRONG_OK);
        assert_rect(bounds_of(&sprite), bounds.x, bounds.y, bounds.width, bounds.height);
        assert_rect(sprite.shape->region, region.x, region.y, region.width, region.height);
        close_workspace(&w);
    }
}

TEST(tiles_that_overlap_are_painted_in_the_order_of_their_list) {
    enum { TILES = 60 };
    int x[TILES], y[TILES];
    char list[TILES * 48] = "\"gridTiles\": [", level[sizeof list + 256];
    uint64_t seed = 9, turns[TILES] = {0};
    for (int i = 0; i < TILES; i++) {
        x[i] = random_between(&seed, -20, 60);
        y[i] = random_between(&seed, -20, 60);
        snprintf(list + strlen(list), 48, "%s{\"px\":[%d,%d],\"src\":[1,1],\"a\":%.4f}", i ? "," : "", x[i], y[i],
                 i / 255.0);
    }
    snprintf(level, sizeof level, "%s], \"other\"", list);
    open_workspace(&w, (throng_desc){0});
    save_changed(w.folder.text, "Cellar.ldtkl", "\"gridTiles\"", level);
    const tg_tilemap *map = &tg_map_slot_at(w.throng, load("world.ldtk", "Cellar"))->content->map;
    const tg_map_layer *layer = map->layers.items;
    for (uint32_t turn = 0; turn < layer->planes.count * 100; turn++) {
        throng_cell cell = {(int)(turn % 10) - 3, (int)(turn / 10 % 10) - 3};
        throng_tile bits = tg_plane_get(&layer->planes.items[turn / 100], cell.x, cell.y);
        if (bits) {
            const tg_map_tile *tile = tg_tilemap_tile(map, bits);
            throng_affine m = tg_tile_transform(&layer->grid, tile, bits, (tg_box){0, 0, 16, 16});
            assert_near(m.tx + (float)cell.x * 16, x[tile->alpha], 0);
            assert_near(m.ty + (float)cell.y * 16, y[tile->alpha], 0);
            turns[tile->alpha] = turn + 1;
        }
    }
    for (int i = 0; i < TILES; i++) {
        require(turns[i]);
        for (int j = 0; j < i; j++) {
            require(abs(x[i] - x[j]) >= 16 || abs(y[i] - y[j]) >= 16 || turns[j] < turns[i]);
        }
    }
    close_workspace(&w);
}

static tg_sheet read_sheet(const char *path) {
    tg_reader reader = tg_core_reader(&w.throng->core);
    tg_sheet sheet;
    tg_error error;
    reader.companions = TG_ALL_COMPANIONS;
    require_that(tg_read_sheet(&reader, path, &sheet, &error), "%s", error.message);
    return sheet;
}

TEST(a_tile_takes_its_part_of_a_companion) {
    skip_unless(THRONG_WITH_COMPANIONS, "companions are switched off");
    open_workspace(&w, (throng_desc){0});
    copy_in(KEPT_MAPS "/tiles.png", "tiles_emissive.png");
    tg_sheet sheet = read_sheet("ground.tsx");
    const tg_companion *glow = tg_companion_of(&sheet, tg_sheet_find_image(&sheet, "6"), TG_EMISSIVE);
    require(glow && glow->pixels[0] == 32 * 4 && glow->pixels[1] == 16 * 4);
    tg_sheet_release(&sheet);
    close_workspace(&w);
}

TEST(a_collection_may_list_its_tiles_in_any_order) {
    open_workspace(&w, (throng_desc){0});
    copy_in(KEPT_MAPS "/tiles.png", "a.png");
    copy_in(KEPT_MAPS "/tiles.png", "b.png");
    write_text(path_of("%s/props.tmx", w.folder.text).text,
               "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' name='props' tilewidth='8' tileheight='8'>"
               "<tile id='7' x='7' y='1' width='8' height='8'><image source='a.png'/></tile>"
               "<tile id='0' x='20' y='2' width='8' height='8'><image source='b.png'/></tile>"
               "<tile id='3' x='3' y='9' width='8' height='8'><image source='a.png'/></tile></tileset>"
               "<layer name='all'><data encoding='csv'>8,1,4</data></layer></map>");
    throng_map map = load("props.tmx", NULL);
    throng_layer layer = throng_find_layer(w.throng, map, "all");
    static const struct {
        uint32_t id;
        throng_cell source;
    } tiles[] = {{7, {7, 1}}, {0, {20, 2}}, {3, {3, 9}}};
    for (int i = 0; i < (int)COUNT(tiles); i++) {
        assert_int_equal(id_at(w.throng, layer, i, 0), tiles[i].id);
        assert_cell(source_of(map, throng_find_tile(w.throng, map, "props", tiles[i].id), 0, 0), tiles[i].source.x,
                    tiles[i].source.y);
    }
    close_workspace(&w);
}

TEST(a_tileset_may_be_an_aseprite_file) {
    test_path art = corpus_path("2d/aseprite/asefile/basic-16x16.aseprite");
    open_workspace(&w, (throng_desc){0});
    copy_in(art.text, "art.aseprite");
    save_changed(w.folder.text, "world.ldtk", "tiles.png", "art.aseprite");
    tg_sheet whole = read_sheet("art.aseprite"), tiles = read_sheet("world.ldtk");
    uint32_t frame[16][16], tile[16][16], drawn = 0;
    require(whole.images.items->width == 16 && whole.images.items->height == 16);
    tg_image_untrim(whole.images.items, (uint8_t *)frame);
    tg_image_untrim(&tiles.images.items[tg_sheet_find_image(&tiles, "Cave/0")], (uint8_t *)tile);
    for (int i = 0; i < 256; i++) {
        int x = i % 16, y = i / 16;
        assert_int_equal(tile[y][x], x < 15 && y < 15 ? frame[y + 1][x + 1] : 0);
        drawn += tile[y][x] != 0;
    }
    require(drawn);
    tg_sheet_release(&whole);
    tg_sheet_release(&tiles);
    close_workspace(&w);
}

typedef struct tally {
    const char *path;
    uint32_t layers, tiles, objects, values;
    uint32_t sum; /* of each tile's id and flips, times 1 + x + 3 y */
} tally;

static void tally_layer(throng_layer layer, tally *found) {
    throng_layer_info info;
    assert_int_equal(throng_get_layer_info(w.throng, layer, &info), THRONG_OK);
    found->objects += info.object_count;
    for (int i = 0; i < info.cells.width * info.cells.height; i++) {
        throng_cell cell = {info.cells.x + i % info.cells.width, info.cells.y + i / info.cells.width};
        throng_tile stack[32];
        found->values += (uint32_t)throng_get_cell_value(w.throng, layer, cell);
        for (uint32_t j = throng_get_tile_stack(w.throng, layer, cell, stack, 32); j--; found->tiles++) {
            throng_tile_info tile;
            throng_image_info image;
            throng_get_tile_info(w.throng, layer.map, stack[j], &tile);
            assert_int_equal(throng_get_image_info(w.throng, tile.image, &image), THRONG_OK);
            found->sum += (tile.id | (stack[j] & ~THRONG_TILE_NUMBER)) * (uint32_t)(1 + cell.x + 3 * cell.y);
        }
    }
}

/* The figures, over all levels, are from the files as Python's own XML, JSON and zlib modules read them. */
TEST(the_corpus_has_what_its_files_say) {
    static const tally maps[] = {
        {"tiled/forest/forest.tmx", 5, 22, 13, 0, 0U},
        {"tiled/hexagonal-mini.tmx", 1, 400, 0, 0, 106402U},
        {"tiled/isometric_grass_and_water.tmx", 1, 625, 0, 0, 170100U},
        {"tiled/orthogonal-outside.tmx", 3, 1585, 29, 0, 2165902703U},
        {"tiled/perspective_walls.tmx", 3, 79, 0, 0, 38622U},
        {"tiled/sticker-knight/sandbox.tmx", 11, 0, 114, 0, 0U},
        {"ldtk/AutoLayers_1_basic.ldtk", 1, 984, 0, 484, 2148371860U},
        {"ldtk/Entities.ldtk", 4, 1807, 27, 1069, 3229909871U},
        {"ldtk/SeparateLevelFiles.ldtk", 3, 0, 0, 51, 0U},
        {"ldtk/Test_file_for_API_showing_all_features.ldtk", 25, 406, 12, 465, 3222787802U},
        {"ldtk/Typical_2D_platformer_example.ldtk", 16, 3646, 15, 2826, 31709769U},
        {"ldtk/Typical_TopDown_example.ldtk", 15, 2798, 21, 363, 1077348214U},
    };
    test_path corpus = corpus_path("maps");
    open_workspace(&w, (throng_desc){0});
    require(throng_add_mount(w.throng, &(throng_mount_desc){.path = corpus.text}).id);
    for (size_t i = 0; i < COUNT(maps); i++) {
        tally found = {0};
        throng_map_info info = {0};
        throng_map map = load(maps[i].path, NULL);
        for (uint32_t level = 0; level == 0 || level < info.level_count; level++) {
            throng_level_info next;
            if (level && throng_get_level_info(w.throng, map, level, &next) == THRONG_OK) {
                map = load(maps[i].path, next.iid);
            }
            throng_get_map_info(w.throng, map, &info);
            for (uint32_t layer = 0; layer < info.layer_count; layer++, found.layers++) {
                tally_layer(throng_find_layer_by_index(w.throng, map, layer), &found);
            }
        }
        require_that(found.layers == maps[i].layers && found.tiles == maps[i].tiles &&
                         found.objects == maps[i].objects && found.values == maps[i].values && found.sum == maps[i].sum,
                     "%s: %u, %u, %u, %u, %u", maps[i].path, found.layers, found.tiles, found.objects, found.values,
                     found.sum);
    }
    throng_object block = object_named(load("tiled/sticker-knight/sandbox.tmx", NULL), "block");
    require(block.size.x == 96 && throng_get_property(block.properties, "friction")->number == 0.45);
    assert_string_equal(w.log.text, "");
    close_workspace(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_and_json_give_the_same_town),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(a_picture_may_have_grown_since_its_tileset_was_saved),
        cmocka_unit_test(odd_hexagons_lie_as_in_the_tiled_that_saved_them),
        cmocka_unit_test(a_turned_capsule_is_bounded_by_its_round_ends),
        cmocka_unit_test(a_project_gives_its_levels_stacks_and_entities),
        cmocka_unit_test(an_entity_is_scaled_and_cropped_about_its_pivot),
        cmocka_unit_test(tiles_that_overlap_are_painted_in_the_order_of_their_list),
        cmocka_unit_test(a_tile_takes_its_part_of_a_companion),
        cmocka_unit_test(a_collection_may_list_its_tiles_in_any_order),
        cmocka_unit_test(a_tileset_may_be_an_aseprite_file),
        cmocka_unit_test(the_corpus_has_what_its_files_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
