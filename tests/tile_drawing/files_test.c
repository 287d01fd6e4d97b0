/* Map files against the corpus and Tiled's own rasteriser, on GL and on the game's own renderer. */
#include "tile_drawing/pictures.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ---- The corpus ---- */

TEST(the_corpus_gives_its_expected_pictures) {
    static const char *const names[] = {"perspective_walls", "hexagonal-mini", "orthogonal-outside"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const test_path stem = corpus_path(path_of("maps/tiled/%s", names[i]).text);
        assert_picture_near(draw_file(path_of("%s.tmx", stem.text).text, NULL, i == 2 ? "Objects" : NULL),
                            read_png(path_of("%s.expected.png", stem.text).text), 1, "%s", names[i]);
    }
}

TEST(the_isometric_map_is_as_tiled_draws_it) {
    const test_path path = corpus_path("maps/tiled/isometric_grass_and_water.tmx");
    assert_picture_near(draw_file(path.text, NULL, NULL), rasterize_with_tiled(path.text), 2, "the isometric map");
}

/* These have no picture to compare with. */
TEST(the_maps_of_objects_draw_without_a_fault) {
    const picture knight = draw_file(corpus_path("maps/tiled/sticker-knight/sandbox.tmx").text, NULL, NULL);
    const picture forest = draw_file(corpus_path("maps/tiled/forest/forest.tmx").text, NULL, NULL);
    assert_true(pixel_at(knight, knight.width / 2, 0)->a == 0 &&
                pixel_at(knight, knight.width / 2, knight.height - 9)->a == 255);
    assert_true(forest.width == 640 && forest.height == 256 && count_color(forest, CLEAR) == 0);
}

static double number_in(const json_t *object, const char *key, int index) {
    const json_t *value = json_object_get(object, key);
    return json_number_value(index < 0 ? value : json_array_get(value, (size_t)index));
}

/* As LDtk's documentation of its JSON says to. */
static void paint_ldtk_layer(picture onto, const json_t *layer) {
    const char *tileset = json_string_value(json_object_get(layer, "__tilesetRelPath"));
    if (!tileset || !json_is_true(json_object_get(layer, "visible"))) {
        return;
    }
    const picture source = read_png(corpus_path(path_of("maps/ldtk/%s", tileset).text).text);
    const json_t *by_hand = json_object_get(layer, "gridTiles");
    const json_t *list = json_array_size(by_hand) ? by_hand : json_object_get(layer, "autoLayerTiles");
    const int side = (int)number_in(layer, "__gridSize", -1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *tile = json_array_get(list, i);
        const int flips = (int)number_in(tile, "f", -1);
        const double opacity = number_in(layer, "__opacity", -1) * number_in(tile, "a", -1);
        for (int n = 0; n < side * side; n++) {
            const int x = (int)(number_in(tile, "px", 0) + number_in(layer, "__pxTotalOffsetX", -1)) + n % side;
            const int y = (int)(number_in(tile, "px", 1) + number_in(layer, "__pxTotalOffsetY", -1)) + n / side;
            const throng_color over =
                *pixel_at(source, (int)number_in(tile, "src", 0) + (flips & 1 ? side - 1 - n % side : n % side),
                          (int)number_in(tile, "src", 1) + (flips & 2 ? side - 1 - n / side : n / side));
            if (x >= 0 && y >= 0 && x < onto.width && y < onto.height) {
                throng_color *to = pixel_at(onto, x, y);
                const double kept = 1 - over.a * opacity / 255;
                *to = throng_rgba(
                    (uint8_t)lround(over.r * opacity + to->r * kept), (uint8_t)lround(over.g * opacity + to->g * kept),
                    (uint8_t)lround(over.b * opacity + to->b * kept), (uint8_t)lround(over.a * opacity + to->a * kept));
            }
        }
    }
    picture_free(source);
}

