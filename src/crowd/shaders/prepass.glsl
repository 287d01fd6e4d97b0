// Both stages of the pre-pass. TG_FULL adds overlays, tweens and stretching, and TG_PROPS adds carriers.
uniform TG_TABLE_TEXTURE tg_model;
uniform usampler2D tg_skeleton;

#ifdef TG_VERTEX_STAGE
#define TG_PASSED flat out
#else
#define TG_PASSED flat in
#endif

// Bits go as integers, since a float may be flushed to zero on the way.
TG_PASSED uvec4 tg_matrix_x;
TG_PASSED uvec4 tg_matrix_y;
TG_PASSED uvec4 tg_matrix_z;
TG_PASSED uvec4 tg_style;
TG_PASSED uvec4 tg_custom;
TG_PASSED uvec3 tg_corner_bits;
TG_PASSED uvec4 tg_body_a;
TG_PASSED uvec4 tg_body_b;
TG_PASSED uvec4 tg_body_c;
#ifdef TG_FULL
TG_PASSED uvec4 tg_over_a;
TG_PASSED uvec4 tg_over_b;
TG_PASSED uvec4 tg_over_c;
TG_PASSED uvec4 tg_nodes;
TG_PASSED uvec4 tg_anchors;
#endif

#ifdef TG_VERTEX_STAGE

uniform usampler2D tg_member_table;
uniform usampler2D tg_motion_table;
uniform usampler2D tg_extras;
uniform usampler2D tg_paths;

layout(location = 0) in uint tg_slot;

TgLayers tg_find_layers(usampler2D model, usampler2D extras, uint fade, uvec4 times, uvec4 play) {
    TgLayers layers = TG_NO_LAYERS;
    vec3 weights = tg_layer_weights(extras, fade);
    for (;;) {
        layers = TgLayers(uvec4(tg_find_frames(model, times, play), floatBitsToUint(weights.x)), layers.a, layers.b);
        weights = vec3(weights.yz, 0.0);
        if (weights == vec3(0.0)) {
            break;
        }
        fade += TG_LAYER_ROWS;
        times = tg_row(extras, fade);
        play = tg_row(extras, fade + 1u);
    }
    return layers;
}

TgPose tg_find_pose(usampler2D model, usampler2D extras, TgMember member) {
    TgPose pose = TgPose(tg_find_layers(model, extras, member.fade, member.times, member.play), TG_NO_LAYERS,
                         uvec4(0u), uvec4(0u));
#ifdef TG_FULL
    uint row = member.overlay;
    if (row != 0u) {
        pose.over = tg_find_layers(model, extras, row + TG_OVERLAY_FADE, tg_row(extras, row + TG_OVERLAY_LAYER),
                                   tg_row(extras, row + TG_OVERLAY_LAYER + 1u));
        pose.nodes = tg_row(extras, row + TG_OVERLAY_NODES);
        pose.anchors = tg_row(extras, row + TG_OVERLAY_ANCHORS);
    }
#endif
    return pose;
}

#ifdef TG_PROPS

uniform TG_TABLE_TEXTURE tg_carrier_model;
uniform usampler2D tg_carrier_members;
uniform usampler2D tg_carrier_motions;
uniform usampler2D tg_carrier_extras;
uniform usampler2D tg_carrier_skeleton;

void tg_attach(inout TgMember prop) {
    uvec4 attachment = tg_row(tg_extras, prop.attachment);
    TgMember carrier = tg_load_member(tg_carrier_members, tg_carrier_motions, tg_carrier_extras, attachment.x);
    tg_apply_tweens(carrier, tg_carrier_extras, tg_paths);
    if (attachment.y != TG_NONE) {
        uvec4 marker = tg_row(tg_carrier_skeleton, attachment.y);
        TgJoint joint =
            tg_posed_joint(tg_carrier_skeleton, tg_carrier_markers.xy, tg_carrier_skeleton, tg_carrier_markers,
                           tg_find_pose(tg_carrier_model, tg_carrier_extras, carrier), attachment.y, marker.w, false);
        prop.matrix[3] += uintBitsToFloat(marker.xyz);
        prop.matrix = tg_placing_matrix(joint.position, joint.rotation, joint.scale) * mat4(prop.matrix);
        prop.mirrored = prop.mirrored ^^ joint.scale.x < 0.0;
    }
    prop.matrix = carrier.matrix * mat4(prop.matrix);
    prop.mirrored = prop.mirrored ^^ carrier.mirrored;
}

#endif

