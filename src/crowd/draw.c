/* Draws a crowd: once for each surface at each level of detail that is in view. */
#include "crowd/impostor/impostor.h"
#include "crowd/movers.h"
#include "resident/targets.h"

typedef struct draw_job {
    throng_context *context;
    tg_crowd *crowd;
    const tg_loaded_model *loaded;
    const throng_view *view;
    const throng_crowd_pass *pass;
    tg_material *material;
    const tg_buffer *instance_buffer;
    tg_span batch; /* of its instances */
    uint32_t draw_flags;
    tg_far_job distant;

    tg_pass gpu_pass;
    bool bottom_up;   /* whether the first row of what is drawn into is its bottom one */
    float matrix[16]; /* the scene's, with y turned over where it is not */
    float detail_height;
} draw_job;

throng_light throng_daylight(void) {
    return (throng_light){.to_sun = {0.45F, 0.75F, 0.5F},
                          .up = {0, 1, 0},
                          .sun = {0.8F, 0.75F, 0.66F},
                          .sky = {0.36F, 0.41F, 0.5F},
                          .ground = {0.2F, 0.18F, 0.15F}};
}

static float pixels_per_point(const throng_view *view) {
    return view->display_scale > 0 && !view->target.id ? view->display_scale : 1;
}

/* In pixels from the top left. */
static tg_area viewport_of(const throng_view *view, const tg_target *target) {
    return tg_viewport_pixels(view->viewport, pixels_per_point(view),
                              target ? (int32_t)target->texture.width : view->width,
                              target ? (int32_t)target->texture.height : view->height);
}

static const char *view_error(const throng_view *view) {
    if (!view || !view->scene) {
        return "the view has no scene";
    }
    for (int i = 0; i < 16; i++) {
        if (!isfinite(view->scene->view_projection[i])) {
            return "the scene's view_projection is not finite";
        }
    }
    if (!isfinite(view->scene->depth_bias + view->scene->slope_bias)) {
        return "the scene's bias is not finite";
    }
    return view->width < 0 || view->height < 0 || view->width > 1 << 20 || view->height > 1 << 20
               ? "the view's width or height is out of range"
               : NULL;
}

/* The row of the matrix that grows with distance: w, or where that is constant, z or its opposite. */
static throng_vec3 ahead_of(const throng_scene *scene) {
    const float *m = scene->view_projection;
    return m[3] != 0 || m[7] != 0 || m[11] != 0
               ? (throng_vec3){m[3], m[7], m[11]}
               : tg_times((throng_vec3){m[2], m[6], m[10]}, scene->reversed_depth ? -1.0F : 1.0F);
}

/* A projection from a right-handed world to clip space has a negative determinant. With a positive one, the winding of
 * triangles is reversed. */
static bool view_is_left_handed(const draw_job *d) {
    const float *m = d->matrix;
    const throng_vec3 ahead = ahead_of(d->view->scene);
    tg_matrix axes = {{m[0], m[1], ahead.x}, {m[4], m[5], ahead.y}, {m[8], m[9], ahead.z}, {0, 0, 0}};
    return tg_determinant(&axes) > 0;
}

static void set_vec4(float vec4[4], throng_vec3 xyz, float w) {
    memcpy(vec4, (float[]){xyz.x, xyz.y, xyz.z, w}, 4 * sizeof(float));
}

static void set_view_uniforms(const draw_job *d, tg_crowd_uniforms *uniforms) {
    throng_light light = d->pass->light ? *d->pass->light : throng_daylight();
    throng_vec3 ahead = tg_direction(ahead_of(d->view->scene), (throng_vec3){0, 0, -1});
    throng_vec3 up = tg_direction(light.up, (throng_vec3){0, 1, 0});
    tg_area area = d->gpu_pass.viewport;
    int32_t top = d->bottom_up ? area.y + area.height : area.y;
    memcpy(uniforms->view_projection, d->matrix, sizeof uniforms->view_projection);
    set_vec4(uniforms->to_sun, tg_direction(light.to_sun, up), 0);
    set_vec4(uniforms->up, up, 0);
    set_vec4(uniforms->to_camera, tg_times(ahead, -1), 0);
    set_vec4(uniforms->sun, light.sun, 0);
    set_vec4(uniforms->sky, light.sky, 0);
    set_vec4(uniforms->ground, light.ground, 0);
    memcpy(uniforms->detail_w, d->distant.detail_w, sizeof uniforms->detail_w);
    memcpy(uniforms->fades, d->distant.fades, sizeof uniforms->fades);
    uniforms->least_scale[0] = TG_MAX(d->distant.least_scale, 1e-15F);
    float points = 1 / pixels_per_point(d->view);
    memcpy(uniforms->screen, (float[]){(float)area.x, (float)top, points, d->bottom_up ? -points : points},
           sizeof uniforms->screen);
}

