/* A model's baked frames as 16-bit pictures, and the JSON that explains them. docs/export.md has the arithmetic. */
#include "export.h"

#include "common/png.h"
#include "info/describe.h"
#include "models/describe.h"

enum { ROW_TEXELS = 2048, STEPS = 65535 };

typedef struct quad {
    float values[4];
} quad;

/* One picture: a texel for each vertex or bone of each frame. */
typedef struct channel {
    const char *name;
    quad (*value)(const tg_model *model, const tg_pose_texel *frame, uint32_t item);
} channel;

static quad quad_of(throng_vec3 v) {
    return (quad){{v.x, v.y, v.z, 1}};
}

static quad vertex_position(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    (void)model;
    return quad_of(tg_decode_point(frame, item).position);
}

static quad vertex_normal(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    (void)model;
    return quad_of(tg_decode_point(frame, item).normal);
}

static quad bone_position(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    return quad_of(tg_decode_joint(frame, item, model->stretchy).position);
}

static quad bone_rotation(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    throng_quat q = tg_decode_joint(frame, item, model->stretchy).rotation;
    return (quad){{q.x, q.y, q.z, q.w}};
}

static quad bone_scale(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    return quad_of(tg_decode_joint(frame, item, model->stretchy).scale);
}

static quad bone_shear(const tg_model *model, const tg_pose_texel *frame, uint32_t item) {
    return quad_of(tg_decode_joint(frame, item, model->stretchy).shear);
}

static uint32_t items_of(const tg_model *model) {
    return model->encoding == THRONG_ENCODING_VERTEX ? model->vertices.count : model->bones.count;
}

static uint32_t frames_of(const tg_model *model) {
    return model->poses.count / tg_pose_stride(model);
}

static quad value_at(const tg_model *model, const channel *from, size_t texel) {
    size_t frame = texel / items_of(model);
    return from->value(model, model->poses.items + frame * tg_pose_stride(model), (uint32_t)(texel % items_of(model)));
}

static bool save_channel(exporter *to, json_writer *json, const tg_model *model, const channel *from) {
    size_t count = (size_t)frames_of(model) * items_of(model);
    uint32_t width = (uint32_t)TG_CLAMP(count, 1, ROW_TEXELS);
    uint32_t height = (uint32_t)TG_MAX((count + width - 1) / width, 1);
    /* The fourth starts from 0, so that a picture with three values is opaque. */
    float low[4] = {INFINITY, INFINITY, INFINITY, 0};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, 1};
    for (size_t i = 0; i < count; i++) {
        quad value = value_at(model, from, i);
        for (int c = 0; c < 4; c++) {
            low[c] = fminf(low[c], value.values[c]);
            high[c] = fmaxf(high[c], value.values[c]);
        }
    }
    uint16_t *texels = tg_alloc_zeroed(to->allocator, (size_t)width * height, 8);
    for (size_t i = 0; texels && i < count; i++) {
        quad value = value_at(model, from, i);
        for (size_t c = 0; c < 4; c++) {
            float range = high[c] - low[c];
            texels[i * 4 + c] = (uint16_t)(range > 0 ? lroundf((value.values[c] - low[c]) / range * STEPS) : 0);
        }
    }
    char ending[32];
    snprintf(ending, sizeof ending, ".%s.png", from->name);
    json_begin_object(json, from->name, JSON_ONE_LINE);
    export_put_name(to, json, "file", ending, false);
    json_put_number(json, "width", width);
    json_put_number(json, "height", height);
    json_put_floats(json, "min", low, 4);
    json_put_floats(json, "max", high, 4);
    json_end_object(json);
    tg_bytes png;
    bool saved = (texels || TG_FAIL_MEMORY(&to->error)) &&
                 png_encode_16(texels, (int)width, (int)height, &png, &to->error) &&
                 export_file(to, ending, png.data, png.size);
    tg_free(to->allocator, texels);
    return saved;
}

