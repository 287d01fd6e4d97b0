#include "common/draw_filter.h"

#include <GL/glcorearb.h>
#include <string.h>

/* GL calls carry no user pointer. */
static bool dropping, keeps_points, lost_points;
static uint64_t calls;

/* Every draw call of OpenGL ES 3.0, and those of OpenGL 3.3 that take a base vertex. */
#define EACH_DRAW(X) \
    X(glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count)) \
    X(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei copies), (mode, first, count, copies)) \
    X(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *at), (mode, count, type, at)) \
    X(glDrawElementsInstanced, (GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei copies), \
      (mode, count, type, at, copies)) \
    X(glDrawRangeElements, (GLenum mode, GLuint low, GLuint high, GLsizei count, GLenum type, const void *at), \
      (mode, low, high, count, type, at)) \
    X(glDrawElementsBaseVertex, (GLenum mode, GLsizei count, GLenum type, const void *at, GLint base), \
      (mode, count, type, at, base)) \
    X(glDrawElementsInstancedBaseVertex, \
      (GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei copies, GLint base), \
      (mode, count, type, at, copies, base))

#define DEFINE_STAND_IN(name, parameters, arguments) \
    static draw_filter_function *real_##name; \
    static void counted_##name parameters { \
        calls++; \
        if (!dropping || (keeps_points && mode == GL_POINTS)) { \
            ((void(*) parameters)real_##name) arguments; \
        } else { \
            lost_points |= mode == GL_POINTS; \
        } \
    }

EACH_DRAW(DEFINE_STAND_IN)

#define LIST_STAND_IN(name, parameters, arguments) {#name, &real_##name, (draw_filter_function *)counted_##name},

static const struct {
    const char *name;
    draw_filter_function **real, *counted;
} preloaded[] = {EACH_DRAW(LIST_STAND_IN)};

draw_filter_function *draw_filter_wrap(const char *name, draw_filter_function *real) {
    for (size_t i = 0; real && i < sizeof preloaded / sizeof *preloaded; i++) {
        if (strcmp(name, preloaded[i].name) == 0) {
            *preloaded[i].real = real;
            return preloaded[i].counted;
        }
    }
    return real;
}

void draw_filter_drop(bool drop) {
    dropping = drop;
}

void draw_filter_keep_points(bool keep) {
    keeps_points = keep;
}

uint64_t draw_filter_take_count(void) {
    uint64_t count = calls;
    calls = 0;
    return count;
}

bool draw_filter_take_lost_points(void) {
    bool lost = lost_points;
    lost_points = false;
    return lost;
}
