/* Crowds: GPU instancing of one animated model, posed from the view's time. A member costs the CPU nothing until it
 * changes, and no clip, fade, tint, outfit or custom data adds a draw call.
 *
 * An individual is a plain value, as a sprite is. A member is one that a crowd keeps, as a stage keeps an actor. */
#ifndef THRONG_CROWD_H
#define THRONG_CROWD_H

#include "model.h"
#include "movement.h"
#include "sprite.h"
#include "view.h"

#include <string.h>

typedef struct throng_crowd {
    uint32_t id;
} throng_crowd;

typedef struct throng_member {
    uint64_t id;
} throng_member;

/* Scales, then rotates, then translates. A negative scale mirrors. */
typedef struct throng_transform {
    throng_vec3 position;
    throng_quat rotation;
    throng_vec3 scale;
} throng_transform;

/* How many of a model's meshes, from the first, a member can hide. */
#define THRONG_OUTFIT_MESHES 64

/* A member's choice of the model's meshes and textures. All zero is every mesh, in the model's own textures. */
typedef struct throng_outfit {
    uint64_t hidden_meshes; /* from throng_find_meshes */
    uint32_t skin;          /* from throng_find_skin */
} throng_outfit;

/* How many branches of the skeleton an overlay can cover. */
#define THRONG_OVERLAY_BONES 4

/* A second motion for part of the body, such as an attack above the hips of a walk. All zero is none.
 *
 * The bone mask is `bones` and all their descendants. Each rides on its parent as the individual's own motion poses
 * that. A playback with no clip stands for the individual's own motion, so throng_fade_to fades an overlay in, and with
 * a zeroed playback fades it out. The model must have the bone encoding. */
typedef struct throng_overlay {
    throng_name bones[THRONG_OVERLAY_BONES]; /* markers; null ones are ignored */
    throng_motion motion;
} throng_overlay;

/* Start from throng_individual_at. */
typedef struct throng_individual {
    throng_transform transform;
    throng_color tint; /* alpha is dithered */
    throng_custom custom;
    throng_motion motion;
    throng_outfit outfit;
    throng_overlay overlay;
} throng_individual;

