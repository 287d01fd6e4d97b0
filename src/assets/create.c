/* Sheets and images made by code. */
#include "assets/borrow.h"
#include "content/companions.h"
#include "formats/format.h"

#include <throng/create.h>

/* For pixels that are not there to be trimmed. */
static void store_whole(tg_image *image) {
    image->stored = image->opaque = (tg_area){0, 0, image->width, image->height};
}

static bool set_borders(tg_sheet *sheet, tg_image *image, throng_insets borders, tg_error *error) {
    const float sides[4] = {borders.left, borders.top, borders.right, borders.bottom};
    int32_t whole[4];
    bool any = false;
    for (int i = 0; i < 4; i++) {
        if (!(sides[i] >= 0 && sides[i] <= 65536 && sides[i] == floorf(sides[i]))) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "image '%s': its borders must be whole pixels", image->name);
        }
        whole[i] = (int32_t)sides[i];
        any = any || whole[i];
    }
    return !any || tg_sheet_set_borders(sheet, image, whole[0], whole[1], whole[2], whole[3], error);
}

static bool add_image(tg_sheet *sheet, const throng_image_desc *desc, tg_error *error) {
    if (desc->image.id) {
        return desc->pixels || desc->fetch || desc->pivot || desc->normal || desc->emissive || desc->mask
                   ? TG_FAIL(error, THRONG_ERROR_ARGUMENT, "image %u is another sheet's, so it takes only a name",
                             sheet->images.count)
                   : tg_sheet_add_image(sheet, desc->name, 0, 0, (tg_pixel_view){0}, error) != NULL;
    }
    if (desc->width <= 0 || desc->height <= 0) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "image %u has a size of %d x %d", sheet->images.count, desc->width,
                       desc->height);
    }
    size_t row = (size_t)desc->width * 4;
    if (!desc->pixels == !desc->fetch || (desc->stride && desc->stride < row)) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT,
                       "image %u needs either pixels, with a stride of at least a row, or a fetch callback",
                       sheet->images.count);
    }
    tg_pixel_view view = {desc->pixels, 4, (ptrdiff_t)TG_OR(desc->stride, row), {0, 0, desc->width, desc->height}};
    tg_image *image = tg_sheet_add_image(sheet, desc->name, desc->width, desc->height, view, error);
    if (!image) {
        return false;
    }
    if (desc->fetch) {
        store_whole(image);
    }
    const void *companions[] = {desc->normal, desc->emissive, desc->mask};
    for (uint32_t kind = 0; kind < TG_COMPANION_KINDS; kind++) {
        view.first = companions[kind];
        if (view.first && !tg_sheet_set_companion(sheet, sheet->images.count - 1, kind, view, error)) {
            return false;
        }
    }
    image->has_pivot = desc->pivot != NULL;
    image->pivot = desc->pivot ? *desc->pivot : image->pivot;
    image->tiled = desc->tiled;
    return set_borders(sheet, image, desc->borders, error);
}

static bool add_part(tg_sheet *sheet, tg_frame *frame, const throng_part_desc *desc, tg_error *error) {
    if (desc->image >= sheet->images.count) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "it shows image %u, but there are only %u", desc->image,
                       sheet->images.count);
    }
    tg_part part = tg_plain_part(sheet, desc->image);
    part.matrix = tg_affine_multiply(desc->transform, part.matrix);
    memcpy(part.multiply, desc->multiply, sizeof part.multiply);
    memcpy(part.add, desc->add, sizeof part.add);
    part.blend = desc->blend;
    return tg_sheet_add_part(sheet, &frame->parts, &part, error);
}

static bool add_frame(tg_sheet *sheet, const throng_frame_desc *desc, tg_error *error) {
    tg_frame *frame = tg_sheet_add_frame(sheet, desc->hold, error);
    throng_part_desc whole = throng_part_of(desc->image);
    bool added = frame && (desc->parts || add_part(sheet, frame, &whole, error));
    for (uint32_t i = 0; added && desc->parts && i < desc->part_count; i++) {
        added = add_part(sheet, frame, &desc->parts[i], error);
    }
    for (uint32_t i = 0; added && desc->markers && i < desc->marker_count; i++) {
        added =
            tg_sheet_add_marker(sheet, &frame->markers, TG_OR(desc->markers[i].name, ""), desc->markers[i].box, error);
    }
    for (uint32_t i = 0; added && desc->events && i < desc->event_count; i++) {
        added = tg_sheet_add_event(sheet, &frame->events, TG_OR(desc->events[i], ""), error);
    }
    return added;
}

