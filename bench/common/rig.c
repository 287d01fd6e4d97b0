#include "common/rig.h"

#include <stdlib.h>

enum { VISIBLE_DIFFERENCE = 12 };

/* Renderers round positions and angles differently, which moves a few edges by a texel. */
static const double most_mismatch = 0.02;

static void stop_at_error(void *user, throng_severity severity, const char *message) {
    (void)user;
    bench_require(severity != THRONG_LOG_ERROR, "%s", message);
    fprintf(stderr, "warning: %s\n", message);
}

throng_desc rig_desc(const bench *run, int workers) {
    return (throng_desc){.jobs.workers = workers, .budgets.gpu_bytes = 512 * TG_MIB * (size_t)run->scale};
}

void rig_open(rig *ours, const bench *run, throng_desc desc, bool software) {
    desc.gl_loader = bench_gl_loader;
    rig_open_on(ours, bench_open_gl(run, SCREEN_WIDTH, SCREEN_HEIGHT, software), desc);
}

void rig_open_on(rig *ours, headless *host, throng_desc desc) {
    *ours = (rig){.gl = host, .view = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT}};
    desc.allocator = bench_counting_allocator(&ours->memory);
    desc.logger.write = stop_at_error;
    ours->context = headless_create_context(host, &desc);
    bench_require(ours->context, "cannot make a context");
    ours->list = throng_create_list(ours->context);
}

void rig_make_current(const rig *ours) {
    tg_error error;
    bench_require(headless_make_current(ours->gl, &error), "%s", error.message);
}

void rig_close(rig *ours) {
    rig_make_current(ours);
    headless_destroy_context(ours->gl, ours->context);
    headless_destroy(ours->gl);
}

void rig_play(rig *ours, frame_work *submit, void *user) {
    throng_begin(ours->list, &ours->view);
    submit(user);
    throng_result result = throng_flush(ours->list);
    bench_require(result == THRONG_OK || result == THRONG_ERROR_PENDING, "%s",
                  throng_last_error(ours->context).message);
    throng_end_frame(ours->context);
    ours->has_stale_tables |= draw_filter_take_lost_points();
}

frame_cost rig_frame(rig *ours, frame_work *submit, void *user, draw_calls draws) {
    rig_make_current(ours);
    if (draws == DRAWS_KEPT) {
        headless_clear(ours->gl, SCREEN_COLOR);
    }
    headless_finish(ours->gl);
    draw_filter_drop(draws != DRAWS_KEPT);
    draw_filter_keep_points(draws == DRAWS_PATCHES_ONLY);
    draw_filter_take_count();

    frame_cost cost = {0};
    size_t allocations = ours->memory.allocations;
    double wall_start = bench_wall_seconds();
    double cpu_start = bench_cpu_seconds();
    rig_play(ours, submit, user);
    cost.cpu_seconds = bench_cpu_seconds() - cpu_start;
    headless_finish(ours->gl);
    cost.wall_seconds = bench_wall_seconds() - wall_start;

    draw_filter_keep_points(false);
    cost.draws = draw_filter_take_count();
    cost.allocations = ours->memory.allocations - allocations;
    cost.stats = throng_get_stats(ours->context);
    return cost;
}

void rig_picture(rig *ours, frame_work *submit, void *user, uint8_t *pixels) {
    if (ours->has_stale_tables) {
        rig_make_current(ours);
        throng_restore_gpu(ours->context);
        ours->has_stale_tables = false;
    }
    rig_frame(ours, submit, user, DRAWS_KEPT);
    headless_read(ours->gl, pixels);
}

static bool differ(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > VISIBLE_DIFFERENCE || abs(a[1] - b[1]) > VISIBLE_DIFFERENCE ||
           abs(a[2] - b[2]) > VISIBLE_DIFFERENCE;
}

double rig_compare(rig *ours, frame_work *submit, void *user, const uint8_t *theirs, const char *peer_name,
                   const char *scene) {
    uint8_t *pixels = bench_alloc(SCREEN_BYTES, 1);
    rig_picture(ours, submit, user, pixels);

    const uint8_t background[] = {SCREEN_COLOR.r, SCREEN_COLOR.g, SCREEN_COLOR.b};
    size_t painted = 0;
    size_t different = 0;
    for (size_t i = 0; i < SCREEN_BYTES; i += 4) {
        painted += differ(theirs + i, background);
        different += differ(theirs + i, pixels + i);
    }
    free(pixels);
    bench_require(painted > 0, "%s: %s drew nothing", scene, peer_name);
    double mismatch = (double)different / (double)painted;
    bench_require(mismatch <= most_mismatch, "%s: our picture and %s's differ in %.1f%% of the painted pixels", scene,
                  peer_name, mismatch * 100);
    return mismatch;
}

typedef struct frame_job {
    rig *ours;
    frame_work *submit;
    void *user;
} frame_job;

static void run_job(void *user) {
    const frame_job *job = user;
    rig_play(job->ours, job->submit, job->user);
}

void rig_report_gpu_time(rig *ours, bench *run, frame_work *submit, void *user) {
    if (bench_has_gpu_timer(ours->gl)) {
        rig_make_current(ours);
        double seconds = bench_gpu_seconds(run_job, &(frame_job){ours, submit, user}, run->quick ? 1 : 21);
        bench_figure(run, "gpu_ms", seconds * 1e3, "the GPU's own time for a frame");
    }
}

bool rig_could_time_gpu(void) {
    tg_error error;
    headless *gl = headless_create(&error);
    bool could = gl && bench_has_gpu_timer(gl);
    headless_destroy(gl);
    return could;
}
