// Whitens a sprite by its first custom value, and leaves its shadow alone.
vec4 pixel(ThrongPixel p) {
    float solid = step(0.9, p.color.a);
    return vec4(mix(p.color.rgb, vec3(1.0), p.custom.x * solid), p.color.a);
}
