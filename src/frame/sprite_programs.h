/* The programs that draw sprites, and what a draw gives them. */
#ifndef TG_FRAME_SPRITE_PROGRAMS_H
#define TG_FRAME_SPRITE_PROGRAMS_H

#include "context/context.h"

enum {
    TG_WITH_ACTORS = 2,
    TG_WITH_TILES = TG_WITH_ACTORS | 4,
    TG_WITH_PARTICLES = TG_WITH_ACTORS | 32,
    TG_WITH_MOVERS = (THRONG_WITH_MAPS ? TG_WITH_TILES : TG_WITH_ACTORS) | 64
};

/* A material has two programs, two more once there is a stage, two more once there is a map, and two more for tweens
 * and sorting by depth. Mips and linear light are the same for a whole context. Once there is an effect, two more draw
 * particles among all that the others do. */
enum {
    TG_SPRITE_FULL = 1 << 0, /* all but plain quads from one array texture */
    TG_SPRITE_TILES = TG_WITH_TILES & ~TG_WITH_ACTORS,
    TG_SPRITE_MIPS = 1 << 3,
    TG_SPRITE_LINEAR_LIGHT = 1 << 4,
    TG_SPRITE_PARTICLES = TG_WITH_PARTICLES & ~TG_WITH_ACTORS
};

/* What a draw does, in its uniforms. */
enum {
    TG_DRAW_SNAPS = 1 << 0,
    TG_DRAW_OWN_TEXTURE = 1 << 1,
    TG_DRAW_LISTS_IDS = 1 << 2,
    TG_DRAW_MASKED = 1 << 3,
    TG_DRAW_DEPTH_SORTS = 1 << 4,
    TG_DRAW_STRAIGHT = 1 << 7,     /* the own texture is not premultiplied */
    TG_DRAW_OWN_COMPANION = 1 << 8 /* and the next two: an own texture's companion of that kind is bound */
};

/* An instance is a few quads: one of four vertices would leave most of a GPU's lanes idle. */
enum { TG_QUADS_PER_INSTANCE = 16, TG_INDICES_PER_QUAD = 6 };

/* view[0]     the camera's origin; pixels in a world unit; the material's margin
 * view[1, 2]  a sprite's right and down in the world; half the viewport's width and, signed as rows run, its height
 * source      where the texture starts in the stored pixels, and its size's reciprocal
 * window      the part of the stored pixels that this piece draws
 * screen      the scale and then the offset from gl_FragCoord to the material's `screen`
 * sections    where the extras, their offsets, the ids and the places start in the streamed table
 * more        where the meshes start; where the runs of tiles do; where the companions' links do, and their count
 * emitters    where the runs of particles start in the art table; where their index does; its shift
 * merge       where the place index starts; its shift; how many quads are listed; how many there are in all
 * clock       the time, low word first; the part shifts of streamed and retained items
 * listing     how many quads each listed id stands for; the atlas's `old_pages` and `first_page`; the blend mode
 * moving      where the tweens and the actors' depths start among the actors' rows; where the streamed depths do
 * depth_steps as in tg_depth_order
 * draw        the first quad; TG_DRAW_ flags; the smallest mip level; the last quad */
/* clang-format off */
#define TG_SPRITE_UNIFORMS(X) \
    X(mat4, matrix) X(vec4, view[3]) X(vec4, source) X(vec4, window) X(vec4, screen) \
    X(uvec4, sections) X(uvec4, more) X(uvec4, merge) X(uvec4, clock) X(uvec4, listing) X(uvec4, draw) \
    X(uvec4, emitters) X(uvec4, moving) X(vec4, depth_steps)
/* clang-format on */
typedef TG_UNIFORM_STRUCT(TG_SPRITE_UNIFORMS) tg_sprite_uniforms;

/* In the order of the family's samplers. */
enum {
    TG_SPRITE_UNIT_ATLAS,
    TG_SPRITE_UNIT_ART,
    TG_SPRITE_UNIT_STREAMED,
    TG_SPRITE_UNIT_OWN,
    TG_SPRITE_UNIT_ORDER,
    TG_SPRITE_UNIT_ROWS,
    TG_SPRITE_UNIT_POSITIONS,
    TG_SPRITE_UNIT_OLD,
    TG_SPRITE_UNIT_BACKDROP,
    TG_SPRITE_UNIT_MASK,
    TG_SPRITE_UNIT_TILES,
    TG_SPRITE_UNIT_COMPANIONS
};

extern const tg_shader_family tg_sprite_family;

/* Whether any context may ask for it, for compiling ahead of time. `is_plain` is for no material. */
bool tg_is_sprite_variant(uint32_t features, bool is_plain);

/* The features of the plain program, with `retained` as below. */
uint32_t tg_basic_sprite_variant(const tg_atlas *atlas, uint32_t retained);

/* Every feature that has been required but TG_SPRITE_FULL, which is what particles are drawn with. */
uint32_t tg_widest_sprite_variant(const tg_materials *materials);

/* Links every material's sprite programs, now and later: for sprites alone with 0, or with those retained items. */
bool tg_require_sprite_programs(throng_context *context, uint32_t retained, tg_error *error);

/* Creates the index buffer that all sprites are drawn with, unless it exists. May evict any image. */
bool tg_require_quad_indices(tg_gpu *gpu, tg_buffer *buffer, tg_error *error);

#endif
