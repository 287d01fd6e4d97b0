/* What sheet, image and clip handles stand for. An image or clip slot is a name in a sheet, so it outlives the content
 * that it is bound to. Anything that may load a sheet may also move the slots: hold their indices, not pointers. */
#ifndef TG_ASSETS_ART_H
#define TG_ASSETS_ART_H

#include "assets/cull_radii.h"
#include "assets/loader.h"
#include "gpu/heap.h"

#include <throng/create.h>

/* The first image slots. Their handles are the same in every context, so recording can name them. */
enum { TG_SLOT_UNUSED, TG_SLOT_SOLID, TG_SLOT_PLACEHOLDER, TG_SLOT_FONT, TG_BUILT_IN_SLOTS };

/* The font is a grid of 6 by 10 pixel cells, 16 to a row, from the space on, with its pivot at the top left. */
enum { TG_FONT_COLUMNS = 16, TG_GLYPH_WIDTH = 6, TG_GLYPH_HEIGHT = 10 };

static inline throng_image tg_built_in_image(uint32_t slot) {
    return (throng_image){1U << TG_HANDLE_INDEX_BITS | slot};
}

typedef struct tg_fetcher {
    bool (*fetch)(void *user, void *pixels);
    void *user;
} tg_fetcher;

typedef enum tg_sheet_role {
    TG_SHEET_FILE,
    TG_SHEET_CODE,
    TG_SHEET_BUILT_IN,
    TG_SHEET_TARGET, /* one image, which is `target` */
    TG_SHEET_PAGE,   /* one image, which is the atlas page numbered `page` */
    TG_SHEET_ADOPTED /* the clips of another kind of asset */
} tg_sheet_role;

/* Content, and what the context has made of it. */
typedef struct tg_bound_sheet {
    tg_sheet sheet;
    uint32_t *image_slots, *clip_slots; /* for each of the sheet's own */
    uint32_t *frame_images;             /* for each frame, the handle of its image if it is a flip-book frame, or 0 */
    tg_sheet_radii radii;
    throng_name *marker_names, *event_names;
    tg_fetcher *fetchers;     /* for each image, or NULL */
    struct tg_packed *packed; /* where the pixels are, for a sheet from a pack */
} tg_bound_sheet;

typedef struct tg_sheet_slot {
    uint32_t id;
    tg_sheet_role role;
    tg_asset *source; /* whose loading gives the content; NULL where code does */
    const char *path;
    tg_bound_sheet *content;
    tg_sheet *replacement; /* waits for the end of the frame */
    struct tg_packed *packed_replacement;
    uint32_t first_image, first_clip; /* lists of its slots, up to TG_NONE */
    uint32_t revision;                /* the art's, when this sheet last changed */
    uint32_t edition;                 /* changes whenever the sizes of its art may have, loaded or not */
    uint32_t last_used;               /* a frame */
    bool pinned, first_pinned;        /* the second, through the handle of its first image, whichever that is */
    uint32_t pinned_images;

    size_t ram_bytes;                    /* of pixels that can be fetched again */
    struct tg_sheet_slot *newer, *older; /* among the sheets that hold some */
    uint32_t awaited_until;              /* the frame up to which an upload is waiting for them */

    tg_texture target;
    uint32_t page;
} tg_sheet_slot;

/* What image and clip slots have in common. */
typedef struct tg_named_slot {
    tg_sheet_slot *sheet;
    throng_name name; /* null for the sheet's first */
    uint32_t next;    /* in the sheet's list */
    uint32_t index;   /* in the content, or TG_NONE */
    uint32_t real;    /* the slot that owns what is shown: this one, unless it is the first or has fallen back */
    bool reported;
} tg_named_slot;

typedef struct tg_image_slot {
    tg_named_slot named;
    tg_block row;
    uint32_t tile;          /* of the first piece, which is the only one of all but huge images */
    uint32_t *pieces;       /* the tiles of the others */
    uint32_t old_tile;      /* shown until `tile` is filled */
    uint32_t material_tile; /* a tile for materials to sample */
    uint32_t pack_page;     /* from 1: the ready-made page that it is shown from, in place of `tile` */
    uint32_t late_since;
    uint32_t rushed_until; /* before this frame, it is replacing what was on show */
    bool late, pinned;
    bool overtaken; /* replaced before the last pixels had arrived, or in each frame since */
} tg_image_slot;

typedef struct tg_clip_slot {
    tg_named_slot named;
    tg_block rows;
    tg_indices images; /* the slots that the rows refer to, each once */
    bool has_parts;
    bool coloured;  /* some part needs more than a tint */
    bool irregular; /* it or a clip that follows has an image with its own texture, or leads on after no time at all */
} tg_clip_slot;

/* All that a flush's fast path reads for a handle, whose rows are in the art table. Zeroed, it matches no handle. */
typedef struct tg_image_draw_info {
    uint32_t id, art_ref;
} tg_image_draw_info;

typedef struct tg_clip_draw_info {
    uint32_t id;
    uint32_t first_frame; /* an art reference */
    tg_period length;
    uint64_t per_hold; /* the timing's, for an endless forward loop; otherwise 0 */
    const tg_timing *timing;
    throng_time total;  /* in its own mode */
    uint32_t next;      /* a slot, or TG_NONE */
    bool plays_forward; /* once or in a loop, and takes some time */
    bool in_ring;
} tg_clip_draw_info;

