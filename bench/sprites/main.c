#include "scene.h"

#include "base/maths.h"

enum { MOST_CASES = 5, COMPARED_SPRITES = 2000 };

/* One way of drawing a scene on both sides. Its figures start with its name. */
typedef struct bench_case {
    const char *name, *meaning;
    frame_work *ours, *theirs;
    uint32_t flags;
} bench_case;

typedef struct contender {
    scene *world;
    const bench_case *what;
    frame_cost last;
    draw_calls draws;
    int frames;
    uint64_t steady_allocations;
} contender;

typedef struct session {
    bench run;
    rig ours;
    peer sdl;
    cast *art;
    double mismatch;
} session;

static void prepare(contender *side) {
    side->world->flags = side->what->flags;
    step_scene(side->world);
}

static double seconds_of(const contender *side) {
    return side->draws == DRAWS_KEPT ? side->last.wall_seconds : side->last.cpu_seconds;
}

static double run_ours(void *user) {
    contender *side = user;
    prepare(side);
    side->last = rig_frame(side->world->ours, side->what->ours, side->world, side->draws);
    bench_require(side->last.stats.sprites == side->world->count && side->last.stats.skipped == 0,
                  "%s: not every sprite was taken", side->what->name);
    side->steady_allocations += ++side->frames > BENCH_WARM_UP_ROUNDS ? side->last.allocations : 0;
    return seconds_of(side);
}

static double run_theirs(void *user) {
    contender *side = user;
    prepare(side);
    side->last = peer_frame(side->world->sdl, side->what->theirs, side->world, side->draws);
    return seconds_of(side);
}

static void compare_pictures(session *all, scene world, const bench_case *what, uint32_t most_sprites) {
    world.count = TG_MIN(world.count, most_sprites);
    world.flags = what->flags;
    double mismatch = peer_compare(&all->sdl, what->ours, what->theirs, &world, what->name);
    all->mismatch = fmax(all->mismatch, mismatch);
}

static void report_case(bench *run, const bench_case *what, double our_ns, double their_ns) {
    char name[64];
    snprintf(name, sizeof name, "%s_speedup", what->name);
    bench_figure(run, name, their_ns / our_ns, what->meaning);
    snprintf(name, sizeof name, "%s_ns", what->name);
    bench_figure(run, name, our_ns, "  our CPU time for each sprite");
    snprintf(name, sizeof name, "%s_sdl_ns", what->name);
    bench_figure(run, name, their_ns, "  SDL's");
}

static scene scene_of(session *all, uint32_t count, bool mostly_hidden) {
    return make_scene(&all->ours, &all->sdl, all->art, all->run.quick ? count / 50 : count, mostly_hidden);
}

/* Runs the cases that are wanted, and leaves each one's two contenders in `pairs`, ours first. Returns how many. */
static size_t measure_cpu(session *all, uint32_t sprites, bool mostly_hidden, const bench_case *cases, size_t offered,
                          int rounds, contender *pairs) {
    size_t count = 0;
    for (size_t i = 0; i < offered; i++) {
        if (bench_wants(&all->run, cases[i].name)) {
            pairs[2 * count++].what = &cases[i];
        }
    }
    if (count == 0) {
        return 0;
    }
    scene world = scene_of(all, sprites, mostly_hidden);
    bench_side sides[2 * MOST_CASES];
    for (size_t i = 0; i < count; i++) {
        const bench_case *what = pairs[2 * i].what;
        compare_pictures(all, world, what, COMPARED_SPRITES);
        pairs[2 * i] = pairs[2 * i + 1] = (contender){.world = &world, .what = what, .draws = DRAWS_DROPPED};
        sides[2 * i] = (bench_side){.run = run_ours, .user = &pairs[2 * i]};
        sides[2 * i + 1] = (bench_side){.run = run_theirs, .user = &pairs[2 * i + 1]};
    }
    bench_alternate(sides, 2 * count, all->run.quick ? 1 : rounds);
    double to_ns = 1e9 / world.count;
    for (size_t i = 0; i < count; i++) {
        report_case(&all->run, pairs[2 * i].what, sides[2 * i].median * to_ns, sides[2 * i + 1].median * to_ns);
    }
    release_scene(&world);
    return count;
}

