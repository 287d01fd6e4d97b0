// One pixel of a sprite. Every read is clamped to the image, so the atlas needs no gutters.
uniform sampler2DArray tg_atlas;
layout(location = 0) out vec4 tg_color;

#ifdef TG_FULL
uniform sampler2D tg_own_texture, tg_backdrop, tg_mask;
uniform sampler2DArray tg_old_atlas;
#endif

uint tg_page() {
#ifdef TG_MATERIAL
    return tg_info.x & 65535u;
#else
    return tg_info.x;
#endif
}

vec4 tg_filter(vec2 at, float level) {
#ifdef TG_FULL
    if (tg_has(tg_draw.y, TG_DRAW_OWN_TEXTURE)) {
        vec4 texel = textureLod(tg_own_texture, (at - tg_source.xy) * tg_source.zw, level);
        return vec4(texel.rgb * (tg_has(tg_draw.y, TG_DRAW_STRAIGHT) ? texel.a : 1.0), texel.a);
    }
#endif
    // Rounding first makes the sum exact, so that the picture does not depend on the place in the atlas.
    vec2 exact = floor(at * 256.0 + 0.5) / 256.0 + tg_tile.xy;
#ifdef TG_FULL
    if (tg_page() < tg_listing.y) {
        return textureLod(tg_old_atlas, vec3(exact * tg_source.zw, tg_page()), level);
    }
    return textureLod(tg_atlas, vec3(exact * tg_source.zw, tg_page() - tg_listing.z), level);
#else
    return textureLod(tg_atlas, vec3(exact * tg_source.zw, tg_page()), level);
#endif
}

// Clamps a point to the centres of the cell's texels, at a level whose texels are `side` wide.
vec2 tg_clamp(vec2 at, vec4 cell, float side) {
    vec2 padded = ceil(tg_tile.zw / side) * side;
#ifdef TG_FULL
    vec2 low = ceil(floor(cell.xy) / side) * side;
    vec2 high = mix(floor(ceil(cell.zw) / side) * side, padded, equal(cell.zw, tg_tile.zw));
    at = clamp(at, low + 0.5 * side, max(high, low + side) - 0.5 * side);
#endif
    return clamp(at, vec2(0.5 * side), padded - 0.5 * side);
}

float tg_level = 0.0;

// The nearest pixel is read at its centre, so that it can share a draw with linear filtering.
vec4 tg_read(vec2 at, vec4 cell) {
    at = tg_has(tg_info.y, THRONG_LINEAR) || tg_level > 0.0 ? at : floor(at) + 0.5;
#ifdef TG_MIPS
    return tg_filter(tg_clamp(at, cell, exp2(ceil(tg_level))), tg_level);
#else
    return tg_filter(tg_clamp(at, cell, 1.0), 0.0);
#endif
}

// Additive light on a clear target has colour and no alpha. It is given an alpha too small to hide anything, so that
// multiplying by it brings the light back.
vec4 tg_straight(vec4 color) {
    float alpha = any(greaterThan(color.rgb, vec3(color.a))) ? max(color.a, 1.0 / 4096.0) : color.a;
    return vec4(alpha > 0.0 ? color.rgb / alpha : vec3(0.0), alpha);
}

vec3 tg_to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

#ifdef TG_FULL
bvec2 tg_repeats() {
    return bvec2(tg_has(tg_info.w, 1u), tg_has(tg_info.w, 2u));
}

vec2 tg_wrap(vec2 at) {
    return mix(at, tg_cell.xy + mod(at - tg_cell.xy, tg_cell.zw - tg_cell.xy), tg_repeats());
}

// The rasteriser may give a quad a pixel that lies just outside it, which must not wrap round to the tile's far side.
vec2 tg_own_place() {
    vec2 inside = min(max(tg_at, tg_span.xy + 1.0 / 512.0), tg_span.zw - 1.0 / 512.0);
    return mix(tg_at, tg_wrap(inside), tg_repeats());
}

vec4 tg_read_own() {
    uint manual = (tg_info.w & 3u) | (tg_draw.y & TG_DRAW_STRAIGHT);
    if (manual == 0u || !tg_has(tg_info.y, THRONG_LINEAR) || tg_level > 0.0) {
        return tg_read(tg_own_place(), tg_cell);
    }
    // Bilinear filtering by hand. Across the seam between tiles, the four texels are not neighbours in the texture, and
    // those with straight alpha must be premultiplied before they are mixed.
    vec2 first = floor(tg_at - 0.5) + 0.5;
    vec2 weight = tg_at - first;
    vec4 sum = vec4(0.0);
    for (uint corner = 0u; corner <= min(manual * 3u, 3u); corner++) {
        vec2 step = vec2(corner & 1u, corner >> 1);
        vec2 share = mix(1.0 - weight, weight, step);
        sum += share.x * share.y * tg_filter(floor(tg_clamp(tg_wrap(first + step), tg_cell, 1.0)) + 0.5, 0.0);
    }
    return sum;
}

