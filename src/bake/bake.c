#include "bake/fields.h"
#include "bake/prepare.h"
#include "files/path.h"

#include <stdio.h>

static bool check_desc(const throng_bake_desc *desc, tg_error *error) {
    if (!(desc->max_error >= 0 && desc->max_error <= 1)) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "max_error is a fraction of the diagonal, from 0 to 1");
    }
    if (desc->detail_levels > THRONG_MAX_DETAIL_LEVELS) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "there can be at most %d levels of detail",
                       THRONG_MAX_DETAIL_LEVELS);
    }
    for (const throng_clip_rule *rule = desc->rules; rule && rule->name; rule++) {
        if ((unsigned)rule->mode > THRONG_MODE_MANUAL) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the rule for \"%s\" has an unknown mode", rule->name);
        }
    }
    for (const throng_clip_event *event = desc->events; event && event->clip; event++) {
        if (!event->name || !*event->name || event->time < 0) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "an event of \"%s\" has no name, or a negative time",
                           event->clip);
        }
    }
    for (const throng_picture_rule *rule = desc->pictures; rule && rule->path; rule++) {
        if ((unsigned)rule->map > THRONG_SURFACE_TINT_MASK) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the picture %s has an unknown map", rule->path);
        }
    }
    if (!(desc->scale == 0 || (desc->scale >= TG_MIN_SCALE && desc->scale <= TG_MAX_SCALE))) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the scale must be from 0.000001 to 1000000");
    }
    if ((unsigned)desc->up > THRONG_AXIS_MINUS_Z || (unsigned)desc->source_up > THRONG_AXIS_MINUS_Z) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "an up axis is unknown");
    }
    return (unsigned)desc->encoding <= THRONG_ENCODING_BONE ||
           TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the encoding is unknown");
}

/* Sets the reason where the bone encoding cannot represent the model. */
static bool can_use_bones(const tg_baker *baker, char *reason, size_t size) {
    if (baker->morphing) {
        snprintf(reason, size, "the morph targets of mesh \"%.60s\" move, which bones cannot show", baker->morphing);
        return false;
    }
    uint32_t influences = 0;
    for (uint32_t i = 0; i < baker->rig->meshes.count; i++) {
        influences = TG_MAX(influences, baker->rig->meshes.items[i].influence_count);
    }
    snprintf(reason, size, "there are more than %d bones, in all or on one vertex", TG_MAX_INFLUENCES);
    return baker->rig->bones.count <= TG_MAX_BONES && influences <= TG_MAX_INFLUENCES;
}

static bool choose_encoding(const tg_baker *baker, throng_encoding *encoding) {
    char *reason = baker->job->reason;
    size_t size = sizeof baker->job->reason;
    bool possible = can_use_bones(baker, reason, size);
    *encoding = baker->job->desc.encoding;
    if (*encoding == THRONG_ENCODING_BONE && !possible) {
        return TG_FAIL(baker->error, THRONG_ERROR_UNSUPPORTED, "%s; use the vertex encoding, or leave the mesh out",
                       reason);
    }
    if (*encoding != THRONG_ENCODING_AUTO) {
        snprintf(reason, size, "it was asked for");
        return true;
    }
    size_t bone_bytes = sizeof(tg_pose_texel) * baker->rig->bones.count * (baker->stretchy ? 2 : 1);
    size_t vertex_bytes = sizeof(tg_pose_texel) * baker->vertex_count;
    *encoding = possible && bone_bytes < vertex_bytes ? THRONG_ENCODING_BONE : THRONG_ENCODING_VERTEX;
    if (possible) {
        snprintf(reason, size, "a frame takes %zu bytes as bones and %zu as vertices, and no morph target moves",
                 bone_bytes, vertex_bytes);
    }
    return true;
}

