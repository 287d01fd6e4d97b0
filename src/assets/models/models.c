/* The life of a model: opened, loaded, replaced, drawn and destroyed. */
#include "assets/models/models.h"

static tg_models *models_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_MODELS].state;
}

/* With `borrowed`, its timeline belongs to a sheet. */
static void free_loaded(throng_context *context, tg_loaded_model *loaded, bool borrowed) {
    if (!loaded) {
        return;
    }
    if (borrowed) {
        tg_sheet_init(&loaded->model.timeline, &context->allocator, &context->desc.limits);
    }
    tg_model_evict(&context->gpu, loaded);
    tg_model_release(&loaded->model);
    tg_map_release(&context->allocator, &loaded->markers);
    tg_free(&context->allocator, loaded);
}

static void close_slot(throng_context *context, tg_model_slot *slot) {
    free_loaded(context, slot->loaded, true);
    if (slot->sheet) {
        tg_sheet_remove(context, slot->sheet);
    }
    tg_asset_close(context, &slot->asset);
}

static void release_models(throng_context *context) {
    tg_models *models = models_of(context);
    for (uint32_t i = 0; i < models->slots.count; i++) {
        close_slot(context, models->slots.items[i]);
    }
    for (uint32_t i = 0; i < models->recipes.count; i++) {
        tg_free(&context->allocator, models->recipes.items[i]);
    }
    free_loaded(context, models->placeholder, false);
    TG_RELEASE(&context->allocator, &models->slots);
    TG_RELEASE(&context->allocator, &models->recipes);
    tg_free(&context->allocator, models);
}

/* A pinned one comes back by itself, once there is room. */
static void evict(throng_context *context, const tg_model_slot *slot) {
    context->prefetcher.pins_missing |= slot->sheet->pinned && tg_gpu_has(&context->gpu, &slot->loaded->table.object);
    tg_model_evict(&context->gpu, slot->loaded);
}

static void evict_undrawn(throng_context *context, uint32_t frames) {
    tg_models *models = models_of(context);
    for (uint32_t i = 0; i < models->slots.count; i++) {
        tg_model_slot *slot = models->slots.items[i];
        if (slot->loaded && context->frame - slot->loaded->last_drawn >= frames &&
            (frames == 1 || !slot->sheet->pinned)) {
            evict(context, slot);
        }
    }
}

static void decay_models(throng_context *context) {
    evict_undrawn(context, TG_MAX(context->desc.budgets.decay_frames, 2));
}

static void shed_models(throng_context *context, tg_urgency urgency) {
    tg_models *models = models_of(context);
    for (uint32_t i = 0; i < models->slots.count; i++) {
        const tg_model_slot *slot = models->slots.items[i];
        if (slot->loaded && tg_may_shed(context, slot->loaded->last_drawn, urgency) &&
            (urgency == TG_DESPERATE || !slot->sheet->pinned)) {
            evict(context, slot);
        }
    }
}

/* NULL when out of memory. */
static tg_models *start_models(throng_context *context) {
    tg_models *models = TG_OR(models_of(context), tg_alloc_zeroed(&context->allocator, 1, sizeof *models));
    if (models) {
        context->extensions[TG_EXTENSION_MODELS] = (tg_extension){models, decay_models, release_models, shed_models};
    }
    return models;
}

bool tg_allow_foreign_models(throng_context *context, tg_rig_decoder *foreign) {
    tg_models *models = start_models(context);
    if (models) {
        models->foreign = foreign;
    }
    return models != NULL;
}

static bool read_model(const tg_reader *reader, const char *path, void *content, tg_error *error) {
    const tg_recipe *recipe = reader->options;
    tg_bake_job job = {.reader = reader, .desc = recipe->desc, .foreign = recipe->foreign};
    return tg_load_model(&job, path, content, error);
}

static void discard_model(const throng_allocator *allocator, void *content) {
    (void)allocator;
    tg_model_release(content);
}

static bool index_markers(throng_context *context, tg_loaded_model *loaded) {
    for (uint32_t i = 0; i < loaded->model.markers.count; i++) {
        throng_name name = tg_intern(context, loaded->model.markers.items[i]);
        if (!name.id || !tg_map_put(&context->allocator, &loaded->markers, name.id, i)) {
            return false;
        }
    }
    return true;
}

