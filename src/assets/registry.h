/* What sheet, image and clip handles stand for. An image or clip slot is a name in a sheet, so it outlives the content
 * that it is bound to. Anything that may load a sheet may also move the slots: hold their indices, not pointers. */
#ifndef TG_ASSETS_REGISTRY_H
#define TG_ASSETS_REGISTRY_H

#include "assets/cull_radii.h"
#include "assets/loader.h"
#include "assets/name_table.h"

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
    TG_SHEET_TARGET, /* one image, which is a render target */
    TG_SHEET_PAGE,   /* one image, which is the atlas page numbered `page` */
    TG_SHEET_ADOPTED /* the clips of another kind of asset */
} tg_sheet_role;

/* A loaded sheet, with the slots and interned names of its images, clips, markers and events. */
typedef struct tg_bound_sheet {
    tg_sheet sheet;
    uint32_t *image_slots, *clip_slots; /* for each of the sheet's own */
    uint32_t *frame_images;             /* for each frame, the handle of its image if it is a flip-book frame, or 0 */
    tg_sheet_radii radii;
    throng_name *marker_names, *event_names;
    tg_fetcher *fetchers;         /* for each image, or NULL */
    struct tg_borrowed *borrowed; /* for a sheet that shows other sheets' images: see borrow.h */
    struct tg_packed *packed;     /* where the pixels are, for a sheet from a pack */
} tg_bound_sheet;

typedef struct tg_sheet_slot {
    uint32_t id;
    tg_sheet_role role;
    tg_asset *source; /* whose loading gives the content; NULL where code does */
    const char *path;
    tg_bound_sheet *content;
    tg_sheet *replacement; /* waits for the end of the frame */
    struct tg_packed *packed_replacement;
    uint32_t first_image, first_clip; /* lists of its active slots, up to TG_NONE */
    uint32_t first_exposed[2];        /* by tg_art_kind: lists of its exposed slots */
    uint32_t revision;                /* the registry's, when this sheet last changed */

    uint32_t last_used;        /* a frame */
    bool pinned, first_pinned; /* `first_pinned`: pinned through the unnamed handle of its first image */
    uint32_t pinned_images;
    bool lent;           /* another sheet has borrowed one of its images */
    bool awaits_lenders; /* it has borrowed an image that is not loaded, so it counts as not loaded itself */
    bool rechecking;     /* a name that it lacks counts as pending until it has been read again */

    size_t ram_bytes;                    /* of pixels that can be fetched again */
    struct tg_sheet_slot *newer, *older; /* among the sheets that hold some */
    uint32_t retained_until;             /* the frame up to which an upload is waiting for them */

    uint32_t page;

    /* See companion_sheets.h. */
    struct tg_sheet_slot *companions[TG_COMPANION_KINDS];
    struct tg_sheet_slot *owner; /* of a sheet of companions */
    uint32_t companion_kind;
} tg_sheet_slot;

/* An image or clip slot. When new content lacks its name, it is freed, unless it is exposed. Then it goes dormant: it
 * leaves the active list, so that it costs later updates nothing, until its name returns or its handle is used. */
typedef struct tg_named_slot {
    tg_sheet_slot *sheet;
    throng_name name;            /* null for the sheet's first */
    uint32_t next, next_exposed; /* in the sheet's lists */
    uint32_t index;              /* in the content, or TG_NONE */
    uint32_t resolved;           /* the slot that owns the art: this one, unless it is unnamed or has fallen back */
    bool reported, dormant;
    bool exposed; /* the game has been given its handle, or its name */
} tg_named_slot;

typedef enum tg_art_kind { TG_IMAGE, TG_CLIP } tg_art_kind;

typedef struct tg_slot_table {
    tg_named_slot *items;
    uint32_t count, capacity;
    tg_handles handles;
    tg_map by_name; /* keyed by sheet index and name */
} tg_slot_table;

/* How the owner of the GPU's state follows the slots. */
typedef struct tg_registry_listener {
    bool (*reserve)(void *user, tg_art_kind kind, uint32_t slots);

    /* Before and after a sheet's content changes. With `keep_old`, what is shown may stay until it is replaced. */
    void (*unbinding)(void *user, const tg_sheet_slot *sheet, bool keep_old);
    void (*bound)(void *user, tg_sheet_slot *sheet);

    /* A clip slot has changed its meaning, though its sheet's content has not. */
    void (*clip_rebound)(void *user, uint32_t slot);

    /* The slot is bound to nothing by now. */
    void (*removing)(void *user, tg_art_kind kind, uint32_t slot);
    bool (*is_resident)(void *user, uint32_t image_slot);

    /* A public function that may have caused the calls above is about to return to the game. */
    void (*returning)(void *user);
} tg_registry_listener;

