// Sampling an image's companions. Each has the image's outline, so it is read at the same place of another tile.
#ifdef TG_COMPANIONS
#ifdef TG_FULL
uniform sampler2D tg_own_normal, tg_own_emissive, tg_own_mask;
#endif

bool tg_is_own_texture() {
#ifdef TG_FULL
    return tg_has(tg_draw.y, TG_DRAW_OWN_TEXTURE);
#else
    return false;
#endif
}

vec4 tg_filter_companion(uint kind, vec2 at, float level) {
    uint place = tg_companions[kind];
    uint page = tg_companions.w >> 10u * kind & 1023u | place >> 5 & 1024u | place >> 20 & 2048u;
    vec2 uv = (floor(at * 256.0 + 0.5) / 256.0 + tg_halves(place & 0x7fff7fffu)) * tg_source.zw;
#ifdef TG_FULL
    if (tg_is_own_texture()) {
        uv = (at - tg_source.xy) * tg_source.zw;
        return kind == TG_NORMAL     ? textureLod(tg_own_normal, uv, level)
               : kind == TG_EMISSIVE ? textureLod(tg_own_emissive, uv, level)
                                     : textureLod(tg_own_mask, uv, level);
    }
    if (page < tg_listing.y) {
        return textureLod(tg_old_atlas, vec3(uv, page), level);
    }
    page -= tg_listing.z;
#endif
    return textureLod(tg_atlas, vec3(uv, page), level);
}

#ifdef TG_LINEAR_LIGHT
// An sRGB page decodes each texel before it filters them. So data is read texel by texel, and encoded again.
vec4 tg_filter_data(uint kind, vec2 at, float level) {
    float side = exp2(level);
    vec2 first = floor(at / side - 0.5) + 0.5;
    vec2 weight = at / side - first;
    vec4 sum = vec4(0.0);
    for (uint corner = 0u; corner < (weight == vec2(0.0) ? 1u : 4u); corner++) {
        vec2 step = vec2(corner & 1u, corner >> 1);
        vec2 share = mix(1.0 - weight, weight, step);
        vec4 texel = tg_filter_companion(kind, (first + step) * side, level);
        texel.rgb = tg_to_srgb(texel.rgb);
        sum += share.x * share.y * floor(texel * 255.0 + 0.5) / 255.0;
    }
    return sum;
}
#endif

vec4 tg_sample_companion(uint kind, vec2 uv, vec4 fallback) {
    vec2 at = uv * tg_canvas.zw - tg_canvas.xy;
    if (tg_companions[kind] == ~0u || any(greaterThan(abs(uv - 0.5) * tg_canvas.zw, tg_canvas.zw * 0.5 + 0.002)) ||
        (tg_is_own_texture() && !tg_has(tg_draw.y, TG_DRAW_OWN_COMPANION << kind))) {
        return fallback;
    }
    // The sprite's own pixel must be the one that its colour came from, whatever rounding did to `uv`.
    vec4 cell = vec4(0.0, 0.0, tg_tile.zw);
    if (all(lessThan(abs(at - tg_own_place()), tg_canvas.zw * 1e-6))) {
        at = tg_own_place();
#ifdef TG_FULL
        cell = tg_cell;
#endif
    }
    at = tg_has(tg_info.y, THRONG_LINEAR) || tg_level > 0.0 ? at : floor(at) + 0.5;
    at = tg_clamp(at, cell, exp2(ceil(tg_level)));
#ifdef TG_LINEAR_LIGHT
    if (kind != TG_EMISSIVE && !tg_is_own_texture()) {
        vec4 fine = tg_filter_data(kind, at, floor(tg_level));
        return fract(tg_level) > 0.0 ? mix(fine, tg_filter_data(kind, at, ceil(tg_level)), fract(tg_level)) : fine;
    }
#endif
    return tg_filter_companion(kind, at, tg_level);
}

vec4 throng_sample_normal(vec2 uv) {
    return tg_sample_companion(TG_NORMAL, uv, vec4(0.5, 0.5, 1.0, 1.0));
}

vec4 throng_sample_emissive(vec2 uv) {
    return tg_straight(tg_sample_companion(TG_EMISSIVE, uv, vec4(0.0)));
}

vec4 throng_sample_mask(vec2 uv) {
    return tg_sample_companion(TG_MASK, uv, vec4(0.0));
}
#endif