/* An individual in the rest pose, at its own size and in its own colours. */
THRONG_INLINE throng_individual throng_individual_at(float x, float y, float z) {
    throng_transform transform = {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
    throng_individual individual;
    memset(&individual, 0, sizeof individual);
    individual.transform = transform;
    individual.tint = throng_rgba(255, 255, 255, 255);
    return individual;
}

/* The rotation about an axis of any length: anticlockwise, seen from its tip. */
THRONG_API throng_quat throng_turn(throng_vec3 axis, float radians);

/* The bits, for throng_outfit.hidden_meshes, of the meshes whose names fit `pattern`, in which * is any text. It loads
 * the model as throng_get_model_info does. No match gives THRONG_ERROR_NOT_FOUND, and a match beyond the first
 * THRONG_OUTFIT_MESHES gives THRONG_ERROR_LIMIT. Ask again after a reload that adds or removes meshes. */
THRONG_API throng_result throng_find_meshes(throng_context *context, throng_model model, const char *pattern,
                                            uint64_t *meshes);

/* The same for throng_outfit.skin, by its whole name. */
THRONG_API throng_result throng_find_skin(throng_context *context, throng_model model, const char *name,
                                          uint32_t *skin);

/* The same for the surface that has the source's material of this name, as a material's throng_surface().index gives
 * it. Source materials that differ only in colour share one. */
THRONG_API throng_result throng_find_surface(throng_context *context, throng_model model, const char *material,
                                             uint32_t *surface);

/* Makes an empty crowd. The model need not have loaded. */
THRONG_API throng_crowd throng_create_crowd(throng_context *context, throng_model model);

/* Frees the crowd and removes its members, with the props that they carry. The model stays. */
THRONG_API throng_result throng_destroy_crowd(throng_context *context, throng_crowd crowd);

/* ---- One member ---- */

/* Puts a copy of the individual in the crowd. A number that is not finite gives THRONG_ERROR_ARGUMENT. */
THRONG_API throng_member throng_add_member(throng_context *context, throng_crowd crowd,
                                           const throng_individual *individual);

/* Replaces the member's individual. Its tweens and lifetime stay. On failure it stays as it was. */
THRONG_API throng_result throng_set_member(throng_context *context, throng_member member,
                                           const throng_individual *individual);

/* Reads a member back: to change it, or to ask for its events, markers and bounds. */
THRONG_API throng_result throng_get_member(throng_context *context, throng_member member,
                                           throng_individual *individual);

/* The same, but with the transform and tint that show at a time, in the world: after its tweens, and a prop's carrier,
 * have placed it. Ask for the markers and bounds of that. */
THRONG_API throng_result throng_get_member_at(throng_context *context, throng_member member, throng_time now,
                                              throng_individual *individual);

/* Changes only the member's position and rotation. It ends their tweens. */
THRONG_API throng_result throng_move_member(throng_context *context, throng_member member, throng_vec3 position,
                                            throng_quat rotation);

/* Hides the member and its props, or shows them again. Its motion plays on meanwhile. */
THRONG_API throng_result throng_hide_member(throng_context *context, throng_member member, bool hidden);

/* Takes the member out of its crowd, and makes its handle stale. Its props go too. */
THRONG_API throng_result throng_remove_member(throng_context *context, throng_member member);

/* throng_fade_to, on the member's motion. */
THRONG_API throng_result throng_fade_member(throng_context *context, throng_member member, throng_playback playback,
                                            throng_time length, throng_time now);

/* ---- Props ----
 * A prop is a member that rides on a marker of a member of another crowd, its carrier. The GPU places it, so it costs
 * the CPU nothing when its carrier moves or plays. Its transform is relative to the marker, and the rest of its
 * individual is its own. It is changed, hidden, removed, picked and drawn as any member is. */

/* Makes an empty crowd of props for the members of `carriers`, which cannot be props themselves. */
THRONG_API throng_crowd throng_create_props(throng_context *context, throng_model model, throng_crowd carriers);

/* Adds a prop. A NULL `individual` is throng_individual_at(0, 0, 0). A marker that the carrier's model lacks is
 * reported by the next draw, and the prop rides on the carrier's origin. */
THRONG_API throng_member throng_add_prop(throng_context *context, throng_crowd props, throng_member carrier,
                                         throng_name marker, const throng_individual *individual);

/* Moves a prop to another marker or carrier. */
THRONG_API throng_result throng_attach_prop(throng_context *context, throng_member prop, throng_member carrier,
                                            throng_name marker);

/* ---- Movement ----
 * These need THRONG_WITH_MOVEMENT. A call that fails changes nothing.
 *
 * A tween overrides that part of the individual. A rotation is an angle about the model's up, and replaces only
 * that part of the member's own. `faces` does the same with the heading of travel, taking the model's front as +z, or
 * as -y where z is up; a rotation's tween is added to that. A call that must know which way is up loads the model as
 * throng_get_model_info does. */

/* Gives the member a tween, in place of any on the same channel. */
THRONG_API throng_result throng_tween_member(throng_context *context, throng_member member, const throng_tween *tween);

/* As throng_tween_member, for each. `members` is a column of throng_member, and `tweens` of throng_tween. A bad entry
 * is skipped, and the first problem is returned. */
THRONG_API throng_result throng_tween_members(throng_context *context, throng_column members, throng_column tweens,
                                              size_t count);

/* Ends all the member's tweens, and leaves it as it is at `now`. */
THRONG_API throng_result throng_stop_member(throng_context *context, throng_member member, throng_time now);

/* Reads a tween back, with `from` filled in and any phase taken into `start`. False where the channel has none. */
THRONG_API bool throng_get_member_tween(throng_context *context, throng_member member, throng_channel channel,
                                        throng_tween *tween);

/* Whether the tween of the member's position is over at `now`. True where it has none. */
THRONG_API bool throng_member_has_arrived(throng_context *context, throng_member member, throng_time now);

/* Sets a lifetime: the first draw of the member's crowd, or of its props, at or after `when` removes it. THRONG_NEVER
 * takes the lifetime away. */
THRONG_API throng_result throng_expire_member(throng_context *context, throng_member member, throng_time when);

/* False where the handle is null or stale, which is no failure, or its or its carrier's lifetime is over at `now`. */
THRONG_API bool throng_member_exists(throng_context *context, throng_member member, throng_time now);

/* ---- Many members ----
 * `members` is a column of throng_member. A bad entry is skipped, and the first problem is returned. */

/* A column that is left out takes its value from `base`. */
typedef struct throng_individuals {
    size_t count;
    const throng_individual *base; /* NULL is throng_individual_at(0, 0, 0) */
    throng_column positions;       /* throng_vec3 */
    throng_column rotations;       /* throng_quat */
    throng_column scales;          /* throng_vec3 */
    throng_column tints;           /* throng_color */
    throng_column customs;         /* throng_custom */
    throng_column playbacks;       /* throng_playback, each the whole of a motion */
    throng_column motions;         /* throng_motion */
    throng_column outfits;         /* throng_outfit */
    throng_column overlays;        /* throng_overlay */
} throng_individuals;

/* Adds a member for each individual. Writes each new handle, or null, every `stride` bytes of `members`, which may be
 * NULL. A stride of 0 means tightly packed. */
THRONG_API throng_result throng_add_members(throng_context *context, throng_crowd crowd,
                                            const throng_individuals *individuals, throng_member *members,
                                            size_t stride);

/* Changes individuals->count members. Without a `base`, what has no column stays as it is. */
THRONG_API throng_result throng_set_members(throng_context *context, throng_column members,
                                            const throng_individuals *individuals);

/* As throng_hide_member, for each. */
THRONG_API throng_result throng_hide_members(throng_context *context, throng_column members, size_t count, bool hidden);

/* As throng_remove_member, for each. */
THRONG_API throng_result throng_remove_members(throng_context *context, throng_column members, size_t count);

/* Sets of meshes, of which a member shows one and hides the rest. List 0 for none of them, and one twice to make it
 * more likely. */
typedef struct throng_mesh_choice {
    const uint64_t *options; /* from throng_find_meshes */
    uint32_t option_count;
} throng_mesh_choice;

/* All zero gives each member one of the model's clips, at any phase, and changes nothing else. */
typedef struct throng_variation {
    uint64_t seed;
    throng_time start;        /* of the playbacks */
    const throng_clip *clips; /* to pick from; list one twice to make it more likely; NULL is all the model's */
    uint32_t clip_count;
    bool in_step; /* start every clip at its beginning */
    float speed;  /* how far a speed may lie from normal: 0.2 gives 0.8 to 1.2 */

    const throng_color *tints; /* to pick from; NULL keeps each member's own */
    uint32_t tint_count;
    float shade; /* how much darker than that a tint may be, from 0 to 1 */

    const throng_mesh_choice *mesh_choices; /* such as a weapon, a shield and a helmet; other meshes stay as they are */
    uint32_t mesh_choice_count;
    const uint32_t *skins; /* to pick from; NULL keeps each member's own */
    uint32_t skin_count;
} throng_variation;

/* Gives every member a clip, a phase, a speed, a colour and an outfit. The same seed gives the same crowd on every
 * machine, if its members were added and removed in the same order since it was made. With no `tints`, each call's
 * shade darkens them further. It needs the clips' lengths, so when streaming it returns THRONG_ERROR_PENDING until the
 * model has arrived. */
THRONG_API throng_result throng_vary_crowd(throng_context *context, throng_crowd crowd,
                                           const throng_variation *variation);

/* ---- Where an individual is ----
 * In world space, and as drawing it at that time would show. These load the model as throng_get_model_info does. */

/* The transform of a marker: a bone, or another node in throng_bake_desc.markers. Its scale is that of the individual,
 * times how far the node's own is from rest; a mirror image has all three negative. A name that the model lacks gives
 * THRONG_ERROR_NOT_FOUND. */
THRONG_API throng_result throng_get_individual_marker(throng_context *context, throng_model model,
                                                      const throng_individual *individual, throng_time now,
                                                      throng_name name, throng_transform *transform);

/* The axis-aligned box around every pose of the clips in its motion and overlay, and every blend of them. */
THRONG_API throng_result throng_get_individual_bounds(throng_context *context, throng_model model,
                                                      const throng_individual *individual, throng_box *bounds);

/* ---- Picking ---- */

typedef struct throng_member_hit {
    throng_member member; /* null where the ray meets nothing */
    float distance;       /* from the ray's origin, in world units */
    throng_vec3 position;
    throng_vec3 normal; /* of the triangle, towards the ray's origin */
    throng_name bone;   /* the nearest vertex's heaviest, or a rigid mesh's node; null with the vertex encoding */
} throng_member_hit;

/* The first member that a ray meets, such as one from throng_screen_to_ray, by the triangles of its full mesh as they
 * are posed at that time. Hidden members and meshes are ignored, as are holes and backs that are not drawn. A
 * material's `vertex` is not applied. For props, ask their own crowd. It needs no GPU, and when streaming it meets
 * nothing until the model has arrived. */
THRONG_API throng_result throng_pick_member(throng_context *context, throng_crowd crowd, throng_ray ray,
                                            throng_time now, throng_member_hit *hit);

/* ---- Drawing ---- */

/* A sun, and light from all round that fades from the sky's colour to the ground's. Colours are in linear light. */
typedef struct throng_light {
    throng_vec3 to_sun, up;
    throng_vec3 sun, sky, ground;
} throng_light;

/* Daylight, in a world where y is up. */
THRONG_API throng_light throng_daylight(void);

/* A material's `normal` and `tangent` are in the world, `local` is the x and y of the posed model, `uv` is the mesh's
 * own, and `color` is lit. Alpha below 1 is dithered. Under #ifdef THRONG_CROWD it also has:
 *
 *     vec4 throng_base_color()                  // the texture, colour and tint of this pixel, before lighting
 *     vec3 throng_lit(vec3 color, vec3 normal)  // the default lighting */
typedef struct throng_crowd_pass {
    throng_material material;
    float margin;              /* how far the material moves vertices, in world units */
    const throng_light *light; /* NULL is throng_daylight() */
    bool depth_only;           /* for a shadow map or a depth pre-pass: no colour is written */

    float detail;                   /* LOD: a coarser level is used if its error is within so many pixels; 0 is 1 */
    const throng_view *detail_view; /* chooses the levels in place of the view, so that shadows match; may be NULL */

    /* The far cut-off: members further ahead of a perspective camera than this are left out, and those in the last
     * tenth fade. It is measured in the view that chooses the levels. 0 is none. */
    float max_distance;
} throng_crowd_pass;

/* Draws at once into the view's target or the bound framebuffer, testing and writing depth whatever `depth_test` is.
 * Flush sprites afterwards with the same view, and they stand among the crowd. The view needs a `scene`, and any
 * `target` a depth buffer. Nothing is cleared. `pass` may be NULL. The host's GL state is left as it was. */
THRONG_API throng_result throng_draw_crowd(throng_context *context, throng_crowd crowd, const throng_view *view,
                                           const throng_crowd_pass *pass);

typedef struct throng_crowd_stats {
    uint32_t members;

    /* Of its last draw. */
    uint32_t drawn[THRONG_MAX_DETAIL_LEVELS]; /* members of the chunks in view, at each level */
    uint32_t draws;
    uint64_t triangles;
    uint32_t pose_passes;    /* small draws before those, which pose the members: one, unless memory is short */
    uint32_t impostors;      /* members of the chunks drawn as those; a chunk that is changing counts in `drawn` too */
    uint32_t impostors_late; /* members that stayed meshes because their pictures were not ready, or did not fit */
} throng_crowd_stats;

/* How many members the crowd has, and what its last draw took. Reports nothing: a stale handle gives all zero. */
THRONG_API throng_crowd_stats throng_get_crowd_stats(const throng_context *context, throng_crowd crowd);

#endif