/* A model that the GPU cannot hold fails here, so that the last good one stays. */
static bool install_model(throng_context *context, tg_asset *asset, void *content, bool changed, tg_error *error) {
    (void)changed;
    tg_model_slot *slot = (tg_model_slot *)asset;
    tg_loaded_model *loaded = tg_alloc(&context->allocator, 1, sizeof *loaded);
    if (!loaded) {
        tg_model_release(content);
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", asset->path);
    }
    *loaded = (tg_loaded_model){.model = *(tg_model *)content, .last_drawn = context->frame};
    uint32_t side = TG_MIN(context->gpu.caps.max_texture_size, TG_OR(context->desc.max_texture_size, UINT32_MAX));
    if (!tg_model_fits(&loaded->model, side, error) || !(index_markers(context, loaded) || TG_FAIL_MEMORY(error))) {
        free_loaded(context, loaded, false);
        return TG_FAIL_IN(error, "%s", asset->path);
    }
    tg_sheet timeline = loaded->model.timeline;
    if (!tg_sheet_install(context, slot->sheet, &timeline, error)) {
        free_loaded(context, loaded, true);
        return false;
    }
    if (slot->loaded || asset->failure_code) {
        tg_note_reload(context, asset, (throng_sheet){slot->sheet->id});
    }
    free_loaded(context, slot->loaded, true);
    slot->loaded = loaded;
    return true;
}

static bool prefetch_model(throng_context *context, tg_asset *asset) {
    tg_loaded_model *loaded = ((tg_model_slot *)asset)->loaded;
    tg_gpu *gpu = &context->gpu;
    tg_error ignored; /* the first draw meets it again */
    if (!tg_gpu_runs_shaders(gpu, "a model", &ignored)) {
        return true;
    }
    size_t bytes = (size_t)TG_MIN(tg_model_gpu_bytes(&loaded->model), SIZE_MAX);
    return (tg_gpu_has(gpu, &loaded->table.object) || tg_atlas_make_room(&context->atlas, bytes, TG_IF_SPARE)) &&
           tg_model_prepare(context, loaded, &ignored);
}

static void evict_model(throng_context *context, tg_asset *asset) {
    tg_loaded_model *loaded = ((tg_model_slot *)asset)->loaded;
    if (loaded) {
        tg_model_evict(&context->gpu, loaded);
    }
}

static const tg_asset_kind model_kind = {.content_size = sizeof(tg_model),
                                         .read = read_model,
                                         .discard = discard_model,
                                         .install = install_model,
                                         .enter_gpu = prefetch_model,
                                         .leave_gpu = evict_model};

static tg_model_slot *open_slot(throng_context *context, const char *path, const throng_bake_desc *bake,
                                tg_error *error) {
    tg_models *models = start_models(context);
    const tg_recipe *recipe = models ? tg_keep_recipe(&context->allocator, models, bake) : NULL;
    if (!recipe || !TG_RESERVE(&context->allocator, &models->slots, models->slots.count + 1)) {
        tg_set_error(error, THRONG_ERROR_MEMORY, "%s: out of memory", TG_OR(path, ""));
        return NULL;
    }
    tg_model_slot *slot = (tg_model_slot *)tg_asset_open_with(context, &model_kind, path, recipe, sizeof *slot, error);
    if (!slot || slot->sheet) {
        return slot;
    }
    slot->sheet = tg_sheet_adopt(context, &slot->asset, error);
    if (!slot->sheet) {
        close_slot(context, slot);
        return NULL;
    }
    slot->asset.handle = slot->sheet->id;
    models->slots.items[models->slots.count++] = slot;
    tg_asset_request(context, &slot->asset, 0);
    return slot;
}

throng_model throng_load_model(throng_context *context, const char *path, const throng_bake_desc *bake) {
    tg_error error;
    const tg_model_slot *slot = open_slot(context, path, bake, &error);
    if (!slot) {
        tg_report(context, &error);
    }
    return (throng_model){slot ? slot->asset.handle : 0};
}

tg_model_slot *tg_model_for(throng_context *context, throng_model model, const char *function) {
    const tg_sheet_slot *sheet = tg_sheet_at(context, throng_model_sheet(model));
    if (!sheet || !sheet->source || sheet->source->kind != &model_kind) {
        tg_report_bad_handle(context, function, "model", model.id);
        return NULL;
    }
    return (tg_model_slot *)sheet->source;
}

