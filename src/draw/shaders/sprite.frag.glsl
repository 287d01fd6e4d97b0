// One pixel of a sprite. Every read is held inside the image, so the atlas needs no gutters.

// 0: where the texture starts in the stored pixels, and its size's reciprocal
// 1: the part of the stored pixels that this piece draws
// 2: from gl_FragCoord to the material's screen
// 3: the smallest mip level
out vec4 tg_color;

#ifdef TG_OWN_TEXTURE
uniform sampler2D tg_pixels;

vec4 tg_fetch(vec2 at) {
    return texelFetch(tg_pixels, clamp(ivec2(at - tg_source[0].xy), ivec2(0), textureSize(tg_pixels, 0) - 1), 0);
}

vec4 tg_filter(vec2 at, float level) {
    return textureLod(tg_pixels, (at - tg_source[0].xy) * tg_source[0].zw, level);
}
#else
uniform sampler2DArray tg_pixels;

vec4 tg_fetch(vec2 at) {
    return texelFetch(tg_pixels, ivec3(floor(at) + tg_place.xy, tg_ways.x), 0);
}

// Rounding first makes the sum exact, so that the picture does not depend on the place in the atlas.
vec4 tg_filter(vec2 at, float level) {
    vec2 exact = floor(at * 256.0 + 0.5) / 256.0 + tg_place.xy;
    return textureLod(tg_pixels, vec3(exact * tg_source[0].zw, tg_ways.x), level);
}
#endif

// Holds a point to the centres of the cell's texels, at a level whose texels are `side` wide.
vec2 tg_hold(vec2 at, vec4 cell, float side) {
    vec2 padded = ceil(tg_place.zw / side) * side;
#ifdef TG_SHAPE
    vec2 low = ceil(floor(cell.xy) / side) * side;
    vec2 high = mix(floor(ceil(cell.zw) / side) * side, padded, equal(cell.zw, tg_place.zw));
    at = clamp(at, low + 0.5 * side, max(high, low + side) - 0.5 * side);
#endif
    return clamp(at, vec2(0.5 * side), padded - 0.5 * side);
}

float tg_level = 0.0;

vec4 tg_read(vec2 at, vec4 cell) {
#ifdef TG_MIPS
    if (tg_level > 0.0) {
        return tg_filter(tg_hold(at, cell, exp2(ceil(tg_level))), tg_level);
    }
#endif
#if defined(TG_LINEAR) && defined(TG_NEAREST)
    return tg_filter(tg_hold(tg_ways.z != 0.0 ? at : floor(at) + 0.5, cell, 1.0), 0.0);
#elif defined(TG_LINEAR)
    return tg_filter(tg_hold(at, cell, 1.0), 0.0);
#else
    return tg_fetch(tg_hold(at, cell, 1.0));
#endif
}

#ifdef TG_SHAPE
vec2 tg_wrap(vec2 at) {
    return mix(at, tg_cell.xy + mod(at - tg_cell.xy, tg_cell.zw - tg_cell.xy), equal(tg_tiles, vec2(1.0)));
}

// The rasteriser may give a quad a pixel that lies just outside it, which must not wrap round to the tile's far side.
vec2 tg_own_place() {
    vec2 inside = min(max(tg_at, tg_span.xy + 1.0 / 512.0), tg_span.zw - 1.0 / 512.0);
    return mix(tg_at, tg_wrap(inside), equal(tg_tiles, vec2(1.0)));
}

vec4 tg_fetch_wrapped(vec2 at) {
    return tg_fetch(tg_hold(tg_wrap(at), tg_cell, 1.0));
}

vec4 tg_read_own() {
#ifdef TG_LINEAR
    // Across the seam between tiles, the four texels are not neighbours in the texture.
    if (tg_tiles != vec2(0.0) && tg_ways.z != 0.0 && tg_level == 0.0) {
        vec2 first = floor(tg_at - 0.5) + 0.5;
        vec2 weight = tg_at - first;
        return mix(mix(tg_fetch_wrapped(first), tg_fetch_wrapped(first + vec2(1.0, 0.0)), weight.x),
                   mix(tg_fetch_wrapped(first + vec2(0.0, 1.0)), tg_fetch_wrapped(first + 1.0), weight.x), weight.y);
    }
#endif
    return tg_read(tg_own_place(), tg_cell);
}
#else
vec2 tg_own_place() {
    return tg_at;
}

