#include "turns.h"

#include "with_throng.h"

#include <stdlib.h>

typedef struct contender {
    const track *on;
    scene *world;
    void (*step)(scene *world);
    frame_work *draw; /* takes the contender */
    double (*clock)(void);
} contender;

static void draw_with_throng(void *user) {
    const contender *side = user;
    rig_play(side->on->ours, record_scene, side->world);
}

static void draw_with_batcher(void *user) {
    const contender *side = user;
    draw_batch(side->on->batcher_gl, batch_scene(side->on->batcher, side->world));
}

static void paint(const track *on, scene *world, frame_work *draw, uint8_t *pixels) {
    headless_clear(on->ours->gl, throng_rgba(0, 0, 0, 0));
    draw(&(contender){.on = on, .world = world});
    headless_read(on->ours->gl, pixels);
}

/* Both sides must paint the same picture, or the race means nothing. */
static void compare_pictures(const track *on, scene few) {
    enum { ROUNDING = 3 };
    uint8_t *ours = bench_alloc(SCREEN_BYTES, 1);
    uint8_t *theirs = bench_alloc(SCREEN_BYTES, 1);
    draw_filter_drop(false);
    paint(on, &few, draw_with_throng, ours);
    paint(on, &few, draw_with_batcher, theirs);
    size_t painted = 0;
    size_t different = 0;
    for (size_t i = 0; i < SCREEN_BYTES; i++) {
        painted += theirs[i] != 0;
        different += abs(ours[i] - theirs[i]) > ROUNDING;
    }
    bench_require(painted > 0, "%s: the batcher drew nothing", few.desc.name);
    bench_require(different * 50 <= painted, "%s: our picture and the batcher's differ in %.1f%% of what is painted",
                  few.desc.name, 100.0 * (double)different / (double)painted);
    free(ours);
    free(theirs);
}

static double take_turn(void *user) {
    contender *side = user;
    side->step(side->world);
    double start = side->clock();
    side->draw(side);
    if (side->world->desc.drawn) {
        headless_finish(side->on->ours->gl);
    }
    return side->clock() - start;
}

/* Seconds for a frame. */
typedef struct result {
    double ours, theirs;
} result;

static result time_both(const track *on, scene *world, double (*clock)(void)) {
    contender ours = {on, world, world->desc.bulk ? step_bulk_scene : step_scene, draw_with_throng, clock};
    contender theirs = {on, world, step_scene, draw_with_batcher, clock};
    bench_side sides[] = {{.run = take_turn, .user = &ours}, {.run = take_turn, .user = &theirs}};
    draw_filter_drop(!world->desc.drawn);
    bench_alternate(sides, on->batcher ? 2 : 1, bench_rounds(on->run, world->desc.rounds));
    throng_stats stats = throng_get_stats(on->ours->context);
    bench_require(stats.sprites == world->count && stats.skipped == 0, "%s: not every sprite was taken",
                  world->desc.name);
    return (result){sides[0].median, sides[1].median};
}

static void report_cpu_time(const track *on, scene *world) {
    const char *name = world->desc.name;
    result time = time_both(on, world, world->desc.drawn ? bench_process_seconds : bench_cpu_seconds);
    bench_figure_of(on->run, name, "ns", time.ours * 1e9 / world->count, world->desc.meaning);
    bench_figure_of(on->run, name, "ms", time.ours * 1e3, "  for a frame");
    if (on->batcher) {
        bench_figure_of(on->run, name, "expert_ns", time.theirs * 1e9 / world->count, "  the batcher's, for a sprite");
        bench_figure_of(on->run, name, "expert_ms", time.theirs * 1e3, "  for a frame");
        bench_figure_of(on->run, name, "speedup", time.theirs / time.ours, "  the batcher's over ours");
    }
}

/* A real GPU's work is in no CPU clock. */
static void report_whole_frame(const track *on, scene *world) {
    bench *run = on->run;
    result time = time_both(on, world, bench_wall_seconds);
    bench_figure(run, "whole_frame_ms", time.ours * 1e3, "the same in wall time, until GL has finished");
    bench_figure(run, "whole_frame_expert_ms", time.theirs * 1e3, "  the batcher's");
    bench_figure(run, "whole_frame_speedup", time.theirs / time.ours, "  the batcher's over ours");
    if (bench_has_gpu_timer(on->ours->gl)) {
        contender side = {.on = on, .world = world};
        int rounds = bench_rounds(run, 21);
        bench_figure(run, "gpu_ms", bench_gpu_seconds(draw_with_throng, &side, rounds) * 1e3, "the GPU's own time");
        bench_figure(run, "gpu_expert_ms", bench_gpu_seconds(draw_with_batcher, &side, rounds) * 1e3,
                     "  for the batcher's frame");
    }
}

void race_scene(const track *on, const scene_desc *desc) {
    if (!bench_wants(on->run, desc->name) || (desc->drawn && !on->batcher)) {
        return;
    }
    scene world = make_scene(on->run, on->ours, on->art, desc);
    if (on->batcher) {
        compare_pictures(on, thinned_out(&world));
    }
    report_cpu_time(on, &world);
    if (desc->drawn) {
        report_whole_frame(on, &world);
    }
    release_scene(&world);
}
