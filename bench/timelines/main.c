#include "scene.h"

static double our_cpu(void *user) {
    scene *world = user;
    step(world);
    world->our_cost = rig_frame(&world->ours, draw_ours, world, DRAWS_DROPPED);
    return world->our_cost.cpu_seconds;
}

static double their_cpu(void *user) {
    scene *world = user;
    step(world);
    world->their_cost = peer_frame(&world->sdl, draw_theirs, world, DRAWS_DROPPED);
    return world->their_cost.cpu_seconds;
}

static double our_whole_frame(void *user) {
    scene *world = user;
    return rig_frame(&world->ours, draw_ours, world, DRAWS_KEPT).wall_seconds;
}

static double their_whole_frame(void *user) {
    scene *world = user;
    return peer_frame(&world->sdl, draw_theirs, world, DRAWS_KEPT).wall_seconds;
}

static void measure_cpu(bench *run, scene *world) {
    bench_side cpu[] = {{.run = our_cpu, .user = world}, {.run = their_cpu, .user = world}};
    bench_alternate(cpu, bench_has_peers(run) ? TG_COUNT(cpu) : 1, bench_rounds(run, 101));
    uint64_t bytes = world->our_cost.stats.bytes_uploaded;
    bench_figure(run, "cpu_ms", cpu[0].median * 1e3, "our CPU time for a frame");
    if (bench_has_peers(run)) {
        bench_figure(run, "sdl_cpu_ms", cpu[1].median * 1e3, "  SDL_RenderGeometry's");
        bench_figure(run, "speedup", cpu[1].median / cpu[0].median, "  SDL's over ours");
        bench_figure(run, "sdl_draws", (double)world->their_cost.draws, "  SDL's draw calls in a frame");
    }
    bench_copy_figure(run, "cpu", cpu[0].median, bytes);
    bench_figure(run, "draws", (double)world->our_cost.draws, "draw calls in a frame");
    bench_figure(run, "bytes_per_character", (double)bytes / world->count, "uploaded in a frame");
    bench_figure(run, "steady_allocations", (double)world->our_cost.allocations, "in the last frame");
    bench_heap_figure(run, &world->ours.memory);
}

static void measure_beside_sdl(bench *run, scene *world) {
    peer_open(&world->sdl, run, &world->ours, world->art->atlas, CAST_ATLAS_SIDE);
    uint32_t count = world->count;
    world->count = COMPARED_CHARACTERS;
    double mismatch = peer_compare(&world->sdl, draw_ours, draw_theirs, world, "timelines");
    world->count = count;
    measure_cpu(run, world);

    bench_side whole[] = {{.run = our_whole_frame, .user = world}, {.run = their_whole_frame, .user = world}};
    bench_alternate(whole, TG_COUNT(whole), bench_rounds(run, 3));
    bench_figure(run, "whole_frame_ratio", whole[0].median / whole[1].median, "our wall time over SDL's, really drawn");
    bench_figure(run, "picture_mismatch", mismatch, "fraction of painted pixels that differ from SDL's");
    peer_close(&world->sdl);
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("timelines", "10,000 y-sorted cut-out characters of 20 parts, beside SDL2's renderer.", argc, argv);
    scene world;
    open_scene(&world, &run, true);
    if (bench_has_peers(&run)) {
        measure_beside_sdl(&run, &world);
    } else {
        measure_cpu(&run, &world);
    }
    close_scene(&world);

    if (rig_could_time_gpu()) {
        open_scene(&world, &run, false);
        rig_report_gpu_time(&world.ours, &run, draw_ours, &world);
        close_scene(&world);
    }
    return bench_end(&run);
}
