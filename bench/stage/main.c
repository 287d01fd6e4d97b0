#include "cases.h"

#include "base/maths.h"

enum { ACTORS = 1000000 };

static void measure_million(bench *run) {
    static const struct {
        const char *name;
        void (*measure)(bench *run, scene *world);
    } cases[] = {{"few_moving", measure_few_moving},
                 {"walker", measure_walker},
                 {"panning", measure_panning},
                 {"all_moving", measure_all_moving}};
    scene world;
    bool is_open = false;
    for (size_t i = 0; i < TG_COUNT(cases); i++) {
        if (!bench_wants(run, cases[i].name)) {
            continue;
        }
        if (!is_open) {
            open_scene(&world, run, bench_count(run, ACTORS, ACTORS / 50), CAST_LOOPS);
            is_open = true;
        }
        cases[i].measure(run, &world);
    }
    if (is_open) {
        bench_heap_figure(run, &world.ours.memory);
        close_scene(&world);
    }
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("stage", "1,000,000 animated, y-sorted actors, beside drawing them with no stage.", argc, argv);
    measure_million(&run);
    if (bench_wants(&run, "chain")) {
        measure_linked_clips(&run, CAST_CHAINS, "chain");
    }
    if (bench_wants(&run, "ring")) {
        measure_linked_clips(&run, CAST_RINGS, "ring");
    }
    if (bench_wants(&run, "quarter_in_view") && run.scale == 1) {
        measure_quarter_in_view(&run);
    }
    return bench_end(&run);
}
