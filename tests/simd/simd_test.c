/* The vector code against plain C, with no GPU, so that it runs on every processor that there is an emulator for. */
#include "draw/sort.h"
#include "support/support.h"

#include <throng/throng.h>

#include <stdlib.h>

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Half are the numbers at which things go wrong. */
static uint32_t awkward_word(uint64_t *seed) {
    static const uint32_t edges[] = {0,          1,          0x3F800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000,
                                     0x7FFFFFFF, 0x80000000, 0x80000001, 0xBF800000, 0xFF800000, 0xFFFFFFFF};
    return random_next(seed) % 2 ? random_next(seed) : edges[random_next(seed) % COUNT(edges)];
}

#if TG_SIMD
static uint32_t mask_of(bool set) {
    return set ? UINT32_MAX : 0;
}

/* `wanted` is worked out for each lane from its words `a` and `b`, or the same as floats, `x` and `y`. */
#define CHECK_LANES(lanes, applies, wanted) \
    do { \
        uint32_t found[4]; \
        tg_lanes_store(found, lanes); \
        require_that(!(applies) || found[lane] == (wanted), "%s of %08x and %08x is %08x", #lanes, (unsigned)a, \
                     (unsigned)b, (unsigned)found[lane]); \
    } while (0)

static void check_words(tg_lanes left, tg_lanes right, int lane, uint32_t a, uint32_t b) {
    CHECK_LANES(tg_lanes_splat(b), true, b);
    CHECK_LANES(tg_lanes_and(left, right), true, a & b);
    CHECK_LANES(tg_lanes_or(left, right), true, a | b);
    CHECK_LANES(tg_lanes_xor(left, right), true, a ^ b);
    CHECK_LANES(tg_lanes_but(left, right), true, a & ~b);
    CHECK_LANES(tg_lanes_add(left, right), true, a + b);
    CHECK_LANES(tg_lanes_subtract(left, right), true, a - b);
    CHECK_LANES(tg_lanes_signs(left), true, mask_of(a >> 31));
    CHECK_LANES(tg_lanes_equal(left, right), true, mask_of(a == b));
    CHECK_LANES(tg_lanes_lowest(left, right), true, TG_MIN(a, b));
    CHECK_LANES(tg_lanes_highest(left, right), true, TG_MAX(a, b));
}

static void check_floats(tg_lanes left, tg_lanes right, int lane, uint32_t a, uint32_t b) {
    float x = float_of(a);
    float y = float_of(b);
    CHECK_LANES(tg_lanes_plus(left, right), !isnan(x + y), tg_float_bits(x + y));
    CHECK_LANES(tg_lanes_minus(left, right), !isnan(x - y), tg_float_bits(x - y));
    CHECK_LANES(tg_lanes_times(left, right), !isnan(x * y), tg_float_bits(x * y));
    CHECK_LANES(tg_lanes_larger(left, right), x < y || x > y, x > y ? a : b);
    CHECK_LANES(tg_lanes_at_most(left, right), true, mask_of(x <= y));
    CHECK_LANES(tg_lanes_truncate(left), x >= 0 && x < 2147483648.0F, (uint32_t)x);
    CHECK_LANES(tg_lanes_not_finite(left), true, mask_of(!isfinite(x)));
    CHECK_LANES(tg_lanes_depth_ranks(left), true, tg_depth_rank(x));
    CHECK_LANES(tg_lanes_rank_depths(tg_lanes_depth_ranks(left)), isfinite(x) && x != 0, a);
}

static void check_across_lanes(const uint32_t words[16]) {
    tg_lane_square turned = tg_lanes_transposed(tg_lanes_load(words), tg_lanes_load(words + 4),
                                                tg_lanes_load(words + 8), tg_lanes_load(words + 12));
    for (int place = 0; place < 4; place++) {
        uint32_t found[4];
        tg_lanes_store(found, turned.of[place]);
        const uint32_t wanted[] = {words[place], words[4 + place], words[8 + place], words[12 + place]};
        assert_memory_equal(found, wanted, sizeof wanted);
    }
    assert_int_equal(tg_lanes_all_set(tg_lanes_signs(tg_lanes_load(words))),
                     (words[0] & words[1] & words[2] & words[3]) >> 31);
}
#endif

TEST(each_lane_gives_what_plain_c_does) {
#if TG_SIMD
    print_message("with %s\n", TG_SIMD_NAME);
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        uint32_t storage[20];
        for (size_t i = 0; i < COUNT(storage); i++) {
            storage[i] = awkward_word(&seed);
        }
        const uint32_t *words = storage + round % 4;
        for (int lane = 0; lane < 4; lane++) {
            check_words(tg_lanes_load(words), tg_lanes_load(words + 4), lane, words[lane], words[4 + lane]);
            check_floats(tg_lanes_load(words), tg_lanes_load(words + 4), lane, words[lane], words[4 + lane]);
        }
        check_across_lanes(words);
    }
#elif !defined(THRONG_NO_SIMD) && (defined(__x86_64__) || defined(__aarch64__) || defined(__EMSCRIPTEN__))
    fail_msg("this processor was meant to have vector code");
#else
    skip();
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
    float any = float_of(awkward_word(seed));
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
    require(tg_sort(&allocator, jobs, &sorter, (tg_ranks){depths, most_layer ? layers : NULL, count}, &order));
    qsort(items, count, sizeof *items, by_order);
    for (uint32_t i = 0; i < count; i++) {
        require_that((order ? order[i] : i) == items[i].index, "place %u of %u, in spread %d with layers to %d",
                     (unsigned)i, (unsigned)count, spread, most_layer);
    }
    tg_sorter_release(&allocator, &sorter);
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

TEST(culling_keeps_what_reaches_the_view) {
    static throng_vec2 places[SPRITES];
    static throng_vec2 scales[SPRITES];
    static const uint32_t pixels[SIDE * SIDE] = {UINT32_MAX, [SIDE * SIDE - 1] = UINT32_MAX};
    test_log log = {0};
    throng_context *context =
        throng_create(&(throng_desc){.logger = collecting_logger(&log), .jobs.workers = THRONG_NO_THREADS});
    throng_list *list = throng_create_list(context);
    throng_sprite base = throng_sprite_at(0, 0);
    base.image = throng_create_image(context, &(throng_image_desc){.width = SIDE, .height = SIDE, .pixels = pixels});
    uint64_t seed = 5;
    for (int round = 0; round < 8; round++) {
        uint64_t culled = 0;
        uint64_t skipped = 0;
        for (size_t i = 0; i < SPRITES; i++) {
            float scale = round & 1 ? random_float(&seed, 1, 9) * (i % 3 ? 1.0F : -1.0F) : 3;
            scales[i] = (throng_vec2){scale, scale};
            places[i] = place_of(&seed, scale, &culled, &skipped);
        }
        base.flags = round & 2 ? THRONG_SORT_BY_Y : 0;
        throng_begin(list, &(throng_view){.width = VIEW, .height = VIEW});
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_gives_what_plain_c_does),
        cmocka_unit_test(the_sort_agrees_with_qsort),
        cmocka_unit_test(a_sort_too_large_for_the_cache_agrees_with_qsort),
        cmocka_unit_test(culling_keeps_what_reaches_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
