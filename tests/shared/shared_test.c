/* A game's first picture, through the shared library. */
#include "common/headless.h"
#include "scene/picture.h"

#include <throng/throng.h>

TEST(a_picture_is_loaded_and_drawn) {
    enum { SIDE = 16 };
    picture art = patterned_picture(SIDE, SIDE, 1);
    test_path path = path_of("%s/héro.png", scratch_folder().text);
    write_png(path.text, art);
    tg_error error;
    headless *gl = headless_create(&error);
    require_that(gl && headless_bind_framebuffer(gl, SIDE, SIDE, &error), "%s", error.message);

    throng_context *context = throng_create(&(throng_desc){.gl_loader = headless_loader});
    require(context);
    throng_list *list = throng_create_list(context);
    throng_sprite sprite = throng_sprite_at(0, 0);
    sprite.image = throng_find_image_by_index(context, throng_load_sheet(context, path.text), 0);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    throng_begin(list, &(throng_view){.width = SIDE, .height = SIDE});
    throng_draw(list, &sprite);
    assert_int_equal(throng_flush(list), THRONG_OK);

    picture drawn = solid_picture(SIDE, SIDE, RED);
    headless_read(gl, (uint8_t *)drawn.pixels);
    assert_picture(drawn, art);
    throng_destroy(context);
    headless_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_picture_is_loaded_and_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
