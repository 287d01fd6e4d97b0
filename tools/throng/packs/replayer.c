#include "replayer.h"

#include "files/path.h"

#include <throng/throng.h>

typedef struct player {
    throng_context *context;
    const tg_usage *usage;
    throng_image *images;
    uint32_t *positions; /* in `shown`, plus 1 */
    tg_indices shown;
    replay_totals *totals;
} player;

static throng_sheet find_sheet(throng_context *context, const char *path) {
    for (const char *rest = path; rest; rest = tg_shorter_path(rest)) {
        bool plausible = strcmp(rest, ".") != 0 || !*tg_path_extension(path) || rest == path;
        if (plausible && *rest && throng_find_mount(context, rest).id) {
            return throng_load_sheet(context, rest);
        }
    }
    return (throng_sheet){0};
}

static bool find_images(player *play, tg_error *error) {
    const tg_usage *usage = play->usage;
    throng_sheet sheet = {0};
    for (uint32_t i = 0; i < usage->images.count; i++) {
        const tg_used_image *image = &usage->images.items[i];
        if (i == 0 || image->sheet != image[-1].sheet) {
            sheet = find_sheet(play->context, usage->sheets.items[image->sheet]);
        }
        if (!sheet.id) {
            return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "the log drew from %s, which is not there",
                           usage->sheets.items[image->sheet]);
        }
        play->images[i] = throng_find_image(play->context, sheet, image->name);
    }
    return true;
}

static void toggle(player *play, uint32_t image) {
    uint32_t position = play->positions[image];
    if (position) {
        uint32_t last = play->shown.items[position - 1] = play->shown.items[--play->shown.count];
        play->positions[last] = position;
    } else {
        play->shown.items[play->shown.count++] = image;
    }
    play->positions[image] = position ? 0 : play->shown.count;
}

static void draw_frame(const player *play, throng_list *list) {
    throng_begin(list, &(throng_view){.width = 1, .height = 1, .no_culling = true});
    throng_sprite sprite = throng_sprite_at(0, 0);
    for (uint32_t i = 0; i < play->shown.count; i++) {
        sprite.image = play->images[play->shown.items[i]];
        throng_draw(list, &sprite);
    }
    throng_flush(list);
    uint64_t ram_bytes = throng_get_stats(play->context).ram_bytes;
    throng_end_frame(play->context);

    throng_stats stats = throng_get_stats(play->context);
    replay_totals *totals = play->totals;
    totals->frames++;
    totals->draws += stats.draws;
    totals->most_draws = TG_MAX(totals->most_draws, stats.draws);
    totals->reads += stats.files_read;
    totals->uploads += stats.images_uploaded;
    totals->uploaded_bytes += stats.pixel_bytes_uploaded;
    totals->evictions += stats.images_evicted;
    totals->peak_gpu_bytes = stats.peak_gpu_bytes;
    totals->peak_ram_bytes = TG_MAX(totals->peak_ram_bytes, ram_bytes);
}

bool replay_usage(throng_context *context, const tg_usage *usage, replay_totals *totals, tg_error *error) {
    const throng_allocator *allocator = usage->allocator;
    player play = {.context = context,
                   .usage = usage,
                   .images = tg_alloc(allocator, usage->images.count, sizeof *play.images),
                   .positions = tg_alloc_zeroed(allocator, usage->images.count, sizeof *play.positions),
                   .totals = totals};
    throng_list *list = throng_create_list(context);
    *totals = (replay_totals){0};
    bool ok = ((list && play.images && play.positions && TG_RESERVE(allocator, &play.shown, usage->images.count + 1)) ||
               TG_FAIL_MEMORY(error)) &&
              find_images(&play, error);
    for (uint32_t i = 0; ok && i < usage->spans.count; i++) {
        const tg_usage_span *span = &usage->spans.items[i];
        for (uint32_t j = 0; j < span->changes.count; j++) {
            toggle(&play, usage->changes.items[span->changes.first + j]);
        }
        for (uint32_t frame = 0; frame < span->frames; frame++) {
            draw_frame(&play, list);
        }
    }
    throng_destroy_list(list);
    tg_free(allocator, play.images);
    tg_free(allocator, play.positions);
    TG_RELEASE(allocator, &play.shown);
    return ok;
}
