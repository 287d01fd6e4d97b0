/* The vector code against plain C, with no GPU, so that it runs on every processor that there is an emulator for. */
#include "frame/pipeline.h"
#include "lanes.h"

#include <throng/throng.h>

#include <stdlib.h>

TEST(each_lane_gives_what_plain_c_does) {
    check_baseline_lanes();
    check_scalar_lanes();
    if (tg_cpu_has_avx2()) {
        check_avx2_lanes();
    }
#if !defined(THRONG_NO_SIMD) && (defined(__x86_64__) || defined(__aarch64__) || defined(__EMSCRIPTEN__))
    require_that(TG_LANES > 1, "this processor was meant to have vector code");
#endif
}

/* ---- Sorting ---- */

typedef struct sorted_item {
    float depth;
    int layer;
    uint32_t index;
} sorted_item;

static int by_order(const void *left, const void *right) {
    const sorted_item *a = left;
    const sorted_item *b = right;
    return a->layer != b->layer   ? TG_COMPARE(a->layer, b->layer)
           : a->depth != b->depth ? TG_COMPARE(a->depth, b->depth)
                                  : TG_COMPARE(a->index, b->index);
}

enum { SPREAD_OUT, AROUND_ZERO, LOPSIDED, WHOLE_NUMBERS, BUNCHED, ANY_FLOAT, SPREADS };

static float depth_in(int spread, uint64_t *seed) {
    float any = tg_float_from_bits(awkward_word(seed));
    switch (spread) {
    case SPREAD_OUT:
        return random_float(seed, 0, 720);
    case AROUND_ZERO:
        return random_float(seed, -1, 1) * random_float(seed, 0, 1);
    case LOPSIDED:
        return random_next(seed) % 50000 ? random_float(seed, 10, 20) : random_float(seed, 0, 400);
    case WHOLE_NUMBERS:
        return (float)random_between(seed, -20, 300);
    case BUNCHED:
        return random_next(seed) % 1000 ? random_float(seed, 5, 5.001F) : random_float(seed, -1e6F, 1e6F);
    default:
        return isfinite(any) ? any : 0;
    }
}

static void check_sort(uint32_t count, int spread, int most_layer, int workers) {
    const throng_allocator allocator = tg_system_allocator();
    uint64_t seed = count + (uint32_t)spread;
    sorted_item *items = malloc(count * sizeof *items);
    uint32_t *depths = malloc(count * sizeof *depths);
    uint16_t *layers = malloc(count * sizeof *layers);
    tg_jobs *jobs = tg_jobs_create(&allocator, &(throng_jobs){.workers = workers});
    require(items && depths && layers && jobs);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (sorted_item){depth_in(spread, &seed), random_between(&seed, -most_layer, most_layer), i};
        depths[i] = tg_depth_rank(items[i].depth);
        layers[i] = tg_layer_rank((int16_t)items[i].layer);
    }
    tg_sorter sorter = {0};
    const uint32_t *order = NULL;
    require(tg_sort(&allocator, jobs, &sorter, (tg_sort_keys){depths, layers, count}, &order));
    qsort(items, count, sizeof *items, by_order);
    for (uint32_t i = 0; i < count; i++) {
        require_that((order ? order[i] : i) == items[i].index, "place %u of %u, in spread %d with layers to %d",
                     (unsigned)i, (unsigned)count, spread, most_layer);
    }
    TG_RELEASE(&allocator, &sorter);
    tg_jobs_destroy(jobs);
    free(items);
    free(depths);
    free(layers);
}

TEST(the_sort_agrees_with_qsort) {
    static const uint32_t counts[] = {1, 3, 4, 7, 257, 4099, 30002};
    static const int layers[] = {0, 1, 32767};
    for (int spread = 0; spread < SPREADS; spread++) {
        for (size_t i = 0; i < COUNT(counts) * COUNT(layers); i++) {
            check_sort(counts[i / COUNT(layers)], spread, layers[i % COUNT(layers)], THRONG_NO_THREADS);
        }
    }
}

TEST(a_sort_too_large_for_the_cache_agrees_with_qsort) {
    for (int spread = 0; spread < SPREADS; spread++) {
        check_sort(262145 + (uint32_t)spread, spread, 0, THRONG_NO_THREADS);
    }
    check_sort(17 << 14, SPREAD_OUT, 1, THRONG_NO_THREADS);
    check_sort(400003, SPREAD_OUT, 3, 2);
    check_sort(400003, LOPSIDED, 0, 2);
    check_sort(270001, BUNCHED, 0, 1);
}

/* ---- Culling ---- */

enum { SIDE = 8, VIEW = 200, SPRITES = 3001 };

/* Plainly in view, plainly out of it, or not a number: how near the edge culling cuts is its own affair. */
static throng_vec2 place_of(uint64_t *seed, float scale, uint64_t *culled, uint64_t *skipped) {
    throng_vec2 place = {random_float(seed, 0, VIEW), random_float(seed, 0, VIEW)};
    float *axis = random_next(seed) % 2 ? &place.x : &place.y;
    int fate = random_between(seed, 0, 99);
    float beyond = fabsf(scale) * SIDE * (fate < 30 ? 1.5F : 0.4F);
    *axis = fate == 99 ? NAN : fate >= 60 ? *axis : fate % 2 ? -beyond : VIEW + beyond;
    *culled += fate < 30;
    *skipped += fate == 99;
    return place;
}

