// The arithmetic of content/clock.h, with exactly the same results. A 64-bit number is a uvec2 with its low word first.

uvec2 tg_add(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 tg_subtract(uvec2 a, uvec2 b) {
    return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x));
}

// Unsigned.
bool tg_less(uvec2 a, uvec2 b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

bool tg_negative(uvec2 a) {
    return a.y >= 0x80000000u;
}

float tg_to_float(uvec2 a) {
    return float(a.y) * 4294967296.0 + float(a.x);
}

// These shader versions have no umulExtended.
uvec2 tg_multiply(uint a, uint b) {
    uint low = (a & 65535u) * (b & 65535u);
    uint across = (a >> 16) * (b & 65535u) + (low >> 16);
    uint other = (a & 65535u) * (b >> 16) + (across & 65535u);
    return uvec2(a * b, (a >> 16) * (b >> 16) + (across >> 16) + (other >> 16));
}

const uvec2 TG_ONE = uvec2(1u, 0u);
const uvec2 TG_POSITION_LIMIT = uvec2(0u, 0x40000000u);

// As tg_scale_time.
uvec2 tg_scale_time(uvec2 elapsed, uint speed) {
    uvec2 low = tg_multiply(elapsed.x, speed);
    uvec2 high = tg_add(tg_multiply(elapsed.y, speed), uvec2(low.y, 0u));
    uvec2 scaled = uvec2(low.x >> 16 | high.x << 16, high.x >> 16 | high.y << 16);
    return high.y >= 0x4000u ? TG_POSITION_LIMIT : scaled;
}

// As tg_moment_of: the signed position of a playback. Give a paused one a speed of 0.
uvec2 tg_position(uvec2 anchor, uvec2 position, int speed, uvec2 now) {
    const uvec2 bias = uvec2(0u, 0x80000000u);
    if (!tg_less(anchor ^ bias, now ^ bias)) {
        return position;
    }
    uvec2 played = tg_scale_time(tg_subtract(now, anchor), uint(abs(speed)));
    position = speed < 0 ? tg_subtract(position, played) : tg_add(position, played);
    uvec2 highest = tg_subtract(TG_POSITION_LIMIT, TG_ONE);
    uvec2 lowest = tg_subtract(TG_ONE, TG_POSITION_LIMIT);
    return tg_negative(position) ? (tg_less(position, lowest) ? lowest : position)
                                 : (tg_less(highest, position) ? highest : position);
}

// How far a signed position lies into its cycle. `period` is a tg_period that is not 0: flicks, then reciprocal.
uvec2 tg_within(uvec2 position, uvec4 period) {
    uvec2 a = tg_negative(position) ? ~position : position;
    uvec2 across = tg_add(tg_multiply(a.y, period.z), uvec2(tg_multiply(a.x, period.z).y, 0u));
    uvec2 other = tg_add(tg_multiply(a.x, period.w), uvec2(across.x, 0u));
    uvec2 quotient = tg_add(tg_add(tg_multiply(a.y, period.w), uvec2(across.y, 0u)), uvec2(other.y, 0u));
    uvec2 whole = tg_multiply(quotient.x, period.x) + uvec2(0u, quotient.x * period.y + quotient.y * period.x);
    uvec2 remainder = tg_subtract(a, whole);
    if (!tg_less(remainder, period.xy)) {
        remainder = tg_subtract(remainder, period.xy);
    }
    return tg_negative(position) ? tg_subtract(tg_subtract(period.xy, TG_ONE), remainder) : remainder;
}

// As tg_run_step: from a time in the cycle to a time in the stored frames. `turn` is the hold of the frame on which a
// ping-pong first turns.
uvec2 tg_stored_time(uvec2 within, uvec2 span, uvec2 turn, bool reverse) {
    uvec2 last = tg_subtract(span, TG_ONE);
    uvec2 played = tg_less(within, span) ? within : tg_subtract(tg_subtract(tg_add(span, last), turn), within);
    return reverse ? tg_subtract(last, played) : played;
}
