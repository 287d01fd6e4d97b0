#include "common/rig.h"

static void stop_at_error(void *user, throng_severity severity, const char *message) {
    (void)user;
    bench_require(severity != THRONG_LOG_ERROR, "%s", message);
    fprintf(stderr, "warning: %s\n", message);
}

void rig_open(rig *ours, const bench *run, throng_desc desc, bool software) {
    *ours = (rig){.view = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT}};
    ours->gl = bench_open_gl(run, SCREEN_WIDTH, SCREEN_HEIGHT, software);
    desc.gl_loader = bench_gl_loader;
    desc.allocator = bench_counting_allocator(&ours->memory);
    desc.logger.write = stop_at_error;
    ours->context = throng_create(&desc);
    bench_require(ours->context, "cannot make a context");
    ours->list = throng_create_list(ours->context);
}

void rig_make_current(const rig *ours) {
    tg_error error;
    bench_require(headless_make_current(ours->gl, &error), "%s", error.message);
}

void rig_close(rig *ours) {
    rig_make_current(ours);
    throng_destroy(ours->context);
    headless_destroy(ours->gl);
}

typedef struct frame_job {
    rig *ours;
    frame_work *submit;
    void *user;
} frame_job;

static void run_job(void *user) {
    const frame_job *job = user;
    rig *ours = job->ours;
    throng_begin(ours->list, &ours->view);
    job->submit(job->user);
    throng_result result = throng_flush(ours->list);
    bench_require(result == THRONG_OK || result == THRONG_ERROR_PENDING, "%s",
                  throng_last_error(ours->context).message);
    throng_end_frame(ours->context);
}

frame_cost rig_frame(rig *ours, frame_work *submit, void *user, draw_calls draws) {
    rig_make_current(ours);
    if (draws == DRAWS_KEPT) {
        headless_clear(ours->gl, SCREEN_COLOR);
    }
    headless_finish(ours->gl);
    draw_filter_drop(draws == DRAWS_DROPPED);
    draw_filter_take_count();

    frame_cost cost = {0};
    size_t allocations = ours->memory.allocations;
    double wall_start = bench_wall_seconds();
    double cpu_start = bench_cpu_seconds();
    run_job(&(frame_job){ours, submit, user});
    cost.cpu_seconds = bench_cpu_seconds() - cpu_start;
    headless_finish(ours->gl);
    cost.wall_seconds = bench_wall_seconds() - wall_start;

    cost.draws = draw_filter_take_count();
    cost.allocations = ours->memory.allocations - allocations;
    cost.stats = throng_get_stats(ours->context);
    return cost;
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
