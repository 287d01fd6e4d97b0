#include "mixed/with_sdl.h"

#include <stdlib.h>
#include <string.h>

typedef struct game {
    rig ours;
    world scene;
    frame_cost cost;
} game;

static void open_game(game *g, const bench *run, bool software) {
    rig_open(&g->ours, run, rig_desc(run, THRONG_NO_THREADS), software);
    g->scene = make_world(g->ours.context, bench_count(run, 10000, 400), SCREEN_WIDTH, SCREEN_HEIGHT);
}

static void close_game(game *g) {
    release_world(&g->scene);
    rig_close(&g->ours);
}

static void draw(void *user) {
    const game *g = user;
    draw_things(&g->scene, g->ours.list);
}

static double time_cpu(void *user) {
    game *g = user;
    step_world(&g->scene, &g->ours.view);
    g->cost = rig_frame(&g->ours, draw, g, DRAWS_DROPPED);
    return g->cost.cpu_seconds;
}

static double time_whole_frame(void *user) {
    game *g = user;
    return rig_frame(&g->ours, draw, g, DRAWS_KEPT).wall_seconds;
}

static void measure_cpu(bench *run, game *g) {
    bench_side side = {.run = time_cpu, .user = g};
    bench_alternate(&side, 1, bench_rounds(run, 101));
    const throng_stats stats = g->cost.stats;
    bench_require(stats.sprites == g->scene.count && stats.skipped == 0, "not every thing was taken");
    bench_figure(run, "draws", (double)g->cost.draws, "draw calls in a frame");
    bench_figure(run, "cpu_ms", side.median * 1e3, "our CPU time for a frame");
    bench_figure(run, "ns_per_thing", side.median * 1e9 / g->scene.count, "  for a thing");
    bench_copy_figure(run, "cpu", side.median, stats.bytes_uploaded);
    bench_figure(run, "bytes_per_thing", (double)stats.bytes_uploaded / g->scene.count, "uploaded in a frame");
    bench_figure(run, "steady_allocations", (double)g->cost.allocations, "in the last frame");
    bench_heap_figure(run, &g->ours.memory);
}

static void measure_pixels(bench *run, game *g) {
    uint8_t *together = bench_alloc(SCREEN_BYTES, 1);
    uint8_t *alone = bench_alloc(SCREEN_BYTES, 1);
    bench_side side = {.run = time_whole_frame, .user = g};
    bench_alternate(&side, 1, bench_rounds(run, 3));
    rig_picture(&g->ours, draw, g, together);
    headless_clear(g->ours.gl, SCREEN_COLOR);
    draw_each_alone(&g->scene, g->ours.context, g->ours.list, &g->ours.view);
    headless_read(g->ours.gl, alone);
    size_t painted = 0;
    size_t different = 0;
    for (size_t i = 0; i < SCREEN_BYTES; i += 4) {
        painted += memcmp(alone + i, (throng_color[]){SCREEN_COLOR}, 4) != 0;
        different += memcmp(alone + i, together + i, 4) != 0;
    }
    bench_require(painted > 0, "nothing was drawn");
    bench_figure(run, "whole_frame_ms", side.median * 1e3, "wall time for a frame, really drawn");
    bench_figure(run, "different_pixels", (double)different,
                 "that differ at all from drawing each thing alone, in order");
    free(together);
    free(alone);
}

int main(int argc, char **argv) {
    bench run = bench_begin("mixed", "10,000 y-sorted sprites, meshes and shapes, under four materials.", argc, argv);
    game g;
    open_game(&g, &run, true);
    measure_cpu(&run, &g);
    if (bench_has_peers(&run)) {
        measure_pixels(&run, &g);
#if THRONG_BENCH_PEERS
        race_meshes(&run, &g.ours, &g.scene);
#endif
    }
    close_game(&g);

    if (rig_could_time_gpu()) {
        open_game(&g, &run, false);
        rig_report_gpu_time(&g.ours, &run, draw, &g);
        close_game(&g);
    }
    return bench_end(&run);
}
