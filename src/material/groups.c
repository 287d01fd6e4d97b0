/* Groups: materials that are linked into one program, so that their sprites share a draw. */
#include "material/materials.h"

#include <stdio.h>

typedef struct member_list {
    tg_material *items[THRONG_MAX_GROUPED_MATERIALS];
    uint32_t count;
} member_list;

static member_list members_of(const tg_materials *materials, const tg_material *group) {
    member_list members = {.count = 0};
    for (uint32_t i = 0; i < materials->slots.count; i++) {
        if (materials->slots.items[i] && materials->slots.items[i]->group == group) {
            members.items[members.count++] = materials->slots.items[i];
        }
    }
    return members;
}

/* Makes the text and programs of a group that has none, and puts the members in the text's order. */
static bool link_group(tg_materials *materials, tg_material *group, member_list *members, tg_error *error) {
    tg_merged_member parts[THRONG_MAX_GROUPED_MATERIALS];
    for (uint32_t i = 0; i < members->count; i++) {
        if (!members->items[i]->text.glsl) {
            return TG_FAIL_MEMORY(error); /* there was none for even the magenta text */
        }
        parts[i] = (tg_merged_member){&members->items[i]->text, members->items[i]};
    }
    tg_order_members(parts, members->count);
    for (uint32_t i = 0; i < members->count; i++) {
        members->items[i] = parts[i].owner;
    }
    if (!tg_merge_materials(materials->allocator, group->name, parts, members->count, &group->code->text, error)) {
        return false;
    }
    group->text = group->code->text;
    group->values = tg_alloc_material_values(materials, &group->text);
    if (group->values ? tg_link_material(materials, group, error) : TG_FAIL_MEMORY(error)) {
        return true;
    }
    tg_unlink_group(materials, group);
    return false;
}

static void join(tg_materials *materials, tg_material *group, const member_list *members) {
    uint32_t *selectors = group->values + group->text.uniforms.items[group->text.uniforms.count - 1].offset;
    for (uint32_t i = 0, offset = 0; i < members->count; offset += members->items[i++]->text.value_words) {
        tg_material *member = members->items[i];
        if (member->group != group) {
            tg_leave_group(materials, member);
        }
        member->group = group;
        member->group_offset = offset;
        selectors[i] = tg_float_bits((float)tg_handle_index(member->id));
        memcpy(group->values + offset, member->values, member->text.value_words * sizeof *member->values);
    }
    materials->registry->revision++;
}

void tg_outdate_group(tg_materials *materials, tg_material *group) {
    tg_unlink_group(materials, group);
    group->outdated = materials->any_outdated = true;
}

/* Its code stays in the group's programs, where nothing chooses it. A group that does not link may do so without it. */
void tg_leave_group(tg_materials *materials, tg_material *material) {
    tg_material *group = material->group;
    if (!group) {
        return;
    }
    material->group = NULL;
    materials->registry->revision++;
    if (members_of(materials, group).count == 0) {
        tg_remove_material(materials, group);
    } else if (group->text.glsl) {
        memset(group->values + material->group_offset, 0, material->text.value_words * sizeof *group->values);
    } else {
        tg_outdate_group(materials, group);
    }
}

void tg_relink_groups(tg_materials *materials) {
    const uint32_t count = materials->any_outdated ? materials->slots.count : 0;
    materials->any_outdated = false;
    for (uint32_t i = 0; i < count; i++) {
        tg_material *group = materials->slots.items[i];
        if (!group || !group->outdated) {
            continue;
        }
        member_list members = members_of(materials, group);
        tg_error error;
        group->outdated = false;
        if (link_group(materials, group, &members, &error)) {
            join(materials, group, &members);
            continue;
        }
        tg_prefix_error(&error, "%s is drawn apart", group->name);
        tg_report(materials->core, &error);
        if (error.code == THRONG_ERROR_MEMORY) {
            tg_outdate_group(materials, group);
        }
    }
}

/* Reports a failure. */
static throng_result list_members(tg_materials *materials, const throng_material *handles, uint32_t count,
                                  member_list *members, const char *function) {
    for (uint32_t i = 0; i < count; i++) {
        if (!handles[i].id) {
            continue;
        }
        tg_material *material = tg_material_for(materials, handles[i], function);
        if (!material) {
            return THRONG_ERROR_HANDLE;
        }
        uint32_t at = 0;
        while (at < members->count && members->items[at] != material) {
            at++;
        }
        if (at == THRONG_MAX_GROUPED_MATERIALS || tg_handle_index(material->id) > TG_MAX_GROUPED_INDEX) {
            return tg_report_error(materials->core, THRONG_ERROR_LIMIT,
                                   "%s: %s: a group can have %d members, made while there were fewer than %d materials",
                                   function, material->name, THRONG_MAX_GROUPED_MATERIALS, TG_MAX_GROUPED_INDEX);
        }
        members->items[at] = material;
        members->count += at == members->count;
    }
    return THRONG_OK;
}

static throng_result report_no_array(tg_materials *materials, const char *function) {
    return tg_report_error(materials->core, THRONG_ERROR_ARGUMENT, "%s: the materials are NULL", function);
}

throng_result throng_group_materials(throng_context *context, const throng_material *materials, uint32_t count) {
    tg_materials *all = tg_materials_of(context);
    member_list members = {.count = 0};
    const throng_result result =
        count && !materials ? report_no_array(all, __func__) : list_members(all, materials, count, &members, __func__);
    if (result != THRONG_OK || !members.count) {
        return result;
    }
    char name[256];
    snprintf(name, sizeof name, "the group of %s", members.items[0]->name);
    tg_error error;
    tg_material *group = tg_add_material(all, name, NULL, &error);
    if (group) {
        group->is_group = true;
    }
    const bool linked = group && link_group(all, group, &members, &error);
    if (linked) {
        join(all, group, &members);
    } else if (group) {
        tg_remove_material(all, group);
    }
    tg_gpu_leave(all->gpu);
    return linked ? THRONG_OK : tg_report_in(all->core, __func__, &error);
}

throng_result throng_ungroup_materials(throng_context *context, const throng_material *materials, uint32_t count) {
    tg_materials *all = tg_materials_of(context);
    throng_result result = count && !materials ? report_no_array(all, __func__) : THRONG_OK;
    for (uint32_t i = 0; materials && i < count; i++) {
        tg_material *material = materials[i].id ? tg_material_for(all, materials[i], __func__) : NULL;
        if (material) {
            tg_leave_group(all, material);
        } else if (materials[i].id) {
            result = THRONG_ERROR_HANDLE;
        }
    }
    return result;
}
