/* throng/sdl.h beside a game's own use of SDL, and on SDL's software renderer. */
#include "renderer/window.h"

#ifndef TEST_SDL3
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#define SDL_SetRenderViewport SDL_RenderSetViewport
#define SDL_GetRenderViewport SDL_RenderGetViewport
#define SDL_SetRenderScale SDL_RenderSetScale
#define SDL_GetRenderScale SDL_RenderGetScale
#endif

static const char *const drivers[] = {NULL, "software"};

static void require_rect(SDL_Rect found, SDL_Rect wanted) {
    assert_memory_equal(&found, &wanted, sizeof found);
}

static void check_state_is_kept(const char *driver) {
    const SDL_Rect viewport = {2, 1, 12, 12};
    const SDL_Rect clip = {0, 0, 1, 1};
    window w = window_open(driver, 32, 32);
    scene *s = window_scene(&w, NULL);
    picture pattern = patterned_picture(5, 4, 1);
    SDL_SetRenderDrawColor(w.renderer, 0, 0, 0, 0);
    SDL_RenderClear(w.renderer);
    SDL_SetRenderScale(w.renderer, 2, 2);
    SDL_SetRenderViewport(w.renderer, &viewport);
    SDL_SetRenderClipRect(w.renderer, &clip);
    SDL_SetRenderDrawColor(w.renderer, 255, 0, 0, 255);
    SDL_SetRenderDrawBlendMode(w.renderer, SDL_BLENDMODE_ADD);

    throng_sprite sprite = image_sprite(scene_image(s, pattern), 0, 0);
    throng_image target = throng_create_target(s->context, 5, 4);
    throng_begin(s->list, &(throng_view){.target = target});
    throng_draw(s->list, &sprite);
    assert_int_equal(throng_flush(s->list), THRONG_OK);
    assert_picture(scene_read_target(s, target), pattern);
    sprite = image_sprite(target, 3, 2);
    throng_begin(s->list, &(throng_view){.width = 12, .height = 12, .clear = true, .clear_color = BLUE});
    throng_draw(s->list, &sprite);
    assert_int_equal(throng_flush(s->list), THRONG_OK);

    SDL_Rect rect;
    SDL_BlendMode blend;
    require(SDL_GetRenderTarget(w.renderer) != NULL);
    SDL_GetRenderViewport(w.renderer, &rect);
    require_rect(rect, viewport);
    SDL_GetRenderClipRect(w.renderer, &rect);
    require_rect(rect, clip);
    SDL_GetRenderDrawBlendMode(w.renderer, &blend);
    assert_int_equal(blend, SDL_BLENDMODE_ADD);
    SDL_RenderFillRect(w.renderer, NULL);

    picture expected = solid_picture(32, 32, CLEAR);
    picture_fill(expected, 4, 2, 24, 24, BLUE);
    picture_fill(expected, 4, 2, 2, 2, MAGENTA);
    for (int i = 0; i < 5 * 4; i++) {
        picture_fill(expected, 10 + i % 5 * 2, 6 + i / 5 * 2, 2, 2, pattern.pixels[i]);
    }
    SDL_SetRenderScale(w.renderer, 1, 1);
    SDL_SetRenderViewport(w.renderer, NULL);
    assert_picture(window_read(&w), expected);
    scene_close(s);
    window_close(&w);
}

TEST(a_flush_goes_through_the_games_viewport_and_scale_and_leaves_its_state) {
    for (size_t i = 0; i < COUNT(drivers); i++) {
        check_state_is_kept(drivers[i]);
    }
}

TEST(a_translucent_target_shows_as_its_sprites_would) {
    for (size_t i = 0; i < COUNT(drivers); i++) {
        window w = window_open(drivers[i], 16, 16);
        scene *s = window_scene(&w, NULL);
        art veil = make_art(s, solid_picture(6, 6, throng_rgba(250, 200, 40, 120)), (throng_vec2){0, 0});
        throng_sprite sprite = image_sprite(veil.image, 2, 3);
        throng_image target = throng_create_target(s->context, 12, 12);
        throng_begin(s->list, &(throng_view){.target = target});
        throng_draw(s->list, &sprite);
        throng_flush(s->list);

        s->view.clear_color = BLUE;
        canvas expected = start_canvas(&s->view);
        paint(&expected, &sprite, &veil);
        sprite = image_sprite(target, 0, 0);
        throng_draw(scene_begin(s), &sprite);
        assert_painted(window_finish(&w, s), &expected, "driver %zu", i);
        scene_close(s);
        window_close(&w);
    }
}

