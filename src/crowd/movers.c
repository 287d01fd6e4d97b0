/* Members' tweens on the CPU: their values, which shaders/mover.glsl also works out, and their bounds.
 *
 * A mover's bounds hold for a window of up to a second. When a chunk's window has passed, it is moved on only if the
 * chunk's route, which holds for much longer, comes into view. */
#include "crowd/movers.h"

#define WINDOW THRONG_SECOND
#define ROUTE_WINDOW (16 * THRONG_SECOND)
#define LOOK_BACK (THRONG_SECOND / 8) /* for views whose times differ a little */

/* What flies or grows for ever is held to this, which leaves room to square a distance. */
#define FURTHEST 1e17F

const tg_tween *tg_member_tween(const tg_crowd *crowd, uint32_t slot, uint32_t channel) {
    const tg_member_tweens *mover = slot < crowd->movers.count ? crowd->movers.items[slot].mover : NULL;
    return mover && mover->channels >> channel & 1 ? &mover->tweens[channel] : NULL;
}

bool tg_give_member_tween(tg_crowd *crowd, uint32_t slot, uint32_t channel, const tg_tween *tween) {
    const throng_allocator *allocator = &crowd->context->core.allocator;
    if (!TG_RESERVE(allocator, &crowd->movers, (size_t)slot + 1)) {
        return false;
    }
    while (crowd->movers.count <= slot) {
        crowd->movers.items[crowd->movers.count++] = (tg_mover_slot){NULL, TG_ALWAYS};
    }
    tg_member_tweens *mover = crowd->movers.items[slot].mover;
    if (!mover) {
        mover = crowd->movers.items[slot].mover = tg_alloc_zeroed(allocator, 1, sizeof *mover);
        if (!mover) {
            return false;
        }
        crowd->mover_count++;
    }
    tg_tween_retain(crowd->context, tween);
    tg_tween_release(crowd->context, &mover->tweens[channel]);
    mover->tweens[channel] = *tween;
    mover->channels |= 1U << channel;
    tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
    return true;
}

void tg_end_member_tweens(tg_crowd *crowd, uint32_t slot, uint32_t channels) {
    tg_member_tweens *mover = slot < crowd->movers.count ? crowd->movers.items[slot].mover : NULL;
    if (!mover || !(mover->channels & channels)) {
        return;
    }
    for (uint32_t channel = 0; channel < TG_CHANNELS; channel++) {
        if (channels >> channel & 1) {
            tg_tween_release(crowd->context, &mover->tweens[channel]);
            mover->tweens[channel] = (tg_tween){0};
        }
    }
    mover->channels &= ~channels;
    if (!mover->channels) {
        tg_free(&crowd->context->core.allocator, mover);
        crowd->movers.items[slot] = (tg_mover_slot){NULL, TG_ALWAYS};
        crowd->mover_count--;
    }
    tg_mark_member_dirty(crowd, slot, TG_MEMBER_DIRTY_MOTION);
}

static bool has(const tg_member_tweens *mover, throng_channel channel) {
    return mover->channels >> channel & 1;
}

static bool may_turn(const tg_member_tweens *mover) {
    return has(mover, THRONG_CHANNEL_ROTATION) || mover->tweens[THRONG_CHANNEL_POSITION].bits & TG_TWEEN_FACES;
}

static throng_vec3 unit_up(throng_vec3 up) {
    return tg_direction(up, (throng_vec3){0, 1, 0});
}

throng_result tg_up_for_mover(const tg_crowd *crowd, uint32_t slot, const char *function, throng_vec3 *up) {
    const tg_model_slot *model;
    if (!TG_MEMBER_MOVES(crowd, slot) || !may_turn(crowd->movers.items[slot].mover)) {
        return THRONG_OK;
    }
    throng_result result = tg_require_model(&crowd->context->resident, crowd->model, function, &model);
    *up = result == THRONG_OK ? model->loaded->model.up : *up;
    return result;
}

