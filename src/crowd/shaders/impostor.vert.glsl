// Picks a member's picture by its clock and by where it is seen from. The quad lies in the member's own space, so
// any rotation, scale or mirroring carries it along.
invariant gl_Position;

uniform TG_TABLE_TEXTURE tg_model;
uniform usampler2D tg_member_table;
uniform usampler2D tg_motion_table;
uniform usampler2D tg_extras;
uniform usampler2D tg_order;
uniform usampler2D tg_paths;

layout(location = 0) in uvec2 tg_run; // its start in the order, and its length

// Makes the heaviest of a fade's playbacks the latest.
void tg_take_heaviest(inout TgMember member) {
    if (member.fade != 0u) {
        vec3 weights = tg_layer_weights(tg_extras, member.fade);
        uint layer = weights.x >= max(weights.y, weights.z) ? 0u : weights.y >= weights.z ? 1u : 2u;
        if (layer != 0u) {
            member.times = tg_row(tg_extras, member.fade + layer * TG_LAYER_ROWS);
            member.play = tg_row(tg_extras, member.fade + layer * TG_LAYER_ROWS + 1u);
        }
    }
}

void main() {
    const float full_turn = 6.2831853;
    uint quad = uint(gl_VertexID) >> 2;
    uint index = tg_run.x + min(quad, tg_run.y - 1u);
    uint entry = tg_row(tg_order, index >> 2)[index & 3u];
    TgMember member = tg_load_member(tg_member_table, tg_motion_table, tg_extras, entry & TG_HANDLE_INDEX_MASK);
#ifdef TG_MOVERS
    tg_apply_tweens(member, tg_extras, tg_paths);
#endif
    tg_take_heaviest(member);
    vec2 shares = tg_distance_shares(member.matrix);
    shares.y = tg_fades.y > 0.0 ? shares.y : 0.0;

    mat3 linear = mat3(member.matrix);
    mat3 m = linear / max(max(length(linear[0]), length(linear[1])), max(length(linear[2]), 1e-30));
    float mirror = member.mirrored ? -1.0 : 1.0;
    mat3 for_normals = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * mirror;
    mat3 upright = mat3(tg_axes[0].xyz, tg_axes[1].xyz, tg_axes[2].xyz);
    vec3 to_eye = tg_eye.w != 0.0 ? tg_eye.xyz - member.matrix * vec4(tg_center.xyz, 1.0) : tg_to_camera.xyz;
    vec3 seen = to_eye * for_normals * upright;
    float level = max(length(seen.xz), 1e-20);
    uint ring = uint(atan(seen.y, level) * (float(TG_RINGS - 1u) * 2.0 / full_turn) + float(TG_RINGS) / 2.0);
    float turns = level > 1e-20 ? atan(seen.x, seen.z) / full_turn + 1.0 : 0.0;

    uint clip = member.play.y & TG_LAYER_CLIP_MASK;
    uint sequence = (entry >> TG_HANDLE_INDEX_BITS) * tg_layout.x + clip / TG_BAKED_CLIP_ROWS;
    uint first = tg_row(tg_pictures, sequence * TG_RING_ROWS + (ring >> 2))[ring & 3u];
    uvec4 strip = tg_row(tg_pictures, first);
    uint frame = 0u;
    vec3 drift = vec3(0.0);
    if (strip.x > 1u) {
        float time = tg_to_float(tg_time_in_clip(tg_model, member.times, member.play, clip));
        time *= uintBitsToFloat(strip.w);
        frame = min(uint(time + 0.5), strip.x - 1u);
        drift = uintBitsToFloat(tg_row(tg_pictures, first + 1u + frame).xyz) * (time - float(frame));
    }
    uint direction = uint(turns * float(strip.y) + 0.5);
    direction -= direction >= strip.y ? strip.y : 0u;
    uvec4 picture = tg_row(tg_pictures, first + 1u + strip.x + frame * strip.y + direction);

    vec2 angles = vec2(float(direction) / float(strip.y) * full_turn, uintBitsToFloat(strip.z));
    vec2 sine = sin(angles);
    vec2 cosine = cos(angles);
    vec3 right = upright * vec3(cosine.x, 0.0, -sine.x);
    vec3 back = upright * vec3(sine.x * cosine.y, sine.y, cosine.x * cosine.y);
    mat3 camera = mat3(right, cross(back, right), back);
    // The quad has a margin of a pixel, for what parallax moves outwards.
    vec2 at = (tg_halves(picture.z) + 2.0) * vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) - 1.0;
    vec2 corner = vec2(int(picture.y << 16) >> 16, int(picture.y) >> 16) * 0.5 + at;
    vec2 slopes = vec2(int(picture.w << 24) >> 24, int(picture.w << 16) >> 24) / float(TG_SLOPE_STEPS);
    float depth = uintBitsToFloat(picture.w & 0xFFFF0000u) + dot(slopes, at - tg_halves(picture.z) * 0.5);
    vec3 local = camera * vec3(corner.x, -corner.y, depth) * tg_steps.x + drift;
    mat3 normals = for_normals * camera;

    tg_plane = member.matrix * vec4(local, 1.0);
    tg_tint = tg_bytes(member.tint);
#ifdef TG_HAS_VERTEX
    tg_plane = vertex(ThrongVertex(tg_plane, local.xy, vec2(0.0), tg_tint, uintBitsToFloat(member.custom),
                                   member.outfit.w, normalize(normals[2]), vec4(normalize(normals[0]), mirror), 0u));
#endif
    vec3 aside = seen * (transpose(upright) * camera) * vec3(1.0, -1.0, 1.0) / (level + abs(seen.y));
    tg_parallax = clamp(aside.xy / max(aside.z - dot(slopes, aside.xy), 0.3), -0.2, 0.2) * (tg_steps.y / tg_steps.x);
    tg_at = vec4(at, local.xy);
    tg_picture = uvec4(first + picture.x, picture.z, member.outfit.wz);
    tg_normal_x = vec4(normals[0], shares.x);
    tg_normal_y = vec4(normals[1], shares.y);
    tg_normal_z = vec4(normals[2], mirror);
    tg_nearer = linear * back * tg_steps.y;
#ifdef TG_HAS_PIXEL
    tg_custom = uintBitsToFloat(member.custom);
    tg_local_nearer = back.xy * tg_steps.y;
#endif
    bool shown = quad < tg_run.y && picture.z != 0u && shares.x > 0.0 && shares.y < 1.0;
    gl_Position = shown ? tg_view_projection * vec4(tg_plane, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