TEST(ldtk_levels_are_their_lists_of_tiles) {
    static const char *const names[] = {"AutoLayers_1_basic", "Entities", "Test_file_for_API_showing_all_features",
                                        "Typical_2D_platformer_example", "Typical_TopDown_example"};
    int compared = 0;
    for (size_t i = 0; i < COUNT(names); i++) {
        const test_path path = corpus_path(path_of("maps/ldtk/%s.ldtk", names[i]).text);
        json_t *project = json_load_file(path.text, 0, NULL);
        const json_t *levels = json_object_get(project, "levels");
        for (size_t n = 0; n < json_array_size(levels); n++) {
            const json_t *level = json_array_get(levels, n);
            const json_t *layers = json_object_get(level, "layerInstances");
            const picture expected =
                solid_picture((int)number_in(level, "pxWid", -1), (int)number_in(level, "pxHei", -1), CLEAR);
            for (size_t layer = json_array_size(layers); layer-- > 0;) {
                paint_ldtk_layer(expected, json_array_get(layers, layer));
            }
            const picture drawn = draw_file(path.text, json_string_value(json_object_get(level, "iid")), NULL);
            /* A background picture shows only where the tiles are not solid. */
            for (int at = 0; json_is_string(json_object_get(level, "bgRelPath")) && at < drawn.width * drawn.height;
                 at++) {
                expected.pixels[at] = expected.pixels[at].a == 255 ? expected.pixels[at] : drawn.pixels[at];
            }
            require(!json_is_string(json_object_get(level, "bgRelPath")) || count_color(drawn, CLEAR) == 0);
            assert_picture_near(drawn, expected, 3, "%s, level %zu", names[i], n);
            compared++;
        }
        json_decref(project);
    }
    require(compared >= 5);
}

/* ---- Generated maps ---- */

/* Tiles 1 to 4 fill a cell of 16 by 12, and 5 and 6 are larger and offset. */
static FILE *begin_map(const char *folder, const char *attributes) {
    picture small = patterned_picture(32, 24, 1);
    picture large = patterned_picture(40, 28, 2);
    picture_fill(small, 3, 2, 4, 15, CLEAR);
    picture_fill(large, 8, 0, 20, 9, CLEAR);
    write_png(path_of("%s/small.png", folder).text, small);
    write_png(path_of("%s/large.png", folder).text, large);
    FILE *file = fopen(path_of("%s/map.tmx", folder).text, "w");
    require(file);
    fprintf(file,
            "<map version='1.8' width='37' height='35' tilewidth='16' tileheight='12' %s>\n"
            "<tileset firstgid='1' name='small' tilewidth='16' tileheight='12' tilecount='4' columns='2'>"
            "<image source='small.png' width='32' height='24'/></tileset>\n"
            "<tileset firstgid='5' name='large' tilewidth='20' tileheight='28' tilecount='2' columns='2'>"
            "<tileoffset x='-3' y='2'/><image source='large.png' width='40' height='28'/></tileset>\n",
            attributes);
    return file;
}

static test_path end_map(const char *folder, FILE *file) {
    fputs("</map>\n", file);
    require(fclose(file) == 0);
    return path_of("%s/map.tmx", folder);
}

/* Half of the tiles have the bits of `turn`. */
static void put_cells(FILE *file, int count, int tiles, throng_tile turn, uint64_t *seed) {
    for (int i = 0; i < count; i++) {
        const throng_tile bits =
            (random_next(seed) & (THRONG_TILE_FLIP_X | THRONG_TILE_FLIP_Y)) | (random_next(seed) % 2 ? turn : 0);
        fprintf(file, "%s%u", i ? "," : "",
                random_between(seed, 0, 3) ? bits | (throng_tile)random_between(seed, 1, tiles) : 0);
    }
}

static void put_layer(FILE *file, const char *attributes, int tiles, throng_tile turn, uint64_t *seed) {
    fprintf(file, "<layer width='37' height='35' %s><data encoding='csv'>", attributes);
    put_cells(file, 37 * 35, tiles, turn, seed);
    fputs("</data></layer>\n", file);
}

static void assert_as_tiled(const char *path, int tolerance, const char *what) {
    const picture expected = rasterize_with_tiled(path);
    const picture drawn = draw_file(path, NULL, NULL);
    assert_picture_near(drawn, expected, tolerance, "%s", what);
    picture_free(drawn);
    picture_free(expected);
}