static bool add_clip(tg_sheet *sheet, const throng_clip_desc *desc, tg_error *error) {
    tg_clip *clip = tg_sheet_add_clip(sheet, desc->name, error);
    if (!clip) {
        return false;
    }
    clip->mode = desc->mode == THRONG_MODE_DEFAULT ? THRONG_MODE_LOOP : desc->mode;
    clip->reverse = desc->reverse;
    clip->repeat = desc->repeat;
    if (desc->next && (clip->next_name = tg_sheet_text(sheet, desc->next)) == NULL) {
        return TG_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < desc->frame_count; i++) {
        if (!desc->frames) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "clip '%s': its frames are NULL", clip->name);
        }
        if (!add_frame(sheet, &desc->frames[i], error)) {
            return TG_FAIL_IN(error, "clip '%s', frame %u", clip->name, i);
        }
    }
    return true;
}

static bool build(tg_sheet *sheet, const throng_sheet_desc *desc, tg_error *error) {
    bool built = ((desc->images || !desc->image_count) && (desc->clips || !desc->clip_count)) ||
                 TG_FAIL(error, THRONG_ERROR_ARGUMENT, "its images or clips are NULL");
    for (uint32_t i = 0; built && i < desc->image_count; i++) {
        built = add_image(sheet, &desc->images[i], error);
    }
    for (uint32_t i = 0; built && i < desc->clip_count; i++) {
        built = add_clip(sheet, &desc->clips[i], error);
    }
    return built && tg_sheet_finish(sheet, error);
}

static bool copy_fetchers(tg_sheet_registry *registry, const throng_sheet_desc *desc, tg_fetcher **fetchers,
                          tg_error *error) {
    for (uint32_t i = 0; i < desc->image_count; i++) {
        if (!desc->images[i].fetch) {
            continue;
        }
        *fetchers = TG_OR(*fetchers, tg_alloc_zeroed(registry->allocator, desc->image_count, sizeof **fetchers));
        if (!*fetchers) {
            return TG_FAIL_MEMORY(error);
        }
        (*fetchers)[i] = (tg_fetcher){desc->images[i].fetch, desc->images[i].user};
    }
    return true;
}

static bool fill_sheet(tg_sheet_registry *registry, tg_sheet_slot *slot, const throng_sheet_desc *desc,
                       tg_error *error) {
    tg_sheet sheet;
    tg_fetcher *fetchers = NULL;
    tg_borrowed *borrowed = NULL;
    tg_sheet_init(&sheet, registry->allocator, &registry->core->desc.limits);
    if (!build(&sheet, desc, error) || !tg_borrow_prepare(registry, slot, desc, &sheet, &borrowed, error) ||
        !copy_fetchers(registry, desc, &fetchers, error)) {
        tg_free(registry->allocator, borrowed);
        tg_sheet_release(&sheet);
        error->code = error->code == THRONG_ERROR_FORMAT ? THRONG_ERROR_ARGUMENT : error->code;
        return TG_FAIL_IN_FILE(error, slot->path);
    }
    if (!tg_sheet_install(registry, slot, &sheet, error)) {
        tg_free(registry->allocator, fetchers);
        tg_free(registry->allocator, borrowed);
        return false;
    }
    slot->content->fetchers = fetchers;
    tg_borrow_attach(registry, slot, borrowed);
    tg_sheet_close_source(registry, slot); /* a decoded sheet no longer follows its files */
    return true;
}

tg_sheet_slot *tg_sheet_make(tg_sheet_registry *registry, tg_sheet_role role, const throng_sheet_desc *desc,
                             tg_error *error) {
    tg_sheet_slot *slot = tg_sheet_add(registry, role, TG_OR(desc->name, "a sheet made by code"), error);
    if (slot && !fill_sheet(registry, slot, desc, error)) {
        tg_sheet_remove(registry, slot);
        return NULL;
    }
    return slot;
}

throng_sheet throng_create_sheet(throng_context *context, const throng_sheet_desc *desc) {
    tg_sheet_registry *registry = tg_registry_of(context);
    tg_error error;
    const tg_sheet_slot *slot = tg_sheet_make(registry, TG_SHEET_CODE, desc, &error);
    registry->listener->returning(registry->listener_user);
    if (!slot) {
        tg_report(registry->core, &error);
    }
    return (throng_sheet){slot ? slot->id : 0};
}

throng_image throng_create_image(throng_context *context, const throng_image_desc *desc) {
    if (desc->image.id) {
        tg_report_error(tg_registry_of(context)->core, THRONG_ERROR_ARGUMENT,
                        "%s: only a sheet can show another's image", __func__);
        return (throng_image){0};
    }
    throng_sheet_desc one = {.name = TG_OR(desc->name, "an image made by code"), .images = desc, .image_count = 1};
    throng_sheet sheet = throng_create_sheet(context, &one);
    return sheet.id ? throng_find_image_by_index(context, sheet, 0) : (throng_image){0};
}

