/* The impostors' shaders, and their one draw. */
#include "crowd/impostor/impostor.h"
#include "crowd/movers.h"

extern const char tg_surface_glsl[];
extern const char tg_stand_ins_glsl[];
extern const char tg_fade_glsl[];
extern const char tg_impostor_glsl[];
extern const char tg_impostor_vert_glsl[];
extern const char tg_impostor_frag_glsl[];
extern const char tg_crowd_frag_glsl[];

enum { MAPS = 1 << 0, MOVERS = 1 << 1, LINEAR = 1 << 2 };

/* A shadow is cast from this many pixels further away, since the light sees another picture than the camera does. */
#define SHADOW_BIAS 2.0F

/* `steps` are a pixel and a step of depth in the model's units; a step of clip z in the depth buffer; and the steps by
 * which depth is pushed away. */
#define OWN_UNIFORMS(X) \
    X(vec4, axes[3]) /* from tg_upright_axes */ \
    X(vec4, center)  /* of the rest pose */ \
    X(vec4, steps) \
    X(uvec4, layout) /* the sequences of one outfit */
#define ALL_UNIFORMS(X) TG_CROWD_UNIFORMS(X) OWN_UNIFORMS(X)

typedef struct impostor_uniforms {
    tg_crowd_uniforms view;
    OWN_UNIFORMS(TG_UNIFORM_IN_C)
} impostor_uniforms;

static const tg_shader_constant constants[] = {TG_MEMBER_CONSTANTS,
                                               TG_SHADER_CONSTANT(TG_BAKED_CLIP_ROWS),
                                               TG_SHADER_CONSTANT(TG_HANDLE_INDEX_BITS),
                                               TG_SHADER_CONSTANT(TG_HANDLE_INDEX_MASK),
                                               TG_SHADER_CONSTANT(TG_RINGS),
                                               TG_SHADER_CONSTANT(TG_RING_ROWS),
                                               TG_SHADER_CONSTANT(TG_PIXEL_UNLIT),
                                               TG_SHADER_CONSTANT(TG_MIDDLE_DEPTH),
                                               TG_SHADER_CONSTANT(TG_SLOPE_STEPS),
                                               TG_SHADER_CONSTANT(TG_BACKS_DISCARDED),
                                               {0}};

static const char macros[] = "#define THRONG_CROWD\n#define THRONG_IMPOSTOR\n#define TG_DISCARDS\n";

const tg_shader_family tg_impostor_family = {
    .audience = TG_FOR_CROWDS,
    .features = {"TG_MAPS", "TG_MOVERS", "TG_LINEAR"},
    .vertex = {macros, "#define TG_VERTEX_STAGE\n", tg_clock_glsl, tg_member_glsl, TG_MOVER_GLSL, tg_surface_glsl,
               tg_stand_ins_glsl, tg_fade_glsl, tg_impostor_glsl, tg_impostor_vert_glsl},
    .fragment = {macros, tg_surface_glsl, tg_impostor_glsl, tg_impostor_frag_glsl, tg_crowd_frag_glsl},
    .samplers = {"tg_model", "tg_member_table", "tg_motion_table", "tg_extras", "tg_order", "tg_pictures", "tg_paths"},
    .constants = constants,
    .uniforms = TG_UNIFORM_BLOCK(ALL_UNIFORMS)};

bool tg_require_impostor_programs(throng_context *context, tg_error *error) {
    uint32_t linear = context->gpu.linear_blending ? LINEAR : 0U;
    const uint32_t variants[] = {linear, linear | MAPS, linear | MOVERS, linear | MAPS | MOVERS};
    return tg_require_variants(&context->materials, &tg_impostor_family, variants, THRONG_WITH_MOVEMENT ? 4 : 2, error);
}

static impostor_uniforms uniforms_of(const tg_far_job *job, const tg_crowd_uniforms *view, throng_time now) {
    const tg_impostors *impostors = job->crowd->impostors;
    const tg_model *model = &job->crowd->resolved_model->model;
    tg_matrix axes = tg_upright_axes(model);
    throng_vec3 center = tg_volume_center(model->rest.bounds);
    float depth_step = tg_impostor_depth_step(impostors);
    bool shadow = job->pass->depth_only && job->pass->detail_view;
    impostor_uniforms uniforms = {
        *view,
        {{axes.x.x, axes.x.y, axes.x.z}, {axes.y.x, axes.y.y, axes.y.z}, {axes.z.x, axes.z.y, axes.z.z}},
        {center.x, center.y, center.z},
        {impostors->pixel_size, impostors->pixel_size * depth_step, job->scene->zero_to_one ? 1 : 0.5F,
         shadow ? SHADOW_BIAS / depth_step : 0},
        {impostors->clip_count}};
    memcpy(uniforms.view.eye, job->eye, sizeof job->eye);
    uniforms.view.time[0] = (uint32_t)(uint64_t)now;
    uniforms.view.time[1] = (uint32_t)((uint64_t)now >> 32);
    return uniforms;
}

bool tg_draw_impostors(const tg_far_job *job, tg_material *material, const tg_crowd_uniforms *view, throng_time now) {
    static const tg_vertex_layout runs = {
        .buffers = {{sizeof(tg_span), true}}, .attributes = {{0, 0, 2}}, .attribute_count = 1};
    throng_context *context = job->context;
    tg_crowd *crowd = job->crowd;
    const tg_impostors *impostors = crowd->impostors;
    uint32_t features = (impostors->mapped ? MAPS : 0U) | (crowd->mover_count ? MOVERS : 0U) |
                        (context->gpu.linear_blending ? LINEAR : 0U);
    const tg_shader *shader = tg_material_shader(&context->materials, material, &tg_impostor_family, features);
    if (!shader) {
        return false;
    }
    impostor_uniforms uniforms = uniforms_of(job, view, now);
    tg_draw draw = {
        .pipeline = {.layout = &runs, .depth_test = true, .depth_write = true, .no_color = job->pass->depth_only},
        .vertices = {{job->runs, 0}},
        .indices = &impostors->indices,
        .textures = {{&crowd->resolved_model->table, 0},
                     {&crowd->tables[TG_MEMBER_TABLE], 0},
                     {&crowd->tables[TG_MOTION_TABLE], 0},
                     {&crowd->extras.table, 0},
                     {&impostors->order, 0},
                     {&impostors->table, 0},
                     {&context->resident.art_table.table, 0}},
        .uniforms = &uniforms,
        .count = 6 * TG_IMPOSTOR_RUN,
        .instances = impostors->runs.count};
    tg_material_apply(&context->materials, material, shader, &draw);
    tg_gpu_draw(&context->gpu, &draw);
    crowd->stats.triangles += 2 * (uint64_t)crowd->stats.impostors;
    crowd->stats.draws++;
    context->core.counts.draws++;
    return true;
}
