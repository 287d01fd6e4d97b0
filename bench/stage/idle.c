/* Stages on which no actor changes, in the circumstances that could make them cost something all the same. */
#include "cases.h"

#include "base/maths.h"

enum { LINKED_ACTORS = 100000, HUGE_ACTORS = 4200000, FRAMES = 31, SETTLING_FRAMES = 5 };

typedef struct frames_cost {
    double median_ms;
    uint64_t most_bytes, least_quads;
} frames_cost;

static void settle(scene *world) {
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        play_frame(&(way){.world = world, .list = world->ours.list, .submit = draw_stage});
    }
}

/* Consecutive frames, of which every one counts. */
static frames_cost play_frames(const bench *run, scene *world, void (*update)(scene *world), frame_work *submit) {
    way how = {world, world->ours.list, update, .submit = submit};
    frames_cost total = {.least_quads = UINT64_MAX};
    double seconds[FRAMES];
    size_t frames = (size_t)bench_rounds(run, FRAMES);
    settle(world);
    for (size_t i = 0; i < frames; i++) {
        frame_cost cost = play_frame(&how);
        seconds[i] = cost.cpu_seconds;
        total.most_bytes = TG_MAX(total.most_bytes, cost.stats.bytes_uploaded);
        total.least_quads = TG_MIN(total.least_quads, cost.stats.quads);
    }
    total.median_ms = bench_percentile(seconds, frames, 0.5) * 1e3;
    return total;
}

static void walk(scene *world) {
    world->walker.x += 2;
    world->walker.y += 3;
}

static void draw_with_walker(void *user) {
    const scene *world = user;
    throng_sprite sprite = throng_sprite_at(world->walker.x, world->walker.y);
    sprite.flags = THRONG_SORT_BY_Y;
    sprite.playback = throng_play(world->art->clips[0], 0);
    draw_stage(user);
    throng_draw(world->ours.list, &sprite);
}

void measure_walker(bench *run, scene *world) {
    world->walker = (throng_vec2){MAP_WIDTH / 2.0F, MAP_HEIGHT / 2.0F};
    frames_cost cost = play_frames(run, world, walk, draw_with_walker);
    bench_require(cost.least_quads > world->count, "the walker or an actor was not drawn");
    bench_figure(run, "walker_upload_bytes", (double)cost.most_bytes,
                 "in the worst frame, with one ordinary sprite walking through idle actors");
    bench_figure(run, "walker_ms", cost.median_ms, "  CPU time for a frame");
}

void measure_linked_clips(bench *run, cast_style style, const char *name) {
    scene world;
    open_scene(&world, run, bench_count(run, LINKED_ACTORS, LINKED_ACTORS / 50), style);
    frames_cost cost = play_frames(run, &world, NULL, draw_stage);
    bench_require(cost.least_quads >= world.count, "%s: not every actor was drawn", name);
    bench_figure_of(run, name, "idle_ms", cost.median_ms, "CPU time for 100,000 idle actors on such clips");
    bench_figure_of(run, name, "idle_upload_bytes", (double)cost.most_bytes, "  uploaded in the worst frame");
    close_scene(&world);
}

/* The count is just over 2^22, and does not grow with --scale. */
void measure_quarter_in_view(bench *run) {
    scene world;
    open_scene(&world, run, run->quick ? HUGE_ACTORS / 200 : HUGE_ACTORS, CAST_LOOPS);
    world.ours.view.camera.zoom *= 2;
    frames_cost cost = play_frames(run, &world, NULL, draw_stage);
    bench_require(cost.least_quads >= world.count / 5, "too few actors were drawn");
    bench_figure(run, "quarter_in_view_idle_ms", cost.median_ms, "CPU time for 4,200,000 idle, with a quarter in view");
    bench_figure(run, "quarter_in_view_upload_bytes", (double)cost.most_bytes, "  uploaded in the worst frame");
    close_scene(&world);
}
