#include "cases.h"
#include "slow_disk.h"

#include "base/maths.h"
#include "common/rig.h"
#include "common/workshop.h"

#include <stdlib.h>

/* The map is a grid of districts, each with a sheet of its own. */
enum {
    SHEETS = 501,
    MAP_COLUMNS = 23,
    DISTRICT_WIDTH = 400,
    DISTRICT_HEIGHT = 300,
    LOOK_AHEAD = 600,  /* districts this near the screen are prefetched */
    CAMERA_SPEED = 60, /* pixels a frame */
    GPU_BUDGET_MIB = 32,
    RAM_BUDGET_MIB = 48
};

typedef struct district {
    throng_sheet sheet;
    throng_clip clip;
    tg_box area;
    bool near;
} district;

typedef struct tour {
    rig ours;
    slow_disk disk;
    district *districts;
    uint32_t count;
    throng_vec2 furthest; /* that the camera goes */

    TG_ARRAY(double) seconds;
    throng_stats total, peak;
    uint64_t most_draws;
} tour;

static void lay_out(tour *map) {
    for (uint32_t i = 0; i < map->count; i++) {
        char path[32];
        snprintf(path, sizeof path, "%u.json", i);
        district *each = &map->districts[i];
        each->sheet = throng_load_sheet(map->ours.context, path);
        each->clip = throng_find_clip(map->ours.context, each->sheet, "idle");
        each->area =
            tg_box_of_area((tg_area){(int32_t)(i % MAP_COLUMNS * DISTRICT_WIDTH),
                                     (int32_t)(i / MAP_COLUMNS * DISTRICT_HEIGHT), DISTRICT_WIDTH, DISTRICT_HEIGHT});
        map->furthest.x = fmaxf(map->furthest.x, each->area.right - SCREEN_WIDTH);
        map->furthest.y = fmaxf(map->furthest.y, each->area.bottom - SCREEN_HEIGHT);
    }
}

static void draw_district(const tour *map, const district *each) {
    for (int row = 0; row < SHEET_ROWS; row++) {
        for (int column = 0; column < SHEET_COLUMNS; column++) {
            throng_sprite sprite =
                throng_sprite_at(each->area.left + ((float)column + 0.5F) * DISTRICT_WIDTH / SHEET_COLUMNS,
                                 each->area.top + ((float)row + 0.5F) * DISTRICT_HEIGHT / SHEET_ROWS);
            sprite.playback = throng_play(each->clip, -(row * SHEET_COLUMNS + column) * THRONG_SECOND / 10);
            sprite.flags = THRONG_SORT_BY_Y;
            throng_draw(map->ours.list, &sprite);
        }
    }
}

static void draw(void *user) {
    tour *map = user;
    const throng_camera *camera = &map->ours.view.camera;
    tg_box screen = tg_box_of_rect((throng_rect){camera->x, camera->y, SCREEN_WIDTH, SCREEN_HEIGHT});
    tg_box ahead = {screen.left - LOOK_AHEAD, screen.top, screen.right + LOOK_AHEAD, screen.bottom};
    for (district *each = map->districts; each < map->districts + map->count; each++) {
        bool near = tg_boxes_overlap(each->area, ahead);
        if (near && !each->near) {
            throng_prefetch_sheet(map->ours.context, each->sheet, 0);
        }
        each->near = near;
        if (tg_boxes_overlap(each->area, screen)) {
            draw_district(map, each);
        }
    }
}

static void play_frame(tour *map, frame_work *work) {
    const double began = bench_wall_seconds();
    map->ours.view.now += THRONG_SECOND / FRAME_RATE;
    frame_cost cost = rig_frame(&map->ours, work, map, DRAWS_DROPPED);
    throng_allocator allocator = tg_system_allocator();
    bench_require(TG_PUSH(&allocator, &map->seconds, cost.cpu_seconds), "out of memory");
    map->most_draws = TG_MAX(map->most_draws, cost.draws);
    map->total.bytes_uploaded += cost.stats.bytes_uploaded;
    map->total.quads += cost.stats.quads;
    map->total.sprites += cost.stats.sprites - cost.stats.culled;
    map->peak.gpu_bytes = TG_MAX(map->peak.gpu_bytes, cost.stats.peak_gpu_bytes);
    map->peak.ram_bytes = TG_MAX(map->peak.ram_bytes, cost.stats.ram_bytes);
    sleep_until_next_frame(began);
}

