/* Finds the directions of a clip by their names, and keeps them until its sheet changes. */
#include "direction/direction.h"

/* By clip slot. */
typedef TG_ARRAY(tg_direction_set) direction_sets;

static void release_sets(throng_context *context) {
    direction_sets *sets = context->extensions[TG_EXTENSION_DIRECTIONS].state;
    for (uint32_t i = 0; i < sets->count; i++) {
        TG_RELEASE(&context->core.allocator, &sets->items[i].clips);
    }
    TG_FREE_ALL(&context->core.allocator, sets->items, sets);
}

/* NULL when out of memory. */
static tg_direction_set *set_at(throng_context *context, uint32_t slot) {
    const throng_allocator *allocator = &context->core.allocator;
    tg_extension *extension = &context->extensions[TG_EXTENSION_DIRECTIONS];
    direction_sets *sets = TG_OR(extension->state, tg_alloc_zeroed(allocator, 1, sizeof *sets));
    if (!sets) {
        return NULL;
    }
    *extension = (tg_extension){.state = sets, .release = release_sets};
    if (!TG_RESERVE(allocator, sets, (size_t)slot + 1)) {
        return NULL;
    }
    for (; sets->count <= slot; sets->count++) {
        sets->items[sets->count] = (tg_direction_set){0};
    }
    return &sets->items[slot];
}

/* Adds the clips that are the first `length` bytes of `name` and a direction. */
static bool add_named(tg_sheet_registry *registry, const tg_bound_sheet *content, const char *name, size_t length,
                      tg_direction_set *set) {
    for (uint32_t i = 0; length > 0 && i < content->sheet.clips.count; i++) {
        const char *other = content->sheet.clips.items[i].name;
        tg_directed_clip found = {.index = i};
        if (strncmp(other, name, length) == 0 && tg_split_direction(other, &found.bearing) == length) {
            found.clip.id = tg_slot_expose(registry, TG_CLIP, content->clip_slots[i]);
            if (!TG_PUSH(registry->allocator, &set->clips, found)) {
                return false;
            }
        }
    }
    return true;
}

/* Follows the fallbacks until a name has directions, or is a clip with none. */
static bool add_drawn(tg_sheet_registry *registry, const tg_bound_sheet *content, throng_name name,
                      tg_direction_set *set) {
    const tg_map *rules = &registry->fallbacks;
    const tg_sheet *sheet = &content->sheet;
    for (uint32_t steps = 0; steps <= rules->count && name.id != TG_NONE && sheet->clips.count > 0; steps++) {
        const char *text = name.id ? tg_name_text(registry, name) : sheet->clips.items[0].name;
        bool exists = tg_sheet_find_clip(sheet, text) != TG_NONE;
        float bearing;
        size_t shared = exists ? tg_split_direction(text, &bearing) : 0;
        if (!add_named(registry, content, text, TG_OR(shared, strlen(text)), set)) {
            return false;
        }
        if (exists || set->clips.count > 0) {
            break;
        }
        uint32_t instead = tg_map_get(rules, name.id);
        name.id = instead == TG_NONE ? tg_map_get(rules, 0) : instead;
    }
    return true;
}

/* Art with both sides is never mirrored, since that would move a sword to the other hand. */
static bool add_mirrored(const throng_allocator *allocator, tg_direction_set *set) {
    bool east = false;
    bool west = false;
    uint32_t drawn = set->clips.count;
    for (uint32_t i = 0; i < drawn; i++) {
        east |= set->clips.items[i].bearing > 0 && set->clips.items[i].bearing < 180;
        west |= set->clips.items[i].bearing > 180;
    }
    for (uint32_t i = 0; east != west && i < drawn; i++) {
        tg_directed_clip mirror = set->clips.items[i];
        mirror.mirrored = mirror.bearing != 0 && mirror.bearing != 180;
        mirror.bearing = 360 - mirror.bearing;
        if (mirror.mirrored && !TG_PUSH(allocator, &set->clips, mirror)) {
            return false;
        }
    }
    return true;
}

throng_result tg_find_direction_set(throng_context *context, throng_clip clip, const char *function,
                                    const tg_direction_set **set) {
    tg_sheet_registry *registry = &context->registry;
    if (!tg_handle_is_live(&registry->clips.handles, clip.id)) {
        return tg_report_bad_handle(&context->core, function, "clip", clip.id);
    }
    tg_named_slot named = registry->clips.items[tg_handle_index(clip.id)];
    throng_result result = tg_require_sheet(registry, named.sheet);
    if (result == THRONG_ERROR_PENDING) {
        tg_sheet_wait(registry, named.sheet);
        result = tg_require_sheet(registry, named.sheet);
    }
    if (result != THRONG_OK) {
        return result;
    }
    tg_direction_set *found = set_at(context, tg_handle_index(clip.id));
    if (found && (found->clip_id != clip.id || found->revision != named.sheet->revision)) {
        found->clips.count = 0;
        bool made =
            add_drawn(registry, named.sheet->content, named.name, found) && add_mirrored(registry->allocator, found);
        found->clip_id = made ? clip.id : 0;
        found->revision = named.sheet->revision;
    }
    *set = found;
    return found && found->clip_id ? THRONG_OK : tg_report_memory(&context->core, function);
}
