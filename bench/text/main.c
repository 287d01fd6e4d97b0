/* Labels over ten thousand units, beside LÖVE, and a scroll through twenty thousand different characters. */
#include "love.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* A name has rows that last once it has stayed for a few frames. */
enum { SETTLING_FRAMES = 12, COMPARED_UNITS = 150, MOST_ALPHA_ERROR = 2 };

typedef struct session {
    bench run;
    rig ours;
    army all;
    love_printer love;
    uint64_t allocations;
    frame_cost last;
} session;

typedef struct turn {
    session *of;
    draw_calls draws; /* where they are kept, the whole frame's time counts */
    bool layered;
    frame_cost last;
} turn;

static double seconds_of(const turn *side) {
    return side->draws == DRAWS_KEPT ? side->last.wall_seconds : side->last.cpu_seconds;
}

static double our_turn(void *user) {
    turn *side = user;
    session *s = side->of;
    step_army(&s->all);
    s->last = side->last = rig_frame(&s->ours, draw_army, &s->all, side->draws);
    bench_require(s->last.stats.sprites == 3 * (uint64_t)s->all.count && !s->last.stats.skipped &&
                      !s->last.stats.culled,
                  "not every unit and label was drawn");
    s->allocations += s->last.allocations;
    return seconds_of(side);
}

#if THRONG_BENCH_PEERS
static double love_turn(void *user) {
    turn *side = user;
    step_army(&side->of->all);
    side->last = love_frame(&side->of->love, &side->of->all, side->layered, side->draws, NULL);
    return seconds_of(side);
}

/* LÖVE rounds each glyph's advance, so the pictures are compared by the light in each square of 16 pixels. */
static double compare_with_love(session *s) {
    enum { SQUARE = 16, ACROSS = SCREEN_WIDTH / SQUARE, SQUARES = ACROSS * (SCREEN_HEIGHT / SQUARE) };
    army few = s->all;
    few.count = few.count < COMPARED_UNITS ? few.count : COMPARED_UNITS;
    uint8_t *theirs = bench_alloc(SCREEN_BYTES, 2);
    uint8_t *ours = theirs + SCREEN_BYTES;
    double *excess = bench_alloc(SQUARES, sizeof *excess);
    love_frame(&s->love, &few, false, DRAWS_KEPT, theirs);
    rig_picture(&s->ours, draw_army, &few, ours);
    double light = 0;
    double different = 0;
    for (size_t i = 0; i < SCREEN_BYTES / 4; i++) {
        light += abs(theirs[i * 4 + 1] - SCREEN_COLOR.g);
        excess[i / SCREEN_WIDTH / SQUARE * ACROSS + i % SCREEN_WIDTH / SQUARE] += ours[i * 4 + 1] - theirs[i * 4 + 1];
    }
    for (size_t i = 0; i < SQUARES; i++) {
        different += fabs(excess[i]);
    }
    free(excess);
    free(theirs);
    bench_require(different < 0.1 * light, "our picture and LÖVE's differ in %.1f%% of their light",
                  different / light * 100);
    return different / light;
}

static void race_love(session *s, draw_calls draws) {
    const bool whole = draws == DRAWS_KEPT;
    turn turns[] = {{s, draws, .layered = false}, {s, draws, .layered = true}, {s, .draws = draws}};
    bench_side sides[] = {
        {love_turn, .user = &turns[0]}, {love_turn, .user = &turns[1]}, {our_turn, .user = &turns[2]}};
    bench_alternate(sides, TG_COUNT(sides), bench_rounds(&s->run, whole ? 3 : 15));
    const char *stem = whole ? "frame" : "cpu";
    bench_figure_of(&s->run, stem, "ms", sides[2].median * 1e3,
                    whole ? "a whole frame, rasterised" : "CPU time of a frame");
    bench_figure_of(&s->run, stem, "love_ms", sides[0].median * 1e3, "LÖVE's, for the same picture");
    bench_figure_of(&s->run, stem, "love_layered_ms", sides[1].median * 1e3,
                    "LÖVE's, with every label over every unit");
    bench_figure(&s->run, whole ? "frame_speedup" : "speedup", sides[0].median / sides[2].median, "over LÖVE's print");
    bench_figure(&s->run, whole ? "frame_speedup_layered" : "speedup_layered", sides[1].median / sides[2].median,
                 "over LÖVE where it gives up the order");
    if (whole) {
        bench_figure(&s->run, "love_draws", (double)turns[0].last.draws, "LÖVE's draw calls in a frame");
    }
}

static bool race_peer(session *s) {
    if (!bench_has_peers(&s->run) || !love_open(&s->love, &s->run, s->all.art)) {
        return false;
    }
    race_love(s, DRAWS_DROPPED);
    race_love(s, DRAWS_KEPT);
    bench_figure(&s->run, "mismatch", compare_with_love(s),
                 "of the light in a thinned scene, between the two pictures");
    love_stop(&s->love);
    return true;
}
#else
static bool race_peer(session *s) {
    (void)s;
    return false;
}
#endif

