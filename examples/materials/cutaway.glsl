// Dithers a sprite away wherever a mask, laid over the world, is solid.
uniform sampler2D mask;
uniform vec4 area; // the mask's x, y, width and height

float threshold(vec2 at) {
    vec2 fine = mod(at, 2.0);
    vec2 coarse = mod(floor(at / 2.0), 2.0);
    return (4.0 * mod(2.0 * fine.x + 3.0 * fine.y, 4.0) + mod(2.0 * coarse.x + 3.0 * coarse.y, 4.0) + 0.5) / 16.0;
}

vec4 pixel(ThrongPixel p) {
    vec2 at = floor(p.world.xy);
    float cut = 2.5 * texture(mask, (at + 0.5 - area.xy) / area.zw).a;
    return cut > threshold(at) ? vec4(0.0) : p.color;
}
