// Moonlight, and a ring of firelight around the knight. A colour with a channel at 255, such as an eye, shines anyway.
// A sprite's first custom value whitens it.
uniform vec3 light; // x, y and radius

const vec3 MOONLIGHT = vec3(0.24, 0.27, 0.48);
const vec3 FIRELIGHT = vec3(1.2, 1.04, 0.84);
const float BANDS = 9.0;

vec4 pixel(ThrongPixel p) {
    vec2 cell = floor(p.world.xy + 0.01);
    float dither = mod(cell.x + cell.y, 2.0) * 0.3;
    float near = 1.0 - smoothstep(0.15, 1.0, length((cell - light.xy) * vec2(1.0, 1.2)) / light.z);
    vec3 lit = p.color.rgb * mix(MOONLIGHT, FIRELIGHT, floor(near * BANDS + dither) / BANDS);

    bool shines = max(p.color.r, max(p.color.g, p.color.b)) > 0.99;
    float flash = p.custom.x * step(0.9, p.color.a); // not its shadow
    return vec4(mix(shines ? p.color.rgb : min(lit, 1.0), vec3(1.0), flash), p.color.a);
}