TEST(every_grid_flip_and_render_order_is_as_tiled_draws_it) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    const test_path folder = scratch_folder();
    uint64_t seed = 1;
    for (int i = 0; i < GRID_COUNT; i++) {
        const test_path attributes =
            i < 4 ? path_of("orientation='orthogonal' renderorder='%s'", orders[i])
            : i == 4
                ? path_of("orientation='isometric'")
                : path_of("orientation='%s' staggeraxis='%s' staggerindex='%s' hexsidelength='%d'",
                          i < 9 ? "staggered" : "hexagonal", i & 1 ? "x" : "y", i & 2 ? "even" : "odd", i < 9 ? 0 : 6);
        const throng_tile turn = i < 9 ? THRONG_TILE_TRANSPOSE : THRONG_TILE_TURN_60 | THRONG_TILE_TURN_120;
        FILE *file = begin_map(folder.text, attributes.text);
        put_layer(file, "name='a'", 4, turn, &seed);
        put_layer(file, "name='b'", 6, turn, &seed);
        assert_as_tiled(end_map(folder.text, file).text, 0, attributes.text);
    }
}

/* The two may settle a pixel on the edge of a turned texel differently. A wrong turn changes nearly all. */
TEST(hexagons_turn_as_in_tiled) {
    const test_path folder = scratch_folder();
    uint64_t seed = 2;
    for (int i = 0; i < 2; i++) {
        FILE *file =
            begin_map(folder.text, "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='6'");
        put_layer(file, "name='a'", 4, i ? THRONG_TILE_TURN_60 : THRONG_TILE_TURN_120, &seed);
        const test_path path = end_map(folder.text, file);
        const picture expected = rasterize_with_tiled(path.text);
        assert_in_range(count_different(draw_file(path.text, NULL, NULL), expected, 0), 0,
                        expected.width * expected.height / 25);
    }
}

TEST(groups_offsets_tints_pictures_and_objects_are_as_tiled_draws_them) {
    const test_path folder = scratch_folder();
    uint64_t seed = 3;
    for (int i = 0; i < 2; i++) {
        FILE *file = begin_map(folder.text, i ? "orientation='isometric'" : "orientation='orthogonal'");
        /* Tiled 1.8 leaves room for every layer's offset, and later ones only for tile layers', so here those are the
         * largest. */
        fputs("<imagelayer name='sky' offsetx='2' offsety='380'><image source='large.png' width='40' "
              "height='28'/></imagelayer>"
              "<group name='all' offsetx='5' offsety='-7' opacity='0.8' tintcolor='#ffc080'>",
              file);
        put_layer(file, "name='a' offsetx='-9' opacity='0.5'", 4, 0, &seed);
        put_layer(file, "name='unseen' visible='0' offsetx='20' offsety='400'", 4, 0, &seed);
        fputs("</group>", file);
        /* On an isometric map, tmxrasterizer's "topdown" is not the order down the screen. */
        for (int layer = 0; layer < 2; layer++) {
            fprintf(file, "<objectgroup name='things' offsetx='3' offsety='4' draworder='%s'>",
                    layer || i ? "index" : "topdown");
            for (int object = 0; object < 60; object++) {
                const throng_tile bits = random_next(&seed) & (THRONG_TILE_FLIP_X | THRONG_TILE_FLIP_Y);
                fprintf(file,
                        "<object id='%d' gid='%u' x='%d' y='%d' width='%d' height='28' rotation='%d' visible='%d'/>",
                        1 + layer * 60 + object, bits | (object % 2 ? 5U : 6U), 12 * random_between(&seed, 1, 12),
                        12 * random_between(&seed, 1, 12), object % 3 ? 20 : 40, 90 * (object % 4), object % 7 != 0);
            }
            fputs("</objectgroup>", file);
            put_layer(file, "name='b' opacity='0.25'", 4, 0, &seed);
        }
        assert_as_tiled(end_map(folder.text, file).text, 4, i ? "isometric" : "orthogonal");
    }
}

TEST(an_infinite_map_is_as_tiled_draws_it) {
    const test_path folder = scratch_folder();
    uint64_t seed = 4;
    FILE *file = begin_map(folder.text, "orientation='orthogonal' infinite='1'");
    fputs("<layer name='a' width='37' height='35'><data encoding='csv'>", file);
    for (int i = 0; i < 3; i++) {
        fprintf(file, "<chunk x='%d' y='%d' width='16' height='16'>", 16 * i - 32, i == 1 ? -16 : 16);
        put_cells(file, 16 * 16, 6, THRONG_TILE_TRANSPOSE, &seed);
        fputs("</chunk>", file);
    }
    fputs("</data></layer>", file);
    assert_as_tiled(end_map(folder.text, file).text, 0, "infinite");
}

