/* example-glfw FILE: a GLFW game with its own GL drawing, a sky before Throng's sprites and water after them. The game
 * sets its GL state once, and Throng neither minds it nor changes it. */
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <throng/throng.h>

enum { WIDTH = 640, HEIGHT = 480 };

/* ---- The game's own renderer: bands of colour across the window ---- */

static void add_shader(GLuint program, GLenum stage, const char *text) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint start_renderer(void) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "#version 330 core\n"
               "uniform float top;\n"
               "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID < 2 ? -1.0 : top, 0, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER,
               "#version 330 core\n"
               "uniform vec4 color;\n"
               "out vec4 result;\n"
               "void main() { result = color; }");
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return program;
}

/* From the bottom of the window up to `top`, which is from -1 to 1. */
static void draw_band(GLuint program, float top, const float color[4]) {
    glUniform1f(glGetUniformLocation(program, "top"), top);
    glUniform4fv(glGetUniformLocation(program, "color"), 1, color);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* ---- Adding Throng ---- */

static void *find_gl_function(const char *name) {
    union {
        GLFWglproc function;
        void *address;
    } found = {glfwGetProcAddress(name)};
    return found.address;
}

static void play(GLFWwindow *window, throng_context *throng, const char *path) {
    GLuint program = start_renderer();
    throng_list *list = throng_create_list(throng);
    throng_sprite knight = throng_sprite_at(40, 50);
    knight.playback = throng_play(throng_find_clip(throng, throng_load_sheet(throng, path), "walk"), 0);

    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        throng_view view = {.now = throng_seconds(glfwGetTime())};
        glfwGetFramebufferSize(window, &view.width, &view.height);
        view.camera.zoom = (float)view.height / 60;
        glViewport(0, 0, view.width, view.height);

        draw_band(program, 1, (float[]){0.6F, 0.8F, 1, 1});

        throng_begin(list, &view);
        throng_draw(list, &knight);
        throng_flush(list);

        draw_band(program, -0.4F, (float[]){0, 0.2F, 0.6F, 0.5F});

        throng_end_frame(throng);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Throng in GLFW", NULL, NULL);
    if (!window) {
        fputs("cannot open a window with OpenGL 3.3\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);

    throng_context *throng = throng_create(&(throng_desc){.gl_loader = find_gl_function});
    if (!throng) {
        return 1;
    }
    play(window, throng, argc > 1 ? argv[1] : "knight.aseprite");
    throng_destroy(throng);
    glfwTerminate();
    return 0;
}
