/* The bounding radii of every image and clip handle, in one flat array that vector code can index and that a list can
 * copy, so that it can cull while it records, on any thread. A radius outlasts unloading, so that what is out of view
 * is not loaded again. */
#ifndef TG_ASSETS_CULL_RADII_H
#define TG_ASSETS_CULL_RADII_H

#include "base/cpu.h"
#include "base/handles.h"
#include "base/maths.h"
#include "content/sheet.h"

enum {
    TG_RADIUS_STORED, /* of the stored pixels, about the art's own pivot */
    TG_RADIUS_WHOLE,  /* the same about any preset pivot, and of any region */
    TG_RADIUS_FILL    /* of a box that is filled with it, for each unit of that box's diagonal */
};

typedef struct tg_radii {
    uint32_t handle; /* 0 where they are not known */
    float of[3];
} tg_radii;

/* Each slot has radii for the image of that index, and then for the clip. */
static inline uint32_t tg_radii_index(uint32_t handle, bool clip) {
    return tg_handle_index(handle) * 2 + clip;
}

/* Empty when zeroed. */
typedef struct tg_cull_radii {
    TG_ARRAY(tg_radii) entries; /* by tg_radii_index */
    float margin;               /* twice the largest that any material has had */
    uint32_t revision;          /* changes with anything above */

    /* Changes when a radius or the margin grows, after which a copy would cull too much. Other threads read it. */
    uint32_t epoch;
} tg_cull_radii;

/* Makes room for this many slots, whose radii start unknown. */
bool tg_cull_radii_reserve(const throng_allocator *allocator, tg_cull_radii *table, uint32_t slots);

/* With NULL the handle's radii become unknown. */
void tg_cull_radii_set(tg_cull_radii *table, uint32_t id, bool clip, const tg_radii *radii);

/* For a handle that has become stale. A copy may go on culling it. */
void tg_cull_radii_remove(tg_cull_radii *table, uint32_t id, bool clip);
void tg_cull_radii_add_margin(tg_cull_radii *table, float margin);

/* NULL where they are unknown. */
static inline const tg_radii *tg_cull_radii_get(const tg_cull_radii *table, uint32_t id, bool clip) {
    uint32_t index = tg_radii_index(id, clip);
    return id && index < table->entries.count && table->entries.items[index].handle == id ? &table->entries.items[index]
                                                                                          : NULL;
}

/* Does nothing where `copy` is up to date. When out of memory the copy is left empty, and so culls nothing. */
void tg_cull_radii_copy(const throng_allocator *allocator, tg_cull_radii *copy, const tg_cull_radii *table);

tg_radii tg_radii_of_image(const tg_image *image);

/* For art that reaches no further than this from its pivot. */
static inline tg_radii tg_radii_within(float radius) {
    return (tg_radii){.of = {radius, 2 * radius, 1}};
}

/* What the clips of a sheet have in common. `chained` covers every clip that follows another. */
typedef struct tg_sheet_radii {
    tg_radii chained;
    float fill;
} tg_sheet_radii;

tg_sheet_radii tg_radii_of_sheet(const tg_sheet *sheet);

/* Covers the clips that follow it too. */
tg_radii tg_radii_of_clip(const tg_sheet *sheet, const tg_sheet_radii *shared, uint32_t clip);

#endif
