/* Sprites walk round a pillar that the host drew with its own GL, and are hidden by its depth buffer. */
#include "host.h"

#include <math.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

/* Two boxes, the floor and the pillar, each a strip whose corners are bits of three numbers. */
static const char vertex_shader[] =
    "uniform mat4 camera;\n"
    "out vec3 color;\n"
    "void main() {\n"
    "    vec3 corner = vec3((ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID) & 1);\n"
    "    bool ground = gl_InstanceID == 0;\n"
    "    vec3 at = ground ? corner * vec3(8, 0.4, 7) - vec3(4, 0.45, 3.5) : corner * vec3(1.6, 2.8, 1.6) - vec3(0.8, "
    "0, 0.8);\n"
    "    color = (ground ? vec3(0.48, 0.72, 0.31) : vec3(0.7, 0.72, 0.8)) * (0.6 + 0.4 * corner.y);\n"
    "    gl_Position = camera * vec4(at, 1);\n"
    "}\n";
static const char pixel_shader[] = "precision mediump float;\n"
                                   "in vec3 color;\n"
                                   "out vec4 result;\n"
                                   "void main() { result = vec4(color, 1); }\n";

static GLuint make_program(const host *app) {
    GLuint program = HOST_GL(app, glCreateProgram)();
    for (int i = 0; i < 2; i++) {
        const char *text[] = {app->gles ? "#version 300 es\n" : "#version 330\n", i ? pixel_shader : vertex_shader};
        GLuint shader = HOST_GL(app, glCreateShader)(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        HOST_GL(app, glShaderSource)(shader, 2, text, NULL);
        HOST_GL(app, glCompileShader)(shader);
        HOST_GL(app, glAttachShader)(program, shader);
    }
    HOST_GL(app, glLinkProgram)(program);
    GLuint no_attributes;
    HOST_GL(app, glGenVertexArrays)(1, &no_attributes);
    HOST_GL(app, glBindVertexArray)(no_attributes);
    return program;
}

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Sprites in a 3D scene");
    /* From (0, 4, 8), looking down by 0.4 radians. */
    const float c = cosf(0.4F);
    const float s = sinf(0.4F);
    const float away = 4 * s + 8 * c;
    const throng_scene scene = {
        .view_projection = {1.7F, 0, 0, 0, 0, 3 * c, -s, -s, 0, -3 * s, -c, -c, 0, 3 * (8 * s - 4 * c), away - 1, away},
        .right = {0.05F, 0, 0},
        .down = {0, -0.05F, 0},
        .depth_test = true,
    };
    GLuint program = make_program(app);
    throng_sprite walker = host_person(app, "knight", "walk", 0, 0);
    walker.blend = THRONG_BLEND_OPAQUE; /* writes depth, so it needs no sorting */

    while (host_frame(app)) {
        HOST_GL(app, glEnable)(GL_DEPTH_TEST);
        HOST_GL(app, glUseProgram)(program);
        HOST_GL(app, glUniformMatrix4fv)
        (HOST_GL(app, glGetUniformLocation)(program, "camera"), 1, GL_FALSE, scene.view_projection);
        HOST_GL(app, glDrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 14, 2);

        throng_view view = app->view;
        view.viewport = (throng_rect){0};
        view.scene = &scene;
        throng_begin(app->list, &view);
        for (int i = 0; i < 8; i++) {
            float angle = 0.5F * (app->seconds - 1) + (float)i * 0.7854F;
            walker.x = 2.6F * sinf(angle);
            walker.z = 2.6F * cosf(angle);
            walker.flags = walker.z < 0 ? THRONG_FLIP_X : 0;
            throng_draw(app->list, &walker);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
