/* Drawing batches: the shader variant, its uniforms and its textures. */
#include "draw/renderer.h"

extern const char tg_sprite_varyings_glsl[], tg_sprite_vert_glsl[], tg_sprite_frag_glsl[];

/* A shader pays only for what its flush uses. */
enum {
    FEATURE_NEAREST = 1 << 0,
    FEATURE_LINEAR = 1 << 1,
    FEATURE_SOFT = 1 << 2,
    FEATURE_SIDE = 1 << 3,
    FEATURE_SHAPE = 1 << 4,
    FEATURE_PARTS = 1 << 5,
    FEATURE_COLOURED = 1 << 6,
    FEATURE_ACTORS = 1 << 7,
    FEATURE_OWN_TEXTURE = 1 << 8,
    FEATURE_MIPS = 1 << 9,
    FEATURE_OPAQUE = 1 << 10,
    FEATURE_SNAP = 1 << 11,
    FEATURE_LINEAR_LIGHT = 1 << 12,
    FEATURE_INDEXED = 1 << 13,
    FEATURE_WHOLE_RECORDS = 1 << 14,
    FEATURE_DRESS_BASES = 1 << 15
};

enum { NUMBERS = 8 };

#define SPRITE_UNIFORMS(X) X(mat4, matrix) X(vec4, view[3]) X(vec4, source[4]) X(uvec4, numbers[2])
typedef TG_UNIFORM_STRUCT(SPRITE_UNIFORMS) sprite_uniforms;

const tg_shader_family tg_sprite_family = {
    .audience = TG_FOR_SPRITES,
    .features = {"TG_NEAREST", "TG_LINEAR", "TG_SOFT", "TG_SIDE", "TG_SHAPE", "TG_PARTS", "TG_COLOURED", "TG_ACTORS",
                 "TG_OWN_TEXTURE", "TG_MIPS", "TG_OPAQUE", "TG_SNAP", "TG_LINEAR_LIGHT", "TG_INDEXED",
                 "TG_WHOLE_RECORDS", "TG_DRESS_BASES"},
    .vertex = {"#define TG_VARYING out\n", tg_sprite_varyings_glsl, tg_clock_glsl, tg_sprite_vert_glsl},
    .fragment = {"#define TG_VARYING in\n", tg_sprite_varyings_glsl, tg_sprite_frag_glsl},
    .samplers = {"tg_pixels", "tg_art_table", "tg_records", "tg_actors"},
    .uniforms = TG_UNIFORM_BLOCK(SPRITE_UNIFORMS)};

const uint32_t tg_trial_features = FEATURE_NEAREST;

static uint32_t features_of(const tg_flush *flush, const tg_batch *batch, const tg_texture *pixels,
                            const tg_addressing *addressing) {
    const struct {
        uint32_t feature;
        bool wanted;
    } features[] = {{FEATURE_NEAREST, !(flush->all_flags & TG_RECORD_LINEAR) || !(flush->any_flags & TG_RECORD_LINEAR)},
                    {FEATURE_LINEAR, flush->any_flags & TG_RECORD_LINEAR},
                    {FEATURE_SOFT, flush->any_flags & TG_RECORD_SOFT},
                    {FEATURE_SIDE, flush->any_flags & TG_RECORD_SIDE},
                    {FEATURE_SHAPE, flush->any_flags & TG_RECORD_SHAPE},
                    {FEATURE_PARTS, flush->parts},
                    /* Otherwise a part's colour is folded into the tint, where a material would see it. */
                    {FEATURE_COLOURED, flush->coloured || (flush->parts && batch->style.material.id)},
                    {FEATURE_ACTORS, flush->actors != NULL},
                    {FEATURE_OWN_TEXTURE, batch->slot != 0},
                    {FEATURE_MIPS, pixels->mips != 0},
                    {FEATURE_OPAQUE, batch->style.blend == THRONG_BLEND_OPAQUE},
                    {FEATURE_SNAP, flush->camera.snap},
                    {FEATURE_LINEAR_LIGHT, flush->context->gpu.linear_blending},
                    {FEATURE_INDEXED, addressing->order != NULL},
                    {FEATURE_WHOLE_RECORDS, addressing->whole_records},
                    {FEATURE_DRESS_BASES, addressing->side_start > addressing->base_start}};
    uint32_t bits = 0;
    for (size_t i = 0; i < TG_COUNT(features); i++) {
        bits |= features[i].wanted ? features[i].feature : 0;
    }
    return bits;
}

