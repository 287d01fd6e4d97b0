// Lights a sprite by the hour. Its first custom value says how much of its light comes from lamps.
uniform float night; // 0 at noon, 0.5 at sunset and 1 at midnight

const vec3 DUSK = vec3(1.0, 0.72, 0.62);
const vec3 MOONLIGHT = vec3(0.26, 0.3, 0.54);
const vec3 LAMPLIGHT = vec3(1.0, 0.94, 0.8);

vec4 pixel(ThrongPixel p) {
    vec3 light = mix(mix(vec3(1.0), DUSK, smoothstep(0.1, 0.5, night)), MOONLIGHT, smoothstep(0.45, 0.95, night));
    return vec4(p.color.rgb * mix(light, LAMPLIGHT, p.custom.x * night), p.color.a);
}
