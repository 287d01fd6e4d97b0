#include "churn/crowded.h"

#include "base/maths.h"
#include "common/idle_renderer.h"
#include "common/rig.h"

#include <stdlib.h>

enum { FRAMES = 400, FRAMES_OVER_BUDGET = 16, SPRITES_PER_IMAGE = 3, PARTS_REPLACED = 190, MAX_IMAGES = 1 << 16 };

typedef enum size_mix { UP_TO_128, UP_TO_256, MOSTLY_SMALL_UP_TO_512, SIZE_MIXES } size_mix;

typedef struct crowded_case {
    size_t budget_mib;
    int percent; /* of the budget, that the scene's images come to */
    bool hosted;
    bool grows; /* from nothing, over the first half of the frames */
} crowded_case;

/* Each is the worst of the size mixes. */
typedef struct crowded_result {
    double upload_ratio, copy_ratio, scene_fraction, extra_passes, most_copied_mib, mean_ms;
} crowded_result;

typedef struct crowded_scene {
    throng_context *context;
    throng_list *list;
    size_mix mix;
    uint64_t seed, bytes;
    uint32_t count;
    throng_image images[MAX_IMAGES];
    uint32_t image_bytes[MAX_IMAGES];
} crowded_scene;

static bool leave_blank(void *user, void *pixels) {
    (void)user;
    (void)pixels;
    return true;
}

static uint32_t add_image(crowded_scene *scene) {
    throng_image_desc desc = {.fetch = leave_blank};
    if (scene->mix == MOSTLY_SMALL_UP_TO_512) {
        float side = 16 * powf(23, bench_random_float(&scene->seed, 0, 1) * bench_random_float(&scene->seed, 0, 1));
        float aspect = exp2f(bench_random_float(&scene->seed, -0.47F, 0.47F));
        desc.width = (int)(side * aspect);
        desc.height = (int)(side / aspect);
    } else {
        uint32_t range = (scene->mix == UP_TO_128 ? 128 : 256) - 15;
        desc.width = 16 + (int)bench_random_below(&scene->seed, range);
        desc.height = 16 + (int)bench_random_below(&scene->seed, range);
    }
    bench_require(scene->count < MAX_IMAGES, "too many images");
    scene->images[scene->count] = throng_create_image(scene->context, &desc);
    scene->image_bytes[scene->count] = (uint32_t)(desc.width * desc.height * 4);
    scene->bytes += scene->image_bytes[scene->count];
    return scene->image_bytes[scene->count++];
}

/* Images leave at random, and stay loaded. Returns the bytes of those that enter. */
static uint64_t replace_some(crowded_scene *scene, uint64_t bytes) {
    while (scene->bytes > bytes - bytes / PARTS_REPLACED) {
        uint32_t leaving = bench_random_below(&scene->seed, scene->count--);
        scene->bytes -= scene->image_bytes[leaving];
        scene->images[leaving] = scene->images[scene->count];
        scene->image_bytes[leaving] = scene->image_bytes[scene->count];
    }
    uint64_t entered = 0;
    while (scene->bytes < bytes) {
        entered += add_image(scene);
    }
    return entered;
}