/* ---- What Tiled's rasteriser leaves out ---- */

static test_path write_small_map(const char *folder, const char *attributes, const char *layers) {
    const test_path path = path_of("%s/small.tmx", folder);
    write_text(path.text,
               path_of("<map orientation='orthogonal' width='2' height='1' tilewidth='4' tileheight='4' %s>"
                       "<tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='2' columns='2'>"
                       "<image source='two.png' width='8' height='4'/></tileset>%s</map>",
                       attributes, layers)
                   .text);
    return path;
}

static void write_two_tiles(const char *folder) {
    const picture two = solid_picture(8, 4, RED);
    picture_fill(two, 4, 0, 4, 4, BLUE);
    write_png(path_of("%s/two.png", folder).text, two);
}

#define CELLS(attributes, csv) "<layer width='2' height='1' " attributes "><data encoding='csv'>" csv "</data></layer>"

/* By the rule in Map::adjustBoundingRectForOffsetsAndImageLayers, of Tiled 1.11. */
TEST(the_extent_takes_in_pictures_and_then_the_offsets_of_tile_layers) {
    const test_path folder = scratch_folder();
    write_two_tiles(folder.text);
    const test_path path = write_small_map(
        folder.text, "",
        "<imagelayer name='sky' offsetx='-3' offsety='10'><image source='two.png'/></imagelayer>"
        "<objectgroup name='far' offsetx='50' offsety='50'/>" CELLS("name='a' offsetx='2.5' offsety='-1'", "1,0"));
    scene *s = scene_open_null(NULL, 1, 1);
    throng_rect extent;
    assert_int_equal(throng_get_map_extent(s->context, throng_load_map(s->context, path.text), &extent), THRONG_OK);
    require_that(extent.x == -3 && extent.y == -1 && extent.width == 3 + 8 + 3 && extent.height == 1 + 10 + 4,
                 "it is %g by %g, at %g, %g", (double)extent.width, (double)extent.height, (double)extent.x,
                 (double)extent.y);
    scene_close(s);
}

static picture show(scene *s, throng_map map, const throng_map_style *style) {
    throng_draw_map(scene_begin(s), map, style);
    return surface_finish(s);
}

/* A layer is in its own place while the view's centre is on the origin, and follows it by 1 - its factor. */
TEST(parallax_and_repeating_pictures_follow_the_view) {
    const test_path folder = scratch_folder();
    const picture sky = patterned_picture(6, 5, 1);
    write_two_tiles(folder.text);
    write_png(path_of("%s/sky.png", folder.text).text, sky);
    for (int repeat = 1; repeat < 4; repeat++) {
        const test_path layers = path_of(
            "<imagelayer name='sky' offsetx='1' offsety='2' parallaxx='0.5' parallaxy='0' repeatx='%d' repeaty='%d'>"
            "<image source='sky.png'/></imagelayer><group parallaxx='0.5'>" CELLS(
                "name='a' parallaxx='0.5' parallaxy='0.5'", "1,0") "</group>",
            repeat & 1, repeat / 2);
        scene *s = surface_open(NULL, 32, 32);
        const throng_map map = throng_load_map(
            s->context, write_small_map(folder.text, "parallaxoriginx='4' parallaxoriginy='6'", layers.text).text);
        for (int round = 0; round < 8; round++) {
            const int moved = 4 * (round / 2) - 4;
            const bool parallax = round < 6;
            throng_sprite place = throng_sprite_at(0, 0);
            place.flags = round % 2 ? THRONG_LINEAR : 0;
            s->view.camera = (throng_camera){(float)(4 + moved), (float)(6 + moved), .origin = {0.5F, 0.5F}};
            const int left = 16 - 4 - moved;
            const int top = 16 - 6 - moved;
            const picture expected = solid_picture(32, 32, CLEAR);
            for (int y = repeat / 2 ? -9 : 0; y < (repeat / 2 ? 9 : 1); y++) {
                for (int x = repeat & 1 ? -9 : 0; x < (repeat & 1 ? 9 : 1); x++) {
                    picture_paste(expected, left + 1 + parallax * moved / 2 + 6 * x, top + 2 + parallax * moved + 5 * y,
                                  sky);
                }
            }
            picture_fill(expected, left + parallax * moved * 3 / 4, top + parallax * moved / 2, 4, 4, RED);
            assert_picture_near(show(s, map, &(throng_map_style){&place, .no_parallax = !parallax}), expected, 1,
                                "repeat %d, round %d", repeat, round);
        }
        surface_close(s);
    }
}

