/* Stages: retained-mode drawing, of sprites that stay from frame to frame and are called actors. The GPU picks each
 * one's frame from the view's time, so an actor costs the CPU nothing until it changes. */
#ifndef THRONG_STAGE_H
#define THRONG_STAGE_H

#include "draw.h"
#include "movement.h"
#include "query.h"

typedef struct throng_stage {
    uint32_t id;
} throng_stage;

typedef struct throng_actor {
    uint64_t id;
} throng_actor;

typedef struct throng_stage_desc {
    float chunk_size; /* side of the squares by which actors are culled, in world units; 0 is 256 */

    /* These two need THRONG_WITH_MOVEMENT. */
    bool tweened;      /* link the programs for tweens now, so that the context's first tween need not */
    bool depth_sorted; /* a 2D view's depth buffer orders the actors with THRONG_BLEND_OPAQUE and THRONG_SORT_BY_Y */
} throng_stage_desc;

/* Makes an empty stage. A NULL `desc` gives every default. A context's first stage links shader programs, so make it
 * while loading. */
THRONG_API throng_stage throng_create_stage(throng_context *context, const throng_stage_desc *desc);

/* Frees the stage and removes its actors. */
THRONG_API throng_result throng_destroy_stage(throng_context *context, throng_stage stage);

/* Draws the stage as it stands at the flush, under the list's present scissor and mask. Actors sort among the
 * list's sprites and other stages; in a tie they are in order of creation, behind ordinary sprites. */
THRONG_API void throng_draw_stage(throng_list *list, throng_stage stage);

/* ---- One actor ---- */

/* Puts a copy of the sprite on the stage. Its art need not have loaded. A number that is not finite gives
 * THRONG_ERROR_ARGUMENT. */
THRONG_API throng_actor throng_add_actor(throng_context *context, throng_stage stage, const throng_sprite *sprite);

/* Replaces the actor's sprite. Its tweens and lifetime stay. On failure it stays as it was. */
THRONG_API throng_result throng_set_actor(throng_context *context, throng_actor actor, const throng_sprite *sprite);

/* Changes only the actor's position, which is the cheapest change. It ends a tween of the position. */
THRONG_API throng_result throng_move_actor(throng_context *context, throng_actor actor, float x, float y);

/* Hides the actor, or shows it again. Its clip plays on meanwhile. */
THRONG_API throng_result throng_hide_actor(throng_context *context, throng_actor actor, bool hidden);

/* Takes the actor off its stage, and makes its handle stale. */
THRONG_API throng_result throng_remove_actor(throng_context *context, throng_actor actor);

/* Reads an actor back: to change it, or to ask playback.h and query.h for its frame, events, markers and bounds. The
 * sprite's pointers last until that actor is next changed. For one with tweens, see throng_get_actor_at. */
THRONG_API throng_result throng_get_actor(throng_context *context, throng_actor actor, throng_sprite *sprite);

/* ---- Many actors ----
 * `actors` is a column of throng_actor. A bad entry is skipped, and the first problem is returned. */

/* Adds an actor for each sprite. Writes each new handle, or null, every `stride` bytes of `actors`, which may be NULL.
 * A stride of 0 means tightly packed. */
THRONG_API throng_result throng_add_actors(throng_context *context, throng_stage stage, const throng_sprites *sprites,
                                           throng_actor *actors, size_t stride);

/* Changes sprites->count actors. Without a `base`, what has no column stays as it is. */
THRONG_API throng_result throng_set_actors(throng_context *context, throng_column actors,
                                           const throng_sprites *sprites);

/* As throng_hide_actor, for each. */
THRONG_API throng_result throng_hide_actors(throng_context *context, throng_column actors, size_t count, bool hidden);

/* As throng_remove_actor, for each. */
THRONG_API throng_result throng_remove_actors(throng_context *context, throng_column actors, size_t count);

/* ---- Movement ----
 * These need THRONG_WITH_MOVEMENT. A call that fails changes nothing. */

/* Gives the actor a tween, in place of any on the same channel. It then overrides that field of the sprite. */
THRONG_API throng_result throng_tween_actor(throng_context *context, throng_actor actor, const throng_tween *tween);

/* As throng_tween_actor, for each. `tweens` is a column of throng_tween. */
THRONG_API throng_result throng_tween_actors(throng_context *context, throng_column actors, throng_column tweens,
                                             size_t count);

/* Ends all the actor's tweens, and leaves it as it is at `now`. */
THRONG_API throng_result throng_stop_actor(throng_context *context, throng_actor actor, throng_time now);

/* As throng_get_actor, with the tweens' values at `now` in the sprite: what is drawn, for bounds and markers. */
THRONG_API throng_result throng_get_actor_at(throng_context *context, throng_actor actor, throng_time now,
                                             throng_sprite *sprite);

/* Reads a tween back, with `from` filled in and any phase taken into `start`. False where the channel has none. */
THRONG_API bool throng_get_actor_tween(throng_context *context, throng_actor actor, throng_channel channel,
                                       throng_tween *tween);

/* Whether the tween of the actor's position is over at `now`. True where it has none. */
THRONG_API bool throng_actor_has_arrived(throng_context *context, throng_actor actor, throng_time now);

/* Sets a lifetime: the first flush of the actor's stage at or after `when` removes it. THRONG_NEVER takes it back. */
THRONG_API throng_result throng_expire_actor(throng_context *context, throng_actor actor, throng_time when);

/* As throng_expire_actor, for each. `times` is a column of throng_time. */
THRONG_API throng_result throng_expire_actors(throng_context *context, throng_column actors, throng_column times,
                                              size_t count);

/* False where the handle is null or stale, which is no failure, or the actor's lifetime is over at `now`. */
THRONG_API bool throng_actor_exists(throng_context *context, throng_actor actor, throng_time now);

/* ---- Picking ----
 * Actors are found where their tweens have them at `now`. Those that are hidden or past their lifetime are not. */

/* The frontmost actor at a world point. Null, where there is none, is no failure. */
THRONG_API throng_actor throng_pick_actor(throng_context *context, throng_stage stage, throng_time now,
                                          throng_vec2 point, throng_hit_test test);

/* The actors whose bounds overlap a world rectangle, in no set order. Fills up to `capacity`, and returns how many
 * there are, which may be more. */
THRONG_API size_t throng_pick_actors(throng_context *context, throng_stage stage, throng_time now, throng_rect area,
                                     throng_actor *actors, size_t capacity);

#endif
