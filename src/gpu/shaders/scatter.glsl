// Writes scattered texels of a table, a point each.
#ifdef VERTEX
layout(location = 0) in uvec4 texel;
layout(location = 1) in uint place;
uniform vec2 size;
flat out uvec4 value;

void main() {
    value = texel;
    gl_PointSize = 1.0;
    gl_Position = vec4((vec2(place & 2047u, place >> 11) + 0.5) / size * 2.0 - 1.0, 0.0, 1.0);
}
#else
flat in uvec4 value;
out uvec4 written;

void main() {
    written = value;
}
#endif
