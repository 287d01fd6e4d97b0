#include "common/gl_probe.h"

#include "common/gl_call.h"
#include "common/state_reads.h"

headless *bench_open_gl(const bench *run, int width, int height, bool software) {
    tg_error error;
    headless *gl = software ? headless_create_software(&error) : headless_create(&error);
    bench_require(gl && headless_bind_framebuffer(gl, width, height, &error), "%s", error.message);
    bench_note(run, "on %s", headless_renderer(gl));
    return gl;
}

void *bench_gl_loader(const char *name) {
    union {
        draw_filter_function *function;
        void *address;
    } found = {draw_filter_wrap(name, state_reads_wrap(name, headless_function(name)))};
    return found.address;
}

bool bench_has_gpu_timer(const headless *gl) {
    return !headless_is_software(gl) && !headless_is_gles(gl);
}

typedef struct timed_draw {
    void (*draw)(void *user);
    void *user;
    GLuint query;
} timed_draw;

static double time_on_gpu(void *user) {
    const timed_draw *timed = user;
    GL_CALL(glBeginQuery)(GL_TIME_ELAPSED, timed->query);
    timed->draw(timed->user);
    GL_CALL(glEndQuery)(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    GL_CALL(glGetQueryObjectui64v)(timed->query, GL_QUERY_RESULT, &nanoseconds);
    return (double)nanoseconds * 1e-9;
}

double bench_gpu_seconds(void (*draw)(void *user), void *user, int rounds) {
    timed_draw timed = {draw, user, 0};
    bench_side side = {.run = time_on_gpu, .user = &timed};
    draw_filter_drop(false);
    GL_CALL(glGenQueries)(1, &timed.query);
    bench_alternate(&side, 1, rounds);
    GL_CALL(glDeleteQueries)(1, &timed.query);
    return side.median;
}
