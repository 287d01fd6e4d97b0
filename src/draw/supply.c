/* Putting all that a flush draws from the atlas on the GPU at once, so that nothing need interrupt the draw. */
#include "draw/renderer.h"

#include "assets/packs/packs.h"

#include <stdlib.h>

/* A few shelves are emptied and filled again this many times before the whole atlas is. */
enum { MOST_THINNINGS = 8 };

/* The longest kept waiting go first. Then sheet by sheet, so that each file is read once, and tall before short, which
 * packs shelves well. */
static int by_turn(const void *left, const void *right) {
    const tg_absentee *a = left;
    const tg_absentee *b = right;
    return a->frames_late != b->frames_late ? TG_COMPARE(b->frames_late, a->frames_late)
           : a->sheet != b->sheet           ? TG_COMPARE(a->sheet, b->sheet)
           : a->height != b->height         ? TG_COMPARE(b->height, a->height)
                                            : TG_COMPARE(a->slot, b->slot);
}

typedef struct roll_call {
    uint64_t cells, absent_cells;
    int32_t refused_height; /* of the absentee for which there was no room */
} roll_call;

static bool call_image(tg_flush *flush, uint32_t slot, roll_call *roll) {
    throng_context *context = flush->context;
    const tg_image_slot *image = &context->art.images.items[slot];
    uint32_t cells = tg_use_if_on_page(context, slot);
    if (cells) {
        roll->cells += cells;
        return true;
    }
    if (tg_has_own_texture(context, slot)) {
        flush->own_textures = true;
        return true;
    }
    tg_area stored = tg_gpu_area(context, slot);
    const tg_sheet_slot *sheet = image->named.sheet;
    cells = sheet->role == TG_SHEET_PAGE ? 0 : (uint32_t)tg_atlas_cells(&context->atlas, stored.width, stored.height);
    roll->cells += cells;
    roll->absent_cells += cells;
    /* Pixels that are in RAM already may as well be sorted by height across sheets. */
    tg_absentee absentee = {slot, image->late ? context->frame - image->late_since : 0,
                            tg_slot_image(&context->art, slot)->pixels || sheet->role != TG_SHEET_FILE ? 0 : sheet->id,
                            stored.height};
    return TG_PUSH(&context->allocator, &flush->renderer->absentees, absentee) || tg_flush_out_of_memory(flush);
}

/* Marks what is present as used, and lists the rest. */
static bool call_roll(tg_flush *flush, roll_call *roll) {
    tg_renderer *renderer = flush->renderer;
    const uint8_t *seen = renderer->seen.items;
    *roll = (roll_call){0};
    renderer->absentees.count = 0;
    renderer->seen.items[TG_SLOT_UNUSED] = 0;
    for (uint32_t first = 0; first < renderer->seen.count; first += 8) {
        uint64_t any;
        memcpy(&any, seen + first, sizeof any);
        for (uint32_t slot = first; any && slot < first + 8; slot++) {
            if (seen[slot] && !call_image(flush, slot, roll)) {
                return false;
            }
        }
    }
    if (renderer->absentees.count > 1) {
        qsort(renderer->absentees.items, renderer->absentees.count, sizeof(tg_absentee), by_turn);
    }
    return true;
}

/* False where there is no room for one. */
static bool bring_absentees(tg_flush *flush, roll_call *roll, const tg_upload_rules *rules) {
    uint32_t late = 0;
    for (uint32_t i = 0; i < flush->renderer->absentees.count; i++) {
        tg_presence presence = tg_make_resident(flush->context, flush->renderer->absentees.items[i].slot, 0, rules);
        if (presence == TG_NO_ROOM) {
            roll->refused_height = flush->renderer->absentees.items[i].height;
            return false;
        }
        late += presence == TG_LATE;
    }
    flush->context->counts.images_late += late;
    return true;
}

static bool bring_material_textures(tg_flush *flush) {
    for (uint32_t i = 0; i < flush->renderer->materials.count; i++) {
        const tg_material *material =
            tg_material_at(flush->context, (throng_material){flush->renderer->materials.items[i]});
        tg_presence presence = tg_material_prepare(flush->context, material, TG_NEEDED);
        if (presence == TG_NO_ROOM) {
            return false;
        }
        /* What waits for a texture has to be picked out quad by quad. */
        flush->own_textures |= presence == TG_LATE;
        flush->context->counts.images_late += presence == TG_LATE;
    }
    return true;
}

static void log_usage(tg_flush *flush) {
    const tg_renderer *renderer = flush->renderer;
    for (uint32_t slot = 0; slot < renderer->seen.count; slot++) {
        if (renderer->seen.items[slot]) {
            tg_usage_note(flush->context, slot);
        }
    }
}

bool tg_supply_images(tg_flush *flush) {
    tg_atlas *atlas = &flush->context->atlas;
    tg_upload_rules rules = tg_rules_for_drawing(flush->context);
    roll_call roll;
    bool textures_fit = bring_material_textures(flush);
    if (!call_roll(flush, &roll)) {
        return false;
    }
    if (flush->context->extensions[TG_EXTENSION_USAGE].state) {
        log_usage(flush);
    }
    atlas->cells_expected = roll.absent_cells;
    bool fits = roll.absent_cells == 0 || tg_atlas_could_hold(atlas, roll.cells);
    fits = fits && bring_absentees(flush, &roll, &rules);
    if (!fits && tg_pack_pages_give_way(flush->context)) {
        return tg_supply_images(flush);
    }
    /* What was on screen must not blink, so from here the upload budget gives way. */
    rules.allowance = SIZE_MAX;
    for (int tries = 0; !fits && tries < MOST_THINNINGS && tg_atlas_thin_out(atlas, roll.cells, roll.refused_height);
         tries++) {
        if (!call_roll(flush, &roll)) {
            return false;
        }
        fits = bring_absentees(flush, &roll, &rules);
    }
    if (!fits && tg_atlas_start_over(atlas, roll.cells) && tg_atlas_could_hold(atlas, roll.cells)) {
        if (!call_roll(flush, &roll)) {
            return false;
        }
        fits = bring_absentees(flush, &roll, &rules);
    }
    atlas->cells_expected = 0;
    flush->overflowing = !fits || !textures_fit;
    if (flush->overflowing) {
        tg_atlas_end_pass(atlas);
    }
    return true;
}
