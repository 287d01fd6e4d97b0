// Replaces each colour in the top row of `palettes` with the one below it, in the row that the custom bits name.
uniform sampler2D palettes;

vec4 pixel(ThrongPixel p) {
    for (int i = 0; i < textureSize(palettes, 0).x; i++) {
        if (distance(p.color.rgb, texelFetch(palettes, ivec2(i, 0), 0).rgb) < 0.01) {
            return vec4(texelFetch(palettes, ivec2(i, int(p.bits)), 0).rgb, p.color.a);
        }
    }
    return p.color;
}
