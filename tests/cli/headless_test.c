#include "common/gl_call.h"
#include "common/headless.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static headless *open_gl(int width, int height) {
    tg_error error;
    headless *gl = headless_create(&error);
    require_that(gl && headless_bind_framebuffer(gl, width, height, &error), "%s", error.message);
    return gl;
}

TEST(the_environment_picks_the_api) {
    headless *gl = open_gl(1, 1);
    const char *wanted = getenv("THRONG_GL");
    bool gles = strstr((const char *)GL_CALL(glGetString)(GL_VERSION), "OpenGL ES") != NULL;
    assert_int_equal(gles, wanted && strcmp(wanted, "gles") == 0);
    assert_int_equal(headless_is_gles(gl), gles);
    headless_destroy(gl);
}

TEST(the_top_row_is_read_first) {
    headless *gl = open_gl(1, 3);
    GL_CALL(glEnable)(GL_SCISSOR_TEST);
    GL_CALL(glScissor)(0, 0, 1, 1);
    headless_clear(gl, throng_rgba(10, 20, 30, 40));
    uint8_t pixels[12];
    headless_read(gl, pixels);
    assert_memory_equal(pixels, ((uint8_t[]){0, 0, 0, 0, 0, 0, 0, 0, 10, 20, 30, 40}), sizeof pixels);
    headless_destroy(gl);
}

TEST(a_lost_context_takes_its_objects_along) {
    headless *gl = open_gl(1, 1);
    GLuint texture;
    GL_CALL(glGenTextures)(1, &texture);
    GL_CALL(glBindTexture)(GL_TEXTURE_2D, texture);
    assert_true(GL_CALL(glIsTexture)(texture));

    tg_error error;
    assert_true(headless_lose_context(gl, &error));
    assert_false(GL_CALL(glIsTexture)(texture));
    headless_clear(gl, throng_rgba(1, 2, 3, 4));
    uint8_t pixel[4];
    headless_read(gl, pixel);
    assert_memory_equal(pixel, "\1\2\3\4", sizeof pixel);
    headless_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_environment_picks_the_api),
        cmocka_unit_test(the_top_row_is_read_first),
        cmocka_unit_test(a_lost_context_takes_its_objects_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