throng_result throng_destroy_model(throng_context *context, throng_model model) {
    tg_model_slot *slot = tg_model_for(context, model, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    tg_models *models = models_of(context);
    for (uint32_t i = 0; i < models->slots.count; i++) {
        if (models->slots.items[i] == slot) {
            models->slots.items[i] = models->slots.items[--models->slots.count];
        }
    }
    close_slot(context, slot);
    tg_gpu_leave(&context->gpu);
    return THRONG_OK;
}

throng_result tg_require_model(throng_context *context, throng_model model, const char *function,
                               const tg_model_slot **slot) {
    *slot = tg_model_for(context, model, function);
    return *slot ? tg_require_sheet(context, (*slot)->sheet) : THRONG_ERROR_HANDLE;
}

uint32_t tg_model_clip(throng_context *context, const tg_model_slot *slot, throng_clip clip, throng_result *problem) {
    const tg_sheet_registry *art = &context->art;
    if (!clip.id || !slot->loaded) {
        return TG_NONE;
    }
    if (!tg_handle_is_live(&art->clip_handles, clip.id)) {
        *problem = tg_report_bad_handle(context, slot->asset.path, "clip", clip.id);
        return TG_NONE;
    }
    const tg_named_slot *named = &art->clips.items[tg_handle_index(clip.id)].named;
    if (named->sheet != slot->sheet) {
        *problem = tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: it cannot play a clip of %s", slot->asset.path,
                                   named->sheet->path);
        return TG_NONE;
    }
    /* The first clip of a still model is its rest pose. */
    uint32_t real = TG_NONE;
    if (!named->name.id && slot->loaded->model.clips.count == 0) {
        return TG_NONE;
    }
    if (tg_resolve_clip(context, clip, TG_PRIORITY_DRAWN, &real) != TG_READY) {
        *problem = tg_require_clip(context, clip, slot->asset.path, &real);
        return TG_NONE;
    }
    return art->clips.items[real].named.index;
}

tg_loaded_model *tg_placeholder_model(throng_context *context) {
    tg_models *models = models_of(context);
    if (models->placeholder) {
        return models->placeholder;
    }
    tg_error error;
    tg_loaded_model *box = tg_alloc_zeroed(&context->allocator, 1, sizeof *box);
    if (!box) {
        return NULL;
    }
    tg_model_init(&box->model, &context->allocator, &context->desc.limits);
    if (tg_build_placeholder(&box->model, &error)) {
        models->placeholder = box;
    } else {
        free_loaded(context, box, false);
    }
    return models->placeholder;
}

bool tg_model_prepare(throng_context *context, tg_loaded_model *loaded, tg_error *error) {
    loaded->last_drawn = context->frame;
    if (tg_gpu_has(&context->gpu, &loaded->table.object) || tg_model_upload(&context->gpu, loaded, error)) {
        return true;
    }
    size_t held = context->gpu.bytes;
    if (error->code == THRONG_ERROR_LIMIT) {
        evict_undrawn(context, 1);
    }
    if (context->gpu.bytes < held && tg_model_upload(&context->gpu, loaded, error)) {
        return true;
    }
    if (error->code == THRONG_ERROR_LIMIT) {
        tg_error cause = *error;
        tg_set_error(error, cause.code, "%s; raise that, or %s", cause.message, tg_model_advice(&loaded->model));
    }
    return false;
}

throng_result throng_get_model_info(throng_context *context, throng_model model, throng_model_info *info) {
    const tg_model_slot *slot;
    throng_result result = tg_require_model(context, model, __func__, &slot);
    *info = (throng_model_info){0};
    if (result != THRONG_OK) {
        return result;
    }
    const tg_model *baked = &slot->loaded->model;
    *info = (throng_model_info){.encoding = baked->encoding,
                                .up = baked->up,
                                .bounds = baked->rest.bounds,
                                .vertex_count = baked->vertices.count,
                                .clip_count = baked->clips.count,
                                .marker_count = baked->markers.count,
                                .level_count = baked->level_count,
                                .surface_count = baked->surfaces.count,
                                .root_motion = baked->root_motion,
                                .animation_bytes = tg_model_animation_bytes(baked)};
    for (uint32_t level = 0; level < baked->level_count; level++) {
        info->triangles[level] = tg_model_triangles(baked, level);
    }
    return THRONG_OK;
}
