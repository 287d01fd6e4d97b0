/* Models: meshes whose clips are baked into bone or vertex animation textures (VAT). Units and axes are those of the
 * source file, unless the bake changes them. */
#ifndef THRONG_MODEL_H
#define THRONG_MODEL_H

#include "playback.h"

/* A rotation, as a quaternion. All zero is taken as none, and the length does not matter. */
typedef struct throng_quat {
    float x, y, z, w;
} throng_quat;

typedef struct throng_box {
    throng_vec3 min, max;
} throng_box;

typedef struct throng_model {
    uint32_t id;
} throng_model;

/* ---- Baking ---- */

typedef enum throng_encoding {
    THRONG_ENCODING_AUTO,   /* bones where they can do the job and are smaller */
    THRONG_ENCODING_VERTEX, /* every vertex of every frame: any deformation */
    THRONG_ENCODING_BONE    /* every bone of every frame: far smaller, but morph targets cannot move */
} throng_encoding;

/* Levels of detail (LOD): the full mesh, and three that are coarser. */
#define THRONG_MAX_DETAIL_LEVELS 4

/* Changes the clips that match `name`. */
typedef struct throng_clip_rule {
    const char *name;
    const char *rename; /* NULL keeps the name */
    throng_mode mode;   /* the default is a loop */
} throng_clip_rule;

/* Puts a THRONG_EVENT_NAMED on the clips that match `clip`. */
typedef struct throng_clip_event {
    const char *clip;
    const char *name;
    throng_time time; /* from the clip's start */
} throng_clip_event;

/* Says which of the model's bones follows a bone of a clip file. Each is a node's name, or a humanoid bone's in VRM. */
typedef struct throng_bone_pair {
    const char *from; /* in the clip file */
    const char *to;   /* in the model; NULL or "" leaves out that bone, and those below it */
} throng_bone_pair;

typedef enum throng_axis {
    THRONG_AXIS_DEFAULT,
    THRONG_AXIS_X,
    THRONG_AXIS_Y,
    THRONG_AXIS_Z,
    THRONG_AXIS_MINUS_X,
    THRONG_AXIS_MINUS_Y,
    THRONG_AXIS_MINUS_Z
} throng_axis;

typedef enum throng_surface_map {
    THRONG_SURFACE_BASE_COLOR,
    THRONG_SURFACE_NORMAL,
    THRONG_SURFACE_EMISSIVE,
    THRONG_SURFACE_OCCLUSION,       /* in red */
    THRONG_SURFACE_METAL_ROUGHNESS, /* roughness in green, metalness in blue */
    THRONG_SURFACE_TINT_MASK        /* white takes the member's tint, and black none */
} throng_surface_map;

/* Gives source materials a picture as one of their maps. */
typedef struct throng_picture_rule {
    const char *path;
    throng_surface_map map;
    const char *material; /* NULL is every material that has a base colour texture */
    const char *skin;     /* the skin that has it, which is added if it is new; NULL is all */
} throng_picture_rule;

/* How a source file is baked. Each list ends with NULL, and a NULL list is the default. Names are those in the source,
 * and * in one matches any text. A name that matches nothing is an error.
 *
 * The same fields can be kept beside the model: knight.bake.json for knight.glb. Where both set one, this one wins,
 * but clip_files, rules, leave_out, bone_map, events and pictures are added to the file's. */
typedef struct throng_bake_desc {
    throng_encoding encoding;
    float max_error;        /* how far a vertex may ever stray, as a fraction of the rest pose's diagonal: 0.005 */
    uint32_t detail_levels; /* at most this many, the full mesh included: THRONG_MAX_DETAIL_LEVELS */

    const char *const *clip_files; /* paths of more files, whose clips are retargeted to this skeleton */
    const char *const *clips;      /* the clips to keep: all */
    const throng_clip_rule *rules; /* ends with a NULL name */
    const char *const *leave_out;  /* meshes, by their own name or that of a node above them */
    const char *const *tinted;     /* the source materials that take a member's tint: all */
    const char *const *markers;    /* the nodes that become markers: the bones, and what hangs from them */

    /* The bone whose travel over the ground is taken out of the clips and left for the game to apply. With "*" it is
     * the highest bone that travels. NULL leaves the travel in. */
    const char *root_motion;

    const throng_bone_pair *bone_map;    /* for clip_files, where names differ; ends with a NULL `from` */
    const throng_clip_event *events;     /* ends with a NULL clip */
    const throng_picture_rule *pictures; /* ends with a NULL path */

    float scale;           /* multiplies every length: 0.01 takes centimetres to metres */
    throng_axis up;        /* turns the model so that this is up: as it is */
    throng_axis source_up; /* what is up in the source, for a file that says otherwise */
    bool no_settings;      /* ignores the settings file */
} throng_bake_desc;

