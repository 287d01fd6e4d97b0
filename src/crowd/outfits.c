/* Finds a model's meshes and skins by name. */
#include "content/model/glob.h"
#include "crowd/crowd.h"

static throng_result report_missing(throng_context *context, const tg_model_slot *slot, const char *kind,
                                    const tg_model_names *names, const char *wanted) {
    tg_suggestion suggestion = {.wanted = wanted};
    for (uint32_t i = 0; i < names->count; i++) {
        tg_suggest(&suggestion, names->items[i]);
    }
    const char *advice = names->count ? "" : "; it was baked without their names, so bake it again";
    return tg_report_error(&context->core, THRONG_ERROR_NOT_FOUND, "%s: it has no %s '%s'%s" TG_SUGGESTION_FORMAT,
                           slot->asset.path, kind, wanted, advice, TG_SUGGESTION_ARGUMENTS(suggestion));
}

throng_result throng_find_meshes(throng_context *context, throng_model model, const char *pattern, uint64_t *meshes) {
    const tg_model_slot *slot;
    throng_result result = tg_require_model(&context->resident, model, __func__, &slot);
    *meshes = 0;
    if (result != THRONG_OK) {
        return result;
    }
    const tg_model_names *names = &slot->loaded->model.meshes;
    for (uint32_t i = 0; pattern && i < names->count; i++) {
        if (!tg_glob_matches(pattern, names->items[i])) {
            continue;
        }
        if (i >= THRONG_OUTFIT_MESHES) {
            return tg_report_error(&context->core, THRONG_ERROR_LIMIT,
                                   "%s: mesh '%s' is not among the first %d, which a member can hide; leave some out",
                                   slot->asset.path, names->items[i], THRONG_OUTFIT_MESHES);
        }
        *meshes |= (uint64_t)1 << i;
    }
    return *meshes ? THRONG_OK : report_missing(context, slot, "mesh", names, TG_OR(pattern, ""));
}

throng_result throng_find_surface(throng_context *context, throng_model model, const char *material,
                                  uint32_t *surface) {
    const tg_model_slot *slot;
    throng_result result = tg_require_model(&context->resident, model, __func__, &slot);
    *surface = 0;
    if (result != THRONG_OK) {
        return result;
    }
    const tg_model *baked = &slot->loaded->model;
    uint32_t found = material ? tg_model_find_name(&baked->materials, material) : TG_NONE;
    if (found == TG_NONE) {
        return report_missing(context, slot, "material", &baked->materials, TG_OR(material, ""));
    }
    *surface = baked->material_surfaces.items[found];
    return THRONG_OK;
}

throng_result throng_find_skin(throng_context *context, throng_model model, const char *name, uint32_t *skin) {
    const tg_model_slot *slot;
    throng_result result = tg_require_model(&context->resident, model, __func__, &slot);
    *skin = 0;
    if (result != THRONG_OK) {
        return result;
    }
    const tg_model_names *names = &slot->loaded->model.skins;
    uint32_t found = name ? tg_model_find_name(names, name) : TG_NONE;
    *skin = found == TG_NONE ? 0 : found;
    return found == TG_NONE ? report_missing(context, slot, "skin", names, TG_OR(name, "")) : THRONG_OK;
}
