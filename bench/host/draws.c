/* Draws in the last level of a game whose levels each use their own quarter of its pictures, picked at random. */
#include "host.h"

#include "../pack/art.h"
#include "bake/packing/packer.h"
#include "base/limits.h"
#include "common/workshop.h"
#include "files/save.h"

#include <stdlib.h>

enum { LEVELS = 4, LEVEL_FRAMES = 90, IN_A_FOLDER = 500 };

typedef struct game {
    uint32_t pictures, sprites;
    const char *mount, *log;

    throng_context *context;
    uint64_t first_draws, last_draws, pages_drawn, moved_bytes;
    uint32_t frames_to_settle;
} game;

static throng_stats play_frame(game *played, throng_list *list, const throng_image *images, uint32_t count) {
    uint64_t seed = 1;
    throng_begin(list, &(throng_view){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
    for (uint32_t i = 0; i < played->sprites; i++) {
        throng_sprite sprite = throng_sprite_at(bench_random_float(&seed, 0, SCREEN_WIDTH), 0);
        sprite.y = bench_random_float(&seed, 0, SCREEN_HEIGHT);
        sprite.image = images[i % count];
        sprite.flags = THRONG_SORT_BY_Y;
        throng_draw(list, &sprite);
    }
    throng_flush(list);
    throng_end_frame(played->context);
    return throng_get_stats(played->context);
}

static void play_level(game *played, throng_list *list, uint32_t level) {
    throng_context *context = played->context;
    const char name[] = {(char)('a' + level), 0};
    throng_image *images = bench_alloc(played->pictures, sizeof *images);
    uint32_t count = 0;
    uint64_t seed = level + 7;
    for (uint32_t i = 0; i < played->pictures; i++) {
        if (bench_random_below(&seed, 4) == 0) {
            images[count++] = throng_load_image(context, path_of_sprite(i, IN_A_FOLDER).text + strlen("sprites/"));
        }
    }
    bench_require(count > 0, "a level has no pictures");
    throng_begin_section(context, name);
    throng_prefetch_section(context, name, 0);
    while (throng_get_progress(context).fraction < 1) {
        throng_end_frame(context);
    }
    played->moved_bytes = 0;
    for (uint32_t frame = 0; frame < LEVEL_FRAMES; frame++) {
        throng_stats stats = play_frame(played, list, images, count);
        played->first_draws = frame ? played->first_draws : stats.draws;
        played->frames_to_settle = frame && stats.draws == played->last_draws ? played->frames_to_settle : frame;
        played->moved_bytes += frame ? stats.pixel_bytes_uploaded : 0;
        played->last_draws = stats.draws;
        played->pages_drawn = stats.pages_drawn;
    }
    free(images);
}

static game play(game played) {
    played.context = open_hosted(idle_renderer());
    throng_list *list = throng_create_list(played.context);
    throng_add_mount(played.context, &(throng_mount_desc){.path = played.mount});
    if (played.log) {
        throng_start_usage_log(played.context, played.log);
    }
    for (uint32_t level = 0; level < LEVELS; level++) {
        play_level(&played, list, level);
    }
    throng_destroy(played.context);
    return played;
}

static void pack(const char *folder, const char *log_path, const char *output) {
    throng_allocator allocator = tg_system_allocator();
    tg_reader reader = {&allocator, tg_resolve_limits(NULL), .files = tg_files_create(&allocator, NULL)};
    tg_usage log;
    tg_bytes file;
    tg_error error;
    tg_pack_job job = {.reader = &reader,
                       .root = folder,
                       .paths = &folder,
                       .path_count = 1,
                       .jobs = tg_jobs_create(&allocator, &(throng_jobs){0}),
                       .logs = &log,
                       .log_count = 1,
                       .page_size = 2048};
    bench_require(tg_read_usage(&reader, log_path, &log, &error) && tg_make_pack(&job, &file, &error) &&
                      tg_save_file(output, file.data, file.size, &error),
                  "%s", error.message);
    tg_free(&allocator, file.data);
    tg_names_release(&allocator, &job.report.inputs);
    tg_usage_release(&log);
    tg_jobs_destroy(job.jobs);
    tg_files_destroy(reader.files);
}

static void report(bench *run, const char *stem, const char *meaning, const game *played) {
    bench_figure_of(run, stem, "draws", (double)played->last_draws, meaning);
    bench_figure_of(run, stem, "first_draws", (double)played->first_draws, "  in the level's first frame");
    bench_figure_of(run, stem, "frames_to_settle", played->frames_to_settle, "  frames between the two");
    bench_figure_of(run, stem, "moved_mib", to_mib(played->moved_bytes), "  pixels uploaded again meanwhile");
    bench_figure_of(run, stem, "pages_drawn", (double)played->pages_drawn, "  pages that the last frame drew from");
}

void measure_draws(bench *run) {
    /* These are counts and not times, so --scale leaves them alone. */
    uint32_t pictures = run->quick ? 200 : 6000;
    uint32_t sprites = run->quick ? 200 : 5000;
    enter_workshop();
    for (uint32_t i = 0; i < pictures; i++) {
        write_sprite(i, IN_A_FOLDER, i);
    }
    game loose = play((game){pictures, sprites, "sprites", .log = "play.usage"});
    pack("sprites", "play.usage", "sprites.throng");
    game packed = play((game){pictures, sprites, .mount = "sprites.throng"});

    report(run, "loose", "for 5,000 y-sorted sprites, from loose files", &loose);
    report(run, "packed", "the same from a pack made with the usage log, prefetching each section", &packed);
}