static void set_uniforms(const tg_flush *flush, sprite_uniforms *uniforms, const tg_batch *batch,
                         const tg_texture *pixels, float margin, const uint32_t numbers[NUMBERS]) {
    const tg_camera *camera = &flush->camera;
    float row_direction = camera->target ? 1.0F : -1.0F;
    const float view[3][4] = {
        {camera->origin.x, camera->origin.y, camera->pixels_per_unit, margin},
        {camera->right.x, camera->right.y, camera->right.z, (float)camera->viewport.width / 2},
        {camera->down.x, camera->down.y, camera->down.z, (float)camera->viewport.height / 2 * row_direction}};
    tg_piece piece = batch->slot ? tg_piece_of(flush->context, batch->slot, batch->piece) : (tg_piece){0};
    float source[4][4] = {{(float)piece.area.x, (float)piece.area.y, 1 / (float)TG_OR(pixels->width, 1),
                           1 / (float)TG_OR(pixels->height, 1)},
                          {piece.window.left, piece.window.top, piece.window.right, piece.window.bottom},
                          {0},
                          {(float)pixels->mips}};
    tg_camera_screen_mapping(camera, source[2]);
    memcpy(uniforms->matrix, camera->matrix, sizeof uniforms->matrix);
    memcpy(uniforms->view, view, sizeof view);
    memcpy(uniforms->source, source, sizeof source);
    memcpy(uniforms->numbers, numbers, sizeof uniforms->numbers);
}

static void draw_batch(tg_flush *flush, const tg_batch *batch, const tg_addressing *addressing,
                       const uint32_t numbers[NUMBERS]) {
    static const tg_blending blendings[] = {[THRONG_BLEND_NORMAL] = TG_BLEND_OVER,
                                            [THRONG_BLEND_MULTIPLY] = TG_BLEND_MULTIPLY,
                                            [THRONG_BLEND_SCREEN] = TG_BLEND_SCREEN,
                                            [THRONG_BLEND_OPAQUE] = TG_BLEND_OFF};
    throng_context *context = flush->context;
    tg_material *material = tg_material_at(context, batch->style.material);
    const tg_texture *pixels = batch->slot ? tg_own_texture(context, batch->slot, batch->piece) : &context->atlas.array;
    uint32_t features = features_of(flush, batch, pixels, addressing);
    tg_error error;
    const tg_shader *shader = tg_material_compile(context, material, &tg_sprite_family, features, &error);
    if (!shader) {
        /* A shader that failed before was reported then. */
        if (error.code != THRONG_OK) {
            tg_flush_fail(flush, &error);
        }
        flush->result = TG_OR(flush->result, THRONG_ERROR_GPU);
        return;
    }
    uint32_t sampling = pixels->mips                ? TG_SAMPLE_LINEAR | TG_SAMPLE_MIPS
                        : features & FEATURE_LINEAR ? TG_SAMPLE_LINEAR
                                                    : 0;
    static const tg_vertex_layout indexed = {
        .buffers = {{sizeof(uint32_t), true}}, .attributes = {{.words = 1}}, .attribute_count = 1};
    sprite_uniforms uniforms;
    set_uniforms(flush, &uniforms, batch, pixels, material->text.margin, numbers);
    tg_draw draw = {.pipeline = {.layout = addressing->order ? &indexed : NULL,
                                 .primitive = TG_TRIANGLE_STRIP,
                                 .blending = blendings[batch->style.blend],
                                 .depth_test = flush->camera.depth_test,
                                 .depth_write = batch->style.blend == THRONG_BLEND_OPAQUE},
                    .vertices = {{addressing->order, batch->first * sizeof(uint32_t)}},
                    .textures = {{pixels, sampling},
                                 {&context->art_table.table, 0},
                                 {&flush->renderer->records, 0},
                                 {&flush->renderer->cast.table, 0}},
                    .uniforms = &uniforms,
                    .scissor = batch->style.has_scissor ? &batch->style.scissor : NULL,
                    .count = 4,
                    .instances = batch->quads};
    tg_material_apply(context, material, shader, &draw);
    tg_gpu_draw(&context->gpu, &draw);
    context->counts.draws++;
    context->counts.quads += batch->quads;
}

void tg_draw_batches(tg_flush *flush, uint32_t first, const tg_addressing *addressing) {
    throng_context *context = flush->context;
    uint64_t now = (uint64_t)flush->list->view.now;
    const uint32_t numbers[NUMBERS] = {(uint32_t)now,          (uint32_t)(now >> 32),   addressing->part_shift,
                                       addressing->side_start, addressing->dress_start, addressing->base_start};
    tg_heap_send(&context->gpu, &context->art_table);
    tg_camera_begin_pass(context, &flush->camera, NULL);
    for (uint32_t i = first; i < flush->list->batches.count; i++) {
        const tg_batch *batch = &flush->list->batches.items[i];
        /* With no page at all, every image of the batch is empty or late. */
        if (batch->slot || context->atlas.pages.count) {
            draw_batch(flush, batch, addressing, numbers);
        }
    }
    tg_gpu_end_pass(&context->gpu);
}
