/* Living inside someone else's program: their mistakes, and other contexts. */
#include "drawing/reference.h"

#include <math.h>

static void check_skipped(scene *s, const throng_sprite *bad, throng_result code, int number) {
    throng_sprite sprites[] = {throng_rect_sprite((throng_rect){0, 0, 4, 2}, BLUE), *bad,
                               throng_rect_sprite((throng_rect){0, 2, 4, 2}, BLUE)};
    assert_picture_near(scene_draw(s, sprites, 3), solid_picture(4, 4, BLUE), 0, "case %d", number);
    require_that(s->flushed == code && throng_get_stats(s->context).skipped == 1, "case %d gives %d", number,
                 s->flushed);
}

TEST(numbers_that_are_not_finite_are_reported_once_and_skipped) {
    scene *s = scene_open(NULL, 4, 4);
    throng_sprite good = image_sprite(scene_image(s, solid_picture(4, 4, RED)), 0, 0);
    scene_draw(s, &good, 1);
    throng_sprite bad;
    throng_shape shape;
    throng_affine transform;
    float *const fields[] = {&bad.x,          &bad.y,       &bad.scale_x,        &bad.scale_y,  &bad.rotation,
                             &bad.depth,      &bad.z,       &bad.pivot_offset.y, &shape.size.x, &shape.scroll.y,
                             &shape.region.x, &transform.b, &transform.ty};
    for (int i = 0; i < 3 * (int)COUNT(fields); i++) {
        bad = good;
        shape = (throng_shape){.fill = THRONG_FILL_TILE, .size = {4, 4}};
        transform = (throng_affine){1, 0, 0, 1, 0, 0};
        bad.shape = i / 3 >= 8 ? &shape : NULL;
        bad.transform = i / 3 >= 8 ? &transform : NULL;
        *fields[i / 3] = (float[]){NAN, INFINITY, -INFINITY}[i % 3];
        check_skipped(s, &bad, THRONG_ERROR_ARGUMENT, i);
    }
    bad = good;
    bad.blend = THRONG_BLEND_DIFFERENCE + 1;
    check_skipped(s, &bad, THRONG_ERROR_ARGUMENT, -1);
    assert_logged_once(s, "NaN");
    scene_close(s);
}

TEST(stale_and_null_handles_are_reported_once_and_skipped) {
    scene *s = scene_open(NULL, 4, 4);
    picture red = solid_picture(4, 4, RED);
    throng_frame_desc frame = {.hold = 1};
    throng_clip_desc clip = {.frames = &frame, .frame_count = 1};
    throng_sheet sheet = make_sheet(s, &red, 1, &clip, 1);
    throng_sprite sprites[] = {image_sprite(throng_find_image_by_index(s->context, sheet, 0), 0, 0),
                               clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 0, 0),
                               image_sprite((throng_image){0xFFFFFFF0}, 0, 0), image_sprite(scene_image(s, red), 0, 0),
                               throng_sprite_at(0, 0)};
    sprites[3].material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    scene_draw(s, sprites, 2);
    throng_destroy_sheet(s->context, sheet);
    throng_destroy_material(s->context, sprites[3].material);
    /* What takes their slots must not be drawn for them. A slot is taken again only once many others are free. */
    enum { OTHERS = 1100 };
    throng_sheet other_sheets[OTHERS];
    throng_material other_materials[OTHERS];
    for (int i = 0; i < OTHERS; i++) {
        other_sheets[i] = make_sheet(s, &red, 1, &clip, 1);
        other_materials[i] = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    }
    for (int i = 0; i < OTHERS; i++) {
        throng_destroy_sheet(s->context, other_sheets[i]);
        throng_destroy_material(s->context, other_materials[i]);
    }
    throng_sprite heir = clip_sprite(throng_find_clip_by_index(s->context, make_sheet(s, &red, 1, &clip, 1), 0), 0, 0);
    heir.material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    assert_picture(scene_draw(s, &heir, 1), red);
    for (int i = 0; i < 10; i++) {
        check_skipped(s, &sprites[i / 2], THRONG_ERROR_HANDLE, i);
        if (i >= 5 && i % 2) {
            assert_logged_once(s, i == 9 ? "null" : i == 7 ? "material" : "stale");
        }
    }
    scene_close(s);
}

