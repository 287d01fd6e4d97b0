/* What one draw list sees of the stages, kept from flush to flush. Each actor in a chunk that is in view is a member,
 * with an index in the view's own tables on the GPU, so only what is in view counts against the budget. A flush takes
 * out, sorts and merges back only the members that have changed their place in the order.
 *
 * The few actors that the shader cannot draw from its tables are no members, and are streamed as sprites are. */
#ifndef TG_STAGE_VIEW_H
#define TG_STAGE_VIEW_H

#include "stage/tweens.h"
#include "visible/visible.h"

/* A member's rows. Its position is in a table of its own, two to a texel. */
enum {
    TG_ACTOR_TRANSFORM, /* scale x, y; rotation; tint */
    TG_ACTOR_ART,       /* its art reference; a record's flags; the offset of its extras in the art table; speed */
    TG_ACTOR_PLAYBACK,  /* anchor and position, of two words each */
    TG_ACTOR_ROWS
};

/* Over the offset of its extras is a bit for each channel that has a tween. The first word of the field that such a
 * tween stands in for is then the tween's cell, as a float in the position. Cells follow the rows in the same table. */
enum { TG_ACTOR_CHANNELS_SHIFT = 28 };

/* One throng_draw_stage. Hashed as bytes, so it has no padding. */
typedef struct tg_stage_draw {
    throng_stage stage;
    tg_draw_state clip;
} tg_stage_draw;

typedef TG_ARRAY(tg_stage_draw) tg_stage_draws;

/* The first draw of a stage, or NULL. */
static inline const tg_stage_draw *tg_find_stage_draw(const tg_stage_draws *draws, throng_stage stage) {
    for (uint32_t i = 0; i < draws->count; i++) {
        if (draws->items[i].stage.id == stage.id) {
            return &draws->items[i];
        }
    }
    return NULL;
}

/* Of all that decides which chunks are in view. Never 0. */
static inline uint64_t tg_hash_culling(const tg_actor_pool *pool, const tg_frustum *frustum, float margin,
                                       const tg_stage_draws *draws) {
    const uint64_t view = tg_hash(frustum, sizeof *frustum, tg_pair(tg_float_bits(margin), pool->chunk_revision));
    return tg_hash(draws->items, draws->count * sizeof *draws->items, view) | 1;
}

typedef struct tg_view_member {
    uint32_t slot;      /* also links the free indices */
    uint32_t archetype; /* TG_NONE in a free index */
} tg_view_member;

typedef struct tg_archetype_in_view {
    uint32_t members;
    uint32_t revision;
    uint32_t quads; /* for each member, in this flush */
    tg_draw_state state;
} tg_archetype_in_view;

/* Members in order: by key, and then by creation. */
typedef struct tg_sorted_actors {
    uint64_t *keys;
    uint32_t *ids; /* each one's index with TG_QUAD_RETAINED, which is the id of its first quad */
    uint32_t count;

    /* They lie towards the end of their storage, and each merge writes them nearer its start, so that it can go
     * forwards in place. */
    uint32_t headroom;
    TG_ARRAY(uint64_t) key_storage;
    tg_indices id_storage;
} tg_sorted_actors;

/* The members that a flush is putting into the order. */
typedef struct tg_order_inserts {
    tg_indices ids, depths;
    TG_ARRAY(uint16_t) layers;
    bool by_creation; /* they are listed oldest first */
    tg_sorted_actors sorted;
    tg_sorter sorter;

    /* Where every member is sorted anew by each flush, the order's keys are written only if a merge needs them. Until
     * then this gives each entry's place among `depths`, and all are on one layer. Otherwise NULL. */
    const uint32_t *key_places;
    bool are_all; /* so that this may be done */
} tg_order_inserts;

/* All that finding a mover's sort key usually reads: half a cache line. */
typedef struct tg_moving_key {
    throng_time start; /* or for TG_KEY_GENERAL, when it comes to rest */
    float duration, from, to, depth;
    uint32_t member;
    uint16_t layer;
    uint8_t ease;
    uint8_t kind;
} tg_moving_key;

enum { TG_KEY_EASED = 1, TG_KEY_GENERAL = 2, TG_KEY_FRESH = 4 };

