// The train demo's sky: a dithered gradient, with a sun, a moon and stars.
uniform float night; // 0 at noon, 0.5 at sunset and 1 at midnight
uniform float seconds;

vec3 by_hour(vec3 day, vec3 dusk, vec3 dark) {
    return mix(mix(day, dusk, smoothstep(0.1, 0.5, night)), dark, smoothstep(0.5, 0.95, night));
}

float chance(vec2 at) {
    uint bits = (uint(at.x) * 374761393u + uint(at.y) * 668265263u);
    bits = (bits ^ (bits >> 13)) * 1274126177u;
    return float((bits ^ (bits >> 16)) & 65535u) / 65536.0;
}

vec4 pixel(ThrongPixel p) {
    vec2 at = floor(p.world.xy);
    float checker = mod(at.x + at.y, 2.0);
    float low = min(floor(at.y / 9.0 + 0.35 * checker) / 13.0, 1.0);
    vec3 zenith = by_hour(vec3(0.29, 0.56, 0.9), vec3(0.3, 0.25, 0.56), vec3(0.04, 0.04, 0.15));
    vec3 horizon = by_hour(vec3(0.76, 0.9, 0.97), vec3(1.0, 0.66, 0.42), vec3(0.19, 0.2, 0.42));
    vec3 color = mix(zenith, horizon, low);

    float twinkle = 0.7 + 0.3 * sin(3.0 * seconds + 40.0 * chance(at.yx));
    color += step(0.995, chance(at)) * twinkle * (1.0 - low) * smoothstep(0.5, 0.9, night);

    float from_sun = distance(at, floor(vec2(250.0 - 70.0 * night, 22.0 + 190.0 * night * night)));
    vec3 sun = by_hour(vec3(1.0, 0.98, 0.84), vec3(1.0, 0.88, 0.52), vec3(1.0, 0.5, 0.3));
    color = mix(color, sun, from_sun < 12.5 ? 1.0 : 0.1 * max(3.0 - floor((from_sun - 12.5 + checker) / 6.0), 0.0));

    vec2 moon = floor(vec2(356.0, 270.0 - 244.0 * smoothstep(0.3, 0.9, night)));
    bool crescent = distance(at, moon) < 10.5 && distance(at, moon + vec2(-5.0, -3.0)) > 9.0;
    return vec4(crescent ? vec3(0.97, 0.95, 0.84) : color, 1.0);
}
