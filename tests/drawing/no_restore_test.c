/* With no_state_restore, the host's GL state is neither read nor relied on. */
#include "common/gl_call.h"
#include "scene/scene.h"

#include <string.h>

static int other_reads;

static void spy_on_reads(GLenum name, GLint *values) {
    other_reads += name != GL_DRAW_FRAMEBUFFER_BINDING && name != GL_READ_FRAMEBUFFER_BINDING && name != GL_VIEWPORT;
    GL_CALL(glGetIntegerv)(name, values);
}

static void *spying_loader(const char *name) {
    void *address = headless_loader(name);
    if (strcmp(name, "glGetIntegerv") == 0) {
        memcpy((void *)&address, (const void *)&(PFNGLGETINTEGERVPROC){spy_on_reads}, sizeof address);
    }
    return address;
}

TEST(hostile_state_is_drawn_through_and_left_at_the_defaults) {
    scene *s = scene_open(&(throng_desc){.gl_loader = spying_loader, .no_state_restore = true}, 15, 15);
    picture art = patterned_picture(15, 15, 1);
    throng_sprite sprite = image_sprite(scene_image(s, art), 0, 0);
    GL_CALL(glEnable)(GL_RASTERIZER_DISCARD);
    GL_CALL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    GL_CALL(glBlendEquation)(GL_MIN);
    GL_CALL(glDepthFunc)(GL_NEVER);
    GL_CALL(glColorMask)(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    GL_CALL(glViewport)(3, 3, 5, 5);
    other_reads = 0;
    assert_picture(scene_draw(s, &sprite, 1), art);
    assert_int_equal(other_reads, 0);

    static const GLint left[][2] = {{GL_RASTERIZER_DISCARD, 0},  {GL_BLEND, 0},
                                    {GL_UNPACK_ROW_LENGTH, 0},   {GL_BLEND_EQUATION_RGB, GL_FUNC_ADD},
                                    {GL_BLEND_DST_RGB, GL_ZERO}, {GL_DEPTH_FUNC, GL_LESS},
                                    {GL_DEPTH_WRITEMASK, 1},     {GL_COLOR_WRITEMASK, 1},
                                    {GL_CURRENT_PROGRAM, 0},     {GL_TEXTURE_BINDING_2D_ARRAY, 0},
                                    {GL_SAMPLER_BINDING, 0},     {GL_VIEWPORT, 3}};
    for (size_t i = 0; i < COUNT(left); i++) {
        GLint values[4];
        GL_CALL(glGetIntegerv)((GLenum)left[i][0], values);
        require_that(values[0] == left[i][1], "0x%04X is %d", left[i][0], values[0]);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hostile_state_is_drawn_through_and_left_at_the_defaults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