static void glide(tour *map, float *coordinate, float goal) {
    while (*coordinate != goal) {
        float left = goal - *coordinate;
        *coordinate = fabsf(left) <= CAMERA_SPEED ? goal : *coordinate + copysignf(CAMERA_SPEED, left);
        play_frame(map, draw);
    }
}

/* To and fro, a screen lower each time. */
static void travel(tour *map) {
    throng_camera *camera = &map->ours.view.camera;
    glide(map, &camera->x, map->furthest.x);
    while (camera->y < map->furthest.y) {
        glide(map, &camera->y, fminf(camera->y + SCREEN_HEIGHT, map->furthest.y));
        glide(map, &camera->x, map->furthest.x - camera->x);
    }
}

static void report(bench *run, tour *map) {
    uint32_t sheets_read = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        sheets_read += map->disk.sheets[i].was_read;
    }
    bench_require(map->total.quads > 0, "nothing was drawn");
    bench_figure(run, "game_thread_reads", map->disk.game_thread_reads, "files read on the game's thread");
    bench_figure(run, "files_read", map->disk.reads, "over the tour; a sheet is two files");
    bench_figure(run, "sheets_read", sheets_read, "different sheets among those");
    bench_figure(run, "peak_gpu_mib", to_mib(map->peak.gpu_bytes), "most on the GPU");
    bench_figure(run, "gpu_budget_mib", GPU_BUDGET_MIB, "  its budget");
    bench_figure(run, "peak_ram_mib", to_mib(map->peak.ram_bytes), "most decoded pixels in RAM at the end of a frame");
    bench_figure(run, "ram_budget_mib", RAM_BUDGET_MIB, "  its budget");
    bench_heap_figure(run, &map->ours.memory);
    bench_figure(run, "late_fraction", 1 - (double)map->total.quads / (double)map->total.sprites,
                 "of the sprites in view, those not there in time");
    bench_figure(run, "max_draws", (double)map->most_draws, "draw calls in the worst frame");
    bench_figure(run, "median_ms", bench_percentile(map->seconds.items, map->seconds.count, 0.5) * 1e3,
                 "the game thread's CPU time for a frame");
    bench_figure(run, "p99_ms", bench_percentile(map->seconds.items, map->seconds.count, 0.99) * 1e3,
                 "  the 99th percentile");
    double seconds = 0;
    for (uint32_t i = 0; i < map->seconds.count; i++) {
        seconds += map->seconds.items[i];
    }
    bench_figure(run, "mean_ms", seconds / map->seconds.count * 1e3, "  the mean");
    bench_copy_figure(run, "mean", seconds / map->seconds.count, map->total.bytes_uploaded / map->seconds.count);
}

static void measure_tour(bench *run) {
    tour *map = bench_alloc(1, sizeof *map);
    map->count = bench_count(run, SHEETS, 16);
    map->districts = bench_alloc(map->count, sizeof *map->districts);
    throng_mount_desc mount = {.path = "slow disk", .hooks = slow_disk_open(&map->disk, map->count)};
    throng_desc desc = {.streaming = true,
                        .budgets = {.gpu_bytes = GPU_BUDGET_MIB * TG_MIB, .ram_bytes = RAM_BUDGET_MIB * TG_MIB}};
    rig_open(&map->ours, run, desc, false);
    throng_add_mount(map->ours.context, &mount);

    /* A few empty frames give any eager read the time to show. */
    lay_out(map);
    for (int i = 0; i < 5; i++) {
        play_frame(map, draw_nothing);
    }
    bench_figure(run, "files_read_at_start", map->disk.reads, "after taking a handle to every sheet and clip");
    map->seconds.count = 0;

    travel(map);
    report(run, map);
    rig_report_gpu_time(&map->ours, run, draw, map);
    rig_close(&map->ours);
    slow_disk_close(&map->disk);
    free(map->seconds.items);
    free(map->districts);
    free(map);
}

int main(int argc, char **argv) {
    bench run = bench_begin(
        "stream",
        "A camera tour at 60 Hz over 501 sheets, with 5 ms added to every read; 2,000 tiny files; twenty 4K layers.",
        argc, argv);
    if (bench_wants(&run, "tour")) {
        measure_tour(&run);
    }
    enter_workshop();
    if (bench_wants(&run, "tiny") && run.scale == 1) {
        measure_tiny_files(&run);
    }
    if (bench_wants(&run, "layers") && run.scale == 1) {
        measure_layers(&run);
    }
    if (bench_wants(&run, "watching") && run.scale == 1) {
        measure_watching(&run);
    }
    return bench_end(&run);
}
