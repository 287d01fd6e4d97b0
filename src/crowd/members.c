/* Adding, changing and removing members, singly and in bulk. */
#include "base/column.h"
#include "crowd/movers.h"

static float magnitude(throng_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

/* The bound leaves room to square a distance. */
static inline throng_result check_transform(throng_context *context, const throng_transform *t, const char *function) {
    return magnitude(t->position) + magnitude(t->scale) + tg_quat_dot(t->rotation, t->rotation) < 1e18F
               ? THRONG_OK
               : tg_report_error(&context->core, THRONG_ERROR_ARGUMENT,
                                 "%s: a position, rotation or scale is not finite, or is absurdly large", function);
}

static tg_member_place place_of(const throng_individual *individual) {
    return (tg_member_place){individual->transform.position, individual->tint, individual->transform.rotation};
}

throng_individual tg_member_individual(const tg_crowd *crowd, uint32_t slot) {
    const tg_member_place *place = &crowd->places.items[slot];
    const tg_member *member = &crowd->members.items[slot];
    throng_individual individual = {.transform = {place->position, place->rotation, member->scale},
                                    .tint = place->tint,
                                    .custom = member->custom,
                                    .motion = member->motion,
                                    .outfit = member->outfit};
    if (member->overlay) {
        individual.overlay = member->overlay->given;
    }
    return individual;
}

static bool playbacks_differ(const throng_playback *a, const throng_playback *b) {
    return a->anchor != b->anchor || a->position != b->position || a->clip.id != b->clip.id || a->speed != b->speed ||
           a->repeat != b->repeat || a->mode != b->mode || a->reverse != b->reverse || a->paused != b->paused ||
           tg_progress_aside(a) != tg_progress_aside(b);
}

static bool motions_differ(const throng_motion *a, const throng_motion *b) {
    bool differ = a->fade_start != b->fade_start || a->fade_length != b->fade_length;
    for (int i = 0; i < THRONG_MOTION_LAYERS; i++) {
        differ = differ || a->from[i] != b->from[i] || a->to[i] != b->to[i] ||
                 playbacks_differ(&a->playbacks[i], &b->playbacks[i]);
    }
    return differ;
}

static bool overlays_differ(const throng_overlay *a, const throng_overlay *b) {
    return memcmp(a->bones, b->bones, sizeof a->bones) != 0 || motions_differ(&a->motion, &b->motion);
}

static void drop_overlay(const throng_allocator *allocator, tg_crowd *crowd, tg_member *member) {
    crowd->overlay_count -= member->overlay != NULL;
    tg_free(allocator, member->overlay);
    member->overlay = NULL;
}

/* False when out of memory. */
static bool set_overlay(const throng_allocator *allocator, tg_crowd *crowd, uint32_t slot, const throng_overlay *next) {
    static const throng_overlay none = {0};
    tg_member *member = &crowd->members.items[slot];
    if (!overlays_differ(member->overlay ? &member->overlay->given : &none, next)) {
        if (member->overlay) {
            member->overlay->given = *next; /* for the playbacks' private fields */
        }
        return true;
    }
    if (!member->overlay) {
        member->overlay = tg_alloc(allocator, 1, sizeof *member->overlay);
        if (!member->overlay) {
            return false;
        }
        crowd->overlay_count++;
    }
    member->overlay->given = *next;
    if (!overlays_differ(next, &none)) {
        drop_overlay(allocator, crowd, member);
    }
    tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
    return true;
}

static bool bits_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

/* Games set every member every frame, so only what really changed is marked dirty. */
static inline void set_place(tg_crowd *crowd, uint32_t slot, const tg_member_place *next) {
    const tg_member_place *old = &crowd->places.items[slot];
    /* The first test is the usual end of it, and spares reading whole what was just written in pieces. */
    if (old->position.x != next->position.x || bits_differ(old, next, sizeof *next)) {
        crowd->places.items[slot] = *next;
        tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_PLACE);
    }
}

void tg_place_member(tg_crowd *crowd, uint32_t slot, const tg_member_place *place, throng_vec3 scale) {
    set_place(crowd, slot, place);
    if (bits_differ(&crowd->members.items[slot].scale, &scale, sizeof scale)) {
        crowd->members.items[slot].scale = scale;
        tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
    }
}

