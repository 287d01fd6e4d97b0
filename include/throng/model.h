/* Models: meshes whose clips are baked into textures. Units and axes are those of the source file. */
#ifndef THRONG_MODEL_H
#define THRONG_MODEL_H

#include "loading.h"

/* A rotation. All zero is taken as none, and the length does not matter. */
typedef struct throng_quat {
    float x, y, z, w;
} throng_quat;

typedef struct throng_box {
    throng_vec3 min, max;
} throng_box;

typedef enum throng_encoding {
    THRONG_ENCODING_AUTO,   /* bones where they can do the job and are smaller */
    THRONG_ENCODING_VERTEX, /* every vertex of every frame: any deformation */
    THRONG_ENCODING_BONE    /* every bone of every frame: far smaller, but morph targets cannot move */
} throng_encoding;

#define THRONG_MAX_DETAIL_LEVELS 4

/* Changes the clips that match `name`. */
typedef struct throng_clip_rule {
    const char *name;
    const char *rename; /* NULL keeps the name */
    throng_mode mode;   /* the default is a loop */
} throng_clip_rule;

/* How a source file is baked. Each list ends with NULL, and a NULL list is the default. Names are those in the source,
 * and * in one matches any text. A name that matches nothing is an error. */
typedef struct throng_bake_desc {
    throng_encoding encoding;
    float max_error;        /* how far a vertex may ever stray, as a fraction of the rest pose's diagonal: 0.005 */
    uint32_t detail_levels; /* at most this many, the full mesh included: THRONG_MAX_DETAIL_LEVELS */

    const char *const *clip_files; /* paths of more files with clips for the same skeleton */
    const char *const *clips;      /* the clips to keep: all */
    const throng_clip_rule *rules; /* ends with a NULL name */
    const char *const *leave_out;  /* meshes, by their own name or that of a node above them */
    const char *const *tinted;     /* the source materials that take a member's tint: all */
    const char *const *markers;    /* the bones that can be asked for: all */

    /* The bone whose travel over the ground is taken out of the clips and left for the game to apply. With "*" it is
     * the highest bone that travels. NULL leaves the travel in. */
    const char *root_motion;
} throng_bake_desc;

#endif
