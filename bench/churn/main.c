#include "base/maths.h"
#include "common/art.h"
#include "common/rig.h"

#include <stdlib.h>

enum {
    IMAGES = 5000,
    SMALLEST = 16,
    LARGEST = 128,
    WORKING_SET = 500,
    SLIDE = 5,
    SPRITES = 10000,
    FRAMES = 1000,
    BUDGET_MIB = 32
};

typedef struct scene {
    rig ours;
    uint64_t seed;
    throng_image images[IMAGES];
    uint64_t image_bytes[IMAGES];
    throng_vec2 positions[SPRITES];
    throng_image shown[SPRITES];
} scene;

static void make_images(scene *world, uint32_t count) {
    uint8_t *pixels = bench_alloc((size_t)LARGEST * LARGEST, 4);
    for (uint32_t i = 0; i < count; i++) {
        throng_image_desc desc = {.pixels = pixels};
        desc.width = SMALLEST + (int)bench_random_below(&world->seed, LARGEST - SMALLEST + 1);
        desc.height = SMALLEST + (int)bench_random_below(&world->seed, LARGEST - SMALLEST + 1);
        paint_blob(pixels, (size_t)desc.width * 4, desc.width, desc.height, i);
        world->images[i] = throng_create_image(world->ours.context, &desc);
        world->image_bytes[i] = (uint64_t)desc.width * (uint64_t)desc.height * 4;
    }
    free(pixels);
}

/* Every image of the working set is shown equally often, in a shuffled order. */
static void arrange(scene *world, uint32_t first_image) {
    for (uint32_t i = 0; i < SPRITES; i++) {
        uint32_t other = bench_random_below(&world->seed, i + 1);
        world->shown[i] = world->shown[other];
        world->shown[other] = world->images[(first_image + i % WORKING_SET) % IMAGES];
        world->positions[i].x = bench_random_float(&world->seed, 0, SCREEN_WIDTH);
        world->positions[i].y = bench_random_float(&world->seed, 0, SCREEN_HEIGHT);
    }
}

static void draw(void *user) {
    const scene *world = user;
    for (uint32_t i = 0; i < SPRITES; i++) {
        throng_sprite sprite = throng_sprite_at(world->positions[i].x, world->positions[i].y);
        sprite.image = world->shown[i];
        throng_draw(world->ours.list, &sprite);
    }
}

static void measure(bench *run, scene *world, uint32_t frames) {
    double seconds[FRAMES];
    uint64_t most_draws = 0;
    uint64_t needed_bytes = 0;
    throng_stats total = {0};
    for (uint32_t frame = 0, entered = 0; frame < frames; frame++) {
        for (; entered < frame * SLIDE + WORKING_SET; entered++) {
            needed_bytes += world->image_bytes[entered % IMAGES];
        }
        arrange(world, frame * SLIDE);
        frame_cost cost = rig_frame(&world->ours, draw, world, DRAWS_DROPPED);
        bench_require(cost.stats.quads == SPRITES, "frame %u did not draw every sprite", frame);
        seconds[frame] = cost.cpu_seconds;
        most_draws = TG_MAX(most_draws, cost.draws);
        total.pixel_bytes_uploaded += cost.stats.pixel_bytes_uploaded;
        total.images_evicted += cost.stats.images_evicted;
        total.images_moved += cost.stats.images_moved;
        total.peak_gpu_bytes = TG_MAX(total.peak_gpu_bytes, cost.stats.peak_gpu_bytes);
    }
    double median = bench_percentile(seconds, frames, 0.5);
    double slow = bench_percentile(seconds, frames, 0.99);
    bench_figure(run, "max_draws", (double)most_draws, "draw calls in the worst frame");
    bench_figure(run, "peak_gpu_mib", to_mib(total.peak_gpu_bytes), "of a budget of 32");
    bench_figure(run, "upload_ratio", (double)total.pixel_bytes_uploaded / (double)needed_bytes,
                 "pixel bytes uploaded over those that entered the working set");
    bench_figure(run, "p99_over_median", slow / median, "a frame's CPU time");
    bench_figure(run, "median_ms", median * 1e3, "  the median");
    bench_figure(run, "p99_ms", slow * 1e3, "  the 99th percentile");
    bench_figure(run, "images_evicted", (double)total.images_evicted, "over the whole run");
    bench_figure(run, "images_moved", (double)total.images_moved, "by GPU copies, over the whole run");
}

int main(int argc, char **argv) {
    bench run = bench_begin(
        "churn", "10,000 sprites from 500 of 5,000 images, of which 5 change each frame, in 32 MiB.", argc, argv);
    uint32_t frames = run.quick ? 20 : FRAMES;
    scene *world = bench_alloc(1, sizeof *world);
    world->seed = 1;
    throng_desc desc = {.budgets.gpu_bytes = BUDGET_MIB * TG_MIB, .jobs.workers = THRONG_NO_THREADS};
    rig_open(&world->ours, &run, desc, false);
    make_images(world, TG_MIN(IMAGES, WORKING_SET + frames * SLIDE));
    measure(&run, world, frames);
    rig_report_gpu_time(&world->ours, &run, draw, world);
    rig_close(&world->ours);
    free(world);
    return bench_end(&run);
}