static throng_result change(throng_context *context, tg_crowd *crowd, uint32_t slot, const throng_individual *next,
                            const char *function) {
    tg_member *old = &crowd->members.items[slot];
    throng_result result = check_transform(context, &next->transform, function);
    if (result != THRONG_OK) {
        return result;
    }
    if (!set_overlay(&context->core.allocator, crowd, slot, &next->overlay)) {
        return tg_report_memory(&context->core, function);
    }
    tg_member_place place = place_of(next);
    tg_place_member(crowd, slot, &place, next->transform.scale);
    if (motions_differ(&old->motion, &next->motion) || old->outfit.skin != next->outfit.skin) {
        tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
    } else if (old->outfit.hidden_meshes != next->outfit.hidden_meshes ||
               bits_differ(&old->custom, &next->custom, sizeof old->custom)) {
        tg_mark_member_dirty(crowd, slot, 1 << TG_MOTION_TABLE);
    }
    old->motion = next->motion;
    old->outfit = next->outfit;
    old->custom = next->custom;
    return THRONG_OK;
}

static void hide_slot(tg_crowd *crowd, uint32_t slot, bool hidden) {
    if (hidden) {
        tg_remove_from_crowd_chunk(crowd, slot);
    } else if (crowd->states.items[slot].hidden) {
        tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_BOUNDS);
    }
    crowd->states.items[slot].hidden = hidden;
}

/* For a member that has no props, and is on no carrier's list. */
static void free_slot(const throng_allocator *allocator, tg_crowd *crowd, uint32_t slot) {
    tg_member *member = &crowd->members.items[slot];
    hide_slot(crowd, slot, true);
    drop_overlay(allocator, crowd, member);
    if (THRONG_WITH_MOVEMENT) {
        tg_end_member_tweens(crowd, slot, TG_ALL_CHANNELS);
        tg_set_member_lifetime(crowd, slot, THRONG_NEVER);
    }
    tg_heap_give_back(&crowd->extras, &member->extras);
    *member = (tg_member){0};
    tg_handle_give_back(&crowd->handles, tg_handle_at(&crowd->handles, slot));
    crowd->stats.members--;
}

void tg_remove_member(throng_context *context, tg_crowd *crowd, uint32_t slot) {
    for (uint64_t prop; (prop = crowd->members.items[slot].first_prop.id) != 0;) {
        tg_crowd *props = tg_crowd_at(context, (uint32_t)(prop >> 32));
        tg_unlink_prop(context, props, tg_handle_index((uint32_t)prop));
        free_slot(&context->core.allocator, props, tg_handle_index((uint32_t)prop));
    }
    if (crowd->carriers) {
        tg_unlink_prop(context, crowd, slot);
    }
    free_slot(&context->core.allocator, crowd, slot);
}

static bool reserve(const throng_allocator *allocator, tg_crowd *crowd, size_t slots) {
    return TG_RESERVE(allocator, &crowd->places, slots) && TG_RESERVE(allocator, &crowd->members, slots) &&
           TG_RESERVE(allocator, &crowd->states, slots) && TG_RESERVE(allocator, &crowd->shapes, slots) &&
           TG_RESERVE(allocator, &crowd->bounds, slots) && TG_RESERVE(allocator, &crowd->dirty_slots, slots) &&
           (!crowd->carriers || TG_RESERVE(allocator, &crowd->attachments, slots));
}

static throng_result add(throng_context *context, tg_crowd *crowd, const throng_individual *individual,
                         const char *function, throng_member *member) {
    const throng_allocator *allocator = &context->core.allocator;
    *member = (throng_member){0};
    uint32_t id =
        reserve(allocator, crowd, (size_t)crowd->states.count + 1) ? tg_handle_take(allocator, &crowd->handles) : 0;
    if (!id) {
        return crowd->states.count > TG_HANDLE_INDEX_MASK
                   ? tg_report_error(&context->core, THRONG_ERROR_LIMIT, "%s: a crowd holds at most 4,194,304 members",
                                     function)
                   : tg_report_memory(&context->core, function);
    }
    uint32_t slot = tg_handle_index(id);
    uint8_t dirty = slot < crowd->states.count ? crowd->states.items[slot].dirty : 0;
    crowd->places.count = crowd->members.count = crowd->states.count = crowd->handles.slots.count;
    crowd->shapes.count = crowd->bounds.count = crowd->states.count;
    crowd->places.items[slot] = (tg_member_place){0};
    crowd->members.items[slot] = (tg_member){0};
    crowd->states.items[slot] = (tg_member_state){.chunk = TG_NONE, .dirty = dirty};
    if (crowd->carriers) {
        crowd->attachments.count = crowd->states.count;
        crowd->attachments.items[slot] = (tg_attachment){.carrier = TG_NONE, .marker = TG_NONE};
    }
    tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_ALL);
    crowd->stats.members++;
    throng_result result = change(context, crowd, slot, individual, function);
    if (result == THRONG_OK) {
        member->id = tg_pair(crowd->id, id);
    } else {
        free_slot(allocator, crowd, slot);
    }
    return result;
}

