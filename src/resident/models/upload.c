/* Puts a model's table, mesh and textures on the GPU. */
#include "resident/models/models.h"

#include "gpu/table.h"

_Static_assert(sizeof(tg_pose_texel) == sizeof(tg_texel) && sizeof(tg_bone) == sizeof(tg_texel),
               "poses and bones go into a table as they are");

static void describe_clip(const tg_model *model, uint32_t clip, uint32_t first_time, uint32_t first_pose,
                          tg_texel *table) {
    tg_span frames = tg_baked_clip_at(model, clip)->frames;
    tg_texel *rows = table + (size_t)(clip + 1) * TG_BAKED_CLIP_ROWS;
    rows[TG_BAKED_CLIP_FRAMES] =
        (tg_texel){{first_time + frames.first, frames.count, first_pose + frames.first * tg_pose_stride(model)}};
    if (clip == TG_NONE) {
        rows[TG_BAKED_CLIP_FRAMES].words[1] = 1;
        return;
    }
    const tg_timing *timing = &model->timeline.timings[clip];
    rows[TG_BAKED_CLIP_LENGTH] = tg_texel_of_longs(timing->length.flicks, timing->length.reciprocal);
    rows[TG_BAKED_CLIP_BOUNCE] = tg_texel_of_longs(timing->bounce.flicks, timing->bounce.reciprocal);
    for (uint32_t i = 0; i < frames.count; i++) {
        tg_texel *time = &table[first_time + frames.first + i];
        *time = tg_texel_of_longs((uint64_t)timing->ends[i], 0);
        time->floats[2] = i + 1 < frames.count ? 1 / (float)(timing->ends[i + 1] - timing->ends[i]) : 0;
    }
}

static bool upload_table(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error) {
    const tg_model *model = &loaded->model;
    uint32_t first_time = tg_first_time_row(model);
    uint32_t first_bone = first_time + model->travel.count;
    uint32_t first_influence = first_bone + model->bones.count;
    uint32_t first_pose = first_influence + model->influences.count;
    loaded->layout = (tg_model_layout){first_bone, first_influence, tg_pose_stride(model)};
    if (!tg_table_create_texture(gpu, &loaded->table, first_pose + model->poses.count, error)) {
        return false;
    }
    tg_texel *front = tg_alloc_zeroed(gpu->allocator, first_pose, sizeof *front);
    if (!front) {
        return TG_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i <= model->clips.count; i++) {
        describe_clip(model, i - 1, first_time, first_pose, front);
    }
    for (uint32_t i = 0; i < model->bones.count; i++) {
        memcpy(&front[first_bone + i], &model->bones.items[i], sizeof(tg_bone));
    }
    for (uint32_t i = 0; i < model->influences.count; i++) {
        memcpy(&front[first_influence + i], &model->influences.items[i], sizeof(tg_influence));
    }
    tg_table_fill(gpu, &loaded->table, 0, front, first_pose);
    tg_table_fill(gpu, &loaded->table, first_pose, model->poses.items, model->poses.count);
    tg_free(gpu->allocator, front);
    return true;
}

static bool upload_vertices(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error) {
    size_t count = tg_indexed_vertices(&loaded->model);
    tg_vertex *all = tg_alloc(gpu->allocator, count, sizeof *all);
    if (!all) {
        return TG_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        all[i] = *tg_vertex_at(&loaded->model, i);
    }
    bool uploaded = tg_gpu_upload_buffer(gpu, &loaded->vertices, all, count * sizeof *all, error);
    tg_free(gpu->allocator, all);
    return uploaded;
}

/* Where flat varyings come from the first corner, each triangle is rotated to start at its last. */
static bool upload_indices(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error) {
    const uint32_t *indices = loaded->model.indices.items;
    size_t count = loaded->model.indices.count;
    loaded->indices.indices = true;
    if (!gpu->caps.first_vertex_provokes) {
        return tg_gpu_upload_buffer(gpu, &loaded->indices, indices, count * sizeof *indices, error);
    }
    uint32_t *rotated = tg_alloc_zeroed(gpu->allocator, count, sizeof *rotated);
    if (!rotated) {
        return TG_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i + 3 <= count; i += 3) {
        memcpy(rotated + i, (uint32_t[]){indices[i + 2], indices[i], indices[i + 1]}, 3 * sizeof *rotated);
    }
    bool uploaded = tg_gpu_upload_buffer(gpu, &loaded->indices, rotated, count * sizeof *rotated, error);
    tg_free(gpu->allocator, rotated);
    return uploaded;
}

uint64_t tg_model_gpu_bytes(const tg_model *model) {
    return tg_model_animation_bytes(model) + (uint64_t)tg_indexed_vertices(model) * sizeof(tg_vertex) +
           (uint64_t)model->indices.count * sizeof(uint32_t) + tg_model_textures_bytes(model);
}

bool tg_model_upload(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error) {
    const tg_model *model = &loaded->model;
    tg_model_evict(gpu, loaded);
    if (tg_model_gpu_bytes(model) > gpu->budget) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "its %llu bytes do not fit the GPU budget of %zu",
                       (unsigned long long)tg_model_gpu_bytes(model), gpu->budget);
    }
    bool uploaded = upload_table(gpu, loaded, error) && upload_vertices(gpu, loaded, error) &&
                    upload_indices(gpu, loaded, error) && tg_upload_model_textures(gpu, loaded, error);
    if (!uploaded) {
        tg_model_evict(gpu, loaded);
    }
    return uploaded;
}

void tg_model_evict(tg_gpu *gpu, tg_loaded_model *loaded) {
    tg_evict_model_textures(gpu, loaded);
    tg_gpu_destroy_texture(gpu, &loaded->table);
    tg_gpu_destroy_buffer(gpu, &loaded->vertices);
    tg_gpu_destroy_buffer(gpu, &loaded->indices);
}