typedef struct tg_sheet_registry {
    tg_names names; /* a throng_name is its number plus 1 */
    tg_map fallbacks;
    uint32_t revision; /* changes whenever a handle may have come to mean something else */

    tg_handles sheet_handles, image_handles, clip_handles;
    TG_ARRAY(tg_sheet_slot *) sheets;
    TG_ARRAY(tg_image_slot) images;
    TG_ARRAY(tg_clip_slot) clips;
    TG_ARRAY(tg_image_draw_info) image_infos;
    TG_ARRAY(tg_clip_draw_info) clip_infos;
    tg_cull_radii radii;
    tg_map images_by_name, clips_by_name; /* keyed by sheet index and name */

    uint32_t loaded_sheets, replacements, next_to_age;
    size_t ram_bytes;
    tg_sheet_slot *newest, *oldest;
} tg_sheet_registry;

/* ---- Sheets: sheets.c ---- */

void tg_art_release(throng_context *context);

/* Puts reloaded content into effect, and unloads what has gone unused. */
void tg_art_end_frame(throng_context *context);

/* NULL for a null or stale handle. The second also complains, naming the public function. */
tg_sheet_slot *tg_sheet_at(const throng_context *context, throng_sheet sheet);
tg_sheet_slot *tg_sheet_for(throng_context *context, throng_sheet sheet, const char *function);

/* A slot with no content and no source. */
tg_sheet_slot *tg_sheet_add(throng_context *context, tg_sheet_role role, const char *name, tg_error *error);

/* A slot whose content `source` supplies, by calling tg_sheet_install whenever it loads. Remove it before closing the
 * source. */
tg_sheet_slot *tg_sheet_adopt(throng_context *context, tg_asset *source, tg_error *error);
void tg_sheet_remove(throng_context *context, tg_sheet_slot *slot);

/* Leaves the slot with no content and nothing on the GPU. */
void tg_sheet_unload(throng_context *context, tg_sheet_slot *slot);

typedef enum tg_availability {
    TG_READY,
    TG_PENDING, /* streaming, or not asked to load */
    TG_MISSING, /* the file failed or lacks the name; reported already */
    TG_STALE    /* not reported */
} tg_availability;

/* Counts as a use, and loads as tg_asset_need does. */
tg_availability tg_resolve_sheet(throng_context *context, tg_sheet_slot *slot, int32_t priority);

/* ---- Slots: slots.c ---- */

/* Takes a finished sheet over, whether or not it succeeds, in place of any content. Not during a flush, unless there
 * was none. On failure the old content stays. */
bool tg_sheet_install(throng_context *context, tg_sheet_slot *slot, tg_sheet *sheet, tg_error *error);

/* Frees the content, and leaves the slots bound to nothing. */
void tg_sheet_unbind(throng_context *context, tg_sheet_slot *slot);
void tg_sheet_remove_slots(throng_context *context, tg_sheet_slot *slot);

/* For a sheet with no content, whose art may no longer be of the size that it was. */
void tg_sheet_forget_sizes(throng_context *context, tg_sheet_slot *slot);

/* After the rules for falling back have changed. */
void tg_sheet_rebind_clips(throng_context *context, tg_sheet_slot *slot);

/* Null, or 0, when out of memory. */
throng_name tg_intern(throng_context *context, const char *text);
uint32_t tg_image_id(throng_context *context, tg_sheet_slot *sheet, throng_name name);
uint32_t tg_clip_id(throng_context *context, tg_sheet_slot *sheet, throng_name name);

/* ---- Using handles: resolve.c ---- */

/* When ready, *real is the slot that owns the art. */
tg_availability tg_resolve_image(throng_context *context, throng_image image, int32_t priority, uint32_t *real);
tg_availability tg_resolve_clip(throng_context *context, throng_clip clip, int32_t priority, uint32_t *real);

/* For a public function that cannot go on without the art: loads, and turns anything else into its result. */
throng_result tg_require_sheet(throng_context *context, tg_sheet_slot *slot);
throng_result tg_require_image(throng_context *context, throng_image image, const char *function, uint32_t *real);
throng_result tg_require_clip(throng_context *context, throng_clip clip, const char *function, uint32_t *real);

/* Of a slot that is bound. */
static inline const tg_image *tg_slot_image(const tg_sheet_registry *art, uint32_t slot) {
    const tg_named_slot *named = &art->images.items[slot].named;
    return &named->sheet->content->sheet.images.items[named->index];
}

static inline const tg_clip *tg_slot_clip(const tg_sheet_registry *art, uint32_t slot) {
    const tg_named_slot *named = &art->clips.items[slot].named;
    return &named->sheet->content->sheet.clips.items[named->index];
}

/* A frame on show. */
typedef struct tg_shown {
    const tg_bound_sheet *content;
    uint32_t clip_slot; /* of the clip that the playback has reached */
    uint32_t frame;     /* in that clip */
    uint32_t stored;    /* in the sheet; TG_NONE in a clip of no frames */
} tg_shown;

tg_shown tg_frame_shown(const tg_sheet_registry *art, uint32_t clip_slot, const tg_moment *moment);

/* ---- Made by code: create.c ---- */

tg_sheet_slot *tg_sheet_make(throng_context *context, tg_sheet_role role, const throng_sheet_desc *desc,
                             tg_error *error);

/* A sheet of one image whose pixels are on the GPU alone. Returns the image's slot, or TG_NONE. */
uint32_t tg_add_gpu_only_image(throng_context *context, tg_sheet_role role, const char *name, int32_t width,
                               int32_t height, tg_error *error);

/* built_ins.c. Before any other image is made. */
bool tg_add_built_ins(throng_context *context, tg_error *error);

#endif
