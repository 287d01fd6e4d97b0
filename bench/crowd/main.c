#include "lens.h"
#include "skinner.h"

#include "bake/bake.h"
#include "common/rig.h"
#include "common/source.h"

#include <stdlib.h>
#include <throng/crowd.h>

enum { LARGE_CROWD = 100000, SMALL_CROWD = 1000 };

/* Individuals on mixed clips, standing in a square. */
typedef struct field {
    rig *ours;
    throng_crowd crowd;
    throng_member *members;
    uint32_t count;
    float side;
    throng_scene scene;
    throng_crowd_pass pass;
    skinner *baseline;
} field;

static field make_field(rig *ours, throng_model model, uint32_t count) {
    uint32_t columns = (uint32_t)ceil(sqrt(count));
    field f = {ours, throng_create_crowd(ours->context, model), bench_alloc(count, sizeof(throng_member)), count,
               .side = 1.2F * (float)columns};
    throng_vec3 *positions = bench_alloc(count, sizeof *positions);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        positions[i] = (throng_vec3){1.2F * (float)(i % columns) - f.side / 2, 0, 1.2F * (float)row - f.side / 2};
    }
    throng_individuals individuals = {.count = count, .positions = {positions, 0}};
    throng_add_members(ours->context, f.crowd, &individuals, f.members, 0);
    throng_vary_crowd(ours->context, f.crowd, &(throng_variation){.seed = 1, .speed = 0.2F, .shade = 0.3F});
    free(positions);
    return f;
}

static void aim(field *f, float angle, float distance, float height) {
    throng_vec3 eye = {distance * f->side * sinf(angle), height * f->side, distance * f->side * cosf(angle)};
    f->scene = look_at(eye, (throng_vec3){0}, 1, (float)SCREEN_WIDTH / SCREEN_HEIGHT);
}

static void draw_ours(void *user) {
    field *f = user;
    throng_view view = f->ours->view;
    view.scene = &f->scene;
    throng_draw_crowd(f->ours->context, f->crowd, &view, &f->pass);
}

static void draw_baseline(void *user) {
    field *f = user;
    skinner_draw(f->baseline, &(throng_view){.now = f->ours->view.now, .scene = &f->scene});
}

/* Each frame, another 1% start to fade into another clip. */
static void draw_changing(void *user) {
    field *f = user;
    throng_context *context = f->ours->context;
    throng_time now = f->ours->view.now;
    uint64_t seed = (uint64_t)now;
    for (uint32_t i = 0; i < f->count / 100; i++) {
        throng_individual other;
        throng_get_member(context, f->members[i], &other);
        throng_fade_member(context, f->members[bench_random_below(&seed, f->count)],
                           throng_play(other.motion.playbacks[0].clip, now), THRONG_SECOND / 4, now);
    }
    draw_ours(f);
}

static frame_cost next_frame(field *f, frame_work *work, draw_calls draws) {
    f->ours->view.now += THRONG_SECOND / 60;
    return rig_frame(f->ours, work, f, draws);
}

typedef struct tally {
    double median_seconds;
    uint64_t mean_bytes, most_bytes, most_draws, allocations;
} tally;

static tally play(field *f, frame_work *work, float turn, int frames) {
    double *seconds = bench_alloc((size_t)frames, sizeof *seconds);
    tally sum = {0};
    for (int i = -BENCH_WARM_UP_ROUNDS; i < frames; i++) {
        aim(f, turn * (float)i, 0.55F, 0.012F);
        frame_cost cost = next_frame(f, work, DRAWS_DROPPED);
        if (i >= 0) {
            seconds[i] = cost.cpu_seconds;
            sum.mean_bytes += cost.stats.bytes_uploaded / (uint64_t)frames;
            sum.most_bytes = TG_MAX(sum.most_bytes, cost.stats.bytes_uploaded);
            sum.most_draws = TG_MAX(sum.most_draws, cost.draws);
            sum.allocations += cost.allocations;
        }
    }
    sum.median_seconds = bench_percentile(seconds, (size_t)frames, 0.5);
    free(seconds);
    return sum;
}

static void measure_large(bench *run, rig *ours, throng_model model) {
    throng_model_info info;
    throng_get_model_info(ours->context, model, &info);
    field f = make_field(ours, model, bench_count(run, LARGE_CROWD, LARGE_CROWD / 10));
    int frames = run->quick ? 5 : bench_rounds(run, 200);
    tally idle = play(&f, draw_ours, 0, frames);
    throng_crowd_stats stats = throng_get_crowd_stats(ours->context, f.crowd);
    tally orbit = play(&f, draw_ours, 0.01F, frames);
    tally changing = play(&f, draw_changing, 0, frames);
    bench_figure(run, "instances", f.count, "individuals on mixed clips");
    bench_figure(run, "instances_in_view", stats.drawn[0] + stats.drawn[1] + stats.drawn[2] + stats.drawn[3],
                 "in the chunks that the still camera sees");
    bench_figure(run, "detail_levels", info.level_count, "that the baker made");
    bench_figure(run, "draws_per_material", (double)TG_MAX(idle.most_draws, orbit.most_draws), "most in any frame");
    bench_figure(run, "idle_upload_bytes", (double)idle.most_bytes, "most in a frame, with a still camera");
    bench_figure(run, "idle_allocations", (double)idle.allocations, "over all those frames");
    bench_figure(run, "idle_ns_per_instance", idle.median_seconds * 1e9 / f.count, "CPU, with a still camera");
    bench_figure(run, "orbit_ns_per_instance", orbit.median_seconds * 1e9 / f.count, "CPU, with the camera circling");
    bench_figure(run, "orbit_upload_bytes", (double)orbit.most_bytes, "most in a frame, with the camera circling");
    bench_figure(run, "fading_ns_per_instance", changing.median_seconds * 1e9 / f.count,
                 "CPU, with 1% starting a fade in each frame");
    bench_figure(run, "orbit_ms", orbit.median_seconds * 1e3, "CPU for a frame, with the camera circling");
    bench_figure(run, "fading_ms", changing.median_seconds * 1e3, "CPU for a frame, with fades starting");
    bench_copy_figure(run, "fading", changing.median_seconds, changing.mean_bytes);
    bench_heap_figure(run, &ours->memory);
    bench_figure(run, "gpu_mib", to_mib(throng_get_stats(ours->context).gpu_bytes), "the model and its members");
    rig_report_gpu_time(ours, run, draw_ours, &f);
    throng_destroy_crowd(ours->context, f.crowd);
    free(f.members);
}