/* How borrow.c follows the sheets that it borrows from. */
struct tg_sheet_registry;
typedef struct tg_borrow_hooks {
    /* `lender` is NULL at the end of a frame. */
    void (*lender_changed)(struct tg_sheet_registry *registry, const tg_sheet_slot *lender, bool had_content);
    void (*load_lenders)(struct tg_sheet_registry *registry, tg_sheet_slot *borrower, int32_t priority);
} tg_borrow_hooks;

typedef struct tg_sheet_registry {
    tg_core *core;
    const throng_allocator *allocator;
    tg_loader *loader;
    const tg_registry_listener *listener;
    void *listener_user;

    tg_name_table names;
    tg_map fallbacks;
    uint32_t revision; /* changes whenever a handle may have come to mean something else */

    tg_handles sheet_handles;
    TG_ARRAY(tg_sheet_slot *) sheets;
    tg_slot_table images, clips;
    tg_cull_radii radii;
    bool borrowers_behind; /* a lender has loaded since its borrower settled for the placeholder */
    uint32_t loaded_sheets, replacements, next_to_age;
    uint32_t mount_changes; /* that tg_registry_follow_mounts has followed */

    size_t ram_bytes;
    tg_sheet_slot *newest, *oldest; /* the LRU list of sheets that hold pixels */
    tg_sheet_slot *last_drawn;      /* from the oldest up to this one, all are in use in this frame; may be NULL */
    size_t pending_fetch_bytes;     /* included in `ram_bytes` */
    uint32_t pending_fetches;
    bool prefetching; /* so pixels that arrive are about to be uploaded */

    /* Each is NULL until it is first used. */

    const struct tg_borrow_hooks *borrow_hooks;
    void (*owner_changed)(struct tg_sheet_registry *registry, const tg_sheet_slot *owner); /* for its companions */
    struct tg_loose_names *loose_names;
    struct tg_usage_writer *usage_log;
    void (*log_started)(void *user);
    void *log_started_user;
    throng_name section; /* of the usage log */
} tg_sheet_registry;

tg_sheet_registry *tg_registry_of(const throng_context *context);

static inline tg_slot_table *tg_slots_of(tg_sheet_registry *registry, tg_art_kind kind) {
    return kind == TG_CLIP ? &registry->clips : &registry->images;
}

static inline const char *tg_art_kind_name(tg_art_kind kind) {
    return kind == TG_CLIP ? "clip" : "image";
}

#define TG_EACH_SLOT(slot, table, first) \
    for (uint32_t slot = (first); (slot) != TG_NONE; (slot) = (table)->items[slot].next)

/* ---- Sheets: sheets.c ---- */

void tg_registry_release(tg_sheet_registry *registry);

/* Puts reloaded content into effect, and unloads what has gone unused. */
void tg_registry_end_frame(tg_sheet_registry *registry);

/* NULL for a null or stale handle. */
static inline tg_sheet_slot *tg_sheet_at(const tg_sheet_registry *registry, throng_sheet sheet) {
    return tg_handle_is_live(&registry->sheet_handles, sheet.id) ? registry->sheets.items[tg_handle_index(sheet.id)]
                                                                 : NULL;
}

/* The slot of a path, which it adds if need be. With `companion_kind`, which must last, that of its companions. */
tg_sheet_slot *tg_sheet_open(tg_sheet_registry *registry, const char *path, const uint32_t *companion_kind,
                             tg_error *error);

/* As throng_load_sheet. */
throng_sheet tg_load_sheet(tg_sheet_registry *registry, const char *path);

/* As tg_sheet_at, but reports a bad handle under the public function's name. */
tg_sheet_slot *tg_sheet_for(tg_sheet_registry *registry, throng_sheet sheet, const char *function);

/* A slot with no content and no source. */
tg_sheet_slot *tg_sheet_add(tg_sheet_registry *registry, tg_sheet_role role, const char *name, tg_error *error);

/* A slot whose content `source` supplies, by calling tg_sheet_install whenever it loads. Remove it before closing the
 * source. */
