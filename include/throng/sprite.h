/* One description of a thing to draw serves draw lists, stages and queries alike. */
#ifndef THRONG_SPRITE_H
#define THRONG_SPRITE_H

#include "material.h"
#include "playback.h"

/* For throng_sprite.flags. On GL, none of them splits a batch. */
#define THRONG_FLIP_X (1U << 0) /* the same as negating the scale */
#define THRONG_FLIP_Y (1U << 1)
#define THRONG_SORT_BY_Y (1U << 2)        /* adds y to the depth */
#define THRONG_SORT_BY_DISTANCE (1U << 3) /* in a 3D view, subtracts the distance into the screen from the depth */
#define THRONG_LINEAR (1U << 4)           /* filter smoothly; the default is the nearest pixel */
#define THRONG_SOFT_EDGES (1U << 5)       /* smooth the outline of a rotated quad; not for tiles, which must meet */

typedef enum throng_blend {
    THRONG_BLEND_NORMAL,
    THRONG_BLEND_ADD, /* shares a draw with normal */
    THRONG_BLEND_MULTIPLY,
    THRONG_BLEND_SCREEN,
    THRONG_BLEND_OPAQUE, /* alpha-clipped: solid from half alpha up, absent below; writes depth where that is tested */
    THRONG_BLEND_SUBTRACT,
    THRONG_BLEND_EXCLUSION, /* white inverts what is behind, and black leaves it */

    /* These read what is behind, so each quad costs a draw and a copy of the viewport, or of its scissor. */
    THRONG_BLEND_LIGHTEN,
    THRONG_BLEND_DARKEN,
    THRONG_BLEND_OVERLAY,
    THRONG_BLEND_DIFFERENCE
} throng_blend;

/* The art's own pivot, or a point on its untrimmed box. For a clip, the box covers all its frames. */
typedef enum throng_pivot {
    THRONG_PIVOT_ART,
    THRONG_PIVOT_TOP_LEFT,
    THRONG_PIVOT_TOP,
    THRONG_PIVOT_TOP_RIGHT,
    THRONG_PIVOT_LEFT,
    THRONG_PIVOT_CENTER,
    THRONG_PIVOT_RIGHT,
    THRONG_PIVOT_BOTTOM_LEFT,
    THRONG_PIVOT_BOTTOM,
    THRONG_PIVOT_BOTTOM_RIGHT
} throng_pivot;

typedef enum throng_fill {
    THRONG_FILL_NONE, /* the image, or its region, at its own size */
    THRONG_FILL_ART,  /* to `size`, stretched or tiled as the art says */
    THRONG_FILL_STRETCH,
    THRONG_FILL_TILE
} throng_fill;

/* Cuts an image down or fills a box with it. A nine-slice keeps its borders, which shrink together where the box is
 * too small for them, and a centre of no width shows the pixel after the cut. The pivot keeps its relative place in
 * the box. Frames of transformed parts ignore the shape. */
typedef struct throng_shape {
    throng_fill fill;
    throng_vec2 size;
    throng_vec2 scroll; /* moves what is tiled left and up, in world units */
    throng_rect region; /* in the untrimmed image's pixels, without borders; a size of 0 by 0 is the whole image */
} throng_shape;

typedef struct throng_vertex {
    float x, y;
    float u, v;         /* from 0 to 1 */
    throng_color color; /* multiplies the image's */
} throng_vertex;

/* A sprite's own triangles, of either winding, painted in order. x and y are measured from the pivot, before scale and
 * rotation. u and v run over the untrimmed image, or the clip's frame, and are clamped to its edge. A mesh ignores the
 * sprite's `shape`, `pivot` and THRONG_SOFT_EDGES, and cannot show a frame of transformed parts. */
typedef struct throng_mesh {
    const throng_vertex *vertices;
    const uint16_t *indices; /* three to a triangle; NULL takes the vertices in order */
    int vertex_count;        /* up to 65,536 */
    int index_count;
} throng_mesh;

/* Handed to the material as `custom` and `bits`. */
typedef struct throng_custom {
    float values[4];
    uint32_t bits;
} throng_custom;

/* Start from throng_sprite_at. What the pointers lead to is copied by the call that takes the sprite. */
typedef struct throng_sprite {
    float x, y; /* where the pivot lands */
    float scale_x, scale_y;
    float rotation; /* radians, clockwise */
    throng_color tint;
    throng_image image; /* what to draw, unless `playback` has a clip */
    uint32_t flags;

    float depth; /* z-order is by layer, then depth, then submission: the higher and later is in front */
    int16_t layer;
    uint8_t blend;            /* a throng_blend */
    uint8_t pivot;            /* a throng_pivot */
    throng_vec2 pivot_offset; /* moves the pivot, before scale and rotation */
    float z;                  /* for 3D views and for materials */
    throng_material material;

    throng_playback playback;
    const throng_shape *shape;
    const throng_custom *custom;
    const throng_affine *transform; /* applied about the pivot, before scale and rotation: skew, say */
    const throng_mesh *mesh;
    throng_color added; /* added to the colour last, after any material, as strongly as its alpha says: a hit flash */
} throng_sprite;

/* A sprite at its own size and in its own colours, with no art yet. */
THRONG_INLINE throng_sprite throng_sprite_at(float x, float y) {
    /* Field by field, because gcc builds an initialiser of this size on the side and copies it, at several times the
     * cost of drawing the sprite. */
    throng_sprite sprite;
    sprite.x = x;
    sprite.y = y;
    sprite.scale_x = sprite.scale_y = 1;
    sprite.rotation = sprite.depth = sprite.z = 0;
    sprite.tint = throng_rgba(255, 255, 255, 255);
    sprite.image.id = sprite.material.id = sprite.flags = 0;
    sprite.layer = 0;
    sprite.blend = sprite.pivot = 0;
    sprite.pivot_offset.x = sprite.pivot_offset.y = 0;
    sprite.playback.anchor = sprite.playback.position = 0;
    sprite.playback.clip.id = 0;
    sprite.playback.speed = 0;
    sprite.playback.repeat = 0;
    sprite.playback.mode = sprite.playback.reserved[0] = sprite.playback.reserved[1] = 0;
    sprite.playback.reverse = sprite.playback.paused = sprite.playback.fresh = false;
    sprite.shape = NULL;
    sprite.custom = NULL;
    sprite.transform = NULL;
    sprite.mesh = NULL;
    sprite.added = throng_rgba(0, 0, 0, 0);
    return sprite;
}

/* A plain coloured rectangle, with its pivot at the top left. It is good in any context. It is one pixel, scaled to the
 * size, so a pivot offset or a material's margin of 1 is the whole rectangle's. */
THRONG_API throng_sprite throng_rect_sprite(throng_rect rect, throng_color color);

/* One field of many sprites, as it lies in the game's own arrays. A stride of 0 means tightly packed. */
typedef struct throng_column {
    const void *data;
    size_t stride;
} throng_column;

/* Many sprites at once. A column that is left out takes its value from `base`. */
typedef struct throng_sprites {
    size_t count;
    const throng_sprite *base; /* NULL is throng_sprite_at(0, 0) */
    throng_column positions;   /* throng_vec2 */
    throng_column scales;      /* throng_vec2 */
    throng_column rotations;   /* float */
    throng_column tints;       /* throng_color */
    throng_column images;      /* throng_image */
    throng_column playbacks;   /* throng_playback */
    throng_column flags;       /* uint32_t */
    throng_column depths;      /* float */
    throng_column layers;      /* int16_t */
    throng_column customs;     /* throng_custom */
    throng_column added;       /* throng_color */
} throng_sprites;

#endif
