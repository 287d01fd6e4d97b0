/* Prefetching many tiny pictures, from loose files and from their pack. */
#include "cases.h"

#include "bake/packing/packer.h"
#include "base/limits.h"
#include "base/maths.h"
#include "common/art.h"
#include "common/rig.h"
#include "common/workshop.h"

#include <stdlib.h>

enum { FILES = 2000, SIDE = 16, MAX_FRAMES = 10000 };

static const char *const folder = "tiny";

static void write_pack(const char *path) {
    throng_allocator allocator = tg_system_allocator();
    tg_reader reader = {.allocator = &allocator, .limits = tg_resolve_limits(NULL)};
    reader.files = tg_files_create(&allocator, &reader.limits);
    tg_pack_job job = {.reader = &reader,
                       .root = folder,
                       .paths = &folder,
                       .path_count = 1,
                       .jobs = tg_jobs_create(&allocator, &(throng_jobs){.workers = THRONG_NO_THREADS}),
                       .page_size = 1024};
    tg_error error;
    tg_bytes file;
    bench_require(reader.files && job.jobs, "out of memory");
    bench_require(tg_make_pack(&job, &file, &error), "%s", error.message);
    save_bytes(path, file.data, file.size);
    tg_free(&allocator, file.data);
    tg_jobs_destroy(job.jobs);
    tg_names_release(&allocator, &job.report.inputs);
    tg_files_destroy(reader.files);
}

static uint32_t count_frames(bench *run, const char *mount, uint32_t files, double *worst_seconds,
                             double *all_seconds) {
    rig ours;
    rig_open(&ours, run, (throng_desc){.streaming = true}, false);
    throng_add_mount(ours.context, &(throng_mount_desc){.path = mount});
    throng_image *images = bench_alloc(files, sizeof *images);
    for (uint32_t i = 0; i < files; i++) {
        char path[32];
        snprintf(path, sizeof path, "%u.png", i);
        images[i] = throng_load_image(ours.context, path);
        throng_prefetch_image(ours.context, images[i], 0);
    }
    uint32_t frames = 0;
    double start = bench_process_seconds();
    for (; throng_get_progress(ours.context).fraction < 1; frames++) {
        bench_require(frames < MAX_FRAMES, "%s: the prefetch does not finish", mount);
        const double began = bench_wall_seconds();
        *worst_seconds = fmax(*worst_seconds, rig_frame(&ours, draw_nothing, NULL, DRAWS_DROPPED).cpu_seconds);
        sleep_until_next_frame(began);
    }
    *all_seconds = fmax(*all_seconds, bench_process_seconds() - start);
    for (uint32_t i = 0; i < files; i++) {
        bench_require(throng_is_resident(ours.context, images[i]), "%s: picture %u is not on the GPU", mount, i);
    }
    free(images);
    rig_close(&ours);
    return frames;
}

void measure_tiny_files(bench *run) {
    const uint32_t files = run->quick ? 100 : FILES;
    for (uint32_t i = 0; i < files; i++) {
        uint8_t pixels[SIDE * SIDE * 4] = {0};
        char path[32];
        paint_blob(pixels, (size_t)SIDE * 4, SIDE, SIDE, i);
        snprintf(path, sizeof path, "%s/%u.png", folder, i);
        save_png(path, pixels, SIDE, SIDE);
    }
    write_pack("tiny.throng");
    double worst_seconds = 0;
    double all_seconds = 0;
    uint32_t loose = count_frames(run, folder, files, &worst_seconds, &all_seconds);
    uint32_t packed = count_frames(run, "tiny.throng", files, &worst_seconds, &all_seconds);
    bench_figure(run, "prefetch_frames", TG_MAX(loose, packed), "to prefetch 2,000 tiny PNGs: the worse of these two");
    bench_figure(run, "prefetch_frames_loose", loose, "  from loose files");
    bench_figure(run, "prefetch_frames_pack", packed, "  from their pack");
    bench_figure(run, "prefetch_cpu_ms", all_seconds * 1e3, "CPU time of all threads, for the slower of the two");
    bench_figure(run, "prefetch_worst_ms", worst_seconds * 1e3,
                 "the game thread's CPU time in the worst of those frames");
}
