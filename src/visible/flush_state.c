#include "visible/flush_state.h"

bool tg_flush_fail(tg_flush *flush) {
    /* Thousands of sprites may have the same fault, and the first is the one to leave as the last error. */
    tg_error first = flush->core->error;
    tg_report(flush->core, &flush->error);
    if (flush->result) {
        flush->core->error = first;
    }
    flush->result = TG_OR(flush->result, flush->error.code);
    return false;
}

bool tg_flush_fail_with(tg_flush *flush, throng_result code, const char *message) {
    if (message == flush->latest_message) {
        return false;
    }
    tg_set_error(&flush->error, code, "throng_flush: %s", message);
    flush->latest_message = message;
    return tg_flush_fail(flush);
}

bool tg_flush_out_of_memory(tg_flush *flush) {
    return tg_flush_fail_with(flush, THRONG_ERROR_MEMORY, "out of memory");
}

bool tg_flush_out_of_gpu_room(tg_flush *flush, uint32_t image_slot) {
    tg_set_error(&flush->error, THRONG_ERROR_LIMIT,
                 "%s: image '%s': there is no room for it in the GPU budget of %zu bytes (the limit is "
                 "throng_budgets.gpu_bytes)",
                 flush->registry->images.items[image_slot].sheet->path,
                 tg_slot_image(flush->registry, image_slot)->name, flush->gpu->budget);
    return tg_flush_fail(flush);
}

bool tg_flush_fail_unnamed(tg_flush *flush) {
    tg_prefix_error(&flush->error, "throng_flush");
    return tg_flush_fail(flush);
}

void tg_flush_note_missing(tg_flush *flush, uint32_t handle, bool clip) {
    uint32_t slot;
    if (flush->result == THRONG_OK) {
        flush->result = tg_require_art(flush->registry, clip ? TG_CLIP : TG_IMAGE, handle, "", &slot);
    }
}

void tg_flush_check_gpu(tg_flush *flush) {
    if (!tg_gpu_check(flush->gpu, &flush->error)) {
        tg_flush_fail_unnamed(flush);
    }
}

static bool is_usable(tg_flush *flush, const tg_draw_state *state, const tg_material *material) {
    if (TG_HOSTED(flush->gpu) && (state->mask || state->callback || flush->material.id)) {
        return tg_flush_fail_with(flush, THRONG_ERROR_UNSUPPORTED,
                                  "the game's renderer cannot draw masks, callbacks or a view's material");
    }
    if (!material) {
        return tg_flush_fail_with(flush, THRONG_ERROR_HANDLE,
                                  flush->material.id ? "the view's material handle is stale"
                                                     : "a sprite's material handle is stale");
    }
    if (flush->target_slot && tg_material_samples(flush->materials, material, flush->target_slot)) {
        tg_set_error(&flush->error, THRONG_ERROR_ARGUMENT,
                     "%s samples the render target that it is drawn into, and a target cannot be drawn into itself",
                     material->name);
        return tg_flush_fail_unnamed(flush);
    }
    return true;
}

bool tg_flush_check_state(tg_flush *flush, tg_draw_state *state) {
    tg_materials *materials = flush->materials;
    const tg_material *material = tg_material_at(materials, state->material);
    state->unusable = !is_usable(flush, state, material);
    /* Actors' rows name their own materials, not the view's. And one member's trouble must not hide the others. */
    const tg_material *group = state->unusable || flush->material.id ? NULL : tg_material_group(material);
    if (group && !(flush->target_slot && tg_material_samples(materials, group, flush->target_slot)) &&
        !tg_material_is_streaming(materials, group)) {
        state->group.id = group->id;
    }
    return !state->unusable;
}