float tg_yaw_of(throng_quat rotation, throng_vec3 up) {
    rotation = tg_quat_normalize(rotation);
    float sine = tg_dot((throng_vec3){rotation.x, rotation.y, rotation.z}, unit_up(up));
    float sign = rotation.w < 0 ? -1.0F : 1.0F;
    return sine * sine + rotation.w * rotation.w > 1e-12F ? 2 * atan2f(sine * sign, rotation.w * sign) : 0;
}

/* Keeps a rotation's tilt, and sets its angle about `up`. */
static throng_quat with_yaw(throng_quat rotation, throng_vec3 up, float yaw) {
    float half = (yaw - tg_yaw_of(rotation, up)) / 2;
    throng_vec3 axis = tg_times(up, sinf(half));
    return tg_quat_multiply((throng_quat){axis.x, axis.y, axis.z, cosf(half)}, tg_quat_normalize(rotation));
}

static tg_tween_sample sample(const tg_crowd *crowd, const tg_member_tweens *mover, throng_channel channel,
                              throng_time now) {
    return tg_tween_at(&mover->tweens[channel], tg_path_rows(&crowd->context->resident), now);
}

void tg_apply_member_tweens(const tg_crowd *crowd, uint32_t slot, throng_vec3 up, throng_time now,
                            tg_member_appearance *appearance) {
    const tg_member_tweens *mover = crowd->movers.items[slot].mover;
    bool turns = has(mover, THRONG_CHANNEL_ROTATION);
    float yaw = turns ? sample(crowd, mover, THRONG_CHANNEL_ROTATION, now).value[0] : 0;
    up = unit_up(up);
    if (has(mover, THRONG_CHANNEL_POSITION)) {
        tg_tween_sample place = sample(crowd, mover, THRONG_CHANNEL_POSITION, now);
        throng_vec3 right = tg_cross(up, fabsf(up.z) > 0.7F ? (throng_vec3){0, -up.z, 0} : (throng_vec3){0, 0, 1});
        float ahead = tg_dot(tg_vec3(place.direction), tg_cross(right, up));
        float aside = tg_dot(tg_vec3(place.direction), right);
        if (mover->tweens[THRONG_CHANNEL_POSITION].bits & TG_TWEEN_FACES &&
            fmaxf(fabsf(ahead), fabsf(aside)) > 1e-30F) {
            turns = true;
            yaw += tg_heading(ahead, aside);
        }
        appearance->transform.position = tg_vec3(place.value);
    }
    if (turns) {
        appearance->transform.rotation = with_yaw(appearance->transform.rotation, up, yaw);
    }
    if (has(mover, THRONG_CHANNEL_SCALE)) {
        tg_tween_sample size = sample(crowd, mover, THRONG_CHANNEL_SCALE, now);
        appearance->transform.scale = tg_vec3(size.value);
    }
    if (has(mover, THRONG_CHANNEL_TINT)) {
        tg_tween_sample tint = sample(crowd, mover, THRONG_CHANNEL_TINT, now);
        appearance->tint = tg_tint_of_value(tint.value);
    }
}

uint32_t tg_write_mover(const tg_member_tweens *mover, throng_vec3 up, tg_texel *rows) {
    uint32_t count = 1;
    up = unit_up(up);
    rows[0] = (tg_texel){{tg_float_bits(up.x), tg_float_bits(up.y), tg_float_bits(up.z), mover->channels}};
    for (uint32_t channel = 0; channel < TG_CHANNELS; channel++) {
        if (has(mover, (throng_channel)channel)) {
            memcpy(&rows[count], &mover->tweens[channel], sizeof(tg_tween));
            count += TG_TWEEN_ROWS;
        }
    }
    return count;
}

/* ---- Bounds ---- */