static void measure_labels(session *s) {
    rig_open(&s->ours, &s->run, rig_desc(&s->run, THRONG_NO_THREADS), THRONG_BENCH_PEERS);
    cast *art = make_cast(s->ours.context);
    s->all = make_army(s->ours.context, s->ours.list, art, bench_count(&s->run, 10000, 300));
    turn alone = {s, .draws = DRAWS_DROPPED};
    bench_figure(&s->run, "first_frame_ms", our_turn(&alone) * 1e3, "CPU time of the frame that shapes every name");
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        our_turn(&alone);
    }
    s->allocations = 0;
    const uint64_t layouts = throng_get_text_stats(s->ours.context).layouts;
    if (!race_peer(s)) {
        bench_side side = {our_turn, .user = &alone};
        bench_alternate(&side, 1, bench_rounds(&s->run, 15));
        bench_figure(&s->run, "cpu_ms", side.median * 1e3, "CPU time of a frame");
    }
    bench_figure(&s->run, "draws", (double)s->last.draws, "draw calls in a frame");
    bench_figure(&s->run, "quads", (double)s->last.stats.quads, "units and glyphs");
    bench_figure(&s->run, "steady_allocations", (double)s->allocations, "in all the timed frames");
    bench_figure(&s->run, "steady_layouts", (double)(throng_get_text_stats(s->ours.context).layouts - layouts),
                 "strings shaped in those");
    bench_figure(&s->run, "upload_mib", to_mib(s->last.stats.bytes_uploaded), "in a frame");
    bench_heap_figure(&s->run, &s->ours.memory);
    free(s->all.units);
    free(art);
    rig_close(&s->ours);
}

static void measure_scroll(session *s) {
    throng_desc desc = rig_desc(&s->run, THRONG_NO_THREADS);
    desc.budgets.gpu_bytes = SCROLL_BUDGET;
    rig_open(&s->ours, &s->run, desc, false);
    s->ours.view.clear = true;
    s->ours.view.clear_color = throng_rgba(0, 0, 0, 0);
    scroll page = {s->ours.list, throng_load_font(s->ours.context, SCROLL_FONT, NULL),
                   .rows = (s->run.quick ? 2400 : 20000) / SCROLL_COLUMNS};
    uint8_t *pixels = bench_alloc(SCREEN_BYTES, 1);
    double *times = bench_alloc(page.rows, sizeof *times);
    size_t timed = 0;
    int worst = 0;
    uint64_t most_draws = 0;
    for (; page.top_row < page.rows; page.top_row += SCROLL_ROWS_A_FRAME) {
        /* Every character is shown in one of the frames that are checked. */
        const bool checked = page.top_row % SCROLL_ROWS_SHOWN == 0;
        const frame_cost cost = rig_frame(&s->ours, draw_scroll, &page, checked ? DRAWS_KEPT : DRAWS_PATCHES_ONLY);
        most_draws = cost.draws > most_draws ? cost.draws : most_draws;
        if (checked) {
            headless_read(s->ours.gl, pixels);
            const int error = check_scroll(&page, pixels);
            worst = error > worst ? error : worst;
        } else {
            times[timed++] = cost.cpu_seconds;
        }
    }
    const throng_stats stats = throng_get_stats(s->ours.context);
    bench_require(worst <= MOST_ALPHA_ERROR, "the scroll differs from FreeType's picture by %d of 255", worst);
    bench_require(stats.peak_gpu_bytes <= SCROLL_BUDGET, "the scroll went over its budget");
    bench_figure(&s->run, "scroll_characters", (double)page.rows * SCROLL_COLUMNS,
                 "different ones, 100 new in a frame");
    bench_figure(&s->run, "scroll_peak_gpu_mib", to_mib(stats.peak_gpu_bytes), "under a budget of 8");
    bench_figure(&s->run, "scroll_alpha_error", worst, "the most, of 255, by which a pixel differs from FreeType's");
    bench_figure(&s->run, "scroll_draws", (double)most_draws, "the most in a frame, with any that patch a table");
    bench_figure(&s->run, "scroll_cpu_ms", bench_percentile(times, timed, 0.5) * 1e3, "the median frame");
    bench_figure(&s->run, "scroll_heap_mib", to_mib(s->ours.memory.peak_bytes),
                 "the most allocated, with the font file");
    free(times);
    free(pixels);
    rig_close(&s->ours);
}

static bool is_installed(const bench *run, const char *font) {
    const bool found = access(font, R_OK) == 0;
    if (!found) {
        bench_note(run, "%s is not installed, so its figures are left out", font);
    }
    return found;
}

int main(int argc, char **argv) {
    static session s;
    s.run = bench_begin("text", "Names and changing numbers over y-sorted units, and a scroll through Chinese.", argc,
                        argv);
    if (bench_wants(&s.run, "labels") && is_installed(&s.run, LABEL_FONT)) {
        measure_labels(&s);
    }
    if (bench_wants(&s.run, "scroll") && is_installed(&s.run, SCROLL_FONT)) {
        measure_scroll(&s);
    }
    return bench_end(&s.run);
}
