/* The actors of all a context's stages, in one array, so that any mix of stages is one sorted stream and one table.
 *
 * Actors that are drawn alike share a look, which holds all that depends on their art: when a sheet loads or reloads,
 * looks change and actors do not. Actors that stand together share a chunk, by which they are culled. */
#ifndef TG_DRAW_STAGE_CAST_H
#define TG_DRAW_STAGE_CAST_H

#include "assets/context.h"
#include "draw/record.h"
#include "draw/sort.h"

#include <throng/stage.h>

/* A handle is a serial number over a slot. */
enum { TG_ACTOR_SLOT_BITS = 24 };

enum {
    TG_ACTOR_ALIVE = 1 << 0,
    TG_ACTOR_HIDDEN = 1 << 1,
    TG_ACTOR_REVERSE = 1 << 2,
    TG_ACTOR_PAUSED = 1 << 3,
    TG_ACTOR_FRESH = 1 << 4,
    TG_ACTOR_ASIDE = 1 << 5 /* `repeat`, which means nothing without a mode, holds tg_progress_aside */
};

/* There may be millions, so every byte counts. */
typedef struct tg_actor {
    float x, y, scale_x, scale_y, rotation, depth;
    throng_color tint;
    uint32_t look;
    throng_time anchor, position;
    int32_t speed;
    uint32_t extras; /* TG_NONE where it has none */
    uint32_t chunk;
    uint32_t seat;       /* among its chunk's actors; also links the free slots */
    uint32_t serial_low; /* of its creation */
    uint8_t serial_high;
    uint8_t flags; /* the sprite's */
    uint8_t state;
    uint8_t mode;
    uint16_t repeat;
    int16_t layer;
} tg_actor;

typedef struct tg_actor_extras {
    throng_vec2 pivot_offset;
    float z;
    bool has_shape, has_custom, has_transform;
    throng_shape shape;
    throng_custom custom;
    throng_affine transform;
    tg_block side; /* in the library, once it has been in view */
    uint32_t next_free;
} tg_actor_extras;

/* Compared as bytes, so it has no padding. */
typedef struct tg_look_key {
    throng_stage stage;
    throng_image image;
    throng_clip clip;
    throng_material material;
    uint8_t blend, pivot;
    bool by_distance;
    uint8_t shape; /* 0 for none, 1 for a region, 2 for the whole image */
} tg_look_key;

typedef struct tg_look {
    tg_look_key key;
    uint32_t actors; /* 0 in a free look */
    uint32_t next_free;
    uint32_t revision; /* the cast's, when it last changed */
    uint32_t edition;  /* of its sheet */
    uint64_t basis;    /* what it was worked out from */

    tg_availability availability; /* TG_MISSING is drawn as the placeholder */
    uint32_t slot;                /* of the image or clip that owns the art */
    bool animated, chained;
    bool on_cpu;      /* the GPU cannot draw it from its rows alone */
    bool reach_known; /* from now or from before it was unloaded */
    uint32_t quads;   /* that each actor reserves */
    float reach;
    float box_reach; /* how far from the pivot a filled box reaches, for each unit of its diagonal */
} tg_look;

/* The largest of a look's actors that a chunk has held. */
typedef struct tg_chunk_look {
    uint32_t look;
    float scale, box, offset;
} tg_chunk_look;

typedef struct tg_chunk {
    throng_stage stage; /* null in a free chunk */
    uint64_t cell;
    uint32_t next_free;
    tg_indices actors;
    tg_box box; /* around the positions that its actors have had */
    float low_z, high_z, reach;
    TG_ARRAY(tg_chunk_look) looks; /* by number */
} tg_chunk;

typedef struct tg_stage {
    float cells_per_unit;
    tg_map chunks; /* by cell */
} tg_stage;

/* Scratch for the actors that a view is taking in. */
typedef struct tg_arrivals {
    tg_indices actors, looks, spare, depths;
    TG_ARRAY(uint16_t) layers;
} tg_arrivals;