static void draw_levels(const draw_job *d, const tg_surface *surface, tg_span levels, tg_crowd_uniforms *uniforms,
                        tg_draw *draw) {
    throng_crowd_stats *stats = &d->crowd->stats;
    uint32_t level_count = d->loaded->model.level_count;
    for (uint32_t level = levels.first; level < levels.first + levels.count; level++) {
        uniforms->surface[3] = surface->flags & TG_SURFACE_FLAT_FAR && level + 1 == level_count;
        draw->first = surface->levels[level].first;
        draw->count = surface->levels[level].count;
        tg_span records = tg_level_in_batch(d->crowd, level, d->batch);
        uniforms->pose_data[1] = records.first;
        draw->instances = records.count;
        if (draw->count > 0 && draw->instances > 0) {
            tg_gpu_draw(&d->context->gpu, draw);
            stats->triangles += (uint64_t)draw->count / 3 * draw->instances;
            stats->draws++;
            d->context->core.counts.draws++;
        }
    }
}

/* Draws the levels at which members may be fading with distance, or the rest, which keep the early depth test. */
static bool draw_surface(const draw_job *d, uint32_t index, bool fading) {
    uint32_t solid = TG_MIN(d->distant.first_dithered, d->loaded->model.level_count);
    tg_span levels = fading ? (tg_span){solid, d->loaded->model.level_count - solid} : (tg_span){0, solid};
    if (levels.count == 0) {
        return true;
    }
    const tg_surface *surface = &d->loaded->model.surfaces.items[index];
    uint32_t backs = surface->flags & TG_SURFACE_TWO_SIDED ? TG_BACKS_LIT
                     : d->draw_flags & TG_CROWD_MIRRORED   ? TG_BACKS_DISCARDED
                                                           : TG_BACKS_CULLED;
    bool discards =
        fading || surface->cutoff > 0 || backs == TG_BACKS_DISCARDED || d->draw_flags & TG_CROWD_TRANSLUCENT;
    bool left_handed = view_is_left_handed(d);
    uint32_t features = (discards ? TG_CROWD_DISCARDS : 0U) |
                        (d->loaded->model.stacks.surfaces.items[index].mapped ? TG_CROWD_MAPS : 0U);
    tg_crowd_uniforms uniforms;
    tg_draw draw;
    if (!tg_init_crowd_draw(d->context, d->crowd, d->loaded, d->material, features, d->view->now, &uniforms, &draw)) {
        return false;
    }
    set_view_uniforms(d, &uniforms);
    tg_bind_surface(d->loaded, index, &uniforms, &draw);
    uniforms.surface[0] = backs;
    uniforms.surface[1] = left_handed;
    uniforms.surface[2] = !(surface->flags & TG_SURFACE_UNLIT);
    draw.pipeline.faces = backs != TG_BACKS_CULLED ? TG_KEEP_BOTH
                          : left_handed            ? TG_KEEP_CLOCKWISE
                                                   : TG_KEEP_ANTICLOCKWISE;
    draw.pipeline.depth_test = draw.pipeline.depth_write = true;
    draw.pipeline.no_color = d->pass->depth_only;
    draw.indices = &d->loaded->indices;
    draw_levels(d, surface, levels, &uniforms, &draw);
    return true;
}

static bool draw_impostors(const draw_job *d) {
    tg_crowd_uniforms uniforms = {0};
    set_view_uniforms(d, &uniforms);
    tg_gpu_begin_pass(&d->context->gpu, &d->gpu_pass);
    bool drawn = tg_draw_impostors(&d->distant, d->material, &uniforms, d->view->now);
    tg_gpu_end_pass(&d->context->gpu);
    return drawn;
}

