vec4 pixel(ThrongPixel p) { return vec4(1.0 - p.color.rgb, p.color.a); }
