#include "feature_scenes.h"

#include <stdlib.h>

/* Defines the loop that a game with this feature would write. The arguments are its statements that set the feature
 * on `sprite`, from `values[i]`. A macro, so that each loop is compiled knowing which fields it sets. */
#define DEFINE_LOOP(name, value_type, ...) \
    void name(void *user) { \
        const feature_scene *with = user; \
        const scene *world = with->world; \
        const throng_playback *playbacks = with->playbacks ? with->playbacks : world->playbacks; \
        const value_type *values = with->values; \
        throng_list *list = world->ours->list; \
        for (uint32_t i = 0; i < world->count; i++) { \
            const entity *each = &world->entities[i]; \
            throng_sprite sprite = throng_sprite_at(each->x, each->y); \
            sprite.playback = playbacks[i]; \
            sprite.rotation = each->rotation; \
            sprite.scale_x = sprite.scale_y = each->scale; \
            sprite.tint = each->tint; \
            sprite.flags = THRONG_SORT_BY_Y | (each->left ? THRONG_FLIP_X : 0); \
            __VA_ARGS__; \
            throng_draw(list, &sprite); \
        } \
    }

/* clang-format off */
DEFINE_LOOP(record_without_feature, void, (void)values)
static DEFINE_LOOP(record_pivots, uint8_t, sprite.pivot = values[i])
static DEFINE_LOOP(record_pivot_offsets, throng_vec2, sprite.pivot_offset = values[i])
static DEFINE_LOOP(record_heights, float, sprite.z = values[i])
static DEFINE_LOOP(record_layers, int16_t, sprite.layer = values[i])
static DEFINE_LOOP(record_custom_data, throng_custom, sprite.material = with->material; sprite.custom = &values[i])
static DEFINE_LOOP(record_regions, throng_rect, throng_shape shape = {.region = values[i]}; sprite.shape = &shape)
static DEFINE_LOOP(record_nine_slices, throng_vec2,
                   throng_shape shape = {.fill = THRONG_FILL_ART, .size = values[i]}; sprite.shape = &shape)
static DEFINE_LOOP(record_skews, float, throng_affine skew = {1, 0, values[i], 1, 0, 0}; sprite.transform = &skew)

static float between(feature_scene *with, float low, float high) {
    return bench_random_float(&with->world->seed, low, high);
}
/* clang-format on */

static void *allocate_values(feature_scene *with, size_t size) {
    with->values = bench_alloc(with->world->count, size);
    return with->values;
}

/* For the types that are all floats. */
static void fill_floats(feature_scene *with, size_t size, float low, float high) {
    float *values = allocate_values(with, size);
    for (size_t i = 0; i < with->world->count * (size / sizeof *values); i++) {
        values[i] = between(with, low, high);
    }
}

static void start_playbacks(feature_scene *with, const cast *art) {
    const scene *world = with->world;
    with->playbacks = bench_alloc(world->count, sizeof *with->playbacks);
    for (uint32_t i = 0; i < world->count; i++) {
        const entity *each = &world->entities[i];
        with->playbacks[i] = throng_play(art->clips[each->clip], each->start_ms * THRONG_MILLISECOND);
    }
}

static void use_own_art(feature_scene *with, cast_style style) {
    with->art = make_styled_cast(with->world->ours->context, paint_tile, style);
    start_playbacks(with, with->art);
}

/* Some time in the last half second, by when every clip had started. */
static throng_time recently(feature_scene *with) {
    return (with->world->now_ms - bench_random_below(&with->world->seed, 500)) * THRONG_MILLISECOND;
}

static void prepare_pivots(feature_scene *with) {
    uint8_t *pivots = allocate_values(with, sizeof *pivots);
    for (uint32_t i = 0; i < with->world->count; i++) {
        pivots[i] = (uint8_t)(THRONG_PIVOT_TOP_LEFT + bench_random_below(&with->world->seed, 9));
    }
}

static void prepare_pivot_offsets(feature_scene *with) {
    fill_floats(with, sizeof(throng_vec2), -12, 12);
}

static void prepare_heights(feature_scene *with) {
    fill_floats(with, sizeof(float), 1, 50);
}

static void prepare_speeds(feature_scene *with) {
    start_playbacks(with, with->world->art);
    for (uint32_t i = 0; i < with->world->count; i++) {
        double speed = (double)between(with, 0.5F, 2);
        throng_set_speed(with->world->ours->context, &with->playbacks[i], speed, recently(with));
    }
}