void main() {
    TgMember member = tg_load_member(tg_member_table, tg_motion_table, tg_extras, tg_slot);
#ifdef TG_FULL
    tg_apply_tweens(member, tg_extras, tg_paths);
#endif
#ifdef TG_PROPS
    tg_attach(member);
#endif
    TgPose pose = tg_find_pose(tg_model, tg_extras, member);
    mat3x4 rows = transpose(member.matrix);
    ivec2 corner = tg_record_corner(uint(gl_InstanceID));
    tg_matrix_x = floatBitsToUint(rows[0]);
    tg_matrix_y = floatBitsToUint(rows[1]);
    tg_matrix_z = floatBitsToUint(rows[2]);
    tg_style = uvec4(member.tint, member.outfit.xy, member.outfit.z | (member.mirrored ? TG_POSED_MIRRORED : 0u));
    tg_custom = member.custom;
    tg_corner_bits = uvec3(corner, member.outfit.w);
    tg_body_a = pose.body.a;
    tg_body_b = pose.body.b;
    tg_body_c = pose.body.c;
#ifdef TG_FULL
    tg_over_a = pose.over.a;
    tg_over_b = pose.over.b;
    tg_over_c = pose.over.c;
    tg_nodes = pose.nodes;
    tg_anchors = pose.anchors;
#endif
    corner += ivec2(gl_VertexID & 1, gl_VertexID >> 1) * ivec2(tg_records.x, 1u << tg_records.y);
    gl_Position = vec4(vec2(corner) / tg_size.xy * 2.0 - 1.0, 0.0, 1.0);
}

#else

out uvec4 tg_output;

// The pivot and unit are folded in. A little is added to the scale, so that a bone scaled to 0 leaves its normals.
vec4 tg_bone_texel(uint index) {
    uint bone = tg_skin.z == 2u ? index >> 1 : index / 3u;
    uint part = index - bone * tg_skin.z;
    bone = min(bone, tg_skin.y - 1u);
    TgLayers body = TgLayers(tg_body_a, tg_body_b, tg_body_c);
#ifdef TG_FULL
    TgPose pose = TgPose(body, TgLayers(tg_over_a, tg_over_b, tg_over_c), tg_nodes, tg_anchors);
    uint node = pose.over.a.x != 0u ? tg_row(tg_skeleton, tg_markers.z + bone).x : TG_NONE;
    TgJoint joint = tg_posed_joint(tg_model, tg_poses.xy, tg_skeleton, tg_markers, pose, bone, node, tg_skin.w != 0u);
#else
    TgJoint joint = tg_body_joint(tg_model, tg_poses.xy, body, bone, false);
#endif
    vec4 pivot = uintBitsToFloat(tg_row(tg_model, tg_skin.x + bone));
    vec3 s = (joint.scale + 1e-9) * pivot.w;
    vec3 k = joint.shear * pivot.w;
    mat3 stretch = mat3(s.x, 0.0, 0.0, k.x, s.y, 0.0, k.y, k.z, s.z);
    vec3 move = joint.position - tg_rotate(joint.rotation, stretch * pivot.xyz);
#ifdef TG_FULL
    if (tg_skin.z == 3u) {
        vec3 axis = vec3(equal(uvec3(part), uvec3(0u, 1u, 2u)));
        return vec4(tg_rotate(vec4(-joint.rotation.xyz, joint.rotation.w), axis) * stretch, dot(move, axis));
    }
#endif
    return part == 0u ? joint.rotation : vec4(move, s.x);
}

void main() {
    uvec2 at = uvec2(gl_FragCoord.xy) - tg_corner_bits.xy;
    uint index = at.x << tg_records.y | at.y;
    if (index < TG_POSED_BONES) {
        tg_output = index == TG_POSED_MATRIX        ? tg_matrix_x
                    : index == TG_POSED_MATRIX + 1u ? tg_matrix_y
                    : index == TG_POSED_MATRIX + 2u ? tg_matrix_z
                    : index == TG_POSED_STYLE       ? tg_style
                    : index == TG_POSED_CUSTOM      ? tg_custom
                                                     : tg_corner_bits.zzzz;
    } else if (tg_skin.z != 0u) {
        tg_output = floatBitsToUint(tg_bone_texel(index - TG_POSED_BONES));
    } else {
        uvec4 layer = index == TG_POSED_BONES ? tg_body_a : index == TG_POSED_BONES + 1u ? tg_body_b : tg_body_c;
        tg_output = uvec4(layer.x != 0u ? tg_frame_rows(tg_poses.xy, layer) : uvec2(0u), layer.zw);
    }
}

#endif