// How much of the pixel lies inside a distance field's edge: see TG_PART_DISTANCE. `texels` is the image's pixels in one
// of the target's. However small the glyph, the field's clear rim must stay clear.
float tg_inside_field(float alpha, float texels) {
    float ramp = min(max(texels * tg_add_on.z, tg_add_on.y), 2.0 * tg_add_on.x);
    vec2 inside = clamp((alpha - vec2(tg_add_on.x, 0.5)) / max(ramp, 1e-6) + 0.5, 0.0, 1.0);
    // An outline leaves what should show around its letter, once that has hidden its own share.
    float shown = 1.0 - inside.y * tg_add_on.w * tg_tint.a;
    return tg_add_on.w > 0.0 && shown > 0.002 ? min((inside.x - inside.y) / shown, 1.0) : inside.x;
}

vec4 tg_recolor(vec4 premultiplied) {
    vec4 steps = vec4(dFdx(tg_at), dFdy(tg_at));
    if (tg_multiply_by == vec4(1.0) && tg_add_on == vec4(0.0)) {
        return premultiplied;
    }
    if (tg_has(tg_info.w, 128u)) {
        vec3 ink = tg_multiply_by.rgb;
#ifdef TG_LINEAR_LIGHT
        ink = tg_to_linear(ink);
#endif
        return vec4(ink, 1.0) * tg_multiply_by.a * tg_inside_field(premultiplied.a, length(steps) * 0.70710678);
    }
    vec4 color = tg_straight(premultiplied);
#ifdef TG_LINEAR_LIGHT
    color.rgb = tg_to_srgb(color.rgb);
#endif
    color = clamp(color * tg_multiply_by + (color.a > 0.0 ? tg_add_on : vec4(0.0)), 0.0, 1.0);
#ifdef TG_LINEAR_LIGHT
    color.rgb = tg_to_linear(color.rgb);
#endif
    return vec4(color.rgb * color.a, color.a);
}

vec4 tg_add_color(vec4 color) {
    vec3 added = tg_bytes(tg_info.w >> 8).rgb;
#ifdef TG_LINEAR_LIGHT
    added = tg_to_linear(added);
#endif
    return vec4(min(color.rgb + added * color.a, max(color.rgb, color.a)), color.a);
}

// The colour to draw over what is behind. Added light counts as covering as much as it lights.
vec3 tg_blend_with_backdrop(vec4 color) {
    vec4 behind = texelFetch(tg_backdrop, ivec2(gl_FragCoord.xy), 0);
    behind.a = max(max(behind.a, behind.r), max(behind.g, behind.b));
    vec3 under = tg_straight(behind).rgb;
    vec3 over = min(tg_straight(color).rgb, 1.0);
    vec3 mixed = tg_listing.w == THRONG_BLEND_LIGHTEN   ? max(under, over)
                 : tg_listing.w == THRONG_BLEND_DARKEN  ? min(under, over)
                 : tg_listing.w == THRONG_BLEND_OVERLAY ? under + (2.0 * over - 1.0) * min(under, 1.0 - under)
                                                        : abs(under - over);
    return mix(over, mixed, behind.a) * color.a;
}

// How much of the pixel lies inside a soft outline.
float tg_coverage() {
    vec4 edge_x = dFdx(tg_edges);
    vec4 edge_y = dFdy(tg_edges);
    vec4 inside = clamp((tg_edges + tg_margin()) / max(sqrt(edge_x * edge_x + edge_y * edge_y), 1e-20) + 0.5, 0.0, 1.0);
    vec2 spans = max(inside.xy + inside.zw - 1.0, 0.0);
    return tg_has(tg_info.y, THRONG_SOFT_EDGES) ? spans.x * spans.y : 1.0;
}
#else
vec2 tg_own_place() {
    return tg_at;
}
#endif

#ifdef TG_MATERIAL
vec4 throng_sample(vec2 uv) {
    vec2 at = uv * tg_canvas.zw - tg_canvas.xy;
    bool outside = any(greaterThan(abs(uv - 0.5) * tg_canvas.zw, tg_canvas.zw * 0.5 + 0.002));
    return outside ? vec4(0.0) : tg_straight(tg_read(at, vec4(0.0, 0.0, tg_tile.zw)));
}
#endif

