// Reads a member from its crowd's tables, at tg_time. crowd/crowd.h and resident/models/models.h have the layouts.
// A function is given the tables, since a prop reads its carrier's too.
#define TG_NOW tg_time.xy

struct TgMember {
    mat4x3 matrix; // to the world, or for a prop to its marker
    vec3 position; // what that is made of
    vec4 rotation;
    vec3 scale;
    uint tint;
    uvec4 outfit;
    uvec4 custom;
    uvec4 times; // the two rows of its latest playback
    uvec4 play;
    uint fade; // where each part of its extras starts, or 0
    uint overlay;
    uint attachment;
    uint tweens;
    bool mirrored;
};

// The rotation may be of any length, and all zero is none.
mat3 tg_turning_matrix(vec4 q) {
    float squared = dot(q, q);
    vec3 v = q.xyz * (squared > 1e-36 ? 2.0 / squared : 0.0);
    vec3 own = v * q.xyz;
    vec3 across = v.yxx * q.zzy;
    vec3 turn = v * q.w;
    return mat3(1.0 - own.y - own.z, across.z + turn.z, across.y - turn.y, across.z - turn.z, 1.0 - own.x - own.z,
                across.x + turn.x, across.y + turn.y, across.x - turn.x, 1.0 - own.x - own.y);
}

mat4x3 tg_placing_matrix(vec3 position, vec4 rotation, vec3 scale) {
    mat3 turn = tg_turning_matrix(rotation);
    return mat4x3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z, position);
}

void tg_place(inout TgMember member) {
    member.mirrored = (member.scale.x < 0.0) ^^ (member.scale.y < 0.0) ^^ (member.scale.z < 0.0);
    member.matrix = tg_placing_matrix(member.position, member.rotation, member.scale);
}

// Moves `word` past a part of the extras, if it has that part, and returns where the part starts.
uint tg_take_part(inout uint word, uint part, uint rows) {
    uint start = (word & part) != 0u ? word & TG_EXTRAS_MASK : 0u;
    word += start != 0u ? rows : 0u;
    return start;
}

TgMember tg_load_member(usampler2D members, usampler2D motions, usampler2D extras, uint slot) {
    uvec4 position = tg_row(members, slot * TG_MEMBER_ROWS + TG_MEMBER_POSITION);
    uvec4 rotation = tg_row(members, slot * TG_MEMBER_ROWS + TG_MEMBER_ROTATION);
    uint motion = slot * TG_MOTION_ROWS;
    uvec4 scale = tg_row(motions, motion + TG_MOTION_SCALE);
    uint word = scale.w;
    uint custom = tg_take_part(word, TG_HAS_CUSTOM, 1u);
    TgMember member;
    member.tint = position.w;
    member.outfit = tg_row(motions, motion + TG_MOTION_OUTFIT);
    member.custom = custom != 0u ? tg_row(extras, custom) : uvec4(0u);
    member.times = tg_row(motions, motion + TG_MOTION_LAYER);
    member.play = tg_row(motions, motion + TG_MOTION_LAYER + 1u);
    member.fade = tg_take_part(word, TG_HAS_FADE, TG_FADE_ROWS);
    member.overlay = tg_take_part(word, TG_HAS_OVERLAY, TG_OVERLAY_ROWS);
    member.attachment = tg_take_part(word, TG_HAS_ATTACHMENT, 1u);
    member.tweens = tg_take_part(word, TG_HAS_TWEENS, 0u);
    member.position = uintBitsToFloat(position.xyz);
    member.rotation = uintBitsToFloat(rotation);
    member.scale = uintBitsToFloat(scale.xyz);
    tg_place(member);
    return member;
}

vec3 tg_unpack_weights(uint word) {
    vec2 two = tg_halves(word);
    return vec3(two, 65535.0 - two.x - two.y) / 65535.0;
}

// As throng_get_weights, for the fade that starts at a row. Playback i, from 1, is TG_LAYER_ROWS * i rows further on.
vec3 tg_layer_weights(usampler2D extras, uint row) {
    if (row == 0u) {
        return vec3(1.0, 0.0, 0.0);
    }
    const uvec2 bias = uvec2(0u, 0x80000000u);
    uvec4 fade = tg_row(extras, row);
    float rate = uintBitsToFloat(tg_row(extras, row + 1u).x);
    float through = rate > 0.0 ? min(tg_to_float(tg_subtract(TG_NOW, fade.xy)) * rate, 1.0) : 1.0;
    through = tg_less(TG_NOW ^ bias, fade.xy ^ bias) ? 0.0 : through;
    return tg_unpack_weights(fade.z) * (1.0 - through) + tg_unpack_weights(fade.w) * through;
}

// As tg_place_in_clip.
uvec2 tg_time_in_clip(usampler2D model, uvec4 times, uvec4 play, uint clip) {
    uvec4 one_way = tg_row(model, clip + TG_BAKED_CLIP_LENGTH);
    uvec4 period = one_way;
    if ((play.y & TG_LAYER_BOUNCES) != 0u) {
        period = tg_row(model, clip + TG_BAKED_CLIP_BOUNCE);
    }
    uvec2 position = tg_position(times.xy, times.zw, int(play.x), TG_NOW);
    uvec2 time = tg_within(position, period);
    time = tg_less(one_way.xy, time) ? tg_subtract(period.xy, time) : time;
    if (play.zw != uvec2(0u) && !tg_less(position, play.zw)) {
        time = tg_negative(position) || (play.y & TG_LAYER_ENDS_AT_START) != 0u ? uvec2(0u) : one_way.xy;
    }
    return (play.y & TG_LAYER_REVERSE) != 0u ? tg_subtract(one_way.xy, time) : time;
}

// The rows of the times of two frames, and the bits of the fraction between them. The second is 0 for the rest pose.
uvec3 tg_find_frames(usampler2D model, uvec4 times, uvec4 play) {
    uint clip = play.y & TG_LAYER_CLIP_MASK;
    uvec4 frames = tg_row(model, clip + TG_BAKED_CLIP_FRAMES);
    uint low = 0u;
    float fraction = 0.0;
    if (frames.y > 1u) {
        uvec2 time = tg_time_in_clip(model, times, play, clip);
        uvec4 start = tg_row(model, frames.x);
        for (uint left = frames.y; left > 1u; left -= left >> 1) {
            uvec4 middle = tg_row(model, frames.x + low + (left >> 1));
            if (!tg_less(time, middle.xy)) {
                low += left >> 1;
                start = middle;
            }
        }
        fraction = tg_to_float(tg_subtract(time, start.xy)) * uintBitsToFloat(start.z);
    }
    return uvec3(frames.x + low, clip != 0u ? frames.x + min(low + 1u, frames.y - 1u) : 0u, floatBitsToUint(fraction));
}
