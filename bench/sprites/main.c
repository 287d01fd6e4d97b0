#include "race.h"

#include "base/maths.h"

enum { MOST_CASES = 5 };

/* Cases that take turns on one scene. */
typedef struct heat {
    uint32_t sprites;
    bool mostly_hidden;
    int rounds;
    bench_case cases[MOST_CASES];
} heat;

static const heat usual = {
    USUAL_SPRITES, .rounds = 41,
    .cases = {
        {"unsorted", "100,000 sprites, a call each", ours_one_by_one, 0, false},
        {"sorted", "the same, sorted by y", ours_one_by_one, THRONG_SORT_BY_Y, false},
        {"bulk_unsorted", "through the bulk call", ours_in_bulk, 0, false},
        {"bulk_sorted", "through the bulk call, sorted", ours_in_bulk, THRONG_SORT_BY_Y, false},
        {"custom_data", "sorted, with custom data on each", ours_with_custom_data, THRONG_SORT_BY_Y, false},
    }};

static const heat offscreen = {
    USUAL_SPRITES, .mostly_hidden = true, .rounds = 41,
    .cases = {
        {"offscreen_unsorted", "90% off screen; the game culls for the peers", ours_one_by_one, 0, false},
        {"offscreen_sorted", "the same, sorted", ours_one_by_one, THRONG_SORT_BY_Y, false},
    }};

static const heat million = {
    MILLION, .rounds = 7,
    .cases = {
        {"million_unsorted", "1,000,000 sprites, a call each", ours_one_by_one, 0, false},
        {"million_still_sorted", "the same, sorted", ours_one_by_one, THRONG_SORT_BY_Y, false},
        {"million_sorted", "animated and sorted", ours_animated, THRONG_SORT_BY_Y, true},
        {"million_bulk_sorted", "the same through the bulk call", ours_animated_in_bulk, THRONG_SORT_BY_Y, true},
    }};

/* `sides` has one for each renderer. */
static void report_case(session *all, const contender *sides) {
    bench *run = &all->run;
    const char *name = sides->what->name;
    double ours = sides[THRONG].seconds;
    double to_ns = 1e9 / sides->world->count;
    bench_figure_of(run, name, "ns", ours * to_ns, sides->what->meaning);
    if (all->renderers > SDL) {
        bench_figure_of(run, name, "sdl_ns", sides[SDL].seconds * to_ns, "  SDL's CPU time for each sprite");
        bench_figure_of(run, name, "speedup", sides[SDL].seconds / ours, "  SDL's over ours");
    }
    if (all->renderers > LOVE) {
        bench_figure_of(run, name, "love_ns", sides[LOVE].seconds * to_ns, "  LÖVE's");
        bench_figure_of(run, name, "love_speedup", sides[LOVE].seconds / ours, "  LÖVE's over ours");
    }
    bench_copy_figure(run, name, ours, sides[THRONG].last.stats.bytes_uploaded);
}

/* Of the usual heat, whose first two cases are the plain ones. */
static void report_counts(session *all, const contender *sides) {
    const frame_cost *unsorted = &sides[0].last;
    const frame_cost *sorted = &sides[all->renderers].last;
    uint64_t bytes = TG_MAX(unsorted->stats.bytes_uploaded, sorted->stats.bytes_uploaded);
    uint64_t allocations = 0;
    for (size_t i = 0; i < MOST_CASES * all->renderers; i++) {
        allocations += sides[i].steady_allocations;
    }
    bench_figure(&all->run, "draws", (double)TG_MAX(unsorted->draws, sorted->draws), "draw calls in a frame");
    for (size_t who = SDL; who < all->renderers; who++) {
        bench_figure_of(&all->run, who == SDL ? "sdl" : "love", "draws", (double)sides[who].last.draws, "  a peer's");
    }
    bench_figure(&all->run, "bytes_per_sprite", (double)bytes / sides->world->count, "uploaded in a frame");
    bench_figure(&all->run, "steady_allocations", (double)allocations, "over all frames after warming up");
    bench_heap_figure(&all->run, &all->ours.memory);
}

static scene scene_of(session *all, const heat *which) {
    return make_scene(&all->ours, &all->sdl, all->art, count_sprites(&all->run, which->sprites), which->mostly_hidden);
}