/* The tweens of a view's members, each in a cell. */
typedef struct tg_view_tweens {
    tg_indices cells[TG_CHANNELS]; /* by member, and only as long as they have had to be; TG_NONE for no tween */
    tg_indices free_cells;
    tg_indices pending;               /* what the GPU lacks: a cell and then its tween's index, for each */
    uint32_t cell_count, cell_room;   /* the second is the table's */
    uint32_t first_cell, first_depth; /* in the table */

    /* By cell, for the movers that the CPU sorts. The others' kind is 0. */
    TG_ARRAY(tg_moving_key) keys;
    uint32_t key_count;
    throng_time sorted_at, rest; /* from the second on, no key changes */
    bool any_fresh;
    bool mostly_moving; /* at the last sort */
    bool by_creation;   /* the keys lie oldest first */
    uint32_t last_key;
    uint64_t last_serial;  /* of that key's actor */
    uint64_t bound_serial; /* the pool's last, when tweens were last bound */

    /* The chunks need no following while this hash of the view and of them holds, between these times. */
    uint64_t followed_for;
    throng_time followed_from, followed_until;
} tg_view_tweens;

/* Among moving actors, which come and go all the time, a member that leaves is at first only blanked, and keeps its
 * index and its place in the order. Those that are new go in after their equals, so that only the order's end changes.
 */
typedef struct tg_tombstones {
    tg_indices members;
    uint32_t blanked;  /* how many of them the GPU knows of */
    uint32_t listed;   /* how many entries at the start of the order are as the runs have them */
    uint32_t uploaded; /* and as the GPU has them */
} tg_tombstones;

typedef struct tg_stage_view {
    tg_retained_items items; /* first, for its callbacks */
    tg_actor_pool *pool;
    tg_actor_changes changes;
    uint64_t culled_for;     /* a hash of the frustum, the stages and the chunks */
    uint32_t actors_in_view; /* hidden ones too */
    throng_time now;
    bool all_on_cpu;
    uint8_t
        depth_mask;    /* TG_ACTOR_DEPTH_SORTS where a depth buffer is in use; such members come first in their layer */
    tg_indices on_cpu; /* slots, oldest first */

    tg_indices index_of; /* for each slot, or TG_NONE */
    TG_ARRAY(tg_view_member) members;
    TG_ARRAY(throng_vec2) positions;
    uint32_t first_free, member_count; /* the first is an index plus 1, or 0 */
    TG_ARRAY(tg_archetype_in_view) archetypes;

    tg_sorted_actors sorted;
    tg_order_inserts inserts;
    tg_bits removed; /* the indices whose entries are to leave the order */
    uint32_t removed_count;

    /* The order as quads. The first two are used only where some member is other than one quad. */
    tg_indices quad_ids, first_quads;
    TG_ARRAY(tg_state_run) runs;
    uint64_t quads_for; /* a hash of the archetypes' quads and states; 0 once the order has changed */

    /* What the GPU lacks. */
    tg_bits moved_texels;
    uint32_t moved_count;
    bool order_changed;
    tg_patches patches;
    uint32_t member_room; /* in the table of rows */

    tg_view_tweens tweens;
    tg_tombstones tombstones;
    tg_depth_order depth;
    uint32_t culls, depth_for; /* how often the chunks have been culled, now and when `depth` was worked out */
    uint32_t sorted_count;     /* in this flush */
} tg_stage_view;

/* ---- view.c ---- */

tg_stage_view *tg_stage_view_create(tg_actor_pool *pool);

/* Takes NULL. */
void tg_stage_view_destroy(tg_gpu *gpu, tg_stage_view *view);

/* Forgets all that is in view, so that the next update finds it afresh. */
void tg_stage_view_reset(tg_stage_view *view);

/* Culls the chunks, with a margin beyond their own materials'. Returns how many actors those in view hold, or TG_NONE
 * when out of memory. */
uint32_t tg_stage_view_cull(tg_stage_view *view, const tg_frustum *frustum, float margin, const tg_stage_draws *draws);

/* Brings the members and their order up to date with the changes. When out of memory it resets the view. */
bool tg_stage_view_update(tg_stage_view *view, tg_jobs *jobs);

/* ---- order.c ---- */

/* Takes the removed members out of the order, and merges the inserts into it. */
bool tg_merge_inserts(tg_stage_view *view, tg_jobs *jobs);

/* Before the inserts are used again, where they have `key_places`. */
void tg_write_keys(tg_stage_view *view);