TEST(a_scene_whose_axes_are_not_finite_is_an_error) {
    const throng_sprite sprite = throng_rect_sprite((throng_rect){-1, -1, 2, 2}, RED);
    const throng_vec3 axes[][2] = {{{1, 0, NAN}, {0, -1, 0}}, {{1, 0, 0}, {0, -INFINITY, 0}}};
    for (size_t i = 0; i < COUNT(axes); i++) {
        scene *s = scene_open(NULL, 4, 4);
        const throng_scene world = {
            .view_projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, .right = axes[i][0], .down = axes[i][1]};
        throng_begin(s->list, &(throng_view){.width = 4, .height = 4, .scene = &world});
        throng_draw(s->list, &sprite);
        assert_int_equal(throng_flush(s->list), THRONG_ERROR_ARGUMENT);
        assert_logged_once(s, "not finite");
        scene_close(s);
    }
}

TEST(a_bad_view_is_an_error_and_an_empty_viewport_is_not) {
    scene *s = scene_open(NULL, 4, 4);
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 4, 4}, RED);
    const struct {
        throng_view view;
        const char *wanted;
    } cases[] = {
        {{.width = 4, .height = 4, .camera.zoom = NAN}, "not finite"},
        {{.width = 0, .height = 4}, "0 x 4"},
        {{.target = scene_image(s, solid_picture(4, 4, RED))}, "target"},
        {{.width = 4, .height = 4, .viewport = {1, 1, 2, 0}}, NULL},
        {{.width = 4, .height = 4, .viewport = {9, -9, 2, 2}, .clear = true, .clear_color = {1, 1, 1, 255}}, NULL}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        throng_begin(s->list, &cases[i].view);
        throng_draw(s->list, &sprite);
        assert_int_equal(throng_flush(s->list) != THRONG_OK, cases[i].wanted != NULL);
        assert_picture(scene_read(s), solid_picture(4, 4, CLEAR));
        if (cases[i].wanted) {
            assert_logged_once(s, cases[i].wanted);
        }
    }
    scene_close(s);
}

TEST(contexts_are_independent_and_the_null_one_counts_the_same) {
    scene *scenes[] = {scene_open_null(NULL, 4, 4), scene_open(NULL, 4, 4), scene_open(NULL, 4, 4)};
    picture pictures[3];
    throng_sprite sprites[3][2];
    for (int i = 0; i < 3; i++) {
        pictures[i] = patterned_picture(4, 4, (uint64_t)i);
        sprites[i][0] = sprites[i][1] = image_sprite(scene_image(scenes[i], pictures[i]), 0, 0);
        sprites[i][1].x = 99;
    }
    for (int turn = 0; turn < 6; turn++) {
        scene *s = scenes[turn % 3];
        picture drawn = scene_draw(s, sprites[turn % 3], 2);
        assert_picture(drawn, turn % 3 ? pictures[turn % 3] : turn ? pictures[2] : solid_picture(4, 4, CLEAR));
        throng_stats stats = throng_get_stats(s->context);
        require(stats.sprites == 2 && stats.culled == 1 && stats.quads == 1 && stats.draws == 1);
    }
    scene_close(scenes[0]);
    scene_close(scenes[2]);
    assert_picture(scene_draw(scenes[1], sprites[1], 2), pictures[1]);
    scene_close(scenes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_that_are_not_finite_are_reported_once_and_skipped),
        cmocka_unit_test(stale_and_null_handles_are_reported_once_and_skipped),
        cmocka_unit_test(a_scene_whose_axes_are_not_finite_is_an_error),
        cmocka_unit_test(a_bad_view_is_an_error_and_an_empty_viewport_is_not),
        cmocka_unit_test(contexts_are_independent_and_the_null_one_counts_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