TEST(the_software_renderer_leaves_what_is_opaque_so) {
    window w = window_open("software", 4, 4);
    scene *s = window_scene(&w, NULL);
    s->view.clear_color = WHITE;
    throng_sprite veil = image_sprite(scene_image(s, solid_picture(4, 4, throng_rgba(255, 255, 255, 40))), 0, 0);
    scene_begin(s);
    for (int i = 0; i < 20; i++) {
        throng_draw(s->list, &veil);
    }
    assert_int_equal(count_color(window_finish(&w, s), WHITE), 16);
    scene_close(s);
    window_close(&w);
}

TEST(the_software_renderer_is_right_for_upright_sprites) {
    window w = window_open("software", 48, 48);
    scene *s = window_scene(&w, NULL);
    s->view.clear_color = throng_rgba(30, 90, 140, 255);
    art arts[] = {make_art(s, figure_picture(1), (throng_vec2){7, 5}),
                  make_art(s, patterned_picture(9, 7, 2), (throng_vec2){4, 2}),
                  make_nine_slice(s, patterned_picture(11, 12, 3), (throng_insets){2, 3, 4, 5}, true)};
    uint64_t seed = 1;
    for (int round = 0; round < 90; round++) {
        const art *source = &arts[round % 3];
        throng_sprite sprite = image_sprite(source->image, random_float(&seed, 16, 24), 14);
        sprite.scale_x = sprite.scale_y = (float)random_between(&seed, 1, 2);
        sprite.flags = (uint32_t)random_between(&seed, 0, THRONG_FLIP_X | THRONG_FLIP_Y);
        sprite.tint = round % 4 ? WHITE : throng_rgba(255, 128, 60, 200);
        sprite.blend = round % 5 ? THRONG_BLEND_NORMAL : THRONG_BLEND_ADD;
        sprite.shape = round % 3 == 2 ? &(throng_shape){.fill = THRONG_FILL_ART, .size = {19, 17}} : NULL;
        canvas expected = start_canvas(&s->view);
        paint(&expected, &sprite, source);
        throng_draw(scene_begin(s), &sprite);
        assert_painted(window_finish(&w, s), &expected, "round %d", round);
    }
    scene_close(s);
    window_close(&w);
}

TEST(the_software_renderer_turns_sprites_and_refuses_what_it_cannot_blend) {
    window w = window_open("software", 48, 48);
    scene *s = window_scene(&w, NULL);
    throng_sprite sprite = image_sprite(scene_image(s, solid_picture(20, 20, RED)), 24, 24);
    sprite.pivot = THRONG_PIVOT_CENTER;
    sprite.rotation = QUARTER_TURN / 2;
    sprite.blend = THRONG_BLEND_SCREEN;
    throng_draw(scene_begin(s), &sprite);
    sprite.blend = THRONG_BLEND_NORMAL;
    throng_draw(s->list, &sprite);
    picture drawn = window_finish(&w, s);
    assert_int_equal(s->flushed, THRONG_ERROR_GPU);
    assert_logged_once(s, "SDL's software renderer has no blend mode but normal, add and opaque");
    assert_in_range(count_color(drawn, RED), 360, 440);
    assert_pixel(drawn, 24, 12, RED);
    assert_pixel(drawn, 15, 15, CLEAR);
    scene_close(s);
    window_close(&w);
}

TEST(a_failure_is_told_in_sdls_words) {
    scene *s = scene_open_null(&(throng_desc){.renderer = throng_sdl_renderer(NULL)}, 8, 8);
    require(!throng_create_target(s->context, 4, 4).id);
    assert_contains(throng_last_error(s->context).message, SDL_GetError());
    assert_logged_once(s, "could not make a texture: ");
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flush_goes_through_the_games_viewport_and_scale_and_leaves_its_state),
        cmocka_unit_test(a_translucent_target_shows_as_its_sprites_would),
        cmocka_unit_test(the_software_renderer_leaves_what_is_opaque_so),
        cmocka_unit_test(the_software_renderer_is_right_for_upright_sprites),
        cmocka_unit_test(the_software_renderer_turns_sprites_and_refuses_what_it_cannot_blend),
        cmocka_unit_test(a_failure_is_told_in_sdls_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
