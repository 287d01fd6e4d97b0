/* Maps made by code, on GL and on the game's own renderer. */
#include "tile_drawing/world.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 120 };

static void move_at_random(world *w, int round) {
    throng_view *view = &w->s->view;
    view->now = THRONG_SECOND / 20 * random_between(&w->seed, 0, 40);
    view->camera = (throng_camera){(float)random_between(&w->seed, -30, 130), (float)random_between(&w->seed, -30, 70),
                                   .zoom = round == 2 ? 2.0F : 1.0F};
    for (int layer = 0; round && layer < WORLD_LAYERS; layer++) {
        throng_sprite *place = &w->places[layer];
        place->x = (float)random_between(&w->seed, -9, 9);
        place->y = (float)random_between(&w->seed, -9, 9);
        place->scale_x = random_between(&w->seed, 0, 3) ? 1.0F : 2.0F;
        place->scale_y = random_between(&w->seed, 0, 3) ? 1.0F : 2.0F;
        place->tint = throng_rgba(255, (uint8_t)random_next(&w->seed), 200, layer ? 200 : 255);
        place->layer = (int16_t)random_between(&w->seed, layer ? 0 : -1, layer == 2);
        place->depth = (float)random_between(&w->seed, -1, 1);
        place->flags = random_between(&w->seed, 0, 2) ? THRONG_SORT_BY_Y : 0;
        place->blend = (uint8_t)(layer == 2 ? random_between(&w->seed, THRONG_BLEND_NORMAL, THRONG_BLEND_MULTIPLY) : 0);
        w->styles[layer].hidden = layer && !random_between(&w->seed, 0, 5);
    }
}

TEST(a_map_draws_as_its_tiles_would_as_sprites_among_actors_and_sprites) {
    scene *s = surface_open(NULL, WIDTH, HEIGHT);
    for (int seed = 0; seed < 2 * GRID_COUNT; seed++) {
        world *w = make_world(s, seed / 2, (uint64_t)seed);
        for (int round = 0; round < 3; round++) {
            move_at_random(w, round);
            assert_world(w, "seed %d, round %d", seed, round);
            const throng_stats stats = throng_get_stats(s->context);
            require(stats.tiles > 0);
            assert_int_equal(stats.cpu_tiles, surface_has_shaders ? 0 : stats.tiles);
            edit_world(w);
        }
        free(w);
    }
    surface_close(s);
}

/* A half-clear layer shows a gap or an overlap as another alpha, and bleeding as the colour of its neighbours. */
TEST(tiles_meet_exactly_at_any_zoom) {
    uint64_t seed = 7;
    for (uint32_t mips = 0; mips <= (surface_has_shaders ? 2U : 0U); mips += 2) {
        scene *s = surface_open(&(throng_desc){.mip_levels = mips}, 96, 96);
        throng_sprite others[] = {image_sprite(scene_image(s, solid_picture(16, 16, RED)), 0, 0),
                                  image_sprite(scene_image(s, solid_picture(16, 16, RED)), 0, 0)};
        const throng_layer layer = make_field(s, 16, 1, scene_image(s, solid_picture(16, 16, GREEN)));
        enum { FAR = 3900, SIDE = 192 };
        static throng_tile cells[SIDE * SIDE];
        for (size_t i = 0; i < COUNT(cells); i++) {
            cells[i] = 1 | (random_next(&seed) & (THRONG_TILE_FLIP_X | THRONG_TILE_FLIP_Y | THRONG_TILE_TRANSPOSE));
        }
        throng_set_tiles(s->context, layer, (throng_cell_rect){-SIDE / 2, -SIDE / 2, SIDE, SIDE}, cells);
        throng_set_tiles(s->context, layer, (throng_cell_rect){FAR - SIDE / 2, FAR - SIDE / 2, SIDE, SIDE}, cells);
        for (int round = 0; round < 96; round++) {
            throng_sprite place = throng_sprite_at(random_float(&seed, -1, 1), random_float(&seed, -1, 1));
            place.tint.a = 128;
            place.flags = round & 1 ? THRONG_LINEAR : 0;
            place.scale_x = place.scale_y = round & 8 ? 1.1F : 1;
            const float centre = round & 4 ? FAR * 16 * place.scale_x : 0;
            s->view.camera = (throng_camera){
                centre + random_float(&seed, -50, 50),   centre + random_float(&seed, -50, 50),  {0.5F, 0.5F},
                exp2f(random_float(&seed, -3.5F, 2.5F)), .rotation = round % 12 == 1 ? 0.5F : 0, .snap = round & 2};
            throng_list *list = scene_begin(s);
            for (size_t i = 0; i < COUNT(others); i++) {
                others[i].x = s->view.camera.x;
                others[i].y = s->view.camera.y;
                others[i].tint.a = 0;
                throng_draw(list, &others[i]);
            }
            throng_draw_layer(list, layer, &place);
            assert_picture_near(surface_finish(s), solid_picture(96, 96, throng_rgba(0, 128, 0, 128)), 1,
                                "%u mips, round %d, zoom %g", mips, round, (double)s->view.camera.zoom);
        }
        surface_close(s);
    }
}