vec4 tg_read_own() {
    return tg_read(tg_at, vec4(0.0));
}
#endif

vec4 tg_straight(vec4 color) {
    return vec4(color.a > 0.0 ? color.rgb / color.a : vec3(0.0), color.a);
}

#ifdef TG_COLOURED
vec4 tg_recolor(vec4 premultiplied) {
    if (tg_multiply_by == vec4(1.0) && tg_add_on == vec4(0.0)) {
        return premultiplied;
    }
    vec4 color = tg_straight(premultiplied);
#ifdef TG_LINEAR_LIGHT
    color.rgb = mix(color.rgb * 12.92, 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055, greaterThan(color.rgb, vec3(0.0031308)));
#endif
    color = clamp(color * tg_multiply_by + (color.a > 0.0 ? tg_add_on : vec4(0.0)), 0.0, 1.0);
#ifdef TG_LINEAR_LIGHT
    color.rgb = tg_to_linear(color.rgb);
#endif
    return vec4(color.rgb * color.a, color.a);
}
#endif

#ifdef TG_MATERIAL
vec4 throng_sample(vec2 uv) {
    vec2 at = uv * tg_canvas.zw - tg_canvas.xy;
    bool outside = any(greaterThan(abs(uv - 0.5) * tg_canvas.zw, tg_canvas.zw * 0.5 + 0.002));
    return outside ? vec4(0.0) : tg_straight(tg_read(at, vec4(0.0, 0.0, tg_place.zw)));
}
#endif

void main() {
#ifdef TG_MIPS
    vec2 step_x = dFdx(tg_at);
    vec2 step_y = dFdy(tg_at);
    // Rounded, so that an exact zoom gives an exact level however the derivatives wobble.
    tg_level = floor(16.0 * log2(max(max(dot(step_x, step_x), dot(step_y, step_y)), 1.0)) + 0.5) / 32.0;
    tg_level = min(tg_level, tg_source[3].x);
#ifdef TG_SHAPE
    // A cell of the image can use only those levels at which some texel lies wholly inside it.
    vec2 cell_size = tg_cell.zw - tg_cell.xy;
    if (tg_cell != vec4(0.0, 0.0, tg_place.zw)) {
        tg_level = min(tg_level, max(floor(log2(min(cell_size.x, cell_size.y))) - 1.0, 0.0));
    }
#endif
#endif
    float coverage = 1.0;
#ifdef TG_SOFT
    vec4 edge_x = dFdx(tg_edges);
    vec4 edge_y = dFdy(tg_edges);
    vec4 inside = clamp((tg_edges + tg_view[0].w) / max(sqrt(edge_x * edge_x + edge_y * edge_y), 1e-20) + 0.5, 0.0, 1.0);
    vec2 spans = max(inside.xy + inside.zw - 1.0, 0.0);
    coverage = tg_ways.w != 0.0 ? spans.x * spans.y : 1.0;
#endif

    vec4 color = tg_read_own();
#ifdef TG_COLOURED
    color = tg_recolor(color);
#endif
    color *= vec4(tg_tint.rgb * tg_tint.a, tg_tint.a);

#ifdef TG_MATERIAL
    color = tg_view[0].w > 0.0 && any(lessThan(tg_edges, vec4(0.0))) ? vec4(0.0) : color;
#endif
#ifdef TG_HAS_PIXEL
    color = pixel(ThrongPixel(tg_world, tg_local, (tg_own_place() + tg_canvas.xy) / tg_canvas.zw, tg_tint, tg_custom,
                              tg_bits, tg_normal(), tg_tangent, tg_straight(color),
                              gl_FragCoord.xy * tg_source[2].xy + tg_source[2].zw, 1.0 / tg_canvas.zw));
    color.a = clamp(color.a, 0.0, 1.0);
    color.rgb *= color.a;
#endif
    color *= coverage;

#ifdef TG_OWN_TEXTURE
    vec2 in_image = tg_own_place();
    if (any(lessThan(in_image, tg_source[1].xy)) || any(greaterThanEqual(in_image, tg_source[1].zw))) {
        discard;
    }
#endif
#ifdef TG_OPAQUE
    if (color.a < 0.5) {
        discard;
    }
    tg_color = vec4(color.rgb / color.a, 1.0);
#else
    tg_color = vec4(color.rgb, color.a * tg_ways.y);
#endif
}