/* As tg_crowd_for, and it refuses props, which need a carrier. */
static tg_crowd *crowd_to_join(throng_context *context, throng_crowd crowd, const char *function) {
    tg_crowd *found = tg_crowd_for(context, crowd, function);
    if (found && found->carriers) {
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: it is a crowd of props; use throng_add_prop",
                        function);
        return NULL;
    }
    return found;
}

throng_member throng_add_member(throng_context *context, throng_crowd crowd, const throng_individual *individual) {
    tg_crowd *found = crowd_to_join(context, crowd, __func__);
    throng_member member = {0};
    if (found) {
        add(context, found, individual, __func__, &member);
    }
    return member;
}

static throng_result find_carrier(throng_context *context, const tg_crowd *props, throng_member carrier,
                                  const char *function, uint32_t *slot) {
    const tg_crowd *carriers = tg_member_for(context, carrier, function, slot);
    if (carriers && carriers->id != props->carriers) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", function,
                               props->carriers ? "the carrier is not in the crowd that the props were made for"
                                               : "the crowd is not from throng_create_props");
    }
    return carriers ? THRONG_OK : THRONG_ERROR_HANDLE;
}

throng_member throng_add_prop(throng_context *context, throng_crowd props, throng_member carrier, throng_name marker,
                              const throng_individual *individual) {
    const throng_individual plain = throng_individual_at(0, 0, 0);
    tg_crowd *found = tg_crowd_for(context, props, __func__);
    throng_member prop = {0};
    uint32_t slot;
    if (found && find_carrier(context, found, carrier, __func__, &slot) == THRONG_OK &&
        add(context, found, TG_OR(individual, &plain), __func__, &prop) == THRONG_OK) {
        tg_link_prop(context, found, tg_handle_index((uint32_t)prop.id), slot, marker);
    }
    return prop;
}

throng_result throng_attach_prop(throng_context *context, throng_member prop, throng_member carrier,
                                 throng_name marker) {
    uint32_t slot;
    uint32_t carrier_slot;
    tg_crowd *props = tg_member_for(context, prop, __func__, &slot);
    throng_result result = props ? find_carrier(context, props, carrier, __func__, &carrier_slot) : THRONG_ERROR_HANDLE;
    if (result == THRONG_OK) {
        tg_unlink_prop(context, props, slot);
        tg_link_prop(context, props, slot, carrier_slot, marker);
    }
    return result;
}

throng_result throng_set_member(throng_context *context, throng_member member, const throng_individual *individual) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    return crowd ? change(context, crowd, slot, individual, __func__) : THRONG_ERROR_HANDLE;
}

throng_result throng_get_member(throng_context *context, throng_member member, throng_individual *individual) {
    uint32_t slot;
    const tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    *individual = crowd ? tg_member_individual(crowd, slot) : (throng_individual){0};
    return crowd ? THRONG_OK : THRONG_ERROR_HANDLE;
}

throng_result throng_move_member(throng_context *context, throng_member member, throng_vec3 position,
                                 throng_quat rotation) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    if (!crowd) {
        return THRONG_ERROR_HANDLE;
    }
    throng_result result = check_transform(context, &(throng_transform){position, rotation, {0, 0, 0}}, __func__);
    if (result == THRONG_OK) {
        set_place(crowd, slot, &(tg_member_place){position, crowd->places.items[slot].tint, rotation});
        if (TG_MEMBER_MOVES(crowd, slot)) {
            tg_end_member_tweens(crowd, slot, 1 << THRONG_CHANNEL_POSITION | 1 << THRONG_CHANNEL_ROTATION);
        }
    }
    return result;
}

throng_result throng_fade_member(throng_context *context, throng_member member, throng_playback playback,
                                 throng_time length, throng_time now) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    if (!crowd) {
        return THRONG_ERROR_HANDLE;
    }
    throng_motion *motion = &crowd->members.items[slot].motion;
    throng_motion old = *motion;
    throng_fade_to(motion, playback, length, now);
    if (motions_differ(&old, motion)) {
        tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
    }
    return THRONG_OK;
}

typedef enum presence { SHOWN, HIDDEN, REMOVED } presence;

static throng_result set_presence(throng_context *context, throng_member member, presence wanted,
                                  const char *function) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, function, &slot);
    if (!crowd) {
        return THRONG_ERROR_HANDLE;
    }
    if (wanted == REMOVED) {
        tg_remove_member(context, crowd, slot);
    } else {
        hide_slot(crowd, slot, wanted == HIDDEN);
    }
    return THRONG_OK;
}

throng_result throng_hide_member(throng_context *context, throng_member member, bool hidden) {
    return set_presence(context, member, hidden ? HIDDEN : SHOWN, __func__);
}

