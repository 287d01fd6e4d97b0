/* What one draw list sees of the stages: the actors of the chunks in view, in order, kept from flush to flush. A change
 * to an actor sets a bit in each view, and the next flush takes out, sorts and merges back only those.
 *
 * An actor's four rows in the cast's table are written when it comes into view, or changes there:
 *     0, 1  its record, whose side is in the library
 *     2     the playback's anchor and position
 *     3     speed; bounces | reverse << 1 | ends << 2 | last frame << 3; how long it lasts, if it ends
 *
 * The few that these cannot describe are drawn by the CPU, as sprites are: one with a texture of its own, one sorted by
 * distance, or one on its way through a chain of clips. */
#ifndef TG_DRAW_STAGE_VIEW_H
#define TG_DRAW_STAGE_VIEW_H

#include "draw/renderer.h"

enum { TG_ACTOR_ROWS = 4 };

typedef struct tg_look_in_view {
    uint32_t actors; /* among the entries */
    uint32_t revision;
    tg_style style;
} tg_look_in_view;

typedef struct tg_stage_view {
    tg_entries entries;
    tg_indices on_cpu; /* by creation */
    uint64_t quads;
    uint32_t most_quads;
    uint32_t any_flags, all_flags; /* of the records written since it was last empty */
    TG_ARRAY(tg_look_in_view) looks;
    TG_ARRAY(bool) chunks; /* which are in view */

    tg_bits misplaced; /* actors whose entries may be wrong */
    tg_bits outdated;  /* actors whose rows may be */

    /* What the above was worked out for. */
    uint64_t sight; /* a hash of the camera, the stages and the chunks */
    uint32_t table_revision;
    bool all_on_cpu;
    throng_time earliest; /* before this, some chain of clips had not reached its last */

    /* The last flush, where it drew nothing but these entries. */
    tg_buffer order;
    uint64_t drawn_signature; /* 0 for none */
    uint32_t drawn_batches;
    uint32_t version; /* of the entries */
} tg_stage_view;

static inline tg_key tg_actor_key(const tg_actor *actor) {
    return (tg_key){tg_sprite_rank(actor->depth, actor->y, actor->flags), tg_layer_rank(actor->layer), 0};
}

/* ---- view.c ---- */

/* Takes NULL. */
void tg_stage_view_destroy(throng_context *context, tg_stage_view *view);

/* Makes room in every view for this many actors. */
bool tg_views_reserve(throng_context *context, uint32_t actors);

/* Tells the views that can see the actor's chunk that it has changed, and whether its entry may have. */
static inline void tg_views_notice(const tg_cast *cast, uint32_t actor, bool misplaced) {
    uint32_t chunk = cast->actors.items[actor].chunk;
    for (uint32_t i = 0; i < cast->views.count; i++) {
        tg_stage_view *view = cast->views.items[i];
        if (chunk < view->chunks.count && view->chunks.items[chunk]) {
            tg_bits_add(misplaced ? &view->misplaced : &view->outdated, actor);
        }
    }
}

/* The first step of a flush. Brings the list's view up to date and, where it has actors for the CPU, makes those the
 * start of the flush's recording. */
bool tg_follow_stages(tg_flush *flush);

/* Gives the list the last flush's batches again, if they and the order buffer still hold. */
bool tg_stage_view_recall(tg_flush *flush, uint32_t part_shift);
void tg_stage_view_remember(tg_flush *flush, bool reusable, uint32_t part_shift);

/* ---- order.c ---- */

/* Takes the misplaced actors out of the order, and merges back those that belong in it. */
bool tg_reorder(tg_flush *flush, tg_stage_view *view);

/* How many entries go before a key and serial number, given that the first `from` do. */
uint32_t tg_entries_before(const tg_cast *cast, const tg_stage_view *view, uint32_t from, tg_key key, uint64_t serial);

/* ---- actor_rows.c ---- */

/* Whether the CPU must draw the actor at this time. Otherwise moves `earliest` up to when that became so. */
bool tg_actor_needs_cpu(const throng_context *context, const tg_actor *actor, throng_time now, throng_time *earliest);

/* Sends the rows of the outdated actors. */
bool tg_send_actors(tg_flush *flush, tg_stage_view *view);

/* The "what" word of the frame that the GPU will pick. */
uint32_t tg_actor_shows(const tg_flush *flush, uint32_t actor);

#endif