static void prepare_pauses(feature_scene *with) {
    start_playbacks(with, with->world->art);
    for (uint32_t i = 0; i < with->world->count; i++) {
        throng_set_paused(with->world->ours->context, &with->playbacks[i], true, recently(with));
    }
}

static void prepare_custom_data(feature_scene *with) {
    static const char flash[] = "vec4 pixel(ThrongPixel p) {\n"
                                "    return vec4(mix(p.color.rgb, p.custom.rgb, p.custom.a), p.color.a);\n"
                                "}\n";
    with->material = throng_create_material(with->world->ours->context, "flash", flash);
    throng_custom *customs = allocate_values(with, sizeof *customs);
    for (uint32_t i = 0; i < with->world->count; i++) {
        for (int channel = 0; channel < 4; channel++) {
            customs[i].values[channel] = between(with, 0, 1);
        }
        customs[i].bits = i;
    }
}

static void prepare_regions(feature_scene *with) {
    throng_rect *regions = allocate_values(with, sizeof *regions);
    for (uint32_t i = 0; i < with->world->count; i++) {
        regions[i].x = between(with, 0, 8);
        regions[i].y = between(with, 0, 8);
        regions[i].width = between(with, 12, 24);
        regions[i].height = between(with, 12, 24);
    }
}

static void prepare_nine_slices(feature_scene *with) {
    use_own_art(with, CAST_NINE_SLICES);
    fill_floats(with, sizeof(throng_vec2), 24, 48);
}

static void prepare_skews(feature_scene *with) {
    fill_floats(with, sizeof(float), -0.4F, 0.4F);
}

static void prepare_layers(feature_scene *with) {
    int16_t *layers = allocate_values(with, sizeof *layers);
    for (uint32_t i = 0; i < with->world->count; i++) {
        layers[i] = (int16_t)bench_random_below(&with->world->seed, 8);
    }
}

/* A perspective camera over the middle of the screen's rectangle, just high enough to see all of it. */
static void prepare_3d_view(feature_scene *with) {
    const float height = 900;
    const float nearest = 10;
    const float furthest = 4000;
    const float depth_scale = (furthest + nearest) / (furthest - nearest);
    throng_scene *camera = with->values = bench_alloc(1, sizeof *camera);
    *camera = (throng_scene){.right = {1, 0, 0}, .down = {0, 1, 0}};
    float *matrix = camera->view_projection;
    matrix[0] = 2 * height / SCREEN_WIDTH;
    matrix[5] = -2 * height / SCREEN_HEIGHT;
    matrix[10] = -depth_scale;
    matrix[11] = -1;
    matrix[12] = -height;
    matrix[13] = height;
    matrix[14] = depth_scale * height - 2 * furthest * nearest / (furthest - nearest);
    matrix[15] = height;
    with->camera = camera;
}

/* The sprites' ages lie on both sides of CAST_LINK_MS for as long as the rounds last. */
static void prepare_chains(feature_scene *with) {
    use_own_art(with, CAST_CHAINS);
}

const feature features[FEATURE_COUNT] = {
    {"pivot", "any of the nine preset pivots", prepare_pivots, record_pivots},
    {"pivot_offset", "a pivot offset", prepare_pivot_offsets, record_pivot_offsets},
    {"z", "a height", prepare_heights, record_heights},
    {"speed", "a speed from 0.5 to 2", prepare_speeds, record_without_feature},
    {"pause", "paused", prepare_pauses, record_without_feature},
    {"custom_data", "custom data, and a material that reads it", prepare_custom_data, record_custom_data},
    {"region", "a region of the image", prepare_regions, record_regions},
    {"nine_slice", "a nine-slice of 24 to 48 px", prepare_nine_slices, record_nine_slices},
    {"transform", "a skew", prepare_skews, record_skews},
    {"layers", "any of 8 layers", prepare_layers, record_layers},
    {"view_3d", "a perspective view of the same half", prepare_3d_view, record_without_feature},
    {"chained_clip", "a clip that leads to another, which about half have reached", prepare_chains,
     record_without_feature},
};

void release_feature_scene(feature_scene *with) {
    free(with->values);
    free(with->playbacks);
    free(with->art);
}
