/* Between a game's tween and the packed form. */
#include "movement/path.h"

/* About 100 years, so that neither a ping-pong's period nor a phase can overflow. */
#define MAX_DURATION (INT64_C(1) << 61)

static bool loops(const throng_tween *tween) {
    return tween->mode == THRONG_MODE_LOOP || tween->mode == THRONG_MODE_PINGPONG;
}

/* NULL for a sound one. */
static const char *find_fault(const throng_tween *tween) {
    if (tween->channel >= TG_CHANNELS || tween->kind > THRONG_TWEEN_PATH || tween->ease > TG_LAST_EASE ||
        tween->mode > THRONG_MODE_PINGPONG) {
        return "has a channel, kind, easing or mode that it cannot take";
    }
    if (!tg_is_moderate(fabsf(tween->drag) + fabsf(tween->phase)) || !tg_is_moderate_vec3(tween->from) ||
        !tg_is_moderate_vec3(tween->to) || !tg_is_moderate_vec3(tween->velocity) ||
        !tg_is_moderate_vec3(tween->acceleration)) {
        return "has a number that is not finite (NaN or infinity), or is beyond 1e15";
    }
    if (tween->duration < 0 || tween->drag < 0) {
        return tween->duration < 0 ? "has a negative duration" : "has a negative drag";
    }
    if (tween->duration > MAX_DURATION ||
        (tween->phase != 0 && (fabs((double)tween->phase * (double)tween->duration) > (double)MAX_DURATION ||
                               fabs((double)tween->start) > 2 * (double)MAX_DURATION))) {
        return "has a duration or phase of over 100 years";
    }
    if (loops(tween) && tween->duration == 0) {
        return "repeats, but has no duration";
    }
    if (tween->kind == THRONG_TWEEN_PATH && tween->channel != THRONG_CHANNEL_POSITION) {
        return "follows a path, which only a position can";
    }
    if (tween->kind == THRONG_TWEEN_BALLISTIC && tween->channel == THRONG_CHANNEL_TINT) {
        return "is ballistic, which a tint cannot be";
    }
    return NULL;
}

static void put_vec3(float *values, throng_vec3 value) {
    memcpy(values, &value, sizeof value);
}

static void put_tint(float *values, throng_color tint) {
    memcpy(values, (float[]){tint.r, tint.g, tint.b, tint.a}, 4 * sizeof *values);
}

static void pack_ballistic(const throng_tween *tween, tg_tween *packed) {
    packed->duration = TG_OR(tween->duration, INT64_MAX);
    put_vec3(packed->to, tween->velocity);
    packed->to[3] = tween->drag;
    if (tween->channel != THRONG_CHANNEL_ROTATION || tween->duration || tween->drag > 0 || tween->acceleration.x != 0) {
        packed->bits |= TG_TWEEN_BALLISTIC;
        put_vec3(packed->by.acceleration, tween->acceleration);
        return;
    }
    /* Multiplying by this wraps at each turn. */
    const double turns = (double)tween->velocity.x / (6.283185307179586 * (double)THRONG_SECOND);
    double rest = fmod(fabs(turns), 1);
    packed->bits |= TG_TWEEN_SPIN;
    for (size_t i = 3; i-- > 0;) {
        const uint32_t word = (uint32_t)(rest * 4294967296.0);
        rest = rest * 4294967296.0 - word;
        packed->by.turn_rate[i] = turns < 0 ? ~word : word;
    }
}

