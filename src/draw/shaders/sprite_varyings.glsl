// What sprite.vert.glsl hands to sprite.frag.glsl. Coordinates are in the image's stored pixels, so that they do not
// depend on where the atlas has put it.
TG_VARYING vec2 tg_at;
flat TG_VARYING vec4 tg_place; // x and y in the texture, then the stored width and height
flat TG_VARYING vec4 tg_tint;  // straight
flat TG_VARYING vec4 tg_ways;  // the page; 0 if additive; 1 if linear; 1 if its edges are soft

#ifdef TG_SHAPE
flat TG_VARYING vec4 tg_cell;  // the pixels that it may read: left, top, right, bottom
flat TG_VARYING vec4 tg_span;  // where tg_at starts and ends, before it wraps
flat TG_VARYING vec2 tg_tiles; // 1 along an axis that repeats
#endif
#if defined(TG_SOFT) || defined(TG_MATERIAL)
TG_VARYING vec4 tg_edges; // how far inside the left, top, right and bottom of the whole
#endif
#ifdef TG_COLOURED
flat TG_VARYING vec4 tg_multiply_by;
flat TG_VARYING vec4 tg_add_on;
#endif
#ifdef TG_MATERIAL
TG_VARYING vec3 tg_world;
TG_VARYING vec2 tg_local;
flat TG_VARYING vec4 tg_canvas; // where the stored pixels lie in the untrimmed image, then its size
flat TG_VARYING vec4 tg_custom;
flat TG_VARYING vec4 tg_tangent;
flat TG_VARYING uint tg_bits;
#endif

// 0: the camera's origin, pixels in a world unit, the material's margin
// 1, 2: the sprite's right and down in the world; half the viewport's width and, signed as rows run, its height

vec3 tg_normal() {
    return normalize(cross(tg_view[2].xyz, tg_view[1].xyz));
}