static bool start_model(tg_baker *baker, throng_encoding encoding) {
    const tg_rig *rig = baker->rig;
    tg_model *model = baker->model;
    bool bones = encoding == THRONG_ENCODING_BONE;
    model->encoding = encoding;
    model->stretchy = bones && baker->stretchy;
    model->root_motion = baker->root != TG_NONE;
    model->up = rig->up;
    model->diagonal = baker->diagonal;
    model->max_error = baker->max_error;
    baker->bound = model->max_error * model->diagonal;
    /* At the default error, a normal is within 2.3 degrees. */
    baker->normal_bound = TG_MAX(8 * model->max_error, 0.004F);

    bool added = true;
    for (uint32_t i = 0; added && bones && i < rig->bones.count; i++) {
        added = TG_PUSH(rig->allocator, &model->bones, baker->bones[i].bone);
    }
    for (uint32_t i = 0; added && i < baker->marker_count; i++) {
        const char *name = tg_sheet_text(&model->timeline, rig->nodes.items[baker->markers[i].node].name);
        added = name && TG_PUSH(rig->allocator, &model->markers, name) &&
                TG_PUSH(rig->allocator, &model->marker_offsets, baker->markers[i].offset);
    }
    return added || TG_FAIL_MEMORY(baker->error);
}

static bool fill_model(tg_baker *baker, throng_encoding encoding) {
    const tg_rig *rig = baker->rig;
    baker->done = baker->total = 0;
    for (uint32_t i = 0; i < rig->clips.count; i++) {
        baker->total += tg_clip_work(&rig->clips.items[i]);
    }
    tg_model_init(baker->model, rig->allocator, &rig->limits);
    bool filled = start_model(baker, encoding) && tg_build_surfaces(baker) && tg_make_snapshots(baker) &&
                  tg_bake_clip(baker, NULL);
    for (uint32_t i = 0; filled && i < rig->clips.count; i++) {
        const tg_rig_clip *clip = &rig->clips.items[i];
        filled = (tg_bake_clip(baker, clip) && tg_store_events(baker, clip)) ||
                 TG_FAIL_IN(baker->error, "clip \"%s\"", clip->name);
    }
    if (filled && tg_model_finish(baker->model, baker->error)) {
        return true;
    }
    tg_model_release(baker->model);
    return false;
}

static bool run(tg_baker *baker) {
    tg_bake_job *job = baker->job;
    throng_encoding encoding;
    if (!tg_rig_pose_init(baker->rig, &baker->pose, baker->error) || !tg_prepare_meshes(baker) ||
        !tg_analyze_skeleton(baker) || !choose_encoding(baker, &encoding)) {
        return false;
    }
    if (fill_model(baker, encoding)) {
        return true;
    }
    snprintf(job->reason, sizeof job->reason, "16-bit bones cannot keep within so small an error");
    return baker->too_coarse && encoding == THRONG_ENCODING_BONE && job->desc.encoding == THRONG_ENCODING_AUTO &&
           fill_model(baker, THRONG_ENCODING_VERTEX);
}

/* All that comes before the baking itself. It leaves the settings file's fields in the job's description. */
static bool prepare(tg_baker *baker) {
    throng_bake_desc *desc = &baker->job->desc;
    const char *settings = NULL;
    if (!check_desc(desc, baker->error)) {
        return TG_FAIL_IN_FILE(baker->error, baker->name);
    }
    if (!desc->no_settings &&
        !tg_read_settings(baker->job->reader, baker->name, baker->rig, desc, &settings, baker->error)) {
        return false;
    }
    baker->max_error = desc->max_error > 0 ? desc->max_error : TG_DEFAULT_MAX_ERROR;
    baker->rig->up = tg_axis_direction(desc->source_up, baker->rig->up);
    if (!tg_import_clip_files(baker)) {
        return TG_FAIL_IN_FILE(baker->error, baker->name); /* many models may share one clip file */
    }
    if (tg_change_axes(baker->rig, desc, baker->error) && tg_select_content(baker)) {
        return true;
    }
    if (settings && (baker->error->code == THRONG_ERROR_NOT_FOUND || baker->error->code == THRONG_ERROR_ARGUMENT)) {
        tg_prefix_error(baker->error, "with %s", tg_path_name(settings));
    }
    return TG_FAIL_IN_FILE(baker->error, baker->name);
}

bool tg_bake(tg_bake_job *job, const char *name, tg_rig *rig, tg_model *model, tg_error *error) {
    tg_baker baker = {.job = job, .name = name, .rig = rig, .model = model, .error = error, .root = TG_NONE};
    const throng_bake_desc asked = job->desc;
    bool baked = prepare(&baker) && (!model || run(&baker) || TG_FAIL_IN_FILE(error, name));
    tg_rig_pose_release(rig, &baker.pose);
    job->desc = asked;
    return baked;
}
