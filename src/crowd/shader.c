/* The crowd's shaders, and what every draw through them needs. */
#include "crowd/crowd.h"

extern const char tg_pose_glsl[];
extern const char tg_crowd_vert_glsl[];
extern const char tg_crowd_frag_glsl[];

static const char crowd_macro[] = "#define THRONG_CROWD\n";

static const tg_shader_family crowd_family = {
    .audience = TG_FOR_CROWDS,
    .features = {"TG_BONES", "TG_STRETCHY", "TG_MORE_INFLUENCES", "TG_TEXTURED", "TG_HOLES", "TG_DEPTH_ONLY",
                 "TG_LINEAR", "TG_READ_BACK"},
    .vertex = {crowd_macro, tg_clock_glsl, tg_pose_glsl, tg_crowd_vert_glsl},
    .fragment = {crowd_macro, tg_crowd_frag_glsl},
    .samplers = {"tg_model", "tg_places", "tg_motions", "tg_picture"},
    .uniforms = {"tg_view_projection", "tg_numbers", "tg_light", "tg_screen", "tg_surface"}};

void tg_set_crowd_uniform(tg_gpu *gpu, const tg_crowd_draw *draw, tg_crowd_uniform uniform, throng_uniform_type type,
                          const void *values, uint32_t count) {
    gpu->backend->set_uniform(gpu, &draw->shader->program, draw->shader->locations[uniform], type, values, count);
}

bool tg_begin_crowd_draw(throng_context *context, const tg_crowd *crowd, const tg_loaded_model *loaded,
                         tg_material *material, uint32_t features, const tg_buffer *roster, throng_time now,
                         tg_crowd_draw *draw) {
    const tg_model *model = &loaded->model;
    if (model->encoding == THRONG_ENCODING_BONE) {
        features |= TG_CROWD_BONES | (model->stretchy ? TG_CROWD_STRETCHY : 0U) |
                    (model->influences.count ? TG_CROWD_MORE_INFLUENCES : 0U);
    }
    *draw = (tg_crowd_draw){
        .shader = tg_material_shader(context, material, &crowd_family, features),
        .bindings = {{&loaded->table, 0}, {&crowd->tables[TG_RECORD_PLACE], 0}, {&crowd->tables[TG_RECORD_MOTION], 0}}};
    if (!draw->shader) {
        return false;
    }
    for (size_t i = 0; i + 1 < TG_CROWD_ATTRIBUTES; i++) {
        draw->attributes[i] =
            (tg_attribute){&loaded->vertices, i * sizeof(tg_texel), sizeof(tg_vertex), 4, TG_ATTRIBUTE_UINT32, false};
    }
    draw->attributes[TG_CROWD_ATTRIBUTES - 1] =
        (tg_attribute){roster, 0, sizeof(uint32_t), 1, TG_ATTRIBUTE_UINT32, true};
    draw->draw = (tg_draw){.program = &draw->shader->program,
                           .attributes = draw->attributes,
                           .attribute_count = TG_CROWD_ATTRIBUTES,
                           .textures = draw->bindings,
                           .texture_count = TG_CROWD_SAMPLERS,
                           .indices = &loaded->indices};
    tg_material_apply(context, material, draw->shader, draw->bindings, &draw->draw.texture_count);
    uint32_t numbers[] = {(uint32_t)(uint64_t)now, (uint32_t)((uint64_t)now >> 32), (uint32_t)loaded->layout.bones,
                          (uint32_t)loaded->layout.influences, (uint32_t)loaded->layout.pose_stride};
    tg_set_crowd_uniform(&context->gpu, draw, TG_CROWD_NUMBERS, THRONG_UNIFORM_INT, numbers, TG_COUNT(numbers));
    return true;
}