static bool save_channels(exporter *to, json_writer *json, const tg_model *model) {
    static const channel of_vertices[] = {{"position", vertex_position}, {"normal", vertex_normal}, {0}};
    static const channel of_bones[] = {
        {"position", bone_position}, {"rotation", bone_rotation}, {"scale", bone_scale}, {"shear", bone_shear}, {0}};
    bool ok = true;
    json_begin_object(json, "textures", JSON_LINES);
    for (const channel *each = model->encoding == THRONG_ENCODING_VERTEX ? of_vertices : of_bones; ok && each->name;
         each++) {
        ok = (each->value == bone_shear && !model->stretchy) || save_channel(to, json, model, each);
    }
    json_end_object(json);
    return ok;
}

static void put_vec3(json_writer *json, const char *key, throng_vec3 v) {
    JSON_PUT_FLOATS(json, key, v.x, v.y, v.z);
}

static void put_events(json_writer *json, const tg_sheet *timeline, uint32_t clip) {
    tg_span frames = timeline->clips.items[clip].frames;
    throng_time time = 0;
    json_begin_array(json, "events", JSON_ONE_LINE);
    for (uint32_t i = 0; i < frames.count; i++) {
        const tg_frame *frame = &timeline->frames.items[frames.first + i];
        for (uint32_t j = 0; j < frame->events.count; j++) {
            json_begin_object(json, NULL, JSON_ONE_LINE);
            json_put_text(json, "name", timeline->events.items[frame->events.first + j]);
            json_put_number(json, "time", throng_to_seconds(time));
            json_end_object(json);
        }
        time += frame->hold;
    }
    json_end_array(json);
}

static void put_clip(json_writer *json, const tg_model *model, uint32_t index) {
    const tg_baked_clip *clip = &model->clips.items[index];
    json_begin_object(json, NULL, JSON_ONE_LINE);
    json_put_text(json, "name", model->timeline.clips.items[index].name);
    json_put_text(json, "mode", mode_name(model->timeline.clips.items[index].mode));
    json_put_number(json, "first_frame", clip->frames.first);
    put_vec3(json, "min", clip->bounds.min);
    put_vec3(json, "max", clip->bounds.max);
    json_begin_array(json, "times", JSON_ONE_LINE);
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        json_put_number(json, NULL, throng_to_seconds(tg_clip_times(model, index)[i]));
    }
    json_end_array(json);
    put_events(json, &model->timeline, index);
    json_end_object(json);
}

static void put_lists(json_writer *json, const tg_model *model) {
    json_begin_array(json, "clips", JSON_LINES);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        put_clip(json, model, i);
    }
    json_end_array(json);
    json_begin_array(json, "bones", JSON_LINES);
    for (uint32_t i = 0; model->encoding == THRONG_ENCODING_BONE && i < model->bones.count; i++) {
        json_begin_object(json, NULL, JSON_ONE_LINE);
        put_vec3(json, "pivot", model->bones.items[i].pivot);
        json_put_float(json, "unit", model->bones.items[i].unit);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "travel", JSON_ONE_LINE);
    for (uint32_t i = 0; model->root_motion && i < model->travel.count; i++) {
        put_vec3(json, NULL, model->travel.items[i]);
    }
    json_end_array(json);
}

bool export_model(exporter *to, const tg_model *model) {
    json_writer json;
    if (!export_mesh(to, model) || !export_begin_json(to, &json)) {
        return false;
    }
    export_put_name(to, &json, "mesh", ".gltf", false);
    json_put_text(&json, "encoding", encoding_name(model->encoding));
    json_put_number(&json, "frames", frames_of(model));
    json_put_number(&json, "texels_per_frame", items_of(model));
    json_put_number(&json, "rest_frame", model->rest.frames.first);
    put_vec3(&json, "up", model->up);
    bool saved = save_channels(to, &json, model) && export_player(to, &json, model);
    put_lists(&json, model);
    return export_end_json(to, &json, ".json") && saved;
}