/* ---- Loading ---- */

/* A pack from `throng bake`, or a glTF or GLB file, which starts baking on a worker at once and is baked again when it
 * or its settings file is saved. `bake` may be NULL, is copied, and is a warning with a pack. The same path and
 * description give the same handle. A model that fails to load is reported once and drawn as a magenta box. */
THRONG_API throng_model throng_load_model(throng_context *context, const char *path, const throng_bake_desc *bake);

/* Frees the model, and makes its handle stale with those of its clips. Loads are not counted, so this ends them all. */
THRONG_API throng_result throng_destroy_model(throng_context *context, throng_model model);

/* A model's clips are those of a sheet with no images. Give this to throng_find_clip and the rest of sheet.h, and to
 * loading.h to wait for the model or to ask how far it is. */
THRONG_INLINE throng_sheet throng_model_sheet(throng_model model) {
    throng_sheet sheet = {model.id};
    return sheet;
}

/* ---- Queries ----
 * Each loads the model if need be; when streaming, it returns THRONG_ERROR_PENDING until the model has arrived. None
 * needs a GPU. */

typedef struct throng_model_info {
    throng_encoding encoding;
    throng_vec3 up;    /* as the source file has it, or as it was baked */
    throng_box bounds; /* at rest */
    uint32_t vertex_count, clip_count, marker_count;
    uint32_t level_count;
    uint32_t triangles[THRONG_MAX_DETAIL_LEVELS];
    uint32_t surface_count; /* the draws that one detail level takes */
    bool root_motion;       /* it was taken out of the clips */
    size_t animation_bytes; /* on the GPU */
} throng_model_info;

/* How the model was baked, and how large it is. */
THRONG_API throng_result throng_get_model_info(throng_context *context, throng_model model, throng_model_info *info);

/* ---- Motion: up to three clips at once ----
 * Like a playback, a motion is a plain value, and its pose is a pure function of the time. */

/* The clips that can show at once. */
#define THRONG_MOTION_LAYERS 3

/* All zero is the rest pose. Set playbacks[0] to play one clip. Any of the playbacks may be given to playback.h, for
 * its speed or its events; change the rest through the functions below. */
typedef struct throng_motion {
    throng_playback playbacks[THRONG_MOTION_LAYERS]; /* the latest first; one with no clip is the rest pose */
    float from[THRONG_MOTION_LAYERS], to[THRONG_MOTION_LAYERS]; /* weights; all zero is the first playback alone */
    throng_time fade_start, fade_length;
} throng_motion;

/* Cross-fades from whatever is showing, even another fade, to one playback. A clip that is already the target carries
 * on, so this is safe to call every frame. Where it would be a fourth, the clip with the least weight is dropped. */
THRONG_API void throng_fade_to(throng_motion *motion, throng_playback playback, throng_time length, throng_time now);

/* Fades in the same way to a lasting mix, in which `share`, from 0 to 1, is the weight of `second`. The two become
 * playbacks[0] and [1], each at its own speed; one that is there already goes on as it is. */
THRONG_API void throng_fade_to_mix(throng_motion *motion, throng_playback first, throng_playback second, float share,
                                   throng_time length, throng_time now);

/* How much of each playback shows at a time. The weights sum to 1. */
THRONG_API void throng_get_weights(const throng_motion *motion, throng_time now, float weights[THRONG_MOTION_LAYERS]);

/* How far the root travels between two times, in the model's space, through any number of loops. It is zero unless the
 * model was baked with root motion taken out. */
THRONG_API throng_result throng_get_root_motion(throng_context *context, throng_model model,
                                                const throng_motion *motion, throng_time from, throng_time to,
                                                throng_vec3 *travel);

#endif