static void run_heat(session *all, const heat *which) {
    const bench_case *cases[MOST_CASES];
    size_t count = choose_cases(&all->run, which->cases, MOST_CASES, cases);
    if (count == 0) {
        return;
    }
    scene world = scene_of(all, which);
    contender sides[MOST_CASES * RENDERERS];
    for (size_t i = 0; i < count; i++) {
        compare_pictures(all, thinned_out(&world), cases[i]);
        for (size_t who = 0; who < all->renderers; who++) {
            sides[i * all->renderers + who] = (contender){all, &world, cases[i], (renderer)who, .draws = DRAWS_DROPPED};
        }
    }
    race(sides, count * all->renderers, which->rounds);
    for (size_t i = 0; i < count; i++) {
        report_case(all, &sides[i * all->renderers]);
    }
    if (which == &usual && count == MOST_CASES) {
        report_counts(all, sides);
    } else if (which == &million) {
        bench_figure(&all->run, "million_heap_mib", to_mib(all->ours.memory.peak_bytes),
                     "most that Throng had by then");
    }
    release_scene(&world);
}

static void measure_whole_frame(session *all) {
    static const bench_case what = {"whole_frame", NULL, ours_one_by_one, 0, false};
    if (!bench_wants(&all->run, what.name) || !bench_has_peers(&all->run)) {
        return;
    }
    scene world = scene_of(all, &usual);
    world.scale = 8.0F / CAST_SIDE;
    compare_pictures(all, world, &what);
    contender sides[RENDERERS];
    for (size_t who = 0; who < RENDERERS; who++) {
        sides[who] = (contender){all, &world, &what, (renderer)who, DRAWS_KEPT, .wall_time = true};
    }
    race(sides, all->renderers, 15);
    double ours = sides[THRONG].seconds;
    bench_figure(&all->run, "whole_frame_ms", ours * 1e3, "wall time with 100,000 really drawn at 8 px");
    bench_figure(&all->run, "whole_frame_sdl_ms", sides[SDL].seconds * 1e3, "  SDL's");
    bench_figure(&all->run, "whole_frame_ratio", ours / sides[SDL].seconds, "  ours over SDL's");
    if (all->renderers > LOVE) {
        bench_figure(&all->run, "whole_frame_love_ms", sides[LOVE].seconds * 1e3, "  LÖVE's");
        bench_figure(&all->run, "whole_frame_love_ratio", ours / sides[LOVE].seconds, "  ours over LÖVE's");
    }
    release_scene(&world);
}

static void open_ours(session *all, bool software) {
    rig_open(&all->ours, &all->run, rig_desc(&all->run, THRONG_NO_THREADS), software);
    all->art = make_cast(all->ours.context);
}

static void close_ours(session *all) {
    rig_close(&all->ours);
    free(all->art);
}

static void open_peers(session *all) {
    all->renderers = 1;
    if (bench_has_peers(&all->run)) {
        peer_open(&all->sdl, &all->run, &all->ours, all->art->atlas, CAST_ATLAS_SIDE);
        all->renderers = love_open(&all->love, &all->run, all->art) ? 3 : 2;
    }
}

static void close_peers(session *all) {
    if (all->renderers > LOVE) {
        love_close(&all->love);
    }
    if (all->renderers > SDL) {
        bench_figure(&all->run, "picture_mismatch", all->mismatch,
                     "fraction of painted pixels that differ from a peer's, at worst");
        peer_close(&all->sdl);
    }
}

int main(int argc, char **argv) {
    session all = {.run = bench_begin("sprites",
                                      "1,000 different 32x32 images, rotated and in random order, beside SDL2's "
                                      "renderer and LÖVE's SpriteBatch. Times are for each sprite.",
                                      argc, argv)};
    open_ours(&all, true);
    open_peers(&all);
    run_heat(&all, &usual);
    run_heat(&all, &offscreen);
    measure_whole_frame(&all);
    run_heat(&all, &million);
    measure_threads(&all);
    close_peers(&all);
    close_ours(&all);

    if (rig_could_time_gpu()) {
        open_ours(&all, false);
        scene world = scene_of(&all, &usual);
        rig_report_gpu_time(&all.ours, &all.run, ours_one_by_one, &world);
        release_scene(&world);
        close_ours(&all);
    }
    return bench_end(&all.run);
}
