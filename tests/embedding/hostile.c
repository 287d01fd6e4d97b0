#include "embedding/hostile.h"

#include "common/gl_call.h"
#include "scene/scene.h"

enum { UNITS = 16, UNIFORM_BINDINGS = 24 };

/* Of the compatibility profile. */
enum { ALPHA_TEST = 0x0BC0, POINT_SMOOTH = 0x0B10, POLYGON_STIPPLE = 0x0B42, FOG = 0x0B60, LIGHTING = 0x0B50 };
void glAlphaFunc(GLenum function, GLfloat reference);
void glPolygonStipple(const GLubyte *mask);

static const GLenum pixel_stores[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT,
    GL_UNPACK_SKIP_IMAGES, GL_PACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};

static void enable(const GLenum *names) {
    for (; *names; names++) {
        GL_CALL(glEnable)(*names);
    }
}

static void use_own_program(bool gles) {
    const char *texts[] = {gles ? "#version 300 es\n" : "#version 330\n", "void main() {}"};
    GLuint program = GL_CALL(glCreateProgram)();
    for (int i = 0; i < 2; i++) {
        GLuint shader = GL_CALL(glCreateShader)(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        GL_CALL(glShaderSource)(shader, 2, texts, NULL);
        GL_CALL(glCompileShader)(shader);
        GL_CALL(glAttachShader)(program, shader);
    }
    GL_CALL(glLinkProgram)(program);
    GL_CALL(glUseProgram)(program);
}

static void bind_buffers(void) {
    const GLenum targets[] = {GL_ARRAY_BUFFER,        GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                              GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER};
    GLuint name;
    GL_CALL(glGenVertexArrays)(1, &name);
    GL_CALL(glBindVertexArray)(name);
    for (size_t i = 0; i < COUNT(targets); i++) {
        GL_CALL(glGenBuffers)(1, &name);
        GL_CALL(glBindBuffer)(targets[i], name);
    }
    GL_CALL(glBufferData)(GL_COPY_WRITE_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    for (GLuint binding = 0; binding < UNIFORM_BINDINGS; binding++) {
        GL_CALL(glBindBufferRange)(GL_UNIFORM_BUFFER, binding, name, 256, 16 + 16 * (GLsizeiptr)binding);
    }
    GLuint other;
    GL_CALL(glGenBuffers)(1, &other);
    GL_CALL(glBindBuffer)(GL_UNIFORM_BUFFER, other);
    GL_CALL(glBindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name);
    for (GLuint attribute = 0; attribute < 16; attribute++) {
        GL_CALL(glVertexAttrib4f)(attribute, 9, -9, 9, 0);
        GL_CALL(glVertexAttribPointer)(attribute, 3, GL_BYTE, GL_TRUE, 20, NULL);
        GL_CALL(glVertexAttribDivisor)(attribute, 3);
        GL_CALL(glEnableVertexAttribArray)(attribute);
    }
    GL_CALL(glGenRenderbuffers)(1, &name);
    GL_CALL(glBindRenderbuffer)(GL_RENDERBUFFER, name);
    GL_CALL(glGenFramebuffers)(1, &name);
    GL_CALL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, name);
}

static void bind_textures(void) {
    const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
    GLuint name;
    for (GLuint unit = UNITS; unit-- > 0;) {
        GL_CALL(glGenSamplers)(1, &name);
        GL_CALL(glSamplerParameteri)(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        GL_CALL(glBindSampler)(unit, name);
        GL_CALL(glActiveTexture)(GL_TEXTURE0 + (unit + 5) % UNITS);
        for (size_t i = 0; i < COUNT(targets); i++) {
            GL_CALL(glGenTextures)(1, &name);
            GL_CALL(glBindTexture)(targets[i], name);
        }
    }
}

static void set_common_values(void) {
    enable((GLenum[]){GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                      GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST, 0});
    for (size_t i = 0; i < COUNT(pixel_stores); i++) {
        GL_CALL(glPixelStorei)(pixel_stores[i], 8);
    }
    GL_CALL(glViewport)(3, 3, 5, 5);
    GL_CALL(glCullFace)(GL_FRONT_AND_BACK);
    GL_CALL(glFrontFace)(GL_CW);
    GL_CALL(glPolygonOffset)(1e6F, 1e9F);
    GL_CALL(glSampleCoverage)(0, GL_FALSE);
    GL_CALL(glScissor)(1, 1, 2, 2);
    GL_CALL(glStencilFunc)(GL_NEVER, 1, 3);
    GL_CALL(glStencilOp)(GL_INVERT, GL_INVERT, GL_INVERT);
    GL_CALL(glStencilMask)(5);
    GL_CALL(glDepthFunc)(GL_NEVER);
    GL_CALL(glDepthMask)(GL_FALSE);
    GL_CALL(glBlendFuncSeparate)(GL_CONSTANT_COLOR, GL_DST_COLOR, GL_DST_ALPHA, GL_ZERO);
    GL_CALL(glBlendEquationSeparate)(GL_MIN, GL_FUNC_SUBTRACT);
    GL_CALL(glBlendColor)(0.1F, 0.2F, 0.3F, 0.4F);
    GL_CALL(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    GL_CALL(glClearColor)(0.3F, 0, 0.7F, 0.1F);
    GL_CALL(glClearStencil)(7);
    GL_CALL(glHint)(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_NICEST);
}

static void set_desktop_values(void) {
    enable((GLenum[]){GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB, GL_LINE_SMOOTH, GL_POLYGON_OFFSET_LINE,
                      GL_POLYGON_OFFSET_POINT, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE,
                      GL_SAMPLE_MASK, GL_TEXTURE_CUBE_MAP_SEAMLESS, 0});
    for (GLenum plane = 0; plane < 8; plane++) {
        GL_CALL(glEnable)(GL_CLIP_DISTANCE0 + plane);
    }
    const GLenum stores[] = {GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST,  GL_PACK_SWAP_BYTES,
                             GL_PACK_LSB_FIRST,    GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES};
    for (size_t i = 0; i < COUNT(stores); i++) {
        GL_CALL(glPixelStorei)(stores[i], 1);
    }
    GL_CALL(glPrimitiveRestartIndex)(1);
    GL_CALL(glProvokingVertex)(GL_FIRST_VERTEX_CONVENTION);
    GL_CALL(glPointSize)(9);
    GL_CALL(glPointParameterf)(GL_POINT_FADE_THRESHOLD_SIZE, 20);
    GL_CALL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
    GL_CALL(glSampleMaski)(0, 0);
    GL_CALL(glLogicOp)(GL_INVERT);
    GL_CALL(glClampColor)(GL_CLAMP_READ_COLOR, GL_FALSE);
    GL_CALL(glDisablei)(GL_BLEND, 1);
    GL_CALL(glColorMaski)(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
}

static void set_compatibility_values(void) {
    enable((GLenum[]){ALPHA_TEST, FOG, LIGHTING, POINT_SMOOTH, POLYGON_STIPPLE, GL_TEXTURE_2D, 0});
    GL_CALL(glAlphaFunc)(GL_NEVER, 0);
    GL_CALL(glPolygonStipple)((GLubyte[128]){0});
}

void make_gl_hostile(void) {
    bool gles = headless_is_gles(scene_gl());
    GLint profile = 0;
    if (!gles) {
        GL_CALL(glGetIntegerv)(GL_CONTEXT_PROFILE_MASK, &profile);
    }
    bool compatibility = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    if (compatibility) {
        set_compatibility_values();
    }
    use_own_program(gles);
    bind_buffers();
    bind_textures();
    set_common_values();
    if (gles) {
        GL_CALL(glEnable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    } else {
        set_desktop_values();
    }
    if (compatibility) {
        GL_CALL(glPolygonMode)(GL_BACK, GL_POINT);
    }
    assert_no_gl_error();
}

void allow_reading(void) {
    GL_CALL(glDisable)(GL_SCISSOR_TEST);
    GL_CALL(glDisable)(GL_RASTERIZER_DISCARD);
    GL_CALL(glBindBuffer)(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT(pixel_stores); i++) {
        bool is_alignment = pixel_stores[i] == GL_PACK_ALIGNMENT || pixel_stores[i] == GL_UNPACK_ALIGNMENT;
        GL_CALL(glPixelStorei)(pixel_stores[i], is_alignment ? 4 : 0);
    }
    if (!headless_is_gles(scene_gl())) {
        GL_CALL(glPixelStorei)(GL_PACK_SKIP_IMAGES, 0);
    }
}
