/* What every flush shares: scratch memory, the GPU's copy of the records, and the flush's own working state. */
#ifndef TG_DRAW_RENDERER_H
#define TG_DRAW_RENDERER_H

#include "assets/context.h"
#include "draw/camera.h"
#include "draw/kept.h"
#include "draw/list.h"
#include "draw/stage/cast.h"

/* A recording's state, checked. */
typedef struct tg_checked_state {
    bool checked, valid;
    float margin;
    tg_style style;
} tg_checked_state;

/* An image that is not on the GPU, with what decides its turn. */
typedef struct tg_absentee {
    uint32_t slot, frames_late, sheet;
    int32_t height;
} tg_absentee;

/* How far art is taken to reach from its pivot until its file has been read, where the game has made no promise. */
#define TG_GUESSED_REACH 256.0F

enum { TG_RECENT_FRAMES = 2048 };

typedef struct tg_renderer {
    TG_ARRAY(throng_list *) lists;
    tg_cast cast;
    tg_indices page_images; /* slots, for the overlay */
    struct tg_easel *easel; /* for the game's own renderer */

    tg_texture records;
    tg_buffer order;
    uint32_t most_records, most_order; /* used lately, so that the two can shrink */

    tg_kept_storage kept_storage;
    tg_sorter sorter;
    tg_arrivals arrivals;
    TG_ARRAY(uint8_t) seen;                   /* for each image slot, whether this flush draws it */
    TG_ARRAY(uint8_t) piece_seen;             /* the same for each worker */
    uint32_t recent_frames[TG_RECENT_FRAMES]; /* frames of parts whose images are in `seen` */
    TG_ARRAY(tg_checked_state) states;
    TG_ARRAY(tg_absentee) absentees;
    tg_indices materials; /* handles of those in this flush that have text */
    tg_indices indices;
    TG_ARRAY(tg_texel) gathered;
    tg_recording combined;      /* actors that the CPU must draw, and then the list's own sprites */
    TG_ARRAY(uint64_t) serials; /* of those actors; after culling, of those that are kept */
} tg_renderer;

typedef struct tg_flush {
    throng_context *context;
    tg_renderer *renderer;
    throng_list *list;
    tg_camera camera;
    uint32_t target_slot; /* 0 for the host's framebuffer */
    throng_result result;
    const char *latest_complaint;
    bool recent_frames_cleared;

    tg_recording *recording;
    tg_kept kept;
    uint32_t side_kept;           /* texels */
    uint64_t quads;               /* of the sprites that are kept */
    uint32_t most_quads;          /* of any one thing, actors too */
    const uint32_t *order;        /* NULL where it is the order of submission */
    struct tg_stage_view *actors; /* NULL where no stage is drawn */

    /* What the shader has to be able to do. */
    uint32_t any_flags, all_flags; /* of the records */
    bool parts, coloured;

    bool has_style, mixed_styles;
    tg_style style; /* of all, unless they are mixed */
    bool own_textures, overflowing;
} tg_flush;

bool tg_renderer_create(throng_context *context, tg_error *error);
void tg_renderer_destroy(throng_context *context);
void tg_renderer_end_frame(throng_context *context);

/* Reports a problem, and keeps the first as the flush's result. Returns false. */
bool tg_flush_fail(tg_flush *flush, const tg_error *error);
bool tg_flush_out_of_memory(tg_flush *flush);
bool tg_flush_lacks_room(tg_flush *flush, uint32_t image_slot);

/* Reports what the backend has failed to do. */
void tg_flush_check_gpu(tg_flush *flush);

/* Checks the material, and enters the style among those of the flush. */
tg_checked_state tg_flush_check_state(tg_flush *flush, const tg_state *state);
void tg_flush_use_style(tg_flush *flush, const tg_style *style);

/* Makes `seen` as long as there are slots. Loading a sheet adds some. */
bool tg_flush_track_slots(tg_flush *flush);

/* ---- The steps of a flush, in order ---- */

/* cull.c. Resolves and culls the recording. */
bool tg_cull(tg_flush *flush);

/* plan.c. Sizes the tables. May evict any image. */
typedef struct tg_emit_plan {
    uint32_t order_room;  /* indices that can be sent at once */
    uint32_t gather_room; /* texels, where the records must go in slices; otherwise 0 */
} tg_emit_plan;

bool tg_plan_emit(tg_flush *flush, tg_emit_plan *plan);
uint64_t tg_all_quads(const tg_flush *flush);
tg_buffer *tg_order_buffer(const tg_flush *flush);

/* supply.c. Puts the images that were seen on the GPU, or sets `overflowing`. */
bool tg_supply_images(tg_flush *flush);

/* emit.c. Sends and draws the quads in order. */
bool tg_emit(tg_flush *flush, const tg_emit_plan *plan);

/* batch.c. How an instance finds its record. */
typedef struct tg_addressing {
    const tg_buffer *order; /* NULL where instance n is record n */
    uint32_t part_shift;
    bool whole_records;                                /* as in slices; otherwise the table starts with spots */
    uint32_t dress_start, base_start, side_start, end; /* texels */
} tg_addressing;

/* plan.c. Where all that is kept lies in the table, when it goes at once. */
tg_addressing tg_table_layout(const tg_flush *flush);

extern const tg_shader_family tg_sprite_family;
extern const uint32_t tg_trial_features;

void tg_draw_batches(tg_flush *flush, uint32_t first, const tg_addressing *addressing);

static inline bool tg_same_style(const tg_style *a, const tg_style *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

#endif
