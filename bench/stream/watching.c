/* Hot reload and name look-up among 50,000 loaded files on disk. */
#include "cases.h"

#include "base/maths.h"
#include "common/png.h"
#include "common/workshop.h"

#include <throng/throng.h>

#include <stdlib.h>

enum { FILES = 50000, FILES_IN_A_FOLDER = 500, SAVES = 500, IDLE_FRAMES = 60, REPEATED_MISSES = 1000 };

typedef struct file_path {
    char text[48];
} file_path;

static file_path path_of_file(const char *root, uint32_t number) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s%u/%u.png", root, number / FILES_IN_A_FOLDER, number);
    return path;
}

/* Every `step`th file, as a square of this side. */
static void save_files(uint32_t count, uint32_t step, int side) {
    uint8_t pixels[8 * 8 * 4];
    memset(pixels, 255, sizeof pixels);
    tg_bytes png;
    tg_error error;
    bench_require(png_encode(pixels, side, side, &png, &error), "%s", error.message);
    for (uint32_t i = 0; i < count; i++) {
        save_bytes(path_of_file("watched/", i * step).text, png.data, png.size);
    }
    free(png.data);
}

static void ignore_message(void *user, throng_severity severity, const char *message) {
    (void)user, (void)severity, (void)message;
}

static void count_reload(void *count, const char *path, throng_sheet sheet) {
    (void)path, (void)sheet;
    ++*(uint32_t *)count;
}

static void run_frame(throng_context *context) {
    const double began = bench_wall_seconds();
    throng_end_frame(context);
    sleep_until_next_frame(began);
}

/* From the end of the last save to the end of the frame after which all have taken effect. */
static double milliseconds_to_reload(throng_context *context, uint32_t count, uint32_t step, int side) {
    uint32_t reloads = 0;
    throng_on_reload(context, count_reload, &reloads);
    save_files(count, step, side);
    double start = bench_wall_seconds();
    while (reloads < count) {
        bench_require(bench_wall_seconds() - start < 60, "only %u of %u saves were seen", reloads, count);
        run_frame(context);
    }
    double seconds = bench_wall_seconds() - start;
    throng_on_reload(context, NULL, NULL);
    throng_image_info info;
    throng_image last = throng_load_image(context, path_of_file("", (count - 1) * step).text);
    bench_require(throng_get_image_info(context, last, &info) == THRONG_OK && info.width == side,
                  "a save did not show");
    return seconds * 1e3;
}

static double seconds_to_miss(throng_context *context, const char *name, int times) {
    double start = bench_cpu_seconds();
    for (int i = 0; i < times; i++) {
        bench_require(!throng_find_sheet(context, name).id, "\"%s\" was found", name);
    }
    return (bench_cpu_seconds() - start) / times;
}

void measure_watching(bench *run) {
    uint32_t files = run->quick ? 2 * SAVES : FILES;

    save_files(files, 1, 2);
    throng_context *context = throng_create(&(throng_desc){.logger.write = ignore_message});
    bench_require(context && throng_add_mount(context, &(throng_mount_desc){.path = "watched"}).id, "cannot start");
    for (uint32_t i = 0; i < files; i++) {
        throng_sheet sheet = throng_load_sheet(context, path_of_file("", i).text);
        bench_require(throng_wait_for_sheet(context, sheet) == THRONG_OK, "%s", throng_last_error(context).message);
    }
    bench_figure(run, "first_save_ms", milliseconds_to_reload(context, 1, 1, 3),
                 "wall time for a save to show, straight after loading 50,000 files");
    bench_figure(run, "saves_500_ms", milliseconds_to_reload(context, SAVES, files / SAVES, 4), "  for 500 saves");

    double start = bench_process_seconds();
    for (int i = 0; i < IDLE_FRAMES; i++) {
        run_frame(context);
    }
    bench_figure(run, "watch_idle_ms", (bench_process_seconds() - start) / IDLE_FRAMES * 1e3,
                 "  CPU time of all threads for a frame with no save");

    bench_figure(run, "first_miss_ms", seconds_to_miss(context, "absent", 1) * 1e3,
                 "CPU time for a missed throng_find_sheet among those, which builds the index");
    bench_figure(run, "new_miss_ms", seconds_to_miss(context, "another", 1) * 1e3, "  for another name");
    bench_figure(run, "repeated_miss_us", seconds_to_miss(context, "absent", REPEATED_MISSES) * 1e6,
                 "  for the same name again");
    throng_destroy(context);
}
