#include "common/headless.h"

#include "common/gl_call.h"
#include "common/headless_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct headless {
    driver_context driver;
    bool gles, software;
    char renderer[256];
    GLuint framebuffer, renderbuffers[2];
    int width, height;
};

void *headless_loader(const char *name) {
    gl_function *function = headless_function(name);
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

bool headless_make_current(const headless *gl, tg_error *error) {
    return driver_make_current(&gl->driver, gl->gles, error);
}

void headless_let_go(const headless *gl) {
    driver_let_go(&gl->driver);
}

static void close_context(headless *gl) {
    driver_close(&gl->driver);
    gl->framebuffer = 0;
}

static bool open_context(headless *gl, tg_error *error) {
    if (!driver_open(&gl->driver, gl->gles, gl->software, error)) {
        return false;
    }
    const char *renderer = (const char *)GL_CALL(glGetString)(GL_RENDERER);
    snprintf(gl->renderer, sizeof gl->renderer, "%s", renderer ? renderer : "unknown");
    return true;
}

static headless *create(bool software, tg_error *error) {
    const char *api = getenv("THRONG_GL");
    bool gles = api && strcmp(api, "gles") == 0;
    if (api && *api && !gles && strcmp(api, "gl") != 0) {
        tg_set_error(error, THRONG_ERROR_ARGUMENT, "THRONG_GL is \"%s\", and should be gl or gles", api);
        return NULL;
    }
    headless *gl = calloc(1, sizeof *gl);
    if (!gl) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    gl->gles = gles;
    gl->software = software;
    if (!open_context(gl, error)) {
        free(gl);
        return NULL;
    }
    return gl;
}

headless *headless_create(tg_error *error) {
    return create(getenv("LIBGL_ALWAYS_SOFTWARE") != NULL, error);
}

headless *headless_create_software(tg_error *error) {
    return create(true, error);
}

void headless_destroy(headless *gl) {
    if (gl) {
        close_context(gl);
        free(gl);
    }
}

const char *headless_renderer(const headless *gl) {
    return gl->renderer;
}

bool headless_is_software(const headless *gl) {
    return is_software_renderer(gl->renderer);
}

bool headless_is_gles(const headless *gl) {
    return gl->gles;
}

bool headless_lose_context(headless *gl, tg_error *error) {
    bool had_framebuffer = gl->framebuffer != 0;
    close_context(gl);
    return open_context(gl, error) && (!had_framebuffer || headless_bind_framebuffer(gl, gl->width, gl->height, error));
}

static void attach(const headless *gl, GLuint renderbuffer, GLenum format, GLenum attachment) {
    GL_CALL(glBindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    GL_CALL(glRenderbufferStorage)(GL_RENDERBUFFER, format, gl->width, gl->height);
    GL_CALL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    GL_CALL(glBindRenderbuffer)(GL_RENDERBUFFER, 0);
}

bool headless_bind_framebuffer(headless *gl, int width, int height, tg_error *error) {
    GLint largest = 0;
    GL_CALL(glGetIntegerv)(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (width < 1 || height < 1 || width > largest || height > largest) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "a framebuffer of %dx%d is not within 1 to %d pixels a side", width,
                       height, largest);
    }
    if (!gl->framebuffer) {
        GL_CALL(glGenFramebuffers)(1, &gl->framebuffer);
        GL_CALL(glGenRenderbuffers)(2, gl->renderbuffers);
    }
    gl->width = width;
    gl->height = height;
    GL_CALL(glBindFramebuffer)(GL_FRAMEBUFFER, gl->framebuffer);
    attach(gl, gl->renderbuffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(gl, gl->renderbuffers[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    if (GL_CALL(glCheckFramebufferStatus)(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "the driver refused a framebuffer of %dx%d", width, height);
    }
    GL_CALL(glViewport)(0, 0, width, height);
    headless_clear(gl, throng_rgba(0, 0, 0, 0));
    return true;
}

void headless_clear(const headless *gl, throng_color color) {
    const GLfloat values[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255};
    GL_CALL(glBindFramebuffer)(GL_FRAMEBUFFER, gl->framebuffer);
    GL_CALL(glClearBufferfv)(GL_COLOR, 0, values);
    GL_CALL(glClearBufferfi)(GL_DEPTH_STENCIL, 0, 1, 0);
}

void headless_read(const headless *gl, uint8_t *pixels) {
    GLint bound = 0;
    GL_CALL(glGetIntegerv)(GL_READ_FRAMEBUFFER_BINDING, &bound);
    GL_CALL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, gl->framebuffer);
    GL_CALL(glReadPixels)(0, 0, gl->width, gl->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    GL_CALL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, (GLuint)bound);

    size_t row_size = (size_t)gl->width * 4;
    for (int y = 0; y < gl->height / 2; y++) {
        uint8_t *upper = pixels + (size_t)y * row_size;
        uint8_t *lower = pixels + (size_t)(gl->height - 1 - y) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

void headless_finish(const headless *gl) {
    (void)gl;
    GL_CALL(glFinish)();
}