static void measure_usual(session *all) {
    static const bench_case cases[] = {
        {"unsorted", "100,000 sprites, a call each", ours_one_by_one, theirs_still, 0},
        {"sorted", "the same, sorted by y", ours_one_by_one, theirs_still, THRONG_SORT_BY_Y},
        {"bulk_unsorted", "through the bulk call", ours_in_bulk, theirs_still, 0},
        {"bulk_sorted", "through the bulk call, sorted", ours_in_bulk, theirs_still, THRONG_SORT_BY_Y},
        {"custom_data", "sorted, with custom data on each", ours_with_custom_data, theirs_still, THRONG_SORT_BY_Y},
    };
    contender pairs[2 * MOST_CASES];
    if (measure_cpu(all, 100000, false, cases, TG_COUNT(cases), 41, pairs) < TG_COUNT(cases)) {
        return;
    }

    const frame_cost *unsorted = &pairs[0].last;
    const frame_cost *sorted = &pairs[2].last;
    uint64_t bytes = TG_MAX(unsorted->stats.bytes_uploaded, sorted->stats.bytes_uploaded);
    uint64_t allocations = 0;
    for (size_t i = 0; i < TG_COUNT(pairs); i++) {
        allocations += pairs[i].steady_allocations;
    }
    bench_figure(&all->run, "draws", (double)TG_MAX(unsorted->draws, sorted->draws), "draw calls in a frame");
    bench_figure(&all->run, "sdl_draws", (double)pairs[1].last.draws, "  SDL's");
    bench_figure(&all->run, "bytes_per_sprite", (double)bytes / (double)sorted->stats.sprites, "uploaded in a frame");
    bench_figure(&all->run, "steady_allocations", (double)allocations, "over all frames after warming up");
    bench_figure(&all->run, "heap_mib", to_mib(all->ours.memory.peak_bytes), "most that Throng had allocated so far");
}

static void measure_mostly_hidden(session *all) {
    static const bench_case cases[] = {
        {"offscreen_unsorted", "90% off screen; the game culls for SDL", ours_one_by_one, theirs_still, 0},
        {"offscreen_sorted", "the same, sorted", ours_one_by_one, theirs_still, THRONG_SORT_BY_Y},
    };
    contender pairs[2 * MOST_CASES];
    measure_cpu(all, 100000, true, cases, TG_COUNT(cases), 41, pairs);
}

static void measure_million(session *all) {
    static const bench_case cases[] = {
        {"million_unsorted", "1,000,000 sprites, a call each", ours_one_by_one, theirs_still, 0},
        {"million_still_sorted", "the same, sorted", ours_one_by_one, theirs_still, THRONG_SORT_BY_Y},
        {"million_sorted", "animated and sorted", ours_animated, theirs_animated, THRONG_SORT_BY_Y},
        {"million_bulk_sorted", "the same through the bulk call", ours_animated_in_bulk, theirs_animated,
         THRONG_SORT_BY_Y},
    };
    contender pairs[2 * MOST_CASES];
    measure_cpu(all, 1000000, false, cases, TG_COUNT(cases), 7, pairs);
}

static void measure_whole_frame(session *all) {
    static const bench_case what = {"whole_frame", NULL, ours_one_by_one, theirs_still, 0};
    scene world = scene_of(all, 100000, false);
    world.scale = 8.0F / CAST_SIDE;
    compare_pictures(all, world, &what, world.count);
    contender ours = {.world = &world, .what = &what, .draws = DRAWS_KEPT};
    contender theirs = ours;
    bench_side sides[] = {{.run = run_ours, .user = &ours}, {.run = run_theirs, .user = &theirs}};
    bench_alternate(sides, TG_COUNT(sides), all->run.quick ? 1 : 15);
    bench_figure(&all->run, "whole_frame_ratio", sides[0].median / sides[1].median,
                 "ours over SDL's, with 100,000 really drawn at 8 px");
    bench_figure(&all->run, "whole_frame_ms", sides[0].median * 1e3, "  our wall time");
    bench_figure(&all->run, "whole_frame_sdl_ms", sides[1].median * 1e3, "  SDL's");
    release_scene(&world);
}

static void open_ours(session *all, bool software) {
    rig_open(&all->ours, &all->run, (throng_desc){.jobs.workers = THRONG_NO_THREADS}, software);
    all->art = make_cast(all->ours.context);
}

static void close_ours(session *all) {
    rig_close(&all->ours);
    free(all->art);
}

int main(int argc, char **argv) {
    session all = {.run = bench_begin(
                       "sprites", "1,000 different 32x32 images, rotated and in random order, beside SDL2's renderer.",
                       argc, argv)};
    open_ours(&all, true);
    peer_open(&all.sdl, &all.run, &all.ours, all.art->atlas, CAST_ATLAS_SIDE);
    measure_usual(&all);
    measure_mostly_hidden(&all);
    if (bench_wants(&all.run, "whole_frame")) {
        measure_whole_frame(&all);
    }
    measure_million(&all);
    bench_figure(&all.run, "picture_mismatch", all.mismatch,
                 "fraction of painted pixels that differ from SDL's, at worst");
    peer_close(&all.sdl);
    close_ours(&all);

    if (rig_could_time_gpu()) {
        open_ours(&all, false);
        scene world = scene_of(&all, 100000, false);
        rig_report_gpu_time(&all.ours, &all.run, ours_one_by_one, &world);
        release_scene(&world);
        close_ours(&all);
    }
    return bench_end(&all.run);
}
