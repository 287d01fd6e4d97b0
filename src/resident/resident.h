/* What is on the GPU for the registry's slots: tiles, pack pages, render targets, meshes and rows of the art table. */
#ifndef TG_RESIDENT_RESIDENT_H
#define TG_RESIDENT_RESIDENT_H

#include "assets/registry.h"
#include "atlas/atlas.h"
#include "gpu/heap.h"
#include "resident/prefetch.h"

typedef enum tg_upload_status {
    TG_PRESENT, /* and safe until the atlas's pass ends */
    TG_LATE,    /* on its way, or failed and reported */
    TG_NO_ROOM
} tg_upload_status;

typedef struct tg_upload_rules {
    tg_urgency urgency;
    size_t allowance;   /* the frame's pixel bytes may come to this; SIZE_MAX is no limit */
    bool in_background; /* never wait for a file */
    int32_t priority;
} tg_upload_rules;

typedef struct tg_target {
    tg_texture texture;
    uint32_t slot;
    tg_texture depth;      /* of width 0 where it has none */
    bool depth_cleared;    /* not until a view has said where its far plane is */
    tg_texture converted;  /* what materials sample, where a host's texture is bottom up or straight */
    uint64_t converted_in; /* the tg_gpu.visit that last filled it */
} tg_target;

/* The GPU's side of the image slot with the same index. */
typedef struct tg_resident_image {
    tg_sheet_slot *sheet; /* set once the slot has been bound to content */
    tg_block row;
    uint32_t tile;              /* of the first piece, which is the only one of all but huge images */
    uint32_t pack_page;         /* from 1: the ready-made page that it is shown from, in place of `tile` */
    uint32_t *pieces;           /* the tiles of the other pieces */
    tg_target *target;          /* of a render target */
    uint32_t old_tile;          /* the previous version, shown until `tile` is filled */
    uint32_t material_tiles[2]; /* for materials to sample: as colours, and as data */
    uint32_t linked_pass;       /* the atlas's, when a flush last linked its companions */
    uint32_t late_since;
    uint32_t urgent_until; /* before this frame, it is replacing what was on show */
    bool late, pinned;
    bool superseded; /* replaced before the last pixels had arrived, or in each frame since */
} tg_resident_image;

typedef struct tg_resident_clip {
    tg_block rows;
    tg_indices images; /* the slots that the rows refer to, each once */
    bool has_parts;
    bool coloured;  /* some part needs more than a tint */
    bool irregular; /* it or a clip that follows has an image with its own texture, or has a next clip and no length */
} tg_resident_clip;

/* All that a flush's fast path reads for a handle, whose rows are in the art table. Zeroed, it matches no handle. */
typedef struct tg_image_draw_info {
    uint32_t id, art_ref;
} tg_image_draw_info;

typedef struct tg_clip_draw_info {
    uint32_t id;
    uint32_t first_frame; /* an art reference */
    tg_fine_reciprocal per_length;
    uint64_t loop_frames; /* of an endless forward loop of equal holds; otherwise 0 */
    const tg_timing *timing;
    throng_time total;  /* in its own mode */
    uint32_t next;      /* a slot, or TG_NONE */
    bool plays_forward; /* once or in a loop, and takes some time */
    bool in_ring;
    uint64_t padding; /* to a power of two, which is quicker to index */
} tg_clip_draw_info;

struct tg_flush;
struct throng_list;

/* An optional subsystem. It sets these on its first use, so that a game which never uses it does not link it. */
typedef struct tg_extension {
    void *state;
    void (*end_frame)(throng_context *context);                            /* after finished loads are installed */
    void (*release)(throng_context *context);                              /* before sheets, materials and the GPU go */
    void (*shed)(throng_context *context, tg_urgency urgency);             /* evicts what tg_may_shed allows */
    void (*begin_flush)(struct tg_flush *flush, struct throng_list *list); /* after the list's sources collect */
    bool (*restore)(throng_context *context, tg_error *error); /* links its own programs after a lost context */
} tg_extension;

typedef struct tg_resident {
    tg_core *core;
    const throng_allocator *allocator;
    tg_sheet_registry *registry;
    tg_gpu *gpu;
    tg_atlas *atlas;

    /* By slot. */
    TG_ARRAY(tg_resident_image) images;
    TG_ARRAY(tg_resident_clip) clips;
    TG_ARRAY(tg_image_draw_info) image_infos;
    TG_ARRAY(tg_clip_draw_info) clip_infos;

    tg_heap art_table; /* the rows of images, clips and actors' extras */
    tg_prefetcher prefetcher;
    uint32_t companion_kinds; /* that some material samples, and so that prefetching and pinning take in */
    tg_block companion_links; /* for each slot, as last linked: the offset of its companion of each kind, or 0 */
    struct {
        TG_ARRAY(struct tg_pack_page *) all;
        tg_map by_key;
        uint32_t in_ram;
        uint32_t backoff_frames; /* left before pack pages are tried again */
    } pack_pages;
    struct tg_copies *copies; /* see host/copies.h */
    tg_extension models;
} tg_resident;

tg_resident *tg_resident_of(const throng_context *context);

/* Its user is the tg_resident. */
extern const tg_registry_listener tg_resident_listener;

/* After the registry has been released. */
void tg_resident_release(tg_resident *resident);

/* Of a bound slot that owns its art. A companion is pinned with its image. */
static inline bool tg_is_pinned(const tg_resident *resident, uint32_t slot) {
    const tg_named_slot *named = &resident->registry->images.items[slot];
    if (named->sheet->owner) {
        slot = tg_slot_named(resident->registry, named->sheet->owner, named->name);
        named = &resident->registry->images.items[slot];
    }
    return resident->images.items[slot].pinned || named->sheet->pinned ||
           (named->sheet->first_pinned && named->index == 0);
}

/* What was drawn in the last frame stays, since it may yet be drawn in this one. */
static inline bool tg_may_shed(const tg_core *core, uint32_t last_drawn, tg_urgency urgency) {
    return core->frame - last_drawn > (urgency == TG_IF_SPARE ? TG_LATELY_FRAMES : 1);
}

#endif