/* Takes out the tombstones, which that may leave. */
void tg_drop_tombstones(tg_stage_view *view);

/* Sorts slots, or the ids of members, oldest first. Uses the inserts as scratch. */
bool tg_sort_by_creation(tg_stage_view *view, tg_jobs *jobs, uint32_t *slots_or_ids, uint32_t count);

/* How many entries go before a key and serial number, given that the first `from` do. */
uint32_t tg_entries_before(const tg_stage_view *view, uint32_t from, uint64_t key, uint64_t serial);

/* ---- tables.c ---- */

/* Whether the tables for so many members and quads would fit half of what the budget could give. */
bool tg_actor_tables_fit(const tg_flush *flush, const tg_stage_view *view, const tg_table_ring *ring, uint32_t members,
                         uint64_t quads);
void tg_actor_tables_destroy(tg_gpu *gpu, tg_stage_view *view);

/* Two of the functions of tg_retained_items. */
bool tg_actor_tables_upload(tg_retained_items *items, tg_flush *flush, tg_table_ring *ring);
uint32_t tg_actor_art(const tg_retained_items *items, const tg_flush *flush, uint32_t quad, uint32_t *part);

/* ---- routes.c ---- */

/* Before culling: moves movers whose routes touch the view to chunks that bound them closely at the view's time. */
void tg_rechunk_movers(tg_stage_view *view, const tg_frustum *frustum, float margin, const tg_stage_draws *draws);

/* ---- view_tweens.c ---- */

static inline uint32_t tg_cell_of(const tg_view_tweens *tweens, uint32_t member, size_t channel) {
    return member < tweens->cells[channel].count ? tweens->cells[channel].items[member] : TG_NONE;
}

/* Before the members are updated: gives those that keep their place their new archetypes. */
void tg_follow_archetypes(tg_stage_view *view);

/* After that: gives each tween of a member a cell. False when out of memory. */
bool tg_bind_tweens(tg_stage_view *view);
void tg_unbind_tweens(tg_stage_view *view, uint32_t member);
void tg_view_tweens_release(const throng_allocator *allocator, tg_view_tweens *tweens);

/* The most texels that so many members need beyond their rows. */
uint32_t tg_movement_texels(const tg_stage_view *view, uint32_t members);

/* Puts a member's cells in its rows, and patches its depth. */
void tg_link_rows(tg_gpu *gpu, tg_stage_view *view, uint32_t member, tg_texel rows[TG_ACTOR_ROWS]);

/* Sends the pending tweens, or for a new table all of them. */
void tg_patch_tweens(tg_gpu *gpu, tg_stage_view *view, bool all);

/* ---- view_tombstones.c ---- */

static inline uint32_t tg_tombstone_count(const tg_stage_view *view) {
    return THRONG_WITH_MOVEMENT ? view->tombstones.members.count : 0;
}

static inline bool tg_leaves_tombstones(const tg_stage_view *view) {
    return THRONG_WITH_MOVEMENT && (view->tweens.cell_count || view->depth_mask);
}

/* Does tg_merge_inserts' work at the order's end alone, and keeps the tombstones. False where it cannot. */
bool tg_append_inserts(tg_stage_view *view, const tg_sorted_actors *inserts);

/* After a merge has dropped their entries. */
void tg_free_tombstones(tg_stage_view *view);

/* Brings the runs up to date with the order's end. False when out of memory. */
bool tg_extend_runs(tg_stage_view *view);

void tg_blank_tombstones(tg_gpu *gpu, tg_stage_view *view);

/* ---- view_keys.c ---- */

/* Has the CPU sort the mover in a cell, or with a NULL `tween`, stop. False when out of memory. */
bool tg_set_moving_key(tg_stage_view *view, uint32_t cell, uint32_t member, const tg_tween *tween);

/* Moves the movers whose keys have changed to their places in the order. False when out of memory. */
bool tg_sort_movers(tg_stage_view *view, tg_jobs *jobs);

/* ---- view_depth.c ---- */

/* After culling: works out the depth buffer's steps, and returns the `depth_mask` that the view should have. */
uint8_t tg_plan_depth(tg_flush *flush, tg_stage_view *view, float margin, const tg_stage_draws *draws);

/* Sets the visible set's `moving` and `depth`. False when out of memory. */
bool tg_describe_movement(tg_stage_view *view, tg_visible_set *visible);

#endif
