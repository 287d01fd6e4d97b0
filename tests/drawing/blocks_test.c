/* Sprites are queued and culled in blocks of 64. Wherever the blocks end, and however the sprites were submitted, each
 * must come out as itself. Every sprite here is one pixel, and two compete for each place. */
#include "drawing/reference.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 512 };

typedef struct dots {
    size_t count;
    throng_vec2 *places;
    throng_color *tints;
    float *depths;
    int16_t *layers;
    picture expected;
} dots;

/* Changes the value now and then: for every sprite in some stretches, and seldom in others. */
typedef struct drift {
    int left, rarity;
} drift;

static bool changes(drift *state, uint64_t *seed) {
    if (state->left-- == 0) {
        *state = (drift){random_between(seed, 1, 3000), (int[]){1, 5, 300, 100000}[random_next(seed) % 4]};
    }
    return random_between(seed, 1, state->rarity) == 1;
}

static dots make_dots(int height, int hidden_percent, bool ordered, uint64_t seed) {
    size_t places = (size_t)WIDTH * (size_t)height;
    size_t count = 2 * places;
    dots all = {count,
                calloc(count, sizeof *all.places),
                calloc(count, sizeof *all.tints),
                calloc(count, sizeof *all.depths),
                calloc(count, sizeof *all.layers),
                solid_picture(WIDTH, height, CLEAR)};
    require(all.places && all.tints && all.depths && all.layers);
    drift drifts[3] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t place = i % places;
        size_t row = place / WIDTH;
        uint32_t color = random_next(&seed);
        bool hidden = random_between(&seed, 0, 99) < hidden_percent;
        all.places[i] = (throng_vec2){hidden ? -50 : (float)(place % WIDTH), (float)row};
        all.tints[i] = i && !changes(&drifts[0], &seed)
                           ? all.tints[i - 1]
                           : throng_rgba((uint8_t)color, (uint8_t)(color >> 8), (uint8_t)(color >> 16), 255);
        if (ordered && i) {
            all.depths[i] = changes(&drifts[1], &seed) ? (float)random_between(&seed, -3, 3) : all.depths[i - 1];
            all.layers[i] = (int16_t)(changes(&drifts[2], &seed) ? random_between(&seed, -1, 1) : all.layers[i - 1]);
        }
        bool loses = i >= places && all.places[place].x >= 0 &&
                     (all.layers[i] != all.layers[place] ? all.layers[i] < all.layers[place]
                                                         : all.depths[i] < all.depths[place]);
        if (!hidden && !loses) {
            all.expected.pixels[place] = all.tints[i];
        }
    }
    return all;
}

static void free_dots(dots *all) {
    free(all->places);
    free(all->tints);
    free(all->depths);
    free(all->layers);
    picture_free(all->expected);
}

static void draw_stretch(throng_list *list, const dots *all, throng_sprite base, size_t first, size_t count,
                         bool bulk) {
    if (bulk) {
        throng_draw_many(list, &(throng_sprites){.count = count,
                                                 .base = &base,
                                                 .positions = {all->places + first, 0},
                                                 .tints = {all->tints + first, 0},
                                                 .depths = {all->depths + first, 0},
                                                 .layers = {all->layers + first, 0}});
        return;
    }
    for (size_t i = first; i < first + count; i++) {
        base.x = all->places[i].x;
        base.y = all->places[i].y;
        base.tint = all->tints[i];
        base.depth = all->depths[i];
        base.layer = all->layers[i];
        throng_draw(list, &base);
    }
}

/* In stretches: a call each, in bulk, or through another list. Some have a preset pivot. */
static void check_dots(scene *s, int height, int hidden_percent, bool ordered, bool some_pivots) {
    uint64_t seed = (uint64_t)height + (uint64_t)hidden_percent;
    dots all = make_dots(height, hidden_percent, ordered, seed);
    throng_list *other = throng_create_list(s->context);
    throng_sprite base = image_sprite(scene_image(s, solid_picture(1, 1, WHITE)), 0, 0);
    base.flags = ordered ? THRONG_SORT_BY_Y : 0;
    scene_resize(s, WIDTH, height);
    /* Once an image has been drawn, it takes the fast path. */
    picture_free(scene_draw(s, &base, 1));
    scene_begin(s);
    for (size_t first = 0, count; first < all.count; first += count) {
        count = (size_t)random_between(&seed, 1, random_next(&seed) % 2 ? 20 : 2000);
        count = count < all.count - first ? count : all.count - first;
        uint32_t way = random_next(&seed);
        base.pivot = some_pivots && way % 16 == 0 ? THRONG_PIVOT_TOP_LEFT : THRONG_PIVOT_ART;
        throng_begin(other, &s->view);
        draw_stretch(way & 32 ? other : s->list, &all, base, first, count, way & 64);
        throng_append(s->list, other);
    }
    picture drawn = scene_finish(s);
    assert_picture_near(drawn, all.expected, 0, "%zu sprites, %d%% hidden", all.count, hidden_percent);
    picture_free(drawn);
    throng_destroy_list(other);
    free_dots(&all);
}

