/* A camera that pans over 1% of the map. */
#include "cases.h"

#include "base/maths.h"

static uint64_t count_visible(const scene *world) {
    const throng_camera *camera = &world->ours.view.camera;
    tg_box screen = tg_box_of_rect((throng_rect){camera->x, camera->y, SCREEN_WIDTH, SCREEN_HEIGHT});
    uint64_t visible = 0;
    for (const entity *each = world->entities; each < world->entities + world->count; each++) {
        visible +=
            tg_boxes_overlap(tg_box_grown(tg_box_with(tg_empty_box(), each->position), CAST_SIDE / 2.0F), screen);
    }
    return visible;
}

void measure_panning(bench *run, scene *world) {
    enum { FRAMES = 200 };
    way idle = {.world = world, .list = world->ours.list, .submit = draw_stage};
    throng_camera whole_map = world->ours.view.camera;
    size_t frames = run->quick ? 5 : (size_t)bench_rounds(run, FRAMES);
    double seconds[FRAMES];
    uint64_t sent = 0;
    uint64_t visible = 0;
    for (size_t i = 0; i < frames; i++) {
        world->ours.view.camera = (throng_camera){.x = 1000 + 13 * (float)i, .y = 1000 + 7 * (float)i};
        frame_cost cost = play_frame(&idle);
        seconds[i] = cost.cpu_seconds;
        sent += TG_MAX(cost.stats.actors, cost.stats.quads);
        visible += count_visible(world);
    }
    world->ours.view.camera = whole_map;
    bench_figure(run, "overdraw", (double)sent / (double)visible, "actors sent over actors visible, panning over 1%");
    bench_figure(run, "panning_ms", bench_percentile(seconds, frames, 0.5) * 1e3, "  the median CPU time for a frame");
    bench_figure(run, "panning_p99_ms", bench_percentile(seconds, frames, 0.99) * 1e3, "  the 99th percentile");
}
