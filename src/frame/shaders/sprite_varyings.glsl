// What sprite.vert.glsl hands to sprite.frag.glsl. Coordinates are in the image's stored pixels, so that they do not
// depend on where the atlas has put it. frame/sprite_programs.h has the uniforms. GLES 3.0 promises only 15 varyings.
TG_VARYING vec2 tg_at;
flat TG_VARYING vec4 tg_tile;  // x and y in the texture, then the stored width and height
flat TG_VARYING vec4 tg_tint;  // straight

// x  the page; with a material, the part's number in bits 16-31
// y  the record's flags
// z  the custom bits
// w  bits 0-1: which axes repeat; 2-6: bits 16-20 of TG_IMAGE_TILE's third word; 7: a distance field; 8-31: added colour
flat TG_VARYING uvec4 tg_info;

#ifdef TG_FULL
flat TG_VARYING vec4 tg_cell; // the pixels that it may read: left, top, right, bottom
flat TG_VARYING vec4 tg_span; // where tg_at starts and ends, before it wraps
flat TG_VARYING vec4 tg_multiply_by;
flat TG_VARYING vec4 tg_add_on;
#endif
#if defined(TG_FULL) || defined(TG_MATERIAL)
TG_VARYING vec4 tg_edges; // how far inside the left, top, right and bottom of the whole; a mesh's premultiplied colour
#endif
#ifdef TG_MATERIAL
TG_VARYING vec3 tg_world;
TG_VARYING vec2 tg_local;
flat TG_VARYING vec4 tg_canvas; // where the stored pixels lie in the untrimmed image, then its size
flat TG_VARYING vec4 tg_custom;
flat TG_VARYING vec4 tg_tangent;
#endif
#ifdef TG_COMPANIONS
// x, y and z are the three kinds' tiles, each as x | y << 16, or all ones for none. w has the low ten bits of each one's
// page. Bits 10 and 11 of a page are in bits 15 and 31 of its tile's word.
flat TG_VARYING uvec4 tg_companions;
#endif

bool tg_has(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

vec3 tg_normal() {
    return normalize(cross(tg_view[2].xyz, tg_view[1].xyz));
}

#ifdef TG_GROUP
uint tg_material; // the index of the sprite's own, by which the group's text chooses
float tg_group_margin();
bool tg_group_has_pixel();
#define tg_margin tg_group_margin
#else
float tg_margin() {
    return tg_view[0].w;
}
#endif