TEST(styles_hide_show_and_place_layers_and_groups) {
    const test_path folder = scratch_folder();
    write_two_tiles(folder.text);
    scene *s = surface_open(NULL, 8, 8);
    const throng_map map =
        throng_load_map(s->context, write_small_map(folder.text, "",
                                                    "<group name='g'>" CELLS("name='a'", "1,0")
                                                        CELLS("name='b' visible='0'", "0,2") "</group>")
                                        .text);
    const throng_layer g = throng_find_layer(s->context, map, "g");
    const throng_layer a = throng_find_layer(s->context, map, "a");
    const throng_layer b = throng_find_layer(s->context, map, "b");
    const throng_sprite lower = throng_sprite_at(0, 6);
    const throng_sprite upper = throng_sprite_at(0, -1);
    const struct {
        throng_layer_style styles[2];
        int red, blue;
    } cases[] = {{{{.layer = a}, {.layer = b}}, 16, 0},
                 {{{a, .hidden = true}, {b, .shown = true}}, 0, 16},
                 {{{g, .hidden = true}, {.layer = a}}, 0, 0},
                 {{{g, .hidden = true}, {b, .shown = true}}, 0, 16},
                 {{{g, .shown = true}, {a, .hidden = true}}, 0, 0},
                 {{{g, .place = &lower}, {b, .shown = true}}, 8, 8},
                 {{{a, .place = &upper}, {g, .place = &lower}}, 12, 0},
                 {{{a, .hidden = true}, {.layer = a}}, 16, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const picture drawn = show(s, map, &(throng_map_style){.layers = cases[i].styles, .layer_count = 2});
        require_that(count_color(drawn, RED) == cases[i].red && count_color(drawn, BLUE) == cases[i].blue, "case %zu",
                     i);
    }
    throng_draw_layer(scene_begin(s), b, NULL);
    throng_draw_layer(s->list, g, &lower);
    const picture drawn = surface_finish(s);
    assert_true(count_color(drawn, RED) == 8 && count_color(drawn, BLUE) == 16);
    surface_close(s);
}

TEST(showing_a_hidden_group_leaves_out_its_hidden_members) {
    const test_path folder = scratch_folder();
    write_two_tiles(folder.text);
    scene *s = surface_open(NULL, 8, 8);
    const char *layers =
        "<group name='g' visible='0'>" CELLS("name='a'", "1,0") CELLS("name='b' visible='0'", "0,2") "</group>";
    const throng_map map = throng_load_map(s->context, write_small_map(folder.text, "", layers).text);
    const throng_layer_style style = {throng_find_layer(s->context, map, "g"), .shown = true};
    assert_int_equal(count_color(show(s, map, NULL), CLEAR), 64);
    const picture drawn = show(s, map, &(throng_map_style){.layers = &style, .layer_count = 1});
    assert_true(count_color(drawn, RED) == 16 && count_color(drawn, BLUE) == 0);
    throng_draw_layer(scene_begin(s), style.layer, NULL);
    assert_picture(surface_finish(s), drawn);
    surface_close(s);
}

/* LDtk puts one copy at `topLeftPx`, and cuts the rest off at the level's edges. */
TEST(a_repeating_background_fills_only_its_level) {
    const test_path folder = scratch_folder();
    const test_path path = path_of("%s/one.ldtk", folder.text);
    const picture sky = patterned_picture(6, 5, 1);
    write_png(path_of("%s/sky.png", folder.text).text, sky);
    write_text(path.text, "{\"jsonVersion\": \"1.5.3\", \"defs\": {}, \"levels\": [{\"identifier\": \"A\", "
                          "\"pxWid\": 20, \"pxHei\": 13, \"bgRelPath\": \"sky.png\", \"bgPos\": \"Repeat\", "
                          "\"__bgPos\": {\"topLeftPx\": [7, 4], \"scale\": [1, 1], \"cropRect\": [0, 0, 6, 5]}, "
                          "\"layerInstances\": []}]}");
    scene *s = surface_open(NULL, 32, 32);
    const picture expected = solid_picture(32, 32, CLEAR);
    for (int y = 0; y < 13; y++) {
        for (int x = 0; x < 20; x++) {
            *pixel_at(expected, 3 + x, 2 + y) = *pixel_at(sky, (x + 12 - 7) % 6, (y + 5 - 4) % 5);
        }
    }
    const throng_sprite place = throng_sprite_at(3, 2);
    assert_picture(show(s, throng_load_map(s->context, path.text), &(throng_map_style){.place = &place}), expected);
    surface_close(s);
}

/* At a factor of a half, LDtk moves a layer by half of the view's centre, and then either halves its size or moves it
 * back by a quarter of the level's. */
TEST(ldtk_parallax_scales_a_layer_that_asks_for_it) {
    const test_path folder = scratch_folder();
    write_two_tiles(folder.text);
    for (int scales = 0; scales < 2; scales++) {
        const test_path path = path_of("%s/%d.ldtk", folder.text, scales);
        FILE *file = fopen(path.text, "w");
        require(file);
        fprintf(
            file,
            "{\"jsonVersion\": \"1.5.3\", \"defs\": {\"layers\": [{\"uid\": 2, \"parallaxFactorX\": 0.5, "
            "\"parallaxFactorY\": 0.5, \"parallaxScaling\": %s}], \"tilesets\": [{\"uid\": 1, \"identifier\": \"T\", "
            "\"relPath\": \"two.png\", \"pxWid\": 8, \"pxHei\": 4, \"tileGridSize\": 4}]}, \"levels\": [{"
            "\"identifier\": \"A\", \"pxWid\": 16, \"pxHei\": 16, \"layerInstances\": [{\"__identifier\": \"Far\", "
            "\"__type\": \"Tiles\", \"__cWid\": 4, \"__cHei\": 4, \"__gridSize\": 4, \"__tilesetDefUid\": 1, "
            "\"layerDefUid\": 2, \"gridTiles\": [{\"px\": [12, 4], \"src\": [0, 0]}]}]}]}",
            scales ? "true" : "false");
        fclose(file);
        scene *s = surface_open(NULL, 32, 32);
        const throng_map map = throng_load_map(s->context, path.text);
        const picture moved = solid_picture(32, 32, CLEAR), still = solid_picture(32, 32, CLEAR);
        picture_fill(moved, scales ? 8 + 6 : 8 + 12 - 4, scales ? 8 + 2 : 8 + 4 - 4, scales ? 2 : 4, scales ? 2 : 4,
                     RED);
        picture_fill(still, 12, 4, 4, 4, RED);
        assert_picture(show(s, map, NULL), moved);
        assert_picture(show(s, map, &(throng_map_style){.no_parallax = true}), still);
        surface_close(s);
    }
}

TEST(objects_sort_by_their_feet_and_only_those_in_view_are_streamed) {
    const test_path folder = scratch_folder();
    write_two_tiles(folder.text);
    scene *s = surface_open(NULL, 8, 8);
    const throng_map map = throng_load_map(
        s->context, write_small_map(folder.text, "",
                                    "<objectgroup name='o'><object id='1' gid='1' x='0' y='6' width='4' height='6'/>"
                                    "<object id='2' gid='2' x='0' y='90' width='4' height='4'/>"
                                    "<object id='3' gid='2' x='90' y='4' width='4' height='4'/></objectgroup>")
                        .text);
    throng_sprite place = throng_sprite_at(0, 0);
    place.flags = THRONG_SORT_BY_Y;
    for (int depth = 5; depth <= 6; depth++) {
        throng_sprite walker = throng_rect_sprite((throng_rect){0, 0, 8, 8}, GREEN);
        walker.depth = (float)depth;
        throng_draw(scene_begin(s), &walker);
        throng_draw_map(s->list, map, &(throng_map_style){.place = &place});
        assert_int_equal(count_color(surface_finish(s), RED), depth == 5 ? 24 : 0);
        assert_int_equal(throng_get_stats(s->context).quads, 2);
    }
    surface_close(s);
}

/* Plays frames until the map shows so many pixels of each tile. */
static void wait_to_see(scene *s, throng_map map, int red, int blue) {
    const time_t start = time(NULL);
    for (;;) {
        const picture drawn = show(s, map, NULL);
        if (count_color(drawn, RED) == red && count_color(drawn, BLUE) == blue) {
            return;
        }
        picture_free(drawn);
        require_that(time(NULL) - start < 60, "%d red and %d blue never showed: %s", red, blue, s->log.text);
    }
}

TEST(a_map_streams_and_shows_each_save) {
    for (int streaming = 0; streaming < 2; streaming++) {
        const test_path folder = scratch_folder();
        write_two_tiles(folder.text);
        scene *s = surface_open(&(throng_desc){.streaming = streaming}, 8, 8);
        const throng_map map =
            throng_load_map(s->context, write_small_map(folder.text, "", CELLS("name='a'", "1,0")).text);
        assert_int_equal(count_color(show(s, map, NULL), RED), streaming ? 0 : 16);
        assert_int_equal(s->flushed, THRONG_OK);
        assert_int_equal(throng_get_stats(s->context).images_late, streaming);
        wait_to_see(s, map, 16, 0);
        write_small_map(
            folder.text, "",
            CELLS("name='a'",
                  "2,0") "<objectgroup><object id='1' gid='1' x='0' y='8' width='8' height='4'/></objectgroup>");
        wait_to_see(s, map, 32, 16);
        write_png(path_of("%s/two.png", folder.text).text, solid_picture(8, 4, BLUE));
        wait_to_see(s, map, 0, 48);
        surface_close(s);
    }
}

TEST(a_missing_map_or_picture_is_the_flushes_result) {
    const test_path folder = scratch_folder();
    scene *s = surface_open(NULL, 8, 8);
    assert_int_equal(
        count_color(show(s, throng_load_map(s->context, path_of("%s/none.tmx", folder.text).text), NULL), CLEAR), 64);
    assert_int_equal(s->flushed, THRONG_ERROR_NOT_FOUND);
    assert_logged_once(s, "none.tmx");

    write_two_tiles(folder.text);
    const throng_map map = throng_load_map(s->context, write_small_map(folder.text, "", CELLS("name='a'", "1,0")).text);
    assert_int_equal(throng_get_map_info(s->context, map, &(throng_map_info){0}), THRONG_OK);
    require(remove(path_of("%s/two.png", folder.text).text) == 0);
    assert_int_equal(count_color(show(s, map, NULL), CLEAR), 64 - 16);
    assert_int_equal(s->flushed, THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s).text, "two.png");
    surface_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_gives_its_expected_pictures),
        cmocka_unit_test(the_isometric_map_is_as_tiled_draws_it),
        cmocka_unit_test(the_maps_of_objects_draw_without_a_fault),
        cmocka_unit_test(ldtk_levels_are_their_lists_of_tiles),
        cmocka_unit_test(every_grid_flip_and_render_order_is_as_tiled_draws_it),
        cmocka_unit_test(hexagons_turn_as_in_tiled),
        cmocka_unit_test(groups_offsets_tints_pictures_and_objects_are_as_tiled_draws_them),
        cmocka_unit_test(an_infinite_map_is_as_tiled_draws_it),
        cmocka_unit_test(the_extent_takes_in_pictures_and_then_the_offsets_of_tile_layers),
        cmocka_unit_test(parallax_and_repeating_pictures_follow_the_view),
        cmocka_unit_test(styles_hide_show_and_place_layers_and_groups),
        cmocka_unit_test(showing_a_hidden_group_leaves_out_its_hidden_members),
        cmocka_unit_test(a_repeating_background_fills_only_its_level),
        cmocka_unit_test(ldtk_parallax_scales_a_layer_that_asks_for_it),
        cmocka_unit_test(objects_sort_by_their_feet_and_only_those_in_view_are_streamed),
        cmocka_unit_test(a_map_streams_and_shows_each_save),
        cmocka_unit_test(a_missing_map_or_picture_is_the_flushes_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
