/* Draws a crowd: once for each surface at each level of detail that is in view. */
#include "crowd/crowd.h"

/* How the fragment shader treats a triangle that is seen from behind. */
enum { BACKS_CULLED_ALREADY, BACKS_LIT, BACKS_DISCARDED };

typedef struct drawing {
    throng_context *context;
    tg_crowd *crowd;
    const tg_loaded_model *loaded;
    const throng_view *view;
    const throng_crowd_pass *pass;
    tg_material *material;
    const tg_buffer *roster;
    uint32_t looks;
} drawing;

throng_light throng_daylight(void) {
    return (throng_light){.to_sun = {0.45F, 0.75F, 0.5F},
                          .up = {0, 1, 0},
                          .sun = {0.8F, 0.75F, 0.66F},
                          .sky = {0.36F, 0.41F, 0.5F},
                          .ground = {0.2F, 0.18F, 0.15F}};
}

static float pixels_per_point(const throng_view *view) {
    return view->display_scale > 0 ? view->display_scale : 1;
}

/* In pixels from the bottom left. */
static tg_area viewport_of(const throng_view *view) {
    tg_area area = tg_viewport_pixels(view->viewport, pixels_per_point(view), view->width, view->height);
    area.y = view->height - area.y - area.height;
    return area;
}

static const char *fault_of(const throng_view *view) {
    if (!view || !view->scene) {
        return "the view has no scene";
    }
    for (int i = 0; i < 16; i++) {
        if (!isfinite(view->scene->view_projection[i])) {
            return "the scene's view_projection is not finite";
        }
    }
    if (view->target.id) {
        return "a render target has no depth; bind a framebuffer that has";
    }
    return view->width < 0 || view->height < 0 || view->width > 1 << 20 || view->height > 1 << 20
               ? "the view's width or height is out of range"
               : NULL;
}

/* A right-handed world reaches GL's clip space through a mirror. A matrix with none shows triangles the other way. */
static bool view_is_left_handed(const float *m) {
    bool perspective = m[3] != 0 || m[7] != 0 || m[11] != 0;
    int row = perspective ? 3 : 2;
    tg_matrix axes = {{m[0], m[1], m[row]}, {m[4], m[5], m[4 + row]}, {m[8], m[9], m[8 + row]}, {0, 0, 0}};
    return tg_determinant(&axes) > 0;
}

static void set_view_uniforms(const drawing *d, const tg_crowd_draw *call) {
    tg_gpu *gpu = &d->context->gpu;
    const float *m = d->view->scene->view_projection;
    throng_light light = d->pass->light ? *d->pass->light : throng_daylight();
    /* The camera looks along its w, or where that is constant, along its z. */
    throng_vec3 ahead = tg_direction((throng_vec3){m[3], m[7], m[11]},
                                     tg_direction((throng_vec3){m[2], m[6], m[10]}, (throng_vec3){0, 0, -1}));
    throng_vec3 up = tg_direction(light.up, (throng_vec3){0, 1, 0});
    throng_vec3 lighting[] = {
        tg_direction(light.to_sun, up), up, light.sun, light.sky, light.ground, tg_times(ahead, -1)};
    tg_area area = viewport_of(d->view);
    float screen[4] = {(float)area.x, (float)(area.y + area.height), 1 / pixels_per_point(d->view),
                       view_is_left_handed(m) ? 1.0F : 0.0F};
    tg_set_crowd_uniform(gpu, call, TG_CROWD_VIEW_PROJECTION, THRONG_UNIFORM_MAT4, m, 1);
    tg_set_crowd_uniform(gpu, call, TG_CROWD_LIGHT, THRONG_UNIFORM_VEC3, lighting, TG_COUNT(lighting));
    tg_set_crowd_uniform(gpu, call, TG_CROWD_SCREEN, THRONG_UNIFORM_VEC4, screen, 1);
}

/* A sampler wraps both axes alike, so the shader sees to mirroring and to an axis that differs. */
static void set_surface(const drawing *d, const tg_surface *surface, uint32_t level, int backs, tg_crowd_draw *call) {
    bool flat = surface->flags & TG_SURFACE_FLAT_FAR && level + 1 == d->loaded->model.level_count;
    float values[8] = {surface->cutoff, (float)backs, surface->flags & TG_SURFACE_UNLIT ? 0.0F : 1.0F,
                       flat ? 1.0F : 0.0F};
    if (surface->texture != TG_NONE) {
        const tg_model_texture *texture = &d->loaded->model.textures.items[surface->texture];
        bool repeats = texture->wrap_u == TG_MODEL_REPEAT || texture->wrap_v == TG_MODEL_REPEAT;
        uint32_t sampling =
            TG_SAMPLE_MIPS | (texture->nearest ? 0U : TG_SAMPLE_LINEAR) | (repeats ? TG_SAMPLE_REPEAT : 0U);
        call->bindings[TG_CROWD_SAMPLERS - 1] = (tg_binding){&d->loaded->textures[surface->texture], sampling};
        float more[] = {(float)texture->wrap_u, (float)texture->wrap_v, 1 / (float)texture->width,
                        1 / (float)texture->height};
        memcpy(values + 4, more, sizeof more);
    }
    tg_set_crowd_uniform(&d->context->gpu, call, TG_CROWD_SURFACE, THRONG_UNIFORM_VEC4, values, 2);
}