static walker *copy_members(const field *f, throng_model model) {
    throng_context *context = f->ours->context;
    walker *walkers = bench_alloc(f->count, sizeof *walkers);
    for (uint32_t i = 0; i < f->count; i++) {
        throng_individual one;
        throng_get_member(context, f->members[i], &one);
        const throng_playback *playback = &one.motion.playbacks[0];
        walkers[i] = (walker){one.transform.position, 0, throng_to_seconds(playback->position),
                              (double)playback->speed / THRONG_SPEED_ONE};
        while (throng_find_clip_by_index(context, throng_model_sheet(model), walkers[i].clip).id != playback->clip.id) {
            walkers[i].clip++;
        }
    }
    return walkers;
}

/* The two are lit differently, so it is their outlines that must agree. */
static void compare_pictures(field *f) {
    uint8_t *pictures = bench_alloc(2, SCREEN_BYTES);
    for (size_t side = 0; side < 2; side++) {
        rig_frame(f->ours, side ? draw_baseline : draw_ours, f, DRAWS_KEPT);
        headless_read(f->ours->gl, pictures + side * SCREEN_BYTES);
    }
    throng_color backdrop = SCREEN_COLOR;
    size_t covered = 0;
    size_t different = 0;
    for (size_t at = 0; at < SCREEN_BYTES; at += 4) {
        bool ours = memcmp(pictures + at, &backdrop, 4) != 0;
        covered += ours;
        different += ours != (memcmp(pictures + SCREEN_BYTES + at, &backdrop, 4) != 0);
    }
    bench_require(covered > 0 && different < covered / 25, "the two sides differ on %zu of %zu pixels", different,
                  covered);
    free(pictures);
}

typedef struct contender {
    field *f;
    frame_work *work;
    draw_calls draws;
} contender;

/* A frame of the other side would leave the caches cold, so the one that counts follows one of its own. */
static double run_contender(void *user) {
    const contender *c = user;
    if (c->draws == DRAWS_KEPT) {
        return next_frame(c->f, c->work, DRAWS_KEPT).wall_seconds;
    }
    next_frame(c->f, c->work, DRAWS_DROPPED);
    return next_frame(c->f, c->work, DRAWS_DROPPED).cpu_seconds;
}

static void race(field *f, draw_calls draws, int rounds, double *ours, double *baseline) {
    contender contenders[] = {{f, draw_ours, draws}, {f, draw_baseline, draws}};
    bench_side sides[] = {{run_contender, &contenders[0], 0}, {run_contender, &contenders[1], 0}};
    bench_alternate(sides, TG_COUNT(sides), rounds);
    *ours = sides[0].median;
    *baseline = sides[1].median;
}

/* All are in view and at full detail, so that both sides draw the same triangles. */
static void measure_against_skinning(bench *run, rig *ours, throng_model model) {
    source from;
    tg_rig source_rig;
    tg_error error;
    bench_require(source_open(&from, FAN_PATH, &error) &&
                      tg_read_rig(&(tg_bake_job){.reader = &from.reader}, FAN_PATH, &source_rig, &error),
                  "%s", error.message);
    field f = make_field(ours, model, run->quick ? SMALL_CROWD / 10 : SMALL_CROWD);
    walker *walkers = copy_members(&f, model);
    f.baseline = skinner_create(&source_rig, walkers, f.count);
    f.pass.detail = 1e-6F;
    aim(&f, 0, 0.85F, 0.6F);
    compare_pictures(&f);
    double throng;
    double baseline;
    race(&f, DRAWS_DROPPED, run->quick ? 3 : 41, &throng, &baseline);
    bench_figure(run, "throng_cpu_ms", throng * 1e3, "a frame of the small crowd, at full detail");
    bench_figure(run, "skinning_cpu_ms", baseline * 1e3, "the same, skinned on the CPU");
    bench_figure(run, "speedup", baseline / throng, "in CPU time, over CPU skinning");
    race(&f, DRAWS_KEPT, bench_rounds(run, 5), &throng, &baseline);
    bench_figure(run, "whole_frame_ratio", throng / baseline, "our time over the baseline's, really drawn");
    f.pass.detail = 0;
    race(&f, DRAWS_KEPT, bench_rounds(run, 5), &throng, &baseline);
    bench_figure(run, "whole_frame_ratio_with_levels", throng / baseline, "the same, with our detail levels on");
    skinner_destroy(f.baseline);
    free(walkers);
    free(f.members);
    tg_rig_release(&source_rig);
    source_close(&from);
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("crowd", "100,000 individuals on mixed clips, and 1,000 against skinning on the CPU.", argc, argv);
    rig ours;
    rig_open(&ours, &run, (throng_desc){.no_hot_reload = true}, false);
    throng_model model = throng_load_model(ours.context, FAN_PATH, NULL);
    measure_large(&run, &ours, model);
    if (bench_has_peers(&run)) {
        measure_against_skinning(&run, &ours, model);
    }
    rig_close(&ours);
    return bench_end(&run);
}