throng_result throng_remove_member(throng_context *context, throng_member member) {
    return set_presence(context, member, REMOVED, __func__);
}

/* Leaves the value alone where the column is left out. */
static void read_row(const throng_individuals *columns, size_t index, throng_individual *individual) {
    TG_READ_COLUMN(columns->positions, index, individual->transform.position);
    TG_READ_COLUMN(columns->rotations, index, individual->transform.rotation);
    TG_READ_COLUMN(columns->scales, index, individual->transform.scale);
    TG_READ_COLUMN(columns->tints, index, individual->tint);
    TG_READ_COLUMN(columns->customs, index, individual->custom);
    if (columns->playbacks.data) {
        individual->motion = (throng_motion){0};
    }
    TG_READ_COLUMN(columns->playbacks, index, individual->motion.playbacks[0]);
    TG_READ_COLUMN(columns->motions, index, individual->motion);
    TG_READ_COLUMN(columns->outfits, index, individual->outfit);
    TG_READ_COLUMN(columns->overlays, index, individual->overlay);
}

static throng_member member_at(throng_column members, size_t index) {
    throng_member member = {0};
    TG_READ_COLUMN(members, index, member);
    return member;
}

throng_result throng_add_members(throng_context *context, throng_crowd crowd, const throng_individuals *individuals,
                                 throng_member *members, size_t stride) {
    tg_crowd *found = crowd_to_join(context, crowd, __func__);
    throng_result first = found                            ? THRONG_OK
                          : tg_crowd_at(context, crowd.id) ? THRONG_ERROR_ARGUMENT
                                                           : THRONG_ERROR_HANDLE;
    throng_individual base = individuals->base ? *individuals->base : throng_individual_at(0, 0, 0);
    if (found && individuals->count <= TG_HANDLE_INDEX_MASK) {
        /* Avoids repeated growth. A failure here shows up when a member reserves its own slot. */
        (void)reserve(&context->core.allocator, found, found->stats.members + individuals->count + 1);
    }
    for (size_t i = 0; i < individuals->count; i++) {
        throng_individual individual = base;
        throng_member member = {0};
        read_row(individuals, i, &individual);
        throng_result result = found ? add(context, found, &individual, __func__, &member) : first;
        first = TG_OR(first, result);
        if (members) {
            memcpy((uint8_t *)members + i * TG_OR(stride, sizeof member), &member, sizeof member);
        }
    }
    return first;
}

static bool changes_only_places(const throng_individuals *columns) {
    return !columns->base && !columns->scales.data && !columns->customs.data && !columns->playbacks.data &&
           !columns->motions.data && !columns->outfits.data && !columns->overlays.data;
}

/* Touches nothing else of the member. */
static throng_result change_place(throng_context *context, tg_crowd *crowd, uint32_t slot,
                                  const throng_individuals *columns, size_t index, const char *function) {
    tg_member_place next = crowd->places.items[slot];
    TG_READ_COLUMN(columns->positions, index, next.position);
    TG_READ_COLUMN(columns->rotations, index, next.rotation);
    TG_READ_COLUMN(columns->tints, index, next.tint);
    throng_result result =
        check_transform(context, &(throng_transform){next.position, next.rotation, {0, 0, 0}}, function);
    if (result == THRONG_OK) {
        set_place(crowd, slot, &next);
    }
    return result;
}

throng_result throng_set_members(throng_context *context, throng_column members,
                                 const throng_individuals *individuals) {
    const bool only_places = changes_only_places(individuals);
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < individuals->count; i++) {
        uint32_t slot;
        tg_crowd *crowd = tg_member_for(context, member_at(members, i), __func__, &slot);
        throng_result result = THRONG_ERROR_HANDLE;
        if (crowd && only_places) {
            result = change_place(context, crowd, slot, individuals, i, __func__);
        } else if (crowd) {
            throng_individual next = individuals->base ? *individuals->base : tg_member_individual(crowd, slot);
            read_row(individuals, i, &next);
            result = change(context, crowd, slot, &next, __func__);
        }
        first = TG_OR(first, result);
    }
    return first;
}

static throng_result set_presences(throng_context *context, throng_column members, size_t count, presence wanted,
                                   const char *function) {
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < count; i++) {
        throng_result result = set_presence(context, member_at(members, i), wanted, function);
        first = TG_OR(first, result);
    }
    return first;
}

throng_result throng_hide_members(throng_context *context, throng_column members, size_t count, bool hidden) {
    return set_presences(context, members, count, hidden ? HIDDEN : SHOWN, __func__);
}

throng_result throng_remove_members(throng_context *context, throng_column members, size_t count) {
    return set_presences(context, members, count, REMOVED, __func__);
}
