/* Members with tweens or a lifetime. What is declared here is only built with THRONG_WITH_MOVEMENT. */
#ifndef TG_CROWD_MOVERS_H
#define TG_CROWD_MOVERS_H

#include "crowd/crowd.h"
#include "movement/tween.h"

enum { TG_ALL_CHANNELS = (1 << TG_CHANNELS) - 1, TG_MOST_MOVER_ROWS = 1 + TG_CHANNELS * TG_TWEEN_ROWS };

/* The pieces, for after tg_member_glsl, that give tg_apply_tweens. */
#if THRONG_WITH_MOVEMENT
extern const char tg_mover_glsl[];
#define TG_MOVER_GLSL tg_curves_glsl, tg_tween_glsl, tg_mover_glsl
#else
#define TG_MOVER_GLSL "#define tg_apply_tweens(member, extras, paths)\n"
#endif

typedef struct tg_member_tweens {
    uint32_t channels; /* a bit for each that has a tween */
    throng_box box;    /* around its position, however it is turned and scaled */
    tg_tween tweens[TG_CHANNELS];
} tg_member_tweens;

/* A macro, so that a build without the option links none of the code behind it. */
#define TG_MEMBER_MOVES(crowd, slot) \
    (THRONG_WITH_MOVEMENT && (slot) < (crowd)->movers.count && (crowd)->movers.items[slot].mover)

/* What tweens can change. */
typedef struct tg_member_appearance {
    throng_transform transform;
    throng_color tint;
} tg_member_appearance;

/* ---- movers.c ---- */

/* NULL where the channel has none. */
const tg_tween *tg_member_tween(const tg_crowd *crowd, uint32_t slot, uint32_t channel);

/* False when out of memory. */
bool tg_give_member_tween(tg_crowd *crowd, uint32_t slot, uint32_t channel, const tg_tween *tween);
void tg_end_member_tweens(tg_crowd *crowd, uint32_t slot, uint32_t channels);

/* Sets `up` from the model, which it loads, if the member's tweens turn it. */
throng_result tg_up_for_mover(const tg_crowd *crowd, uint32_t slot, const char *function, throng_vec3 *up);

/* A rotation's angle about the model's up. */
float tg_yaw_of(throng_quat rotation, throng_vec3 up);

void tg_apply_member_tweens(const tg_crowd *crowd, uint32_t slot, throng_vec3 up, throng_time now,
                            tg_member_appearance *appearance);

/* Its part of the extras. Returns how many rows that is. */
uint32_t tg_write_mover(const tg_member_tweens *mover, throng_vec3 up, tg_texel *rows);

/* Sets its bounds, from its shape, for a while around the crowd's time. */
void tg_bound_mover(tg_crowd *crowd, uint32_t slot);

/* Once the crowd is up to date: moves on to the crowd's time the bounds of each chunk that `matters`, or that might by
 * now. Any other chunk may be left with bounds that are out of date, and that do not matter either. */
void tg_follow_movers(tg_crowd *crowd, bool (*matters)(const void *user, const tg_crowd_bounds *bounds),
                      const void *user);

/* Takes THRONG_NEVER, which cannot fail. False when out of memory. */
static inline bool tg_set_member_lifetime(tg_crowd *crowd, uint32_t slot, throng_time end) {
    return tg_lifetimes_set(&crowd->context->core.allocator, &crowd->lifetimes, &crowd->lifetime_indices, slot, end);
}

/* ---- member_tweens.c ---- */

/* Of a prop's carriers too. */
void tg_remove_expired_members(tg_crowd *crowd, throng_time now);

/* ---- For any member, in any build ---- */

static inline tg_member_appearance tg_member_appearance_at(const tg_crowd *crowd, uint32_t slot, throng_vec3 up,
                                                           throng_time now) {
    const tg_member_place *place = &crowd->places.items[slot];
    tg_member_appearance appearance = {{place->position, place->rotation, crowd->members.items[slot].scale},
                                       place->tint};
    if (TG_MEMBER_MOVES(crowd, slot)) {
        tg_apply_member_tweens(crowd, slot, up, now, &appearance);
    }
    return appearance;
}

static inline bool tg_own_lifetime_is_over(const tg_crowd *crowd, uint32_t slot, throng_time now) {
    return tg_lifetime_is_over(&crowd->lifetimes, &crowd->lifetime_indices, slot, now);
}

static inline bool tg_member_has_expired(const tg_crowd *crowd, uint32_t slot, throng_time now) {
    const tg_crowd *carriers = tg_crowd_at(crowd->context, crowd->carriers);
    return tg_own_lifetime_is_over(crowd, slot, now) ||
           (carriers && tg_own_lifetime_is_over(carriers, crowd->attachments.items[slot].carrier, now));
}

#endif
