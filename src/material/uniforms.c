/* The values of uniforms and samplers: a material's own, and the shared ones. */
#include "material/materials.h"

/* What a caller gives. A bool is a byte here, and a word once it is stored. */
typedef struct given_value {
    const char *name;
    uint32_t type, count;
    const void *data;
    bool in_bytes;
} given_value;

static given_value given_by(const tg_named_value *named) {
    return (given_value){named->uniform.name, named->uniform.type, named->uniform.count, named->words, false};
}

static void write_words(uint32_t *words, given_value value) {
    if (!value.in_bytes) {
        memcpy(words, value.data, (size_t)value.count * tg_uniform_type_words(value.type) * sizeof *words);
    }
    for (uint32_t i = 0; value.in_bytes && i < value.count; i++) {
        words[i] = ((const uint8_t *)value.data)[i] != 0;
    }
}

/* ---- Values that are held by name ---- */

/* The link that leads to it, or the list's last. */
static tg_named_value **find_named(tg_named_value **link, const char *name) {
    while (*link && strcmp((*link)->uniform.name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static bool can_be_held(given_value value) {
    return *value.name && strlen(value.name) < TG_UNIFORM_NAME_SIZE && value.type != TG_NONE && value.data &&
           value.count;
}

/* Elements past the count stay as they were. False when out of memory. */
static bool hold(const throng_allocator *allocator, tg_named_value **link, given_value value) {
    tg_named_value *old = *link;
    if (!old || old->uniform.type != value.type || old->uniform.count < value.count) {
        const size_t element = tg_uniform_type_words(value.type) * sizeof(uint32_t);
        tg_named_value *added = tg_alloc(allocator, value.count + sizeof *added / element + 1, element);
        if (!added) {
            return false;
        }
        *added = (tg_named_value){old ? old->next : NULL, {.type = value.type, .count = value.count}};
        memcpy(added->uniform.name, value.name, strlen(value.name));
        tg_free(allocator, old);
        *link = added;
    }
    write_words((*link)->words, value);
    return true;
}

bool tg_material_copy_pending(tg_materials *materials, const tg_material *from, tg_material *to) {
    tg_named_value **link = &to->pending;
    for (const tg_named_value *pending = from->pending; pending; pending = pending->next, link = &(*link)->next) {
        if (!hold(materials->allocator, link, given_by(pending))) {
            return false;
        }
    }
    return true;
}

/* ---- A material's values ---- */

static const tg_uniform *find_uniform(const tg_material_text *text, const char *name) {
    for (uint32_t i = 0; i < text->uniforms.count; i++) {
        if (strcmp(text->uniforms.items[i].name, name) == 0) {
            return &text->uniforms.items[i];
        }
    }
    return NULL;
}

uint32_t *tg_alloc_material_values(const tg_materials *materials, const tg_material_text *text) {
    return tg_alloc_zeroed(materials->allocator, text->value_words + text->uniforms.count, sizeof(uint32_t));
}

static uint32_t *is_own(const tg_material *material, const tg_uniform *uniform) {
    return &material->values[material->text.value_words + (size_t)(uniform - material->text.uniforms.items)];
}

static size_t bytes_of(const tg_uniform *uniform) {
    return (size_t)uniform->count * tg_uniform_type_words(uniform->type) * sizeof(uint32_t);
}

static void copy_to_group(const tg_material *material, const tg_uniform *uniform) {
    const tg_material *group = tg_material_group(material);
    if (group) {
        memcpy(group->values + material->group_offset + uniform->offset, material->values + uniform->offset,
               bytes_of(uniform));
    }
}

/* Writes as many elements as fit. */
static void store(const tg_material *material, const tg_uniform *uniform, given_value value) {
    value.count = TG_MIN(value.count, uniform->count);
    write_words(material->values + uniform->offset, value);
    copy_to_group(material, uniform);
}

/* `shared` is the value of that name, or NULL. */
static void follow_shared(tg_materials *materials, const tg_material *material, const tg_uniform *uniform,
                          const tg_named_value *shared, bool warns) {
    if (!shared || *is_own(material, uniform)) {
        return;
    }
    if (shared->uniform.type == uniform->type) {
        store(material, uniform, given_by(shared));
    } else if (warns) {
        tg_log(materials->core, THRONG_LOG_WARNING, "%s: uniform '%s' is %s, so it does not get the shared %s",
               material->name, uniform->name, tg_uniform_type_name(uniform->type),
               tg_uniform_type_name(shared->uniform.type));
    }
}

void tg_material_inherit_values(tg_materials *materials, const tg_material *from, const tg_material *to) {
    for (uint32_t i = 0; i < to->text.uniforms.count; i++) {
        const tg_uniform *uniform = &to->text.uniforms.items[i];
        const tg_uniform *old = find_uniform(&from->text, uniform->name);
        const bool kept = old && old->type == uniform->type;
        if (kept && *is_own(from, old)) {
            memcpy(to->values + uniform->offset, from->values + old->offset, TG_MIN(bytes_of(old), bytes_of(uniform)));
            *is_own(to, uniform) = true;
        }
        follow_shared(materials, to, uniform, *find_named(&materials->shared, uniform->name), !kept);
    }
}

static throng_result report_unknown_uniform(tg_materials *materials, const tg_material *material, const char *name) {
    tg_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < material->text.uniforms.count; i++) {
        tg_suggest(&suggestion, material->text.uniforms.items[i].name);
    }
    return tg_report_error(materials->core, THRONG_ERROR_NOT_FOUND, "%s: it has no uniform '%s'" TG_SUGGESTION_FORMAT,
                           material->name, name, TG_SUGGESTION_ARGUMENTS(suggestion));
}

static throng_result set_own(tg_materials *materials, const tg_material *material, given_value value) {
    const tg_uniform *uniform = find_uniform(&material->text, value.name);
    if (!uniform) {
        return report_unknown_uniform(materials, material, value.name);
    }
    if (uniform->type != value.type) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT, "%s: uniform '%s' is %s, not %s", material->name,
                               value.name, tg_uniform_type_name(uniform->type), tg_uniform_type_name(value.type));
    }
    if (!value.data || value.count == 0 || value.count > uniform->count) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT,
                               "%s: uniform '%s' takes up to %u %s, but was given %u", material->name, value.name,
                               uniform->count, tg_uniform_type_name(value.type), value.data ? value.count : 0);
    }
    *is_own(material, uniform) = true;
    store(material, uniform, value);
    return THRONG_OK;
}