throng_sheet throng_decode_sheet(throng_context *context, const char *name, const void *bytes, size_t size) {
    tg_sheet_registry *registry = tg_registry_of(context);
    tg_error error;
    tg_sheet sheet;
    tg_reader reader = tg_core_reader(registry->core);
    tg_dep_list deps = {0};
    reader.deps = &deps;
    /* The file may not be kept, so what it holds or names is taken now. */
    reader.companions = TG_ALL_COMPANIONS;
    reader.no_suffixes = true;
    tg_sheet_slot *slot = tg_sheet_add(registry, TG_SHEET_CODE, TG_OR(name, "a file in memory"), &error);
    bool decoded = slot && tg_decode_sheet(&reader, slot->path, bytes, bytes ? size : 0, &sheet, &error);
    if (!decoded) {
        tg_append_stat_error(&deps, &error);
    }
    bool has_references = deps.entries.count || deps.incomplete;
    decoded = decoded && tg_sheet_install(registry, slot, &sheet, &error) &&
              (!has_references || tg_sheet_watch_references(registry, slot, bytes, size, &deps, &error));
    tg_dep_list_release(registry->allocator, &deps);
    if (decoded) {
        return (throng_sheet){slot->id};
    }
    if (slot) {
        tg_sheet_remove(registry, slot);
    }
    tg_report(registry->core, &error);
    return (throng_sheet){0};
}

throng_result throng_update_sheet(throng_context *context, throng_sheet sheet, const throng_sheet_desc *desc) {
    tg_sheet_registry *registry = tg_registry_of(context);
    tg_sheet_slot *slot = tg_sheet_for(registry, sheet, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    if (slot->role != TG_SHEET_CODE) {
        return tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: only what code has made can be updated",
                               slot->path);
    }
    tg_error error;
    bool updated = fill_sheet(registry, slot, desc, &error);
    registry->listener->returning(registry->listener_user);
    return updated ? THRONG_OK : tg_report(registry->core, &error);
}

/* The slot of an image that has its sheet to itself, or NULL after reporting why not. */
static const tg_named_slot *lone_image(tg_sheet_registry *registry, throng_image image, const char *function) {
    if (!tg_handle_is_live(&registry->images.handles, image.id)) {
        tg_report_bad_handle(registry->core, function, "image", image.id);
        return NULL;
    }
    const tg_named_slot *named = &registry->images.items[tg_handle_index(image.id)];
    if (named->sheet->content && named->sheet->content->sheet.images.count > 1) {
        tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: %s has other images too", function,
                        named->sheet->path);
        return NULL;
    }
    return named;
}

throng_result throng_update_image(throng_context *context, throng_image image, const throng_image_desc *desc) {
    tg_sheet_registry *registry = tg_registry_of(context);
    const tg_named_slot *named = lone_image(registry, image, __func__);
    if (!named) {
        return registry->core->error.code;
    }
    throng_image_desc same_name = *desc;
    /* The handle of a sheet's first image has no name of its own. */
    const bool is_bound = named->resolved != TG_NONE;
    same_name.name = tg_name_text(registry, is_bound ? registry->images.items[named->resolved].name : named->name);
    return throng_update_sheet(context, (throng_sheet){named->sheet->id},
                               &(throng_sheet_desc){.images = &same_name, .image_count = 1});
}

throng_result throng_destroy_image(throng_context *context, throng_image image) {
    tg_sheet_registry *registry = tg_registry_of(context);
    const tg_named_slot *named = lone_image(registry, image, __func__);
    return named ? throng_destroy_sheet(context, (throng_sheet){named->sheet->id}) : registry->core->error.code;
}

uint32_t tg_add_gpu_only_image(tg_sheet_registry *registry, tg_sheet_role role, const char *name, int32_t width,
                               int32_t height, tg_error *error) {
    tg_sheet sheet;
    tg_sheet_init(&sheet, registry->allocator, &registry->core->desc.limits);
    tg_image *image = tg_sheet_add_image(&sheet, name, width, height, (tg_pixel_view){0}, error);
    tg_sheet_slot *slot = NULL;
    if (image) {
        store_whole(image);
        image->pivot = (throng_vec2){0, 0};
        slot = tg_sheet_finish(&sheet, error) ? tg_sheet_add(registry, role, name, error) : NULL;
    }
    if (!slot) {
        tg_sheet_release(&sheet);
        tg_name_file(error, name);
        return TG_NONE;
    }
    if (!tg_sheet_install(registry, slot, &sheet, error)) {
        tg_sheet_remove(registry, slot);
        return TG_NONE;
    }
    return slot->content->image_slots[0];
}
