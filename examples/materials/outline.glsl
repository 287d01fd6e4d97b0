// Rings what is solid with one pixel of the custom colour. The margin makes room for it.
#pragma throng margin 1

float solid(vec2 uv) {
    return step(0.9, throng_sample(uv).a);
}

vec4 pixel(ThrongPixel p) {
    vec2 across = vec2(p.texel.x, 0.0);
    vec2 down = vec2(0.0, p.texel.y);
    float beside = solid(p.uv - across) + solid(p.uv + across) + solid(p.uv - down) + solid(p.uv + down);
    return beside > 0.0 && solid(p.uv) == 0.0 ? vec4(p.custom.rgb, p.custom.a * p.tint.a) : p.color;
}
