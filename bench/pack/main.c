#include "art.h"

#include "bake/packing/packer.h"
#include "base/limits.h"
#include "base/thread.h"
#include "common/gl_probe.h"
#include "common/workshop.h"
#include "files/save.h"
#include "formats/pack/mount.h"
#include "packs/replayer.h"

#include <throng/throng.h>

enum { SECTIONS = 6, SCENES_IN_A_SECTION = 4, SCENE_FRAMES = 60, REPACKED_FILES = 500, PAGE_SIDE = 1024 };

static bench_memory memory;
static throng_allocator allocator;
static uint32_t folder_files;
static tg_reader reader;

static void stop_at_error(void *user, throng_severity severity, const char *message) {
    (void)user;
    bench_require(severity != THRONG_LOG_ERROR, "%s", message);
}

static throng_context *open_context(void *(*gl_loader)(const char *name)) {
    throng_context *context =
        throng_create(&(throng_desc){.gl_loader = gl_loader, .no_hot_reload = true, .logger.write = stop_at_error});
    bench_require(context, "cannot make a context");
    return context;
}

/* As `throng pack` does, from the earlier pack to the saved file. */
static tg_pack_report pack(const char *folder, const char *output, bool reuse, const tg_usage *log) {
    tg_error error;
    tg_pack_file earlier;
    bench_require(!reuse || tg_pack_file_open(&earlier, &allocator, output, &error), "%s", error.message);
    int workers = tg_core_count() - 1;
    tg_pack_job job = {.reader = &reader,
                       .root = folder,
                       .paths = &folder,
                       .path_count = 1,
                       .jobs = tg_jobs_create(&allocator, &(throng_jobs){.workers = TG_OR(workers, THRONG_NO_THREADS)}),
                       .earlier = reuse ? &earlier.pack : NULL,
                       .logs = log,
                       .log_count = log != NULL,
                       .page_size = PAGE_SIDE};
    tg_bytes file;
    bench_require(tg_make_pack(&job, &file, &error) && tg_save_file(output, file.data, file.size, &error), "%s",
                  error.message);
    if (reuse) {
        tg_pack_file_close(&earlier);
    }
    tg_free(&allocator, file.data);
    tg_jobs_destroy(job.jobs);
    tg_names_release(&allocator, &job.report.inputs);
    return job.report;
}

/* ---- Opening ---- */

typedef struct opening {
    const char *mount;
    uint64_t frames;
} opening;

static double open_clips(void *user) {
    opening *side = user;
    throng_context *context = open_context(NULL);
    double start = bench_cpu_seconds();
    throng_add_mount(context, &(throng_mount_desc){.path = side->mount});
    throng_sheet sheet = throng_load_sheet(context, "Animation.json");
    side->frames = 0;
    throng_clip clip;
    for (uint32_t i = 0; (clip = throng_find_clip_by_index(context, sheet, i)).id; i++) {
        throng_clip_info info;
        throng_get_clip_info(context, clip, &info);
        side->frames += info.frame_count;
    }
    double seconds = bench_cpu_seconds() - start;
    throng_destroy(context);
    return seconds;
}

static void measure_opening(bench *run) {
    write_timeline(bench_count(run, 4000000, 200000));
    pack(TIMELINE_FOLDER, "timeline.throng", false, NULL);
    opening from[] = {{"timeline.throng", 0}, {TIMELINE_FOLDER, 0}};
    bench_side sides[] = {{.run = open_clips, .user = &from[0]}, {.run = open_clips, .user = &from[1]}};
    bench_alternate(sides, bench_has_peers(run) ? TG_COUNT(sides) : 1, bench_rounds(run, 9));
    bench_require(from[0].frames > 0, "the pack has no clips");
    bench_figure(run, "open_ms", sides[0].median * 1e3,
                 "CPU time to mount and have a 4 MB timeline's clips from a pack");
    bench_copy_figure(run, "open", sides[0].median, size_of_whole("timeline.throng"));
    if (bench_has_peers(run)) {
        bench_require(from[0].frames == from[1].frames, "the two sides have different clips");
        bench_figure(run, "json_open_ms", sides[1].median * 1e3, "  from JSON");
        bench_figure(run, "open_speedup", sides[1].median / sides[0].median, "  JSON over pack");
    }
}

/* ---- Pages ---- */

static void play(uint32_t sprites) {
    throng_context *context = open_context(NULL);
    throng_list *list = throng_create_list(context);
    throng_add_mount(context, &(throng_mount_desc){.path = "."});
    throng_start_usage_log(context, "play.usage");
    uint32_t scenes = SECTIONS * SCENES_IN_A_SECTION;
    for (uint32_t frame = 0; frame < scenes * SCENE_FRAMES; frame++) {
        uint32_t scene = frame / SCENE_FRAMES;
        throng_begin_section(context, (char[]){(char)('a' + scene / SCENES_IN_A_SECTION), 0});
        throng_begin(list, &(throng_view){.width = 1, .height = 1, .no_culling = true});
        for (uint32_t i = scene; i < sprites; i += scenes) {
            throng_sprite sprite = throng_sprite_at(0, 0);
            sprite.image = throng_load_image(context, path_of_sprite(i, folder_files).text);
            throng_draw(list, &sprite);
        }
        throng_flush(list);
        throng_end_frame(context);
    }
    throng_destroy(context);
}

