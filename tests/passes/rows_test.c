/* A framebuffer whose first row is its top, as LÖVE's canvases are. */
#include "passes/host_renderer.h"

#include "models/figure.h"

static const char rows_material[] = "vec4 pixel(ThrongPixel p) { return vec4(p.color.r, p.screen / 64.0, 1.0); }";

/* Only GL's framebuffers have the other order, and the tests read those from the last row. */
static picture read_top_row_first(const scene *s) {
    const picture stored = scene_read(s);
    const picture upright = solid_picture(SIDE, SIDE, CLEAR);
    for (int y = 0; y < SIDE; y++) {
        picture_paste(upright, 0, scene_is_gl() ? SIDE - 1 - y : y, (picture){SIDE, 1, pixel_at(stored, 0, y)});
    }
    return upright;
}

static void keep_info(void *user, const throng_callback_info *info) {
    *(throng_callback_info *)user = *info;
}

TEST(sprites_keep_their_viewport_scissor_mask_and_backdrop) {
    scene *s = scene_open(NULL, SIDE, SIDE);
    const picture art = patterned_picture(20, 14, 1);
    const throng_sprite plain = image_sprite(scene_image(s, art), 3, 2);
    const throng_sprite window = throng_rect_sprite((throng_rect){30, 4, 9, 7}, WHITE);
    const throng_sprite cover = throng_rect_sprite((throng_rect){0, 0, SIDE, SIDE}, GREEN);
    throng_sprite inverse = throng_rect_sprite((throng_rect){2, 30, 6, 5}, WHITE);
    inverse.blend = THRONG_BLEND_DIFFERENCE;
    throng_sprite shaded = throng_rect_sprite((throng_rect){20, 24, 1, 1}, WHITE);
    shaded.material = throng_create_material(s->context, "rows", rows_material);

    s->view.top_row_first = true;
    scene_draw(s, NULL, 0);
    s->view.viewport = (throng_rect){6, 2, 50, 44};
    s->view.clear_color = BLUE;
    throng_list *list = scene_begin(s);
    throng_draw(list, &plain);
    throng_draw(list, &inverse);
    throng_draw(list, &shaded);
    throng_set_mask(list, &window);
    throng_draw(list, &cover);
    throng_set_mask(list, NULL);
    throng_set_scissor(list, &(throng_rect){40, 30, 8, 3});
    throng_draw(list, &cover);
    throng_callback_info info;
    throng_draw_callback(list, &plain, keep_info, &info);
    scene_finish(s);

    const picture expected = solid_picture(SIDE, SIDE, CLEAR);
    picture_fill(expected, 6, 2, 50, 44, BLUE);
    picture_paste(expected, 9, 4, art);
    picture_fill(expected, 8, 32, 6, 5, YELLOW);
    picture_fill(expected, 26, 26, 1, 1, (throng_color){255, 82, 98, 255});
    picture_fill(expected, 36, 6, 9, 7, GREEN);
    picture_fill(expected, 40, 30, 8, 3, GREEN);
    assert_picture_near(read_top_row_first(s), expected, 1, "sprites");
    assert_int_equal(info.scissor[1], 30);
    scene_close(s);
}

TEST(a_crowd_keeps_its_viewport_and_its_front_faces) {
    rig *r = rig_open((throng_desc){0});
    glb file = {0};
    add_figure(&file);
    r->crowd = throng_create_crowd(r->context, throng_load_model(r->context, save_model(&file).text, NULL));
    r->pass = (throng_crowd_pass){.material = throng_create_material(r->context, "rows", rows_material)};
    throng_individual one = throng_individual_at(0.21F, -0.62F, -5);
    one.transform.rotation = throng_turn((throng_vec3){1, 2, 0}, 0.7F);
    throng_add_member(r->context, r->crowd, &one);
    r->s->view.viewport = (throng_rect){6, 2, 50, 44};
    assert_int_equal(rig_draw(r), THRONG_OK);
    const picture usual = scene_read(r->s);
    require(count_color(usual, CLEAR) < SIDE * SIDE - 200);

    host_clear(&r->camera);
    r->s->view.top_row_first = true;
    assert_int_equal(rig_draw(r), THRONG_OK);
    assert_picture_near(read_top_row_first(r->s), usual, 1, "a crowd");
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_keep_their_viewport_scissor_mask_and_backdrop),
        cmocka_unit_test(a_crowd_keeps_its_viewport_and_its_front_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