/* Runs are kept from one flush to the next, so each thing that they depend on changes alone here. */
TEST(one_change_at_a_time_shows) {
    scene *s = surface_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 0, 1);
    for (int round = 0; round < 60; round++) {
        throng_sprite *place = &w->places[round % WORLD_LAYERS];
        switch (round / WORLD_LAYERS % 10) {
        case 0:
            place->layer = (int16_t)random_between(&w->seed, -1, 1);
            break;
        case 1:
            place->depth = (float)random_between(&w->seed, -30, 30);
            break;
        case 2:
            place->flags ^= THRONG_SORT_BY_Y;
            break;
        case 3:
            place->y += 3;
            break;
        case 4:
            place->blend = place->blend ? THRONG_BLEND_NORMAL : THRONG_BLEND_ADD;
            break;
        case 5:
            edit_world(w);
            break;
        case 6:
            w->styles[round % WORLD_LAYERS].hidden ^= round % WORLD_LAYERS == 0;
            break;
        default:
            s->view.camera.x += 7;
            s->view.camera.y += 5;
        }
        assert_world(w, "round %d", round);
        if (round % 2) {
            throng_draw_map(scene_begin(s), w->map,
                            &(throng_map_style){.layers = w->styles, .layer_count = WORLD_LAYERS});
            const picture first = surface_finish(s);
            throng_draw_map(scene_begin(s), w->map,
                            &(throng_map_style){.layers = w->styles, .layer_count = WORLD_LAYERS});
            assert_picture(surface_finish(s), first);
        }
    }
    free(w);
    surface_close(s);
}

TEST(a_layer_turns_and_flips_about_its_place) {
    scene *s = surface_open(NULL, 64, 64);
    const picture pattern = patterned_picture(8, 8, 1);
    const throng_layer layer = make_field(s, 8, 3, scene_image(s, pattern));
    const picture whole = solid_picture(24, 24, CLEAR);
    for (int i = 0; i < 9; i++) {
        picture_paste(whole, i % 3 * 8, i / 3 * 8, pattern);
    }
    throng_sprite place = image_sprite(scene_image(s, whole), 32, 32);
    for (uint32_t i = 0; i < 16; i++) {
        place.rotation = (float)(i % 4) * QUARTER_TURN;
        place.flags = i / 4;
        throng_draw(scene_begin(s), &place);
        const picture expected = surface_finish(s);
        throng_draw_layer(scene_begin(s), layer, &place);
        assert_picture_near(surface_finish(s), expected, 0, "case %u", i);
    }
    surface_close(s);
}

TEST(scissors_and_appended_lists_hold) {
    scene *s = surface_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 0, 3);
    const throng_rect scissor = {20, 10, 70, 90};
    throng_set_scissor(scene_begin(s), &scissor);
    draw_world_as_sprites(w, s->list);
    const picture expected = surface_finish(s);

    throng_list *other = throng_create_list(s->context);
    throng_begin(other, &s->view);
    draw_world(w, other);
    for (int round = 0; round < 2; round++) {
        throng_set_scissor(scene_begin(s), &scissor);
        if (round) {
            throng_append(s->list, other);
        } else {
            throng_draw_list(s->list, other);
        }
        assert_picture(surface_finish(s), expected);
    }
    throng_append(scene_begin(s), other);
    assert_int_equal(count_color(surface_finish(s), CLEAR), WIDTH * HEIGHT);
    free(w);
    surface_close(s);
}