static throng_box sweep(const tg_crowd *crowd, const tg_tween *tween, tg_window window) {
    tg_tween_bounds swept = tg_tween_sweep(tween, tg_path_rows(&crowd->context->resident), window.from, window.until);
    for (size_t i = 0; i < 3; i++) {
        swept.low[i] = swept.low[i] > -FURTHEST ? TG_MIN(swept.low[i], FURTHEST) : -FURTHEST;
        swept.high[i] = swept.high[i] < FURTHEST ? TG_MAX(swept.high[i], -FURTHEST) : FURTHEST;
    }
    return (throng_box){tg_vec3(swept.low), tg_vec3(swept.high)};
}

static throng_vec3 product(throng_vec3 a, throng_vec3 b) {
    return (throng_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* Around a box under each of a range of scales. */
static throng_box scaled_box(throng_box box, throng_box scales) {
    throng_box scaled = tg_no_volume();
    for (uint32_t i = 0; i < 4; i++) {
        scaled = tg_volume_with(scaled, product(i & 1 ? box.max : box.min, i & 2 ? scales.max : scales.min));
    }
    return scaled;
}

/* Around the cylinder in which a box stays as it turns about `up`. */
static throng_box spun_box(throng_box box, const tg_matrix *turn, throng_vec3 up) {
    throng_box axis = tg_no_volume();
    float squared = 0;
    for (uint32_t i = 0; i < 8; i++) {
        throng_vec3 corner = tg_transform_vector(turn, tg_volume_corner(box, i));
        throng_vec3 centre = tg_times(up, tg_dot(corner, up));
        axis = tg_volume_with(axis, centre);
        squared = TG_MAX(squared, tg_distance_squared(corner, centre));
    }
    throng_vec3 across = {up.y * up.y + up.z * up.z, up.x * up.x + up.z * up.z, up.x * up.x + up.y * up.y};
    throng_vec3 reach = {sqrtf(across.x * squared), sqrtf(across.y * squared), sqrtf(across.z * squared)};
    return (throng_box){tg_subtract(axis.min, reach), tg_add(axis.max, reach)};
}

static tg_window window_around(throng_time now, throng_time length) {
    return (tg_window){now > INT64_MIN + LOOK_BACK ? now - LOOK_BACK : INT64_MIN,
                       now < INT64_MAX - length ? now + length : INT64_MAX};
}

static throng_box box_during(const tg_crowd *crowd, uint32_t slot, tg_window window) {
    const tg_member_tweens *mover = crowd->movers.items[slot].mover;
    throng_vec3 position = crowd->places.items[slot].position;
    throng_box places = has(mover, THRONG_CHANNEL_POSITION)
                            ? sweep(crowd, &mover->tweens[THRONG_CHANNEL_POSITION], window)
                            : (throng_box){position, position};
    return (throng_box){tg_add(places.min, mover->box.min), tg_add(places.max, mover->box.max)};
}

/* From half of `most` up, by a hash of the chunk, so that the chunks' windows do not all pass in one frame. */
static throng_time staggered(throng_time most, uint32_t chunk) {
    return most / 2 + most / 512 * (chunk * 2654435761U >> 24);
}

/* A prop's bounds hold for all time. */
static void move_window(tg_crowd *crowd, uint32_t slot) {
    tg_mover_slot *own = &crowd->movers.items[slot];
    own->window = TG_ALWAYS;
    if (has(own->mover, THRONG_CHANNEL_POSITION) && !crowd->carriers) {
        own->window = window_around(crowd->now, staggered(WINDOW, crowd->states.items[slot].chunk));
        if (tg_tween_end(&own->mover->tweens[THRONG_CHANNEL_POSITION]) <= own->window.until) {
            own->window.until = INT64_MAX;
        }
    }
    crowd->bounds.items[slot].box = box_during(crowd, slot, own->window);
}

void tg_bound_mover(tg_crowd *crowd, uint32_t slot) {
    tg_member_tweens *mover = crowd->movers.items[slot].mover;
    const tg_member_place *place = &crowd->places.items[slot];
    const tg_member_shape *shape = &crowd->shapes.items[slot];
    const tg_tween *tint = &mover->tweens[THRONG_CHANNEL_TINT];
    throng_vec3 scale = crowd->members.items[slot].scale;
    throng_box scales = has(mover, THRONG_CHANNEL_SCALE) ? sweep(crowd, &mover->tweens[THRONG_CHANNEL_SCALE], TG_ALWAYS)
                                                         : (throng_box){scale, scale};
    throng_box box =
        scaled_box((throng_box){tg_subtract(shape->center, shape->half), tg_add(shape->center, shape->half)}, scales);
    tg_matrix turn = tg_turning_matrix(place->rotation);
    mover->box = may_turn(mover) ? spun_box(box, &turn, unit_up(crowd->resolved_model->model.up))
                                 : tg_transform_volume(&turn, box);
    bool mirrors = scales.min.x < 0 || scales.min.y < 0 || scales.min.z < 0;
    bool fades = has(mover, THRONG_CHANNEL_TINT) ? tint->from[3] < 255 || tint->to[3] < 255 : place->tint.a < 255;
    crowd->bounds.items[slot].scale = fmaxf(tg_largest(scales.min), tg_largest(scales.max));
    crowd->bounds.items[slot].draw_flags = (mirrors ? TG_CROWD_MIRRORED : 0U) | (fades ? TG_CROWD_TRANSLUCENT : 0U);
    move_window(crowd, slot);
}

static void find_route(const tg_crowd *crowd, tg_crowd_chunk *chunk, uint32_t index) {
    chunk->route = chunk->bounds.box;
    chunk->route_window = window_around(crowd->now, staggered(ROUTE_WINDOW, index));
    for (uint32_t i = 0; i < chunk->members.count; i++) {
        uint32_t slot = crowd->order.items[chunk->members.first + i];
        if (TG_MEMBER_MOVES(crowd, slot)) {
            chunk->route = tg_volume_union(chunk->route, box_during(crowd, slot, chunk->route_window));
        }
    }
}

static void move_chunk_on(tg_crowd *crowd, tg_crowd_chunk *chunk) {
    for (uint32_t i = 0; i < chunk->members.count; i++) {
        uint32_t slot = crowd->order.items[chunk->members.first + i];
        if (TG_MEMBER_MOVES(crowd, slot)) {
            move_window(crowd, slot);
        }
    }
    tg_fit_crowd_chunk(crowd, chunk);
    crowd->changed = true; /* the chunks may have grown loose */
}

/* A chunk's bounds with another box, as the crowd that is drawn has them. */
static tg_crowd_bounds as_drawn(const tg_crowd *drawn, uint32_t index, const tg_crowd_chunk *chunk, throng_box box) {
    tg_crowd_bounds bounds = {box, chunk->bounds.scale, chunk->bounds.draw_flags};
    return drawn->carriers ? tg_padded_bounds(&bounds, &drawn->paddings.items[index]) : bounds;
}

void tg_follow_movers(tg_crowd *crowd, bool (*matters)(const void *user, const tg_crowd_bounds *bounds),
                      const void *user) {
    tg_crowd *moving = crowd->carriers ? tg_crowd_at(crowd->context, crowd->carriers) : crowd;
    for (uint32_t i = 0; moving->mover_count > 0 && i < moving->chunks.count; i++) {
        tg_crowd_chunk *chunk = &moving->chunks.items[i];
        if (tg_window_has(chunk->window, moving->now) || crowd->chunks.items[i].members.count == 0) {
            continue;
        }
        if (!matters(user, &crowd->chunks.items[i].bounds)) {
            if (!tg_window_has(chunk->route_window, moving->now)) {
                find_route(moving, chunk, i);
            }
            tg_crowd_bounds route = as_drawn(crowd, i, chunk, chunk->route);
            if (!matters(user, &route)) {
                continue;
            }
        }
        move_chunk_on(moving, chunk);
        crowd->chunks.items[i].bounds = as_drawn(crowd, i, chunk, chunk->bounds.box);
    }
}