/* Every image is drawn, at depths that scatter its sprites through the frame and hold from one frame to the next. */
static throng_stats play(crowded_scene *scene) {
    throng_begin(scene->list, &(throng_view){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
    for (uint32_t i = 0; i < scene->count; i++) {
        uint64_t seed = scene->images[i].id;
        for (int copy = 0; copy < SPRITES_PER_IMAGE; copy++) {
            const float y = bench_random_float(&seed, 0, SCREEN_HEIGHT);
            throng_sprite sprite = throng_sprite_at(bench_random_float(&seed, 0, SCREEN_WIDTH), y);
            sprite.image = scene->images[i];
            sprite.depth = sprite.y;
            throng_draw(scene->list, &sprite);
        }
    }
    bench_require(throng_flush(scene->list) == THRONG_OK, "%s", throng_last_error(scene->context).message);
    throng_end_frame(scene->context);
    throng_stats stats = throng_get_stats(scene->context);
    bench_require(stats.quads == (uint64_t)scene->count * SPRITES_PER_IMAGE, "a frame did not draw every sprite");
    return stats;
}

static void run_mix(const bench *run, crowded_case test, size_mix mix, crowded_result *worst) {
    const size_t budget = test.budget_mib * TG_MIB;
    const uint64_t bytes = budget / 100 * (uint64_t)test.percent;
    const uint32_t frames = run->quick ? 4 : test.percent > 100 ? FRAMES_OVER_BUDGET : FRAMES;
    crowded_scene *scene = bench_alloc(1, sizeof *scene);
    scene->context = throng_create(&(throng_desc){.renderer = test.hosted ? idle_renderer() : (throng_renderer){0},
                                                  .budgets = {.gpu_bytes = budget, .ram_bytes = 4 * budget},
                                                  .jobs.workers = THRONG_NO_THREADS});
    bench_require(scene->context, "cannot make a context");
    scene->list = throng_create_list(scene->context);
    scene->mix = mix;
    scene->seed = 1;
    double entered = 0, uploaded = 0, copied = 0, passes = 0, seconds = 0;
    for (uint32_t frame = 0; frame <= frames; frame++) {
        uint64_t new_bytes = replace_some(scene, test.grows ? TG_MIN(bytes, bytes * 2 * (frame + 1) / frames) : bytes);
        double start = bench_cpu_seconds();
        throng_stats stats = play(scene);
        if (frame > 0) {
            seconds += bench_cpu_seconds() - start;
            entered += (double)new_bytes;
            uploaded += (double)stats.pixel_bytes_uploaded;
            copied += (double)stats.pixel_bytes_copied;
            passes += (double)stats.extra_passes;
        }
        worst->most_copied_mib = TG_MAX(worst->most_copied_mib, to_mib(stats.pixel_bytes_copied));
    }
    worst->upload_ratio = TG_MAX(worst->upload_ratio, uploaded / entered);
    worst->copy_ratio = TG_MAX(worst->copy_ratio, copied / entered);
    worst->scene_fraction = TG_MAX(worst->scene_fraction, uploaded / frames / (double)bytes);
    worst->extra_passes = TG_MAX(worst->extra_passes, passes / frames);
    worst->mean_ms = TG_MAX(worst->mean_ms, seconds / frames * 1e3);
    throng_destroy(scene->context);
    free(scene);
}

static crowded_result run_case(const bench *run, crowded_case test) {
    crowded_result worst = {0};
    for (int mix = 0; mix < SIZE_MIXES; mix++) {
        if (!run->quick || mix == UP_TO_256) {
            run_mix(run, test, (size_mix)mix, &worst);
        }
    }
    return worst;
}

static void measure_case(bench *run, const char *name, crowded_case test, const char *meaning) {
    if (!bench_wants(run, name) || !bench_has_peers(run) || (test.hosted && !THRONG_WITH_RENDERER)) {
        return;
    }
    crowded_result worst = run_case(run, test);
    if (test.percent > 100) {
        bench_figure_of(run, "scene_fraction", name, worst.scene_fraction, meaning);
    } else {
        bench_figure_of(run, "upload_ratio", name, worst.upload_ratio, meaning);
    }
    if (test.grows) {
        bench_figure_of(run, "most_copied_mib", name, worst.most_copied_mib, "  GPU copies in the worst frame");
    } else if (!test.hosted) {
        bench_figure_of(run, "copy_ratio", name, worst.copy_ratio, "  bytes copied on the GPU over those that entered");
    }
    bench_figure_of(run, "extra_passes", name, worst.extra_passes, "  in the mean frame");
    bench_figure_of(run, "mean_ms", name, worst.mean_ms, "  a frame's CPU time, with no driver");
}

void measure_crowded(bench *run) {
    measure_case(run, "at_80", (crowded_case){64, .percent = 80},
                 "bytes uploaded over those that entered, at 80% of 64 MiB");
    measure_case(run, "at_90", (crowded_case){512, .percent = 90}, "the same at 90% of 512 MiB");
    measure_case(run, "at_90_of_64", (crowded_case){64, .percent = 90}, "the same at 90% of 64 MiB");
    measure_case(run, "growing", (crowded_case){512, 80, .grows = true}, "the same, growing to 80% of 512 MiB");
    measure_case(run, "at_110", (crowded_case){64, .percent = 110},
                 "of a scene of 110% of 64 MiB, uploaded each frame");
    measure_case(run, "hosted_at_80", (crowded_case){64, 80, .hosted = true}, "at_80 on the game's own renderer");
    if (run->chosen_count) { /* it takes minutes */
        measure_case(run, "hosted_at_90", (crowded_case){512, 90, .hosted = true}, "at_90 on the game's own renderer");
    }
    measure_case(run, "hosted_at_110", (crowded_case){64, 110, .hosted = true}, "at_110 on the game's own renderer");
}