TEST(each_sprite_keeps_its_own_look_and_place) {
    scene *s = scene_open(NULL, 1, 1);
    for (int round = 0; round < 8; round++) {
        check_dots(s, 12 + round, (int[]){0, 1, 50, 97}[round % 4], round & 4, true);
    }
    scene_close(s);
}

TEST(so_it_does_when_threads_share_the_sort) {
    scene *s = scene_open(&(throng_desc){.jobs.workers = 2}, 1, 1);
    check_dots(s, 390, 90, true, false);
    check_dots(s, 260, 80, false, true);
    scene_close(s);
}

TEST(so_it_does_when_the_records_go_in_slices) {
    scene *s = scene_open(&(throng_desc){.budgets.gpu_bytes = 256 << 10, .page_size = 64}, 1, 1);
    check_dots(s, 20, 10, true, true);
    assert_true(throng_get_stats(s->context).extra_passes > 0);
    scene_close(s);
}

TEST(one_odd_sprite_among_many_in_view_is_told_from_the_rest) {
    enum { SPRITES = 35, FIRST_CULLED = 4, ODDITIES = 6 };
    scene *s = scene_open(NULL, SPRITES, 1);
    picture dot = solid_picture(1, 1, WHITE);
    throng_sprite both[] = {image_sprite(scene_image(s, dot), 0, 0), image_sprite(scene_image(s, dot), 0, 0)};
    picture_free(scene_draw(s, both, 2));
    throng_destroy_image(s->context, both[1].image);
    /* What takes its slot must not be drawn for it. A slot is taken again only once many others have been freed. */
    throng_image others[2000];
    for (size_t i = 0; i < COUNT(others); i++) {
        others[i] = scene_image(s, dot);
    }
    for (size_t i = 0; i < COUNT(others); i++) {
        throng_destroy_image(s->context, others[i]);
    }
    throng_sprite heir = image_sprite(scene_image(s, dot), 0, 0);
    picture_free(scene_draw(s, &heir, 1));
    for (int trial = 0; trial < SPRITES * ODDITIES; trial++) {
        int place = trial % SPRITES;
        int oddity = trial / SPRITES;
        throng_sprite row[SPRITES];
        for (int i = 0; i < SPRITES; i++) {
            row[i] = image_sprite(both[0].image, (float)i, 0);
        }
        row[place].image = oddity == 0 ? both[1].image : oddity == 1 ? (throng_image){0} : both[0].image;
        row[place].rotation = oddity == 2 ? NAN : 0;
        row[place].x = oddity == 3 ? INFINITY : oddity == 4 ? -50 : row[place].x;
        row[place].y = oddity == 5 ? 50 : 0;
        scene_begin(s);
        for (int i = 0; i < SPRITES; i++) {
            throng_draw(s->list, &row[i]);
        }
        throng_flush(s->list);
        throng_end_frame(s->context);
        throng_stats stats = throng_get_stats(s->context);
        assert_int_equal(stats.quads, SPRITES - 1);
        assert_int_equal(stats.culled, oddity >= FIRST_CULLED);
        assert_int_equal(stats.skipped, oddity < FIRST_CULLED);
    }
    test_log log = scene_take_log(s);
    assert_int_equal(log.errors + log.warnings, 3); /* stale, null and not finite, once each */
    scene_close(s);
}

TEST(a_sprite_in_view_uploads_32_bytes_and_only_the_extras_that_it_has) {
    enum { SPRITES = 10000, RECORD = 32, INDEX = 4, TEXEL = 16 };
    static const struct {
        bool sorted, custom;
        uint64_t bytes;
    } cases[] = {{false, false, RECORD}, {true, false, RECORD + INDEX}, {false, true, RECORD + INDEX + TEXEL}};
    const throng_custom custom = {{1, 2, 3, 4}, 0};
    scene *s = scene_open_null(NULL, 100, 100);
    throng_sprite sprite = image_sprite(scene_image(s, solid_picture(1, 1, WHITE)), 0, 0);
    for (size_t round = 0; round <= COUNT(cases); round++) {
        size_t which = round % COUNT(cases);
        sprite.custom = cases[which].custom ? &custom : NULL;
        scene_begin(s);
        for (int i = 0; i < 2 * SPRITES; i++) {
            sprite.x = sprite.rotation = i % 2 ? -500 : (float)(i % 100);
            sprite.depth = cases[which].sorted ? (float)(i % 7) : 0;
            sprite.tint.r = (uint8_t)i;
            throng_draw(s->list, &sprite);
        }
        assert_int_equal(throng_flush(s->list), THRONG_OK);
        throng_end_frame(s->context);
        /* The first frame also uploads the image. */
        if (round > 0) {
            assert_int_equal(throng_get_stats(s->context).bytes_uploaded, cases[which].bytes * SPRITES);
        }
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sprite_keeps_its_own_look_and_place),
        cmocka_unit_test(so_it_does_when_threads_share_the_sort),
        cmocka_unit_test(so_it_does_when_the_records_go_in_slices),
        cmocka_unit_test(one_odd_sprite_among_many_in_view_is_told_from_the_rest),
        cmocka_unit_test(a_sprite_in_view_uploads_32_bytes_and_only_the_extras_that_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
