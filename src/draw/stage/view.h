/* What one draw list sees of the stages: the actors of the chunks in view, in order, kept from flush to flush. A change
 * to an actor sets a bit in each view, and the next flush takes out, sorts and merges back only those.
 *
 * An actor's four rows in the cast's table are written when it comes into view, or changes there:
 *     0, 1  its record, whose side is in the library
 *     2     the playback's anchor and position
 *     3     speed; bounces | reverse << 1 | ends << 2 | last frame << 3; how long it lasts or, if endless, where it
 * starts
 *
 * The few that these cannot describe are drawn by the CPU, as sprites are: one with a texture of its own, one sorted by
 * distance, or one on its way through a chain of clips. */
#ifndef TG_DRAW_STAGE_VIEW_H
#define TG_DRAW_STAGE_VIEW_H

#include "draw/renderer.h"

enum { TG_ACTOR_ROWS = 4 };

#define TG_ACTOR_BIT 0x80000000U

typedef struct tg_look_in_view {
    uint32_t actors; /* among the entries */
    uint32_t revision;
    uint32_t quads; /* for each of them in this flush */
    tg_style style;
} tg_look_in_view;

typedef struct tg_entry_in_view {
    tg_key key;
    uint32_t look;
} tg_entry_in_view;

/* The actors that the GPU draws, in order. They lie towards the end of their storage, and each merge writes them nearer
 * its start, so that it can go forwards in place. */
typedef struct tg_line_up {
    tg_entry_in_view *entries;
    uint32_t *words; /* each one's slot with TG_ACTOR_BIT, which is its first instance */
    uint32_t count, headroom;
    TG_ARRAY(tg_entry_in_view) entry_storage;
    tg_indices word_storage;
} tg_line_up;

/* What may have happened to an actor. */
enum {
    TG_MISPLACED = 1 << 0, /* its entry is wrong */
    TG_OUTDATED = 1 << 1,  /* its rows are */
    TG_SHIFTED = 1 << 2,   /* the first of them is */
    TG_RENEWED = TG_MISPLACED | TG_OUTDATED
};

typedef struct tg_stage_view {
    tg_line_up line;
    tg_indices on_cpu; /* by creation */
    uint64_t quads;
    bool single_quads;             /* each entry is one */
    uint32_t any_flags, all_flags; /* of the records written since it was last empty */
    TG_ARRAY(tg_look_in_view) looks;
    TG_ARRAY(bool) chunks; /* which are in view */
    tg_bits misplaced, outdated, shifted;

    /* What the above was worked out for. */
    uint64_t sight; /* a hash of the camera, the stages and the chunks */
    uint32_t table_revision;
    bool all_on_cpu;
    throng_time earliest; /* before this, some chain of clips had not reached its last */

    /* The last flush, where its instances may serve again. */
    tg_buffer order;
    uint64_t drawn_signature; /* 0 for none */
    uint32_t drawn_batches;
    uint32_t version; /* of the entries */
} tg_stage_view;

static inline tg_key tg_actor_key(const tg_actor *actor) {
    return (tg_key){tg_sprite_rank(actor->depth, actor->y, actor->flags & THRONG_SORT_BY_Y),
                    tg_layer_rank(actor->layer), 0};
}

/* ---- view.c ---- */

/* Takes NULL. */
void tg_stage_view_destroy(throng_context *context, tg_stage_view *view);

/* Makes room in every view for this many actors. */
bool tg_views_reserve(throng_context *context, uint32_t actors);

static inline void tg_view_notice(tg_stage_view *view, uint32_t actor, unsigned changes) {
    if (changes & TG_MISPLACED) {
        tg_bits_add(&view->misplaced, actor);
    }
    if (changes & (TG_OUTDATED | TG_SHIFTED)) {
        tg_bits_add(changes & TG_OUTDATED ? &view->outdated : &view->shifted, actor);
    }
}

/* Tells the views that can see the actor's chunk. */
static inline void tg_views_notice(const tg_cast *cast, uint32_t actor, unsigned changes) {
    uint32_t chunk = cast->actors.items[actor].chunk;
    for (uint32_t i = 0; i < cast->views.count; i++) {
        tg_stage_view *view = cast->views.items[i];
        if (chunk < view->chunks.count && view->chunks.items[chunk]) {
            tg_view_notice(view, actor, changes);
        }
    }
}

static inline bool tg_view_shows(const tg_stage_view *view, const tg_actor *actor) {
    return (actor->state & (TG_ACTOR_ALIVE | TG_ACTOR_HIDDEN)) == TG_ACTOR_ALIVE && view->chunks.items[actor->chunk];
}

/* The first step of a flush. Brings the list's view up to date and, where it has actors for the CPU, makes those the
 * start of the flush's recording. */
bool tg_follow_stages(tg_flush *flush);

/* Changes whenever the instances or batches of the entries would. */
uint64_t tg_stage_view_signature(const tg_stage_view *view);

/* ---- order.c ---- */

/* Takes the misplaced actors out of the order, and merges back those that belong in it. */
bool tg_reorder(tg_flush *flush, tg_stage_view *view);

/* How many entries go before a key and serial number, given that the first `from` do. */
uint32_t tg_entries_before(const tg_cast *cast, const tg_stage_view *view, uint32_t from, tg_key key, uint64_t serial);

/* ---- actor_rows.c ---- */

/* For an actor whose clip leads to another. If it has reached the last, moves `earliest` up to when it did. */
bool tg_actor_is_between_clips(const throng_context *context, const tg_actor *actor, throng_time now,
                               throng_time *earliest);

static inline bool tg_actor_needs_cpu(const tg_flush *flush, tg_stage_view *view, const tg_actor *actor) {
    const tg_look *look = &flush->renderer->cast.looks.items[actor->look];
    return view->all_on_cpu || look->on_cpu ||
           (look->chained && tg_actor_is_between_clips(flush->context, actor, flush->list->view.now, &view->earliest));
}

/* Add to the cast's patches the first rows of the shifted actors, and all the rows of the outdated ones. */
void tg_write_places(tg_flush *flush, tg_stage_view *view);
bool tg_write_actors(tg_flush *flush, tg_stage_view *view);

/* The "what" word of the frame that the GPU will pick. */
uint32_t tg_actor_shows(const tg_flush *flush, uint32_t actor);

#endif
