/* The library gives both shaders their source before it creates their program, so that is when the cache is asked. */
#include "faults/program_cache.h"

#include "base/map.h"
#include "common/gl_call.h"
#include "support/support.h"

#include <string.h>

static struct {
    uint64_t hash;
    GLuint name;
    bool linked;
} programs[128], *latest;

static uint64_t source_hash;
static int live_programs;

static void shader_source(GLuint shader, GLsizei count, const char *const *texts, const GLint *lengths) {
    for (GLsizei i = 0; i < count; i++) {
        source_hash = tg_hash(texts[i], strlen(texts[i]), source_hash);
    }
    GL_CALL(glShaderSource)(shader, count, texts, lengths);
}

static GLuint create_program(void) {
    for (latest = programs; latest->linked && latest->hash != source_hash;) {
        require(++latest < programs + COUNT(programs));
    }
    if (!latest->linked) {
        latest->hash = source_hash;
        latest->name = GL_CALL(glCreateProgram)();
    }
    source_hash = 0;
    live_programs++;
    return latest->name;
}

static void compile_shader(GLuint shader) {
    if (!latest->linked) {
        GL_CALL(glCompileShader)(shader);
    }
}

static void get_compile_status(GLuint shader, GLenum name, GLint *status) {
    *status = GL_TRUE;
    if (!latest->linked) {
        GL_CALL(glGetShaderiv)(shader, name, status);
    }
}

static void attach_shader(GLuint program, GLuint shader) {
    if (!latest->linked) {
        GL_CALL(glAttachShader)(program, shader);
    }
}

static void link_program(GLuint program) {
    if (!latest->linked) {
        GLint status = 0;
        GL_CALL(glLinkProgram)(program);
        GL_CALL(glGetProgramiv)(program, GL_LINK_STATUS, &status);
        latest->linked = status;
    }
}

static void delete_program(GLuint program) {
    (void)program;
    live_programs--;
}

int take_live_programs(void) {
    int live = live_programs;
    live_programs = 0;
    return live;
}

static gl_function *find_function(const char *name) {
    static const struct {
        const char *name;
        gl_function *function;
    } replaced[] = {
        {"glShaderSource", (gl_function *)shader_source},   {"glCreateProgram", (gl_function *)create_program},
        {"glCompileShader", (gl_function *)compile_shader}, {"glGetShaderiv", (gl_function *)get_compile_status},
        {"glAttachShader", (gl_function *)attach_shader},   {"glLinkProgram", (gl_function *)link_program},
        {"glDeleteProgram", (gl_function *)delete_program}};
    for (size_t i = 0; i < COUNT(replaced); i++) {
        if (strcmp(name, replaced[i].name) == 0) {
            return replaced[i].function;
        }
    }
    return headless_function(name);
}

/* Every context asks for the same functions, by the same string constants, and EGL is slow to find them. */
void *caching_gl_loader(const char *name) {
    static struct {
        const char *name;
        union {
            gl_function *function;
            void *address;
        };
    } known[256];
    size_t i = 0;
    while (known[i].name && known[i].name != name) {
        require(++i < COUNT(known));
    }
    if (!known[i].name) {
        known[i].name = name;
        known[i].function = find_function(name);
    }
    return known[i].address;
}