bool tg_pack_tween(const throng_context *context, const throng_tween *tween, const float present[4], tg_tween *packed,
                   tg_error *error) {
    const char *fault = find_fault(tween);
    if (fault) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the tween %s", fault);
    }
    *packed = (tg_tween){.start = tween->start -
                                  (tween->phase != 0 ? llround((double)tween->phase * (double)tween->duration) : 0),
                         .duration = tween->duration,
                         .bits = tween->ease | (loops(tween) ? TG_TWEEN_LOOPS : 0) |
                                 (tween->mode == THRONG_MODE_PINGPONG ? TG_TWEEN_RETURNS : 0) |
                                 (tween->faces && tween->channel == THRONG_CHANNEL_POSITION ? TG_TWEEN_FACES : 0)};
    if (tween->kind == THRONG_TWEEN_PATH) {
        packed->bits |= TG_TWEEN_PATH;
        packed->by.path.id = tween->path.id;
        packed->by.path.rows = tg_find_path(context, tween->path);
        if (!packed->by.path.rows) {
            return TG_FAIL(error, THRONG_ERROR_HANDLE, "the tween's path handle is %s",
                           tween->path.id ? "stale" : "null");
        }
    } else if (tween->kind == THRONG_TWEEN_BALLISTIC) {
        pack_ballistic(tween, packed);
    } else if (tween->channel == THRONG_CHANNEL_TINT) {
        packed->bits |= TG_TWEEN_EASED;
        put_tint(packed->to, tween->to_tint);
    } else {
        packed->bits |= TG_TWEEN_EASED;
        put_vec3(packed->to, tween->to);
    }
    if (present && !tween->has_from) {
        tg_tween_sample on_path = {0};
        if (packed->bits & TG_TWEEN_PATH) {
            on_path = tg_tween_at(packed, tg_path_rows(&context->resident), tween->start);
        }
        for (size_t i = 0; i < (tween->channel == THRONG_CHANNEL_TINT ? 4U : 3U); i++) {
            packed->from[i] = present[i] - on_path.value[i];
        }
    } else if (tween->channel == THRONG_CHANNEL_TINT) {
        put_tint(packed->from, tween->from_tint);
    } else {
        put_vec3(packed->from, tween->from);
    }
    return true;
}

static throng_vec3 vec3_of(const float *values) {
    return (throng_vec3){values[0], values[1], values[2]};
}

throng_tween tg_unpack_tween(const tg_tween *packed, throng_channel channel) {
    const uint32_t bits = packed->bits;
    throng_tween tween = {.start = packed->start,
                          .duration = packed->duration == INT64_MAX ? 0 : packed->duration,
                          .channel = (uint8_t)channel,
                          .ease = bits & TG_TWEEN_EASE,
                          .mode = bits & TG_TWEEN_RETURNS ? THRONG_MODE_PINGPONG
                                  : bits & TG_TWEEN_LOOPS ? THRONG_MODE_LOOP
                                                          : THRONG_MODE_ONCE,
                          .has_from = true,
                          .faces = bits & TG_TWEEN_FACES};
    if (channel == THRONG_CHANNEL_TINT) {
        tween.from_tint = tg_tint_of_value(packed->from);
        tween.to_tint = tg_tint_of_value(packed->to);
        return tween;
    }
    tween.from = vec3_of(packed->from);
    if (bits & TG_TWEEN_EASED) {
        tween.to = vec3_of(packed->to);
    } else if (bits & TG_TWEEN_PATH) {
        tween.kind = THRONG_TWEEN_PATH;
        tween.path.id = packed->by.path.id;
    } else {
        tween.kind = THRONG_TWEEN_BALLISTIC;
        tween.velocity = vec3_of(packed->to);
        tween.acceleration = bits & TG_TWEEN_SPIN ? (throng_vec3){0} : vec3_of(packed->by.acceleration);
        tween.drag = packed->to[3];
    }
    return tween;
}

static throng_tween_state state_at(const tg_tween *tween, const tg_texel *paths, throng_channel channel,
                                   throng_time now) {
    const tg_tween_sample sample = tg_tween_at(tween, paths, now);
    throng_tween_state state = {.progress = tween->duration == INT64_MAX ? 0 : sample.progress,
                                .finished = tg_tween_is_over(tween, now)};
    if (channel == THRONG_CHANNEL_TINT) {
        state.tint = tg_tint_of_value(sample.value);
        return state;
    }
    const double d[] = {(double)sample.direction[0], (double)sample.direction[1], (double)sample.direction[2]};
    const double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    state.value = vec3_of(sample.value);
    if (length > 0) {
        state.direction = (throng_vec3){(float)(d[0] / length), (float)(d[1] / length), (float)(d[2] / length)};
    }
    return state;
}

throng_tween_state throng_get_tween_state(throng_context *context, const throng_tween *tween, throng_time now) {
    tg_tween packed;
    tg_error error;
    if (!tg_pack_tween(context, tween, NULL, &packed, &error)) {
        tg_report_in(&context->core, __func__, &error);
        return (throng_tween_state){0};
    }
    return state_at(&packed, tg_path_rows(&context->resident), (throng_channel)tween->channel, now);
}