static bool draw_surface(const drawing *d, const tg_surface *surface) {
    tg_gpu *gpu = &d->context->gpu;
    int backs = surface->flags & TG_SURFACE_TWO_SIDED ? BACKS_LIT
                : d->looks & TG_LOOK_MIRRORED         ? BACKS_DISCARDED
                                                      : BACKS_CULLED_ALREADY;
    bool holes = surface->cutoff > 0 || backs == BACKS_DISCARDED || d->looks & TG_LOOK_SEE_THROUGH ||
                 d->material->text.pixel_for & TG_FOR_CROWDS;
    uint32_t features = (holes ? TG_CROWD_HOLES : 0U) | (d->pass->depth_only ? TG_CROWD_DEPTH_ONLY : 0U) |
                        (surface->texture != TG_NONE ? TG_CROWD_TEXTURED : 0U) |
                        (d->context->desc.linear_blending ? TG_CROWD_LINEAR : 0U);
    tg_crowd_draw call;
    if (!tg_begin_crowd_draw(d->context, d->crowd, d->loaded, d->material, features, d->roster, d->view->now, &call)) {
        return false;
    }
    set_view_uniforms(d, &call);
    bool turned = view_is_left_handed(d->view->scene->view_projection);
    call.draw.faces = backs != BACKS_CULLED_ALREADY ? TG_KEEP_BOTH : turned ? TG_KEEP_CLOCKWISE : TG_KEEP_ANTICLOCKWISE;
    call.draw.depth_test = call.draw.depth_write = true;
    call.draw.no_color = d->pass->depth_only;
    throng_crowd_stats *stats = &d->crowd->stats;
    for (uint32_t level = 0; level < d->loaded->model.level_count; level++) {
        call.draw.first = surface->levels[level].first;
        call.draw.count = surface->levels[level].count;
        call.draw.instances = stats->drawn[level];
        if (call.draw.count > 0 && call.draw.instances > 0) {
            set_surface(d, surface, level, backs, &call);
            gpu->backend->draw(gpu, &call.draw);
            stats->triangles += (uint64_t)call.draw.count / 3 * call.draw.instances;
            stats->draws++;
            d->context->counts.draws++;
        }
        call.attributes[TG_CROWD_ATTRIBUTES - 1].offset += stats->drawn[level] * sizeof(uint32_t);
    }
    return true;
}

static throng_result cull_and_draw(drawing *d) {
    throng_context *context = d->context;
    const throng_view *detail_view = TG_OR(d->pass->detail_view, d->view);
    tg_sight sight = {.view_projection = d->view->no_culling ? NULL : d->view->scene->view_projection,
                      .margin = d->pass->margin,
                      .detail_projection = detail_view->scene->view_projection,
                      .detail_height =
                          (float)viewport_of(detail_view).height / (d->pass->detail > 0 ? d->pass->detail : 1)};
    tg_error error;
    d->roster = tg_call_roster(&context->gpu, d->crowd, &d->loaded->model, &sight, &d->looks, &error);
    if (!d->roster) {
        tg_prefix_error(&error, "throng_draw_crowd");
        return tg_report(context, &error);
    }
    /* The material's pictures come last, as making room for anything else could evict them. */
    throng_result result = THRONG_OK;
    if (tg_material_prepare(context, d->material, TG_DESPERATE) == TG_NO_ROOM) {
        result = tg_report_error(context, THRONG_ERROR_LIMIT, "%s: its textures do not fit throng_budgets.gpu_bytes",
                                 d->material->name);
    }
    tg_area area = viewport_of(d->view);
    context->gpu.backend->begin_pass(&context->gpu, &(tg_pass){.viewport = area});
    for (uint32_t i = 0; result == THRONG_OK && i < d->loaded->model.surfaces.count; i++) {
        result = draw_surface(d, &d->loaded->model.surfaces.items[i]) ? THRONG_OK : context->error.code;
    }
    tg_atlas_end_pass(&context->atlas);
    return result;
}

throng_result throng_draw_crowd(throng_context *context, throng_crowd crowd, const throng_view *view,
                                const throng_crowd_pass *pass) {
    static const throng_crowd_pass plain = {0};
    drawing d = {context, tg_crowd_for(context, crowd, __func__), .view = view, .pass = TG_OR(pass, &plain)};
    if (!d.crowd) {
        return THRONG_ERROR_HANDLE;
    }
    d.crowd->stats = (throng_crowd_stats){.members = d.crowd->stats.members};
    const char *fault = TG_OR(fault_of(view), fault_of(TG_OR(d.pass->detail_view, view)));
    if (fault || !(d.pass->margin >= 0 && d.pass->detail >= 0)) {
        return tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: %s", __func__,
                               TG_OR(fault, "the pass's margin or detail is negative or NaN"));
    }
    d.material = tg_material_at(context, d.pass->material);
    if (!d.material) {
        return tg_report_bad_handle(context, __func__, "material", d.pass->material.id);
    }
    throng_result result = THRONG_OK;
    tg_area area = viewport_of(view);
    d.loaded = tg_crowd_prepare(context, d.crowd, __func__, &result);
    throng_result drawn = d.loaded && area.width > 0 && area.height > 0 ? cull_and_draw(&d) : THRONG_OK;
    tg_gpu_leave(&context->gpu);
    return TG_OR(result, drawn);
}
