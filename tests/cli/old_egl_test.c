/* A headless context on drivers that lack extensions. This program's eglQueryString hides them from the real one's. */
#define _GNU_SOURCE
#include "common/headless.h"
#include "support/support.h"

#define EGL_NO_X11
#include <EGL/egl.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *hidden[2];

const char *eglQueryString(EGLDisplay dpy, EGLint name) {
    static char text[8192];
    union {
        void *address;
        PFNEGLQUERYSTRINGPROC call;
    } real = {dlsym(RTLD_NEXT, "eglQueryString")};
    const char *answer = real.call(dpy, name);
    if (!answer || name != EGL_EXTENSIONS) {
        return answer;
    }
    snprintf(text, sizeof text, "%s", answer);
    for (size_t i = 0; i < COUNT(hidden) && hidden[i]; i++) {
        for (char *at = text; (at = strstr(at, hidden[i]));) {
            *at = 'X';
        }
    }
    return text;
}

typedef struct outcome {
    bool has_surface, has_config;
} outcome;

static outcome draw_without(const char *extension, const char *another) {
    hidden[0] = extension;
    hidden[1] = another;
    tg_error error;
    headless *gl = headless_create_software(&error);
    require_that(gl && headless_bind_framebuffer(gl, 1, 1, &error) && headless_lose_context(gl, &error), "%s",
                 error.message);
    uint8_t pixel[4];
    headless_clear(gl, throng_rgba(1, 2, 3, 4));
    headless_read(gl, pixel);
    assert_memory_equal(pixel, "\1\2\3\4", sizeof pixel);

    EGLint config = 0;
    eglQueryContext(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_CONFIG_ID, &config);
    outcome got = {eglGetCurrentSurface(EGL_DRAW) != EGL_NO_SURFACE, config != 0};
    headless_destroy(gl);
    return got;
}

TEST(a_config_and_a_surface_are_made_only_where_needed) {
    outcome got = draw_without(NULL, NULL);
    assert_true(!got.has_config && !got.has_surface);
    got = draw_without("EGL_KHR_no_config_context", NULL);
    assert_true(got.has_config && !got.has_surface);
    got = draw_without("EGL_KHR_surfaceless_context", NULL);
    assert_true(got.has_config && got.has_surface);
}

TEST(egl_1_5_needs_no_extension_that_it_took_in) {
    draw_without("EGL_EXT_platform_base", "EGL_KHR_create_context");
}

TEST(any_one_kind_of_display_is_enough) {
    draw_without("EGL_EXT_platform_device", NULL);
    draw_without("EGL_MESA_platform_surfaceless", NULL);
    draw_without("EGL_EXT_platform_device", "EGL_MESA_platform_surfaceless");
}

int main(void) {
    setenv("EGL_PLATFORM", "surfaceless", 1); /* Mesa's default display then needs no display server */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_and_a_surface_are_made_only_where_needed),
        cmocka_unit_test(egl_1_5_needs_no_extension_that_it_took_in),
        cmocka_unit_test(any_one_kind_of_display_is_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