static throng_result cull_and_draw(draw_job *d) {
    throng_context *context = d->context;
    const throng_view *detail_view = TG_OR(d->pass->detail_view, d->view);
    tg_crowd_cull_params params = {.view_projection = d->view->no_culling ? NULL : d->view->scene->view_projection,
                                   .zero_to_one = d->view->scene->zero_to_one,
                                   .margin = d->pass->margin,
                                   .detail_projection = detail_view->scene->view_projection,
                                   .detail_height = d->detail_height / (d->pass->detail > 0 ? d->pass->detail : 1),
                                   .distant = &d->distant};
    d->distant =
        (tg_far_job){context, d->crowd, d->view->scene, d->pass,
                     .to_camera = tg_direction(tg_times(ahead_of(d->view->scene), -1), (throng_vec3){0, 0, 1})};
    tg_error error;
    d->instance_buffer = tg_cull_crowd(&context->gpu, d->crowd, &d->loaded->model, &params, &d->draw_flags, &error);
    uint32_t count = tg_crowd_instances(d->crowd);
    if (d->instance_buffer) {
        /* The material's textures take their room first, since the records can make do with what is left. */
        (void)tg_material_prepare(&context->materials, d->material, TG_DESPERATE);
    }
    if (!d->instance_buffer || !tg_reserve_records(context, d->crowd, count, &error)) {
        tg_prefix_error(&error, "throng_draw_crowd");
        return tg_report(&context->core, &error);
    }
    /* They are also seen to last, as making room for anything else could evict them. */
    throng_result result = context->core.upload_failure = THRONG_OK;
    if (tg_material_prepare(&context->materials, d->material, TG_DESPERATE) == TG_NO_ROOM) {
        result = tg_report_error(&context->core, THRONG_ERROR_LIMIT,
                                 "%s: its textures do not fit throng_budgets.gpu_bytes", d->material->name);
    }
    while (result == THRONG_OK &&
           tg_pose_next_batch(context, d->crowd, d->instance_buffer, count, d->view->now, &d->batch)) {
        tg_gpu_begin_pass(&context->gpu, &d->gpu_pass);
        for (uint32_t i = 0; result == THRONG_OK && i < d->loaded->model.surfaces.count; i++) {
            result = draw_surface(d, i, false) && draw_surface(d, i, true) ? THRONG_OK : context->core.error.code;
        }
        tg_gpu_end_pass(&context->gpu);
    }
    if (result == THRONG_OK && d->distant.runs && !draw_impostors(d)) {
        result = context->core.error.code;
    }
    tg_atlas_end_pass(&context->atlas);
    return TG_OR(result, context->core.upload_failure);
}

/* Works out where the draw goes. False after a report. */
static bool set_up_pass(draw_job *d, const char *function) {
    throng_context *context = d->context;
    const throng_view *view = d->view;
    const throng_view *detail_view = TG_OR(d->pass->detail_view, view);
    const tg_target *target = view->target.id ? tg_view_target(&context->resident, view, true, function) : NULL;
    if (view->target.id && !target) {
        return false;
    }
    const tg_target *detail_target =
        detail_view->target.id ? tg_view_target(&context->resident, detail_view, false, function) : NULL;
    if (detail_view->target.id && !detail_target) {
        return false;
    }
    if (target && tg_material_samples(&context->materials, d->material, target->slot)) {
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s samples the target that it is drawn into",
                        function, d->material->name);
        return false;
    }
    d->detail_height = (float)viewport_of(detail_view, detail_target).height;
    d->bottom_up = !target && !view->top_row_first && context->gpu.caps.bottom_up;
    for (int i = 0; i < 16; i++) {
        d->matrix[i] = view->scene->view_projection[i] * (!d->bottom_up && i % 4 == 1 ? -1.0F : 1.0F);
    }
    tg_area area = viewport_of(view, target);
    area.y = d->bottom_up ? view->height - area.y - area.height : area.y;
    d->gpu_pass = tg_target_pass(target);
    d->gpu_pass.width = view->width;
    d->gpu_pass.height = view->height;
    d->gpu_pass.viewport = area;
    d->gpu_pass.rules = tg_view_rules(view);
    return true;
}

throng_result throng_draw_crowd(throng_context *context, throng_crowd crowd, const throng_view *view,
                                const throng_crowd_pass *pass) {
    static const throng_crowd_pass plain = {0};
    draw_job d = {context, tg_crowd_for(context, crowd, __func__), .view = view, .pass = TG_OR(pass, &plain)};
    if (!d.crowd) {
        return THRONG_ERROR_HANDLE;
    }
    tg_registry_follow_mounts(&context->registry);
    d.crowd->stats = (throng_crowd_stats){.members = d.crowd->stats.members};
    const char *problem = TG_OR(view_error(view), view_error(TG_OR(d.pass->detail_view, view)));
    if (problem || !(d.pass->margin >= 0 && d.pass->detail >= 0 && d.pass->max_distance >= 0)) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", __func__,
                               TG_OR(problem, "the pass's margin, detail or max_distance is negative or NaN"));
    }
    d.material = tg_material_at(&context->materials, d.pass->material);
    if (!d.material) {
        return tg_report_bad_handle(&context->core, __func__, "material", d.pass->material.id);
    }
    throng_result result = set_up_pass(&d, __func__) ? THRONG_OK : context->core.error.code;
    tg_area area = d.gpu_pass.viewport;
    if (THRONG_WITH_MOVEMENT && result == THRONG_OK) {
        tg_remove_expired_members(d.crowd, view->now);
    }
    d.loaded = result == THRONG_OK ? tg_crowd_prepare(context, d.crowd, view->now, __func__, &result) : NULL;
    throng_result drawn = d.loaded && area.width > 0 && area.height > 0 ? cull_and_draw(&d) : THRONG_OK;
    tg_gpu_leave(&context->gpu);
    tg_error error;
    if (!tg_gpu_check(&context->gpu, &error)) {
        drawn = tg_report_in(&context->core, __func__, &error);
    }
    return TG_OR(result, drawn);
}
