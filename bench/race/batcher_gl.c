#include "batcher_gl.h"

#include "common/gl_call.h"

#include <stdlib.h>

/* What a frame calls, looked up once. */
#define EACH_FRAME_CALL(X) \
    X(glUseProgram) \
    X(glBindVertexArray) \
    X(glBindBuffer) \
    X(glBindTexture) \
    X(glEnable) \
    X(glBlendFunc) \
    X(glBufferSubData) \
    X(glDrawArraysInstanced)

#define DECLARE_CALL(name) __typeof__(&name) name;
#define LOOK_UP_CALL(name) self->name = (__typeof__(&name))draw_filter_wrap(#name, headless_function(#name));

struct batcher_gl {
    GLuint program, vertex_array, buffer, texture;
    EACH_FRAME_CALL(DECLARE_CALL)
};

/* The screen's size and the atlas's grid are constants, as they can be in one game. */
static const char vertex_source[] =
    "layout(location = 0) in vec3 pose;\n"
    "layout(location = 1) in vec2 scale;\n"
    "layout(location = 2) in vec4 color;\n"
    "layout(location = 3) in uint cell;\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    vec2 local = (corner - 0.5) * 32.0 * scale;\n"
    "    float c = cos(pose.z), s = sin(pose.z);\n"
    "    vec2 world = pose.xy + vec2(local.x * c - local.y * s, local.x * s + local.y * c);\n"
    "    uv = (vec2(cell & 31u, cell >> 5) + corner * 0.998 + 0.001) / 32.0;\n"
    "    tint = color;\n"
    "    gl_Position = vec4(world / vec2(640, -360) + vec2(-1, 1), 0, 1);\n"
    "}\n";

static const char fragment_source[] = "uniform sampler2D atlas;\n"
                                      "in vec2 uv;\n"
                                      "flat in vec4 tint;\n"
                                      "out vec4 result;\n"
                                      "void main() {\n"
                                      "    result = texture(atlas, uv) * tint;\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum stage, bool gles, const char *source) {
    const char *texts[] = {gles ? "#version 300 es\nprecision highp float;\n" : "#version 330\n", source};
    GLuint shader = GL_CALL(glCreateShader)(stage);
    GL_CALL(glShaderSource)(shader, 2, texts, NULL);
    GL_CALL(glCompileShader)(shader);
    GL_CALL(glAttachShader)(program, shader);
    GL_CALL(glDeleteShader)(shader);
}

static GLuint make_program(bool gles) {
    GLuint program = GL_CALL(glCreateProgram)();
    attach_shader(program, GL_VERTEX_SHADER, gles, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, gles, fragment_source);
    GL_CALL(glLinkProgram)(program);
    GLint linked = 0;
    GL_CALL(glGetProgramiv)(program, GL_LINK_STATUS, &linked);
    bench_require(linked, "the batcher's program did not link");
    return program;
}

static GLuint make_texture(const uint8_t *atlas) {
    const GLsizei side = CAST_ATLAS_SIDE;
    GLuint texture;
    GL_CALL(glGenTextures)(1, &texture);
    GL_CALL(glBindTexture)(GL_TEXTURE_2D, texture);
    GL_CALL(glTexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, atlas);
    GL_CALL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GL_CALL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

/* GL takes an offset into the bound buffer as a pointer. */
#define FIELD(name) ((const void *)offsetof(instance, name)) /* NOLINT(performance-no-int-to-ptr) */

static void describe_instances(void) {
    GL_CALL(glVertexAttribPointer)(0, 3, GL_FLOAT, GL_FALSE, sizeof(instance), FIELD(x));
    GL_CALL(glVertexAttribPointer)(1, 2, GL_FLOAT, GL_FALSE, sizeof(instance), FIELD(scale_x));
    GL_CALL(glVertexAttribPointer)(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(instance), FIELD(tint));
    GL_CALL(glVertexAttribIPointer)(3, 1, GL_UNSIGNED_INT, sizeof(instance), FIELD(image));
    for (GLuint i = 0; i < 4; i++) {
        GL_CALL(glEnableVertexAttribArray)(i);
        GL_CALL(glVertexAttribDivisor)(i, 1);
    }
}

batcher_gl *create_batcher_gl(const rig *ours, const cast *art, uint32_t capacity) {
    batcher_gl *self = bench_alloc(1, sizeof *self);
    EACH_FRAME_CALL(LOOK_UP_CALL)
    self->program = make_program(headless_is_gles(ours->gl));
    self->texture = make_texture(art->atlas);
    GL_CALL(glGenVertexArrays)(1, &self->vertex_array);
    GL_CALL(glBindVertexArray)(self->vertex_array);
    GL_CALL(glGenBuffers)(1, &self->buffer);
    GL_CALL(glBindBuffer)(GL_ARRAY_BUFFER, self->buffer);
    GL_CALL(glBufferData)(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * sizeof(instance)), NULL, GL_STREAM_DRAW);
    describe_instances();
    return self;
}

void destroy_batcher_gl(batcher_gl *self) {
    GL_CALL(glDeleteProgram)(self->program);
    GL_CALL(glDeleteTextures)(1, &self->texture);
    GL_CALL(glDeleteVertexArrays)(1, &self->vertex_array);
    GL_CALL(glDeleteBuffers)(1, &self->buffer);
    free(self);
}

void draw_batch(const batcher_gl *self, batch sprites) {
    self->glUseProgram(self->program);
    self->glBindVertexArray(self->vertex_array);
    self->glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    self->glBindTexture(GL_TEXTURE_2D, self->texture);
    self->glEnable(GL_BLEND);
    self->glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    self->glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(sprites.count * sizeof(instance)), sprites.instances);
    self->glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)sprites.count);
}
