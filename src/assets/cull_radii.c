#include "assets/cull_radii.h"

#include "base/cpu.h"

/* The null handle matches these, and is never culled. */
static const tg_radii unknown = {0, {INFINITY, INFINITY, INFINITY}};

bool tg_cull_radii_reserve(const throng_allocator *allocator, tg_cull_radii *table, uint32_t slots) {
    if (!TG_RESERVE(allocator, &table->entries, (size_t)slots * 2)) {
        return false;
    }
    while (table->entries.count < slots * 2) {
        table->entries.items[table->entries.count++] = unknown;
    }
    return true;
}

void tg_cull_radii_set(tg_cull_radii *table, uint32_t id, bool clip, const tg_radii *radii) {
    tg_radii *entry = &table->entries.items[tg_radii_index(id, clip)];
    for (size_t i = 0; i < TG_COUNT(entry->of); i++) {
        float radius = !radii ? INFINITY : radii->of[i] < 1e38F ? radii->of[i] : 1e38F;
        if (radius > entry->of[i]) {
            tg_increment_relaxed(&table->epoch);
        }
        table->revision += radius != entry->of[i];
        entry->of[i] = radius;
    }
    entry->handle = radii ? id : 0;
}

void tg_cull_radii_remove(tg_cull_radii *table, uint32_t id, bool clip) {
    table->entries.items[tg_radii_index(id, clip)] = unknown;
    table->revision++;
}

void tg_cull_radii_add_margin(tg_cull_radii *table, float margin) {
    if (2 * margin > table->margin) {
        table->margin = 2 * margin;
        table->revision++;
        tg_increment_relaxed(&table->epoch);
    }
}

void tg_cull_radii_copy(const throng_allocator *allocator, tg_cull_radii *copy, const tg_cull_radii *table) {
    if (table->entries.count == 0 || (copy->entries.count && copy->revision == table->revision)) {
        return;
    }
    copy->entries.count = TG_RESERVE(allocator, &copy->entries, table->entries.count) ? table->entries.count : 0;
    if (copy->entries.count) {
        memcpy(copy->entries.items, table->entries.items, copy->entries.count * sizeof *copy->entries.items);
    }
    copy->margin = table->margin;
    copy->revision = table->revision;
    copy->epoch = table->epoch;
}

/* A box that is filled keeps the pivot at the same fraction of it, which may lie outside. */
static float fill_radius(const tg_image *image) {
    float across = fabsf(image->pivot.x / (float)TG_OR(image->width, 1) - 0.5F);
    float down = fabsf(image->pivot.y / (float)TG_OR(image->height, 1) - 0.5F);
    return TG_MAX(TG_MAX(across, down) + 0.5F, 1);
}

static tg_radii radii_of_boxes(tg_box stored, tg_box untrimmed, float fill) {
    tg_box whole = tg_box_union(stored, untrimmed);
    float diagonal = tg_box_is_empty(whole) ? 0 : hypotf(whole.right - whole.left, whole.bottom - whole.top);
    float radius = tg_box_radius(whole);
    return (tg_radii){.of = {tg_box_radius(stored), TG_MAX(diagonal, radius), fill}};
}

tg_radii tg_radii_of_image(const tg_image *image) {
    return radii_of_boxes(tg_affine_box(tg_image_matrix(image), tg_box_of_area(image->stored)), tg_image_box(image),
                          fill_radius(image));
}

static tg_radii larger(tg_radii a, tg_radii b) {
    return (tg_radii){.of = {TG_MAX(a.of[0], b.of[0]), TG_MAX(a.of[1], b.of[1]), TG_MAX(a.of[2], b.of[2])}};
}

tg_sheet_radii tg_radii_of_sheet(const tg_sheet *sheet) {
    tg_sheet_radii shared = {.fill = 1};
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        float fill = fill_radius(&sheet->images.items[i]);
        shared.fill = TG_MAX(shared.fill, fill);
    }
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        if (sheet->timings[i].next != TG_NONE) {
            const tg_clip *next = &sheet->clips.items[sheet->timings[i].next];
            shared.chained = larger(shared.chained, radii_of_boxes(next->opaque, next->bounds, shared.fill));
        }
    }
    return shared;
}

tg_radii tg_radii_of_clip(const tg_sheet *sheet, const tg_sheet_radii *shared, uint32_t clip) {
    tg_radii own = radii_of_boxes(sheet->clips.items[clip].opaque, sheet->clips.items[clip].bounds, shared->fill);
    return sheet->timings[clip].next == TG_NONE ? own : larger(own, shared->chained);
}