TEST(tiles_follow_their_art) {
    scene *s = surface_open(NULL, 32, 32);
    const throng_image image = scene_image(s, solid_picture(4, 4, RED));
    const throng_layer layer = make_field(s, 4, 1, image);
    s->view.camera = (throng_camera){.x = 20, .y = -40};
    throng_draw_map(scene_begin(s), layer.map, NULL);
    assert_int_equal(count_color(surface_finish(s), CLEAR), 32 * 32);

    /* It grows up and to the right, into view. */
    const picture larger = solid_picture(30, 20, BLUE);
    throng_update_image(s->context, image, &(throng_image_desc){.width = 30, .height = 20, .pixels = larger.pixels});
    throng_draw_map(scene_begin(s), layer.map, NULL);
    assert_int_equal(count_color(surface_finish(s), BLUE), 10 * 8);

    throng_destroy_image(s->context, image);
    s->view.camera = (throng_camera){0};
    throng_draw_map(scene_begin(s), layer.map, NULL);
    assert_int_equal(count_color(surface_finish(s), CLEAR), 32 * 32);
    assert_int_equal(s->flushed, THRONG_ERROR_HANDLE);
    assert_logged_once(s, "a tile's image or clip handle is stale");
    surface_close(s);
}

TEST(faults_are_reported_and_the_rest_draws) {
    scene *s = surface_open(NULL, 16, 16);
    const throng_layer layer = make_field(s, 4, 2, scene_image(s, solid_picture(4, 4, RED)));
    const throng_layer gone = make_field(s, 4, 4, scene_image(s, solid_picture(4, 4, BLUE)));
    const throng_sprite nowhere = throng_sprite_at(NAN, 0);
    const throng_layer_style styles[] = {{.layer = throng_find_layer(s->context, layer.map, "grund")}, {.layer = gone}};
    const struct {
        throng_map map;
        throng_map_style style;
        throng_result result;
        const char *message;
    } cases[] = {{gone.map, {0}, THRONG_ERROR_HANDLE, "a map handle is stale"},
                 {{0}, {0}, THRONG_ERROR_HANDLE, "a map handle is null"},
                 {layer.map, {.place = &nowhere}, THRONG_ERROR_ARGUMENT, "not finite"},
                 {layer.map, {.layers = styles, .layer_count = 1}, THRONG_ERROR_NOT_FOUND, "did you mean 'ground'"},
                 {layer.map, {.layers = styles + 1, .layer_count = 1}, THRONG_ERROR_ARGUMENT, "another map"},
                 {layer.map, {.layer_count = 1}, THRONG_ERROR_ARGUMENT, "no array"}};
    throng_draw_map(scene_begin(s), gone.map, NULL);
    assert_int_equal(count_color(surface_finish(s), BLUE), 256);
    throng_destroy_map(s->context, gone.map);
    for (size_t i = 0; i < COUNT(cases); i++) {
        throng_draw_map(scene_begin(s), cases[i].map, &cases[i].style);
        throng_draw_map(s->list, layer.map, NULL);
        assert_int_equal(count_color(surface_finish(s), RED), 64);
        assert_int_equal(s->flushed, cases[i].result);
        assert_logged_once(s, cases[i].message);
    }
    surface_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_draws_as_its_tiles_would_as_sprites_among_actors_and_sprites),
        cmocka_unit_test(tiles_meet_exactly_at_any_zoom),
        cmocka_unit_test(one_change_at_a_time_shows),
        cmocka_unit_test(a_layer_turns_and_flips_about_its_place),
        cmocka_unit_test(scissors_and_appended_lists_hold),
        cmocka_unit_test(tiles_follow_their_art),
        cmocka_unit_test(faults_are_reported_and_the_rest_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