typedef void upload_call(unsigned target, int level, int x, int y, int z, int width, int height, int depth,
                         unsigned format, unsigned type, const void *pixels);

static upload_call *real_upload;
static uint64_t upload_calls;

static void count_upload(unsigned target, int level, int x, int y, int z, int width, int height, int depth,
                         unsigned format, unsigned type, const void *pixels) {
    upload_calls++;
    real_upload(target, level, x, y, z, width, height, depth, format, type, pixels);
}

static void *counting_loader(const char *name) {
    void *address = bench_gl_loader(name);
    if (strcmp(name, "glTexSubImage3D") == 0) {
        upload_call *counter = count_upload;
        memcpy((void *)&real_upload, (const void *)&address, sizeof address);
        memcpy((void *)&address, (const void *)&counter, sizeof address);
    }
    return address;
}

static double count_uploads(const char *path, const tg_usage *log) {
    throng_context *context = open_context(counting_loader);
    replay_totals totals;
    tg_error error;
    upload_calls = 0;
    throng_add_mount(context, &(throng_mount_desc){.path = path});
    bench_require(replay_usage(context, log, &totals, &error), "%s", error.message);
    throng_destroy(context);
    return (double)upload_calls;
}

static void measure_uploads(bench *run, const tg_usage *log) {
    headless *gl = bench_open_gl(run, 1, 1, false);
    double loose = count_uploads("sprites", log);
    double packed = count_uploads("sprites.throng", log);
    headless_destroy(gl);
    bench_figure(run, "upload_call_reduction", loose / packed, "glTexSubImage3D calls in a replay: loose over packed");
    bench_figure(run, "upload_calls", packed, "  from the pack");
    bench_figure(run, "loose_upload_calls", loose, "  from loose files");
}

static void measure_pages(bench *run, uint32_t sprites) {
    tg_usage log;
    tg_error error;
    play(sprites);
    bench_require(tg_read_usage(&reader, "play.usage", &log, &error), "%s", error.message);
    memory.peak_bytes = memory.live_bytes;
    double start = bench_wall_seconds();
    tg_pack_report report = pack("sprites", "sprites.throng", false, &log);
    double seconds = bench_wall_seconds() - start;
    bench_figure(run, "pack_all_ms", seconds * 1e3, "wall time to pack 6,000 mixed sprites by their log");
    bench_copy_figure(run, "pack_all", seconds, (uint64_t)report.pages * PAGE_SIDE * PAGE_SIDE * 4);
    bench_heap_figure(run, &memory);
    bench_figure(run, "page_occupancy", report.occupancy, "of all pages but the last, for 6,000 mixed sprites");
    bench_figure(run, "pages", report.pages, "  of 1,024 pixels");
    if (bench_has_peers(run)) {
        measure_uploads(run, &log);
    }
    tg_usage_release(&log);
}

/* ---- Packing again ---- */

static double change_and_pack(void *user) {
    static uint32_t look = 1U << 20;
    bool reuse = user != NULL;
    write_sprite(7, folder_files, look++);
    double start = bench_wall_seconds();
    tg_pack_report report = pack("sprites/0", "again.throng", reuse, NULL);
    double seconds = bench_wall_seconds() - start;
    bench_require(report.files == folder_files && report.reused == (reuse ? report.files - 1 : 0),
                  "%u of %u files were reused", report.reused, report.files);
    return seconds;
}

static void measure_repacking(bench *run) {
    bench_side sides[] = {{.run = change_and_pack, .user = run}, {.run = change_and_pack}};
    change_and_pack(NULL);
    bench_alternate(sides, bench_has_peers(run) ? TG_COUNT(sides) : 1, bench_rounds(run, 9));
    bench_figure(run, "repack_ms", sides[0].median * 1e3, "wall time to pack after one file in 500 changes");
    bench_copy_figure(run, "repack", sides[0].median, size_of_whole("again.throng"));
    if (bench_has_peers(run)) {
        bench_figure(run, "pack_ms", sides[1].median * 1e3, "  packing afresh");
        bench_figure(run, "repack_fraction", sides[0].median / sides[1].median, "  the first over the second");
    }
}

int main(int argc, char **argv) {
    bench run = bench_begin("pack", "Opening a pack, its pages, and packing again.", argc, argv);
    allocator = bench_counting_allocator(&memory);
    reader = (tg_reader){&allocator, tg_resolve_limits(NULL), .files = tg_files_create(&allocator, NULL)};
    enter_workshop();
    uint32_t sprites = bench_count(&run, 6000, REPACKED_FILES);
    folder_files = bench_count(&run, REPACKED_FILES, REPACKED_FILES);
    for (uint32_t i = 0; i < sprites; i++) {
        write_sprite(i, folder_files, i);
    }
    measure_opening(&run);
    measure_pages(&run, sprites);
    measure_repacking(&run);
    tg_files_destroy(reader.files);
    return bench_end(&run);
}