static void check_culling(const tg_sprite_kernels *kernels) {
    static throng_vec2 places[SPRITES];
    static throng_vec2 scales[SPRITES];
    static const uint32_t pixels[SIDE * SIDE] = {UINT32_MAX, [SIDE * SIDE - 1] = UINT32_MAX};
    static const throng_affine fourfold = {4, 0, 0, 4, 0, 0};
    static const throng_scene flat = {{2.0F / VIEW, 0, 0, 0, 0, -2.0F / VIEW, 0, 0, 0, 0, 0.1F, 0, -1, 1, 0, 1},
                                      {1, 0, 0},
                                      {0, 1, 0},
                                      .depth_test = false};
    test_log log = {0};
    throng_context *context =
        throng_create(&(throng_desc){.logger = collecting_logger(&log), .jobs.workers = THRONG_NO_THREADS});
    throng_list *list = throng_create_list(context);
    list->sprites.kernels = kernels;
    throng_sprite base = throng_sprite_at(0, 0);
    base.image = throng_create_image(context, &(throng_image_desc){.width = SIDE, .height = SIDE, .pixels = pixels});
    uint64_t seed = 5;
    for (int round = 0; round < 32; round++) {
        uint64_t culled = 0;
        uint64_t skipped = 0;
        for (size_t i = 0; i < SPRITES; i++) {
            float scale = round & 1 ? random_float(&seed, 1, 9) * (i % 3 ? 1.0F : -1.0F) : 3;
            scales[i].x = scales[i].y = round & 8 ? scale / 4 : scale;
            places[i] = place_of(&seed, scale, &culled, &skipped);
        }
        base.flags = round & 2 ? THRONG_SORT_BY_Y : 0;
        base.transform = round & 8 ? &fourfold : NULL;
        base.z = round & 8 ? 0.5F : 0;
        throng_begin(list, &(throng_view){.width = VIEW, .height = VIEW, .scene = round & 16 ? &flat : NULL});
        for (size_t i = 0, step = round & 4 ? 1 : SPRITES; i < SPRITES; i += step) {
            throng_draw_many(
                list, &(throng_sprites){
                          .count = step, .base = &base, .positions = {places + i, 0}, .scales = {scales + i, 0}});
        }
        assert_int_equal(throng_flush(list), THRONG_ERROR_ARGUMENT);
        throng_end_frame(context);
        throng_stats stats = throng_get_stats(context);
        assert_int_equal(stats.culled, culled);
        assert_int_equal(stats.skipped, skipped);
        assert_int_equal(stats.quads, SPRITES - culled - skipped);
    }
    throng_destroy(context);
}

TEST(culling_keeps_what_reaches_the_view) {
    check_culling(&tg_baseline_sprite_kernels);
    check_culling(&scalar_sprite_kernels);
    if (tg_cpu_has_avx2()) {
        check_culling(&tg_avx2_sprite_kernels);
    }
}

/* No statistic says where a sprite was culled, so this looks at what the list leaves for its flush. */
TEST(the_flush_does_not_cull_again_what_appended_lists_have_culled) {
    enum { PARTS = 3, EACH = 3 * TG_BLOCK_SPRITES + 10 };
    throng_context *context = throng_create(&(throng_desc){.jobs.workers = THRONG_NO_THREADS});
    throng_list *list = throng_create_list(context);
    throng_list *part = throng_create_list(context);
    const throng_view view = {.width = VIEW, .height = VIEW};
    for (int frame = 0; frame < 4; frame++) {
        throng_begin(list, &view);
        for (int stretch = 0; stretch < 2 * PARTS; stretch++) {
            throng_begin(part, &view);
            for (int i = 0; i < EACH; i++) {
                const throng_sprite dot =
                    throng_rect_sprite((throng_rect){i % 2 ? -VIEW : 9, 9, 1, 1}, (throng_color){9, 9, 9, 255});
                throng_draw(stretch % 2 ? part : list, &dot);
            }
            throng_append(list, part);
        }
        const tg_sprite_queue *queue = &list->sprites;
        require(frame == 0 || queue->front.count - TG_MIN(queue->unculled, queue->recent) <= TG_BLOCK_SPRITES);
        assert_int_equal(throng_flush(list), THRONG_OK);
        throng_end_frame(context);
        assert_int_equal(throng_get_stats(context).culled, PARTS * EACH);
        assert_int_equal(throng_get_stats(context).quads, PARTS * EACH);
    }
    throng_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_gives_what_plain_c_does),
        cmocka_unit_test(the_sort_agrees_with_qsort),
        cmocka_unit_test(a_sort_too_large_for_the_cache_agrees_with_qsort),
        cmocka_unit_test(culling_keeps_what_reaches_the_view),
        cmocka_unit_test(the_flush_does_not_cull_again_what_appended_lists_have_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
