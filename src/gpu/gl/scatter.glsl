// Writes scattered texels of a table, a point each.
#ifdef VERTEX
layout(location = 0) in uvec4 texel;
layout(location = 1) in uint index;
flat out uvec4 value;

void main() {
    value = texel;
    gl_PointSize = 1.0;
    gl_Position = tg_table_point(index, tg_size.xy);
}
#else
flat in uvec4 value;
out uvec4 written;

void main() {
    written = value;
}
#endif
