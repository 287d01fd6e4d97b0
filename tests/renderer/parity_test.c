/* The shared scenes, and some for what the reference cannot draw, on SDL's renderers against OpenGL. */
#include "parity/reference.h"
#include "parity/run.h"
#include "renderer/window.h"

#include <stdio.h>

/* A vertex's colour is rounded to 8 bits, and its place to a 256th of a pixel from other sums than the shader's. */
static const parity_tolerance usual = {.levels = 3, .strays = 24};

/* Where a soft outline turns a corner, two triangles stand in for a product of two ramps. */
static const parity_tolerance cornered = {.levels = 4, .strays = 64};

static parity_film film_on_sdl(const char *driver, const parity_scene *shown, bool lose_device) {
    window w = window_open(driver, PARITY_WIDTH, PARITY_HEIGHT);
    parity_run *run = parity_open(shown, (throng_desc){.renderer = throng_sdl_renderer(w.renderer)}, NULL);
    require(run);
    parity_film film;
    for (int frame = 0; frame < PARITY_FRAMES; frame++) {
        if (lose_device && frame == PARITY_FRAMES / 2) {
            require(throng_restore_gpu(parity_context(run)) == THRONG_OK);
        }
        require_that(parity_draw(run, frame), "%s: frame %d did not draw cleanly", shown->name, frame);
        film.frames[frame] = window_read(&w);
    }
    parity_close(run);
    window_close(&w);
    return film;
}

static void check_scene(const parity_scene *shown, parity_tolerance tolerance) {
    parity_film gl = film_on_gl(shown, NULL, false);
    parity_film first = film_on_sdl(NULL, shown, false);
    parity_film second = film_on_sdl("opengles2", shown, true);
    int strays = check_film(&first, &gl, tolerance, shown->name);
    printf("%s: at most %d and %d strays\n", shown->name, strays, check_film(&second, &gl, tolerance, shown->name));
}

TEST(sdl_draws_what_gl_draws_even_across_a_lost_device) {
    for (const parity_scene *shown = parity_scenes; shown->name; shown++) {
        if (!shown->needs_shaders) {
            check_scene(shown, usual);
        }
    }
}

static void draw_boxes(parity_run *run, uint32_t flags, bool turned) {
    const throng_image images[] = {run->art.tile, run->art.panel, run->art.tiled_panel};
    for (int i = 0; i < 36; i++) {
        throng_sprite sprite = any_badge(run);
        throng_shape shape = {.fill = THRONG_FILL_ART, .size = {parity_between(run, 14, 40), i % 12 ? 25 : 0.6F}};
        sprite.image = i % 4 == 3 ? sprite.image : images[i % 4];
        sprite.shape = i % 8 == 4 ? NULL : &shape;
        sprite.rotation = turned ? parity_between(run, 0, 6) : 0;
        sprite.flags = flags | (i % 3 ? THRONG_LINEAR : THRONG_FLIP_X);
        throng_draw(run->list, &sprite);
    }
}

static void draw_soft(parity_run *run) {
    draw_boxes(run, THRONG_SOFT_EDGES, true);
}

static void draw_snapped(parity_run *run) {
    run->view.camera = (throng_camera){.x = 3.3F, .zoom = 1.37F, .snap = true};
    throng_begin(run->list, &run->view);
    draw_boxes(run, 0, false);
}

TEST(soft_edges_and_snapping_are_as_on_gl) {
    check_scene(&(parity_scene){.name = "soft", .draw = draw_soft}, cornered);
    check_scene(&(parity_scene){.name = "snapped", .draw = draw_snapped}, usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sdl_draws_what_gl_draws_even_across_a_lost_device),
        cmocka_unit_test(soft_edges_and_snapping_are_as_on_gl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