void tg_arrivals_release(const throng_allocator *allocator, tg_arrivals *arrivals);

enum { TG_EXTRAS_PER_PAGE = 256 };

typedef struct tg_cast {
    tg_handles stage_handles;
    TG_ARRAY(tg_stage) stages;
    TG_ARRAY(tg_actor) actors;
    TG_ARRAY(tg_look) looks;
    TG_ARRAY(tg_chunk) chunks;
    TG_ARRAY(tg_actor_extras *) extras; /* in pages, which never move, as the game is given pointers into them */
    uint32_t extras_count;
    uint32_t free_actor, free_look, free_chunk, free_extras; /* each the first's number plus 1, or 0 */
    tg_map looks_by_key;
    uint64_t last_serial;

    uint32_t revision;       /* of the looks */
    uint32_t chunk_revision; /* changes when a chunk appears or grows */
    uint32_t art_revision;   /* that the looks were checked against */
    TG_ARRAY(struct tg_stage_view *) views;

    tg_texture table;
    uint32_t table_revision; /* changes when its contents are lost */
    tg_patches patches;
} tg_cast;

static inline uint64_t tg_actor_serial(const tg_actor *actor) {
    return tg_pair(actor->serial_high, actor->serial_low);
}

static inline throng_actor tg_actor_handle(const tg_cast *cast, uint32_t slot) {
    return (throng_actor){tg_actor_serial(&cast->actors.items[slot]) << TG_ACTOR_SLOT_BITS | slot};
}

static inline tg_actor_extras *tg_extras_at(const tg_cast *cast, uint32_t number) {
    return &cast->extras.items[number / TG_EXTRAS_PER_PAGE][number % TG_EXTRAS_PER_PAGE];
}

/* ---- actors.c ---- */

void tg_cast_release(throng_context *context);

/* NULL after a complaint that names the public function. */
tg_stage *tg_stage_for(throng_context *context, throng_stage stage, const char *function);

/* Its pointers lead into the actor's extras. */
throng_sprite tg_actor_sprite(const tg_cast *cast, const tg_actor *actor);

/* ---- looks.c ---- */

/* Counts one more actor in. TG_NONE when out of memory. */
uint32_t tg_look_take(throng_context *context, const tg_look_key *key);
void tg_look_give_back(tg_cast *cast, uint32_t look);

/* Works the looks out again where their art has changed. Loads nothing. */
void tg_looks_refresh(throng_context *context);

/* Loads or requests a look's art. */
void tg_look_need(throng_context *context, const tg_look *look, int32_t priority);

/* Does that, at leisure, for each look of a stage whose size is not known, unless throng_desc.max_reach stands in. */
void tg_looks_learn_sizes(throng_context *context, throng_stage stage);

/* Visits the clips that a look's playbacks may reach, as indices in its sheet. */
#define TG_EACH_LINK(clip, sheet, first) \
    for (uint32_t clip = (first), links_left = (sheet)->clips.count; clip != TG_NONE && links_left-- > 0; \
         clip = (sheet)->timings[clip].next)

/* ---- chunks.c ---- */

/* The chunk that a sprite belongs in, grown to cover it and with room for it to join. `present` is the one that it is
 * in, or TG_NONE. TG_NONE when out of memory. */
uint32_t tg_chunk_cover(throng_context *context, uint32_t present, uint32_t look, const throng_sprite *sprite);

/* Grows the actor's chunk to cover a new position, if that is in the same cell. */
bool tg_chunk_keeps(tg_cast *cast, const tg_actor *actor, float x, float y);

void tg_chunk_join(tg_cast *cast, uint32_t actor, uint32_t chunk);
void tg_chunk_leave(tg_cast *cast, uint32_t actor);

/* After looks have changed. */
void tg_chunks_remeasure(tg_cast *cast);

#endif