void tg_settle_values(tg_materials *materials, tg_named_value **list, const tg_material *material) {
    for (tg_named_value *named; (named = *list) != NULL;) {
        if (material) {
            set_own(materials, material, given_by(named));
        }
        *list = named->next;
        tg_free(materials->allocator, named);
    }
}

static bool is_broken(const tg_material *material) {
    return material->code->source && material->code->source->failure_code;
}

/* While the file does not load, there is no knowing what uniforms it has. So a value that the text in use cannot take
 * is kept until it does. */
static throng_result set_or_keep(tg_materials *materials, tg_material *material, given_value value) {
    if (!is_broken(material) || !can_be_held(value)) {
        return set_own(materials, material, value);
    }
    const tg_uniform *uniform = find_uniform(&material->text, value.name);
    const bool fits = uniform && uniform->type == value.type && value.count <= uniform->count;
    tg_named_value **link = find_named(&material->pending, value.name);
    if ((*link || !fits) && !hold(materials->allocator, link, value)) {
        return tg_report_memory(materials->core, material->name);
    }
    return fits ? set_own(materials, material, value) : THRONG_OK;
}

static throng_result set_shared(tg_materials *materials, given_value value, const char *function) {
    if (!can_be_held(value)) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT,
                               "%s: it needs a name of fewer than %d characters, a type and values", function,
                               TG_UNIFORM_NAME_SIZE);
    }
    tg_named_value **link = find_named(&materials->shared, value.name);
    const bool is_new = !*link;
    if (!is_new && (*link)->uniform.type != value.type) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT, "%s: uniform '%s' is %s, not %s", function,
                               value.name, tg_uniform_type_name((*link)->uniform.type),
                               tg_uniform_type_name(value.type));
    }
    if (!hold(materials->allocator, link, value)) {
        return tg_report_memory(materials->core, function);
    }
    for (uint32_t i = 0; i < materials->slots.count; i++) {
        const tg_material *material = materials->slots.items[i];
        const tg_uniform *uniform = material && !material->is_group ? find_uniform(&material->text, value.name) : NULL;
        if (uniform) {
            follow_shared(materials, material, uniform, *link, is_new);
        }
    }
    return THRONG_OK;
}

/* ---- The public functions ---- */

tg_material *tg_material_for(tg_materials *materials, throng_material handle, const char *function) {
    tg_material *material = handle.id ? tg_material_at(materials, handle) : NULL;
    if (!material || material->is_group) {
        tg_report_bad_handle(materials->core, function, "material", handle.id);
        return NULL;
    }
    return material;
}

