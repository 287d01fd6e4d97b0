#include "embedding/gl_spy.h"

#include "common/gl_call.h"

#include <string.h>

enum { FRAMES_IN_FLIGHT = 3, TEXTURE_UNITS = 16, TEXTURE_NAMES = 1 << 16, TABLE_TEXEL_BYTES = 16 };

static gl_counts counts;
static int frame;
static int in_flight_until[TEXTURE_NAMES]; /* a frame */

void end_spied_frame(void) {
    frame++;
}

static int *bound_texture_in_flight_until(void) {
    GLint name = 0;
    GL_CALL(glGetIntegerv)(GL_TEXTURE_BINDING_2D, &name);
    return &in_flight_until[name % TEXTURE_NAMES];
}

gl_counts take_gl_counts(void) {
    gl_counts taken = counts;
    counts = (gl_counts){0};
    return taken;
}

static void count_upload(GLenum target) {
    GLint buffer = 0;
    GL_CALL(glGetIntegerv)(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer);
    ++*(buffer ? &counts.staged_uploads : &counts.direct_uploads);
    counts.uploads_in_flight += !buffer && target == GL_TEXTURE_2D && frame < *bound_texture_in_flight_until();
}

static void count_draw(void) {
    GLint enabled = 0;
    GL_CALL(glGetVertexAttribiv)(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
    counts.draws++;
    counts.draws_without_attribute_0 += !enabled;
    GLint active = 0;
    GL_CALL(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < TEXTURE_UNITS; unit++) {
        GL_CALL(glActiveTexture)(GL_TEXTURE0 + unit);
        *bound_texture_in_flight_until() = frame + FRAMES_IN_FLIGHT;
    }
    GL_CALL(glActiveTexture)((GLenum)active);
}

static void count_texture(GLenum format, GLsizei width, GLsizei height) {
    size_t bytes = format == GL_RGBA_INTEGER ? (size_t)width * (size_t)height * TABLE_TEXEL_BYTES : 0;
    counts.largest_table = bytes > counts.largest_table ? bytes : counts.largest_table;
    *bound_texture_in_flight_until() = 0;
}

static void count_allocation(GLsizeiptr size) {
    counts.largest_allocation = (size_t)size > counts.largest_allocation ? (size_t)size : counts.largest_allocation;
}

/* X(name, parameters, arguments, how it is counted) */
#define PROCEDURES(X) \
    X(glGetIntegerv, (GLenum name, GLint * values), (name, values), counts.reads++) \
    X(glGetIntegeri_v, (GLenum name, GLuint index, GLint * values), (name, index, values), counts.reads++) \
    X(glGetProgramiv, (GLuint program, GLenum name, GLint * values), (program, name, values), counts.reads++) \
    X(glLinkProgram, (GLuint program), (program), counts.links++) \
    X(glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage), (target, size, data, usage), \
      count_allocation(size)) \
    X(glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count), count_draw()) \
    X(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei copies), (mode, first, count, copies), \
      count_draw()) \
    X(glTexImage2D, \
      (GLenum target, GLint level, GLint internal, GLsizei w, GLsizei h, GLint border, GLenum format, GLenum type, \
       const void *at), \
      (target, level, internal, w, h, border, format, type, at), count_texture(format, w, h)) \
    X(glTexSubImage2D, \
      (GLenum target, GLint level, GLint x, GLint y, GLsizei w, GLsizei h, GLenum format, GLenum type, \
       const void *at), \
      (target, level, x, y, w, h, format, type, at), count_upload(target)) \
    X(glTexSubImage3D, \
      (GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei w, GLsizei h, GLsizei d, GLenum format, \
       GLenum type, const void *at), \
      (target, level, x, y, z, w, h, d, format, type, at), count_upload(target))

#define X(name, parameters, arguments, count) \
    static void spy_##name parameters { \
        count; \
        ((__typeof__(&name))headless_function(#name)) arguments; \
    }
PROCEDURES(X)
#undef X

static GLboolean spy_is_enabled(GLenum name) {
    counts.reads++;
    return GL_CALL(glIsEnabled)(name);
}

static GLenum spy_get_error(void) {
    counts.reads++;
    return GL_CALL(glGetError)();
}

void *spying_gl_loader(const char *name) {
    static const struct {
        const char *name;
        gl_function *function;
    } spies[] = {{"glIsEnabled", (gl_function *)spy_is_enabled},
                 {"glGetError", (gl_function *)spy_get_error},
#define X(name, parameters, arguments, count) {#name, (gl_function *)spy_##name},
                 PROCEDURES(X)
#undef X
    };
    union {
        gl_function *function;
        void *address;
    } found = {headless_function(name)};
    for (size_t i = 0; i < sizeof spies / sizeof spies[0]; i++) {
        found.function = strcmp(name, spies[i].name) == 0 ? spies[i].function : found.function;
    }
    return found.address;
}