#ifdef TG_HAS_PIXEL
// Each triangle of a mesh lays the image out in its own way.
vec4 tg_mesh_tangent(mat2 at_by_pixel, vec3 world_by_x, vec3 world_by_y) {
    float facing = determinant(at_by_pixel) < 0.0 ? -1.0 : 1.0;
    vec3 x_axis = (world_by_x * at_by_pixel[1].y - world_by_y * at_by_pixel[0].y) * facing;
    float turn = dot(cross(world_by_y, world_by_x), tg_normal()) * facing;
    return x_axis == vec3(0.0) ? tg_tangent : vec4(normalize(x_axis), turn < 0.0 ? -1.0 : 1.0);
}

// Takes and gives a premultiplied colour.
vec4 tg_run_material(vec4 color, bool is_mesh) {
    vec4 tint = tg_tint;
    vec4 tangent = tg_tangent;
#ifdef TG_FULL
    mat2 at_by_pixel = mat2(dFdx(tg_at), dFdy(tg_at));
    vec3 world_by_x = dFdx(tg_world);
    vec3 world_by_y = dFdy(tg_world);
    if (is_mesh) {
        tint *= tg_straight(clamp(tg_edges, 0.0, 1.0));
        tangent = tg_mesh_tangent(at_by_pixel, world_by_x, world_by_y);
    }
#endif
    vec4 given = pixel(ThrongPixel(tg_world, tg_local, (tg_own_place() + tg_canvas.xy) / tg_canvas.zw, tint, tg_custom,
                                   tg_info.z, tg_normal(), tangent, tg_straight(color),
                                   gl_FragCoord.xy * tg_screen.xy + tg_screen.zw, 1.0 / tg_canvas.zw, tg_info.x >> 16));
    given.a = clamp(given.a, 0.0, 1.0);
#ifdef TG_GROUP
    return tg_group_has_pixel() ? vec4(given.rgb * given.a, given.a) : color;
#else
    return vec4(given.rgb * given.a, given.a);
#endif
}
#endif

#ifdef TG_MIPS
float tg_mip_level() {
    vec2 step_x = dFdx(tg_at);
    vec2 step_y = dFdy(tg_at);
    // Rounded, so that an exact zoom gives an exact level however the derivatives wobble.
    float level = floor(16.0 * log2(max(max(dot(step_x, step_x), dot(step_y, step_y)), 1.0)) + 0.5) / 32.0;
#ifdef TG_FULL
    // A cell of the image can use only those levels at which some texel lies wholly inside it.
    vec2 cell_size = tg_cell.zw - tg_cell.xy;
    if (tg_cell != vec4(0.0, 0.0, tg_tile.zw)) {
        level = min(level, max(floor(log2(min(cell_size.x, cell_size.y))) - 1.0, 0.0));
    }
#endif
    return min(level, float(tg_draw.z));
}
#endif

void main() {
#ifdef TG_GROUP
    tg_material = tg_info.y >> TG_RECORD_STATE_SHIFT;
#endif
#ifdef TG_MIPS
    tg_level = tg_mip_level();
#endif
#ifdef TG_FULL
    bool is_mesh = tg_has(tg_info.y, TG_RECORD_MESH);
    float coverage = tg_coverage();
    vec4 color = tg_recolor(tg_read_own()) * (is_mesh ? clamp(tg_edges, 0.0, 1.0) : vec4(1.0));
#else
    bool is_mesh = false;
    vec4 color = tg_read(tg_at, vec4(0.0));
#endif
    color *= vec4(tg_tint.rgb * tg_tint.a, tg_tint.a);

#ifdef TG_MATERIAL
    color = tg_margin() > 0.0 && !is_mesh && any(lessThan(tg_edges, vec4(0.0))) ? vec4(0.0) : color;
#endif
#ifdef TG_HAS_PIXEL
    color = tg_run_material(color, is_mesh);
#endif

#ifdef TG_FULL
    color = tg_add_color(color) * coverage;
    if (tg_has(tg_draw.y, TG_DRAW_MASKED)) {
        color *= texelFetch(tg_mask, ivec2(gl_FragCoord.xy), 0).a;
    }
    vec2 in_image = tg_own_place();
    bool in_other_piece = tg_has(tg_draw.y, TG_DRAW_OWN_TEXTURE) &&
                          (any(lessThan(in_image, tg_window.xy)) || any(greaterThanEqual(in_image, tg_window.zw)));
    bool opaque = tg_listing.w == THRONG_BLEND_OPAQUE;
    if (in_other_piece || (opaque && color.a < 0.5)) {
        discard;
    }
    color = opaque ? vec4(color.rgb / color.a, 1.0) : color;
    if (tg_listing.w >= THRONG_BLEND_LIGHTEN) {
        color.rgb = tg_blend_with_backdrop(color);
    }
#endif
    tg_color = vec4(color.rgb, tg_has(tg_info.y, TG_RECORD_ADDITIVE) ? 0.0 : color.a);
}