tg_sheet_slot *tg_sheet_adopt(tg_sheet_registry *registry, tg_asset *source, tg_error *error);
void tg_sheet_remove(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* Has a sheet that was decoded from `bytes` reload when the files that it refers to change. Copies the bytes, and on
 * success takes the dependencies over. */
bool tg_sheet_watch_references(tg_sheet_registry *registry, tg_sheet_slot *slot, const void *bytes, size_t size,
                               tg_dep_list *deps, tg_error *error);

/* Ends the sheet's loading and reloading, and drops any reload that has yet to take effect. */
void tg_sheet_close_source(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* Leaves the slot with no content and nothing on the GPU. */
void tg_sheet_unload(tg_sheet_registry *registry, tg_sheet_slot *slot);

typedef enum tg_availability {
    TG_READY,
    TG_PENDING, /* streaming, or not asked to load */
    TG_MISSING, /* the file failed or lacks the name; reported already */
    TG_STALE    /* not reported */
} tg_availability;

/* Where the mounts have changed since the sheet was read, and it now comes from other files, reloads it at once. Not
 * during a flush. */
void tg_sheet_follow_mounts(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* The same for every asset, before a flush. When streaming it does nothing, and the watcher reloads them. */
void tg_registry_follow_mounts(tg_sheet_registry *registry);

/* Loads the sheet now, even when streaming, as the mounts now have it. */
void tg_sheet_wait(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* Counts as a use, and loads as tg_asset_resolve does. */
tg_availability tg_resolve_sheet(tg_sheet_registry *registry, tg_sheet_slot *slot, int32_t priority);

/* ---- Slots: slots.c ---- */

/* Takes a finished sheet over, whether or not it succeeds, in place of any content. Not during a flush, unless there
 * was none. On failure the old content stays. */
bool tg_sheet_install(tg_sheet_registry *registry, tg_sheet_slot *slot, tg_sheet *sheet, tg_error *error);

/* Around changing the images of the content in place, which is then bound as though it were new. Not during a flush. */
void tg_sheet_begin_edit(tg_sheet_registry *registry, tg_sheet_slot *slot);
void tg_sheet_end_edit(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* Frees the content, and leaves the slots bound to nothing. */
void tg_sheet_unbind(tg_sheet_registry *registry, tg_sheet_slot *slot);
void tg_sheet_remove_slots(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* For a sheet with no content, whose art may no longer be of the size that it was. */
void tg_sheet_invalidate_radii(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* After the rules for falling back have changed. */
void tg_sheet_rebind_clips(tg_sheet_registry *registry, tg_sheet_slot *slot);

/* A name that lasts as long as the context. Null when out of memory. */
throng_name tg_intern(tg_sheet_registry *registry, const char *text);

/* The handle of a name in a sheet, for the game. 0 when out of memory. */
uint32_t tg_slot_id(tg_sheet_registry *registry, tg_art_kind kind, tg_sheet_slot *sheet, throng_name name);

/* The image slot that owns the art of this name, or 0. */
uint32_t tg_slot_named(const tg_sheet_registry *registry, const tg_sheet_slot *sheet, throng_name name);

/* The handle of a slot, for the game. It then lasts as long as its sheet. */
uint32_t tg_slot_expose(tg_sheet_registry *registry, tg_art_kind kind, uint32_t slot);

/* Makes a dormant slot active, and binds it. */
void tg_slot_activate(tg_sheet_registry *registry, tg_art_kind kind, uint32_t slot);

/* "" for a null or unknown name. */
const char *tg_name_text(const tg_sheet_registry *registry, throng_name name);

/* ---- Using handles: resolve.c ---- */

/* When ready, *resolved is the slot that owns the art. */
tg_availability tg_resolve_art(tg_sheet_registry *registry, tg_art_kind kind, uint32_t id, int32_t priority,
                               uint32_t *resolved);

/* For a public function that cannot go on without the art: loads, and turns anything else into its result. */
throng_result tg_require_sheet(tg_sheet_registry *registry, tg_sheet_slot *slot);
throng_result tg_require_art(tg_sheet_registry *registry, tg_art_kind kind, uint32_t id, const char *function,
                             uint32_t *resolved);

/* Of a slot that is bound. */
static inline const tg_image *tg_slot_image(const tg_sheet_registry *registry, uint32_t slot) {
    const tg_named_slot *named = &registry->images.items[slot];
    return &named->sheet->content->sheet.images.items[named->index];
}

static inline const tg_clip *tg_slot_clip(const tg_sheet_registry *registry, uint32_t slot) {
    const tg_named_slot *named = &registry->clips.items[slot];
    return &named->sheet->content->sheet.clips.items[named->index];
}

/* The frame that is shown. */
typedef struct tg_shown {
    const tg_bound_sheet *content;
    uint32_t clip_slot; /* of the clip that the playback has reached */
    uint32_t frame;     /* in that clip */
    uint32_t stored;    /* in the sheet; TG_NONE in a clip of no frames */
} tg_shown;

tg_shown tg_frame_shown(const tg_sheet_registry *registry, uint32_t clip_slot, const tg_moment *moment);

/* ---- Made by code: create.c ---- */

tg_sheet_slot *tg_sheet_make(tg_sheet_registry *registry, tg_sheet_role role, const throng_sheet_desc *desc,
                             tg_error *error);

/* A sheet of one image whose pixels are on the GPU alone. Returns the image's slot, or TG_NONE. */
uint32_t tg_add_gpu_only_image(tg_sheet_registry *registry, tg_sheet_role role, const char *name, int32_t width,
                               int32_t height, tg_error *error);

/* built_ins.c. Before any other image is made. */
bool tg_add_built_ins(tg_sheet_registry *registry, tg_error *error);

#endif