static given_value uniform_value(const char *name, throng_uniform_type type, const void *values, uint32_t count) {
    return (given_value){TG_OR(name, ""), (uint32_t)type < TG_UNIFORM_SAMPLER ? (uint32_t)type : TG_NONE, count, values,
                         type == THRONG_UNIFORM_BOOL};
}

throng_result throng_set_uniform(throng_context *context, throng_material material, const char *name,
                                 throng_uniform_type type, const void *values, uint32_t count) {
    tg_materials *materials = tg_materials_of(context);
    tg_material *found = tg_material_for(materials, material, __func__);
    return found ? set_or_keep(materials, found, uniform_value(name, type, values, count)) : THRONG_ERROR_HANDLE;
}

throng_result throng_set_shared_uniform(throng_context *context, const char *name, throng_uniform_type type,
                                        const void *values, uint32_t count) {
    return set_shared(tg_materials_of(context), uniform_value(name, type, values, count), __func__);
}

throng_result tg_set_sampler(tg_materials *materials, tg_material *material, const char *name, throng_sampler_type type,
                             const tg_sampler_value *value, const char *function) {
    const given_value given = {TG_OR(name, ""), TG_UNIFORM_SAMPLER + (uint32_t)type, 1, value, false};
    return material ? set_or_keep(materials, material, given) : set_shared(materials, given, function);
}

/* A NULL material sets the shared one. */
static throng_result set_texture(tg_materials *materials, tg_material *material, const char *name, throng_image image,
                                 uint32_t flags, const char *function) {
    if (image.id && !tg_handle_is_live(&materials->registry->images.handles, image.id)) {
        return tg_report_bad_handle(materials->core, function, "image", image.id);
    }
    if (flags & ~(THRONG_LINEAR | THRONG_TEXTURE_REPEAT | THRONG_TEXTURE_DATA | THRONG_TEXTURE_MIPS)) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT,
                               "%s: the flags may only be THRONG_LINEAR and THRONG_TEXTURE_REPEAT, _DATA and _MIPS",
                               function);
    }
    bool is_target =
        image.id && materials->registry->images.items[tg_handle_index(image.id)].sheet->role == TG_SHEET_TARGET;
    if (is_target && flags & (THRONG_TEXTURE_DATA | THRONG_TEXTURE_MIPS)) {
        return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT,
                               "%s: a render target is read as it was drawn, so not as data or with mips", function);
    }
    bool mips =
        flags & THRONG_TEXTURE_MIPS || (flags & THRONG_LINEAR && materials->core->desc.mip_levels && !is_target);
    uint32_t sampling = (flags & THRONG_LINEAR ? TG_SAMPLE_LINEAR : 0U) |
                        (flags & THRONG_TEXTURE_REPEAT ? TG_SAMPLE_REPEAT : 0U) | (mips ? TG_SAMPLE_MIPS : 0U) |
                        (flags & THRONG_TEXTURE_DATA);
    return tg_set_sampler(materials, material, name, THRONG_SAMPLER_2D,
                          &(tg_sampler_value){.image = image.id, .sampling = sampling}, function);
}

throng_result throng_set_texture(throng_context *context, throng_material material, const char *name,
                                 throng_image image, uint32_t flags) {
    tg_materials *materials = tg_materials_of(context);
    tg_material *found = tg_material_for(materials, material, __func__);
    return found ? set_texture(materials, found, name, image, flags, __func__) : THRONG_ERROR_HANDLE;
}

throng_result throng_set_shared_texture(throng_context *context, const char *name, throng_image image, uint32_t flags) {
    return set_texture(tg_materials_of(context), NULL, name, image, flags, __func__);
}

throng_result throng_reset_uniform(throng_context *context, throng_material material, const char *name) {
    tg_materials *materials = tg_materials_of(context);
    tg_material *found = tg_material_for(materials, material, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    name = TG_OR(name, "");
    tg_named_value **link = find_named(&found->pending, name);
    tg_named_value *pending = *link;
    *link = pending ? pending->next : NULL;
    tg_free(materials->allocator, pending);
    const tg_uniform *uniform = find_uniform(&found->text, name);
    if (!uniform) {
        return is_broken(found) ? THRONG_OK : report_unknown_uniform(materials, found, name);
    }
    *is_own(found, uniform) = false;
    memset(found->values + uniform->offset, 0, bytes_of(uniform));
    copy_to_group(found, uniform);
    follow_shared(materials, found, uniform, *find_named(&materials->shared, name), false);
    return THRONG_OK;
}
