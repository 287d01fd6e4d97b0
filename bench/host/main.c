#include "host.h"

#include <stdlib.h>

static const char *create_texture(void *user, int width, int height, bool is_target, void **texture) {
    (void)user, (void)width, (void)height, (void)is_target;
    *texture = bench_alloc(1, 1);
    return NULL;
}

static void destroy_texture(void *user, void *texture) {
    (void)user;
    free(texture);
}

static const char *update_texture(void *user, void *texture, throng_pixel_rect rect, const void *pixels) {
    (void)user, (void)texture, (void)rect, (void)pixels;
    return NULL;
}

static const char *draw(void *user, const throng_pass *pass) {
    (void)user, (void)pass;
    return NULL;
}

throng_renderer idle_renderer(void) {
    return (throng_renderer){create_texture, destroy_texture, update_texture, .draw = draw};
}

static void stop_at_error(void *user, throng_severity severity, const char *message) {
    (void)user;
    bench_require(severity != THRONG_LOG_ERROR, "%s", message);
}

throng_context *open_hosted(throng_renderer renderer) {
    return throng_create(&(throng_desc){
        .renderer = renderer, .no_hot_reload = true, .jobs.workers = THRONG_NO_THREADS, .logger.write = stop_at_error});
}

int main(int argc, char **argv) {
    bench run = bench_begin(
        "host", "Drawing through the game's own renderer: CPU time beside SDL's own calls, and draws.", argc, argv);
    if (bench_wants(&run, "costs")) {
        measure_costs(&run);
    }
    if (bench_wants(&run, "draws")) {
        measure_draws(&run);
    }
    return bench_end(&run);
}
