/* Inside packs: what a context keeps, and reading pixels on workers. */
#ifndef TG_ASSETS_PACKS_STATE_H
#define TG_ASSETS_PACKS_STATE_H

#include "assets/context.h"
#include "assets/packs/packs.h"
#include "formats/pack/mount.h"

typedef enum tg_fetch_state { TG_FETCH_IDLE, TG_FETCH_UNDER_WAY, TG_FETCH_FAILED } tg_fetch_state;

typedef struct tg_packed_image {
    uint32_t next_of_kin; /* a ring of the images that first appear in one clip */
    tg_fetch_state state;
} tg_packed_image;

struct tg_packed {
    throng_mount mount;
    tg_pixel_ref *refs;
    tg_packed_image images[];
};

typedef struct tg_pack_page {
    uint32_t number;
    throng_mount mount;
    tg_pixel_ref page;
    tg_fetch_state state;
    uint8_t *pixels; /* until they have all gone up */
    uint32_t tile;
    uint32_t last_wanted; /* a frame */
    tg_indices shown;     /* the slots that are drawn from it */
} tg_pack_page;

/* One reading of pixels. Its bytes count against the RAM budget from the start. */
typedef struct tg_fetch {
    struct tg_fetch *next;
    throng_mount mount;
    tg_pixel_ref ref;
    tg_area size;
    tg_pack_page *pack_page; /* or else an image of a sheet: */
    throng_sheet sheet;
    uint32_t image;

    uint8_t *pixels;
    tg_error error; /* THRONG_ERROR_HANDLE where the mount has gone */
} tg_fetch;

typedef struct tg_packs {
    throng_context *context;
    TG_ARRAY(tg_pack_page *) pack_pages;
    tg_map pack_pages_by_key;
    uint32_t pack_pages_in_ram;
    uint32_t shy_frames; /* left before pack pages are tried again */
    size_t bytes_under_way;
    uint32_t fetches_under_way;

    tg_monitor *monitor; /* guards all below */
    tg_fetch *first_queued, *last_queued, *finished;
    uint32_t runners;
} tg_packs;

/* Made on first use. NULL when out of memory. */
tg_packs *tg_packs_of(throng_context *context);

static inline size_t tg_fetch_bytes(const tg_fetch *fetch) {
    return (size_t)fetch->size.width * (size_t)fetch->size.height * 4;
}

/* Reads and delivers now, or with `in_background` starts to. False where it must wait for room. */
bool tg_fetch_start(throng_context *context, const tg_fetch *fetch, bool in_background);

/* Each takes over the pixels, or deals with the failure. */
void tg_deliver_image(throng_context *context, const tg_fetch *fetch);
void tg_deliver_pack_page(tg_packs *packs, const tg_fetch *fetch);

/* As tg_search_contents, over all the mounts. The paths last until the next search. */
bool tg_search_loose_names(throng_context *context, const char *name, bool for_clip, tg_name_matches *found,
                           tg_error *error);

void tg_pack_pages_end_frame(tg_packs *packs);
void tg_pack_pages_release(tg_packs *packs);

#endif
