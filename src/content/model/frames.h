/* One baked frame, as it lies in a texture. crowd/shaders/pose.glsl decodes the same bits.
 *
 * A frame is a header, which holds the box that its 16-bit values are fractions of, and then a texel for each vertex,
 * or one or two for each joint. Every frame has a box of its own, so a clip that travels far loses no precision. */
#ifndef TG_CONTENT_MODEL_FRAMES_H
#define TG_CONTENT_MODEL_FRAMES_H

#include "content/model/space.h"

typedef struct tg_pose_texel {
    uint32_t words[4];
} tg_pose_texel;

typedef struct tg_point {
    throng_vec3 position, normal, tangent;
} tg_point;

/* A direction as two 16-bit coordinates on an unfolded octahedron. */
uint32_t tg_pack_direction(throng_vec3 direction);
throng_vec3 tg_unpack_direction(uint32_t bits);

/* Writes 1 + `count` texels. */
void tg_encode_points(const tg_point *points, uint32_t count, tg_pose_texel *frame);
tg_point tg_decode_point(const tg_pose_texel *frame, uint32_t index);

/* Writes 1 + `count` texels, keeping only the mean scale; or with `stretchy` 1 + 2 * `count`, keeping all. */
void tg_encode_joints(const tg_joint *joints, uint32_t count, bool stretchy, tg_pose_texel *frame);
tg_joint tg_decode_joint(const tg_pose_texel *frame, uint32_t index, bool stretchy);

/* Whether the header's numbers are finite. Any bits are valid in the rest. */
bool tg_frame_is_valid(const tg_pose_texel *frame);

/* A time among ordered keys: the last key at or before it, the key after that, and how far it is between them. Outside
 * the keys, both are the nearest. */
typedef struct tg_between {
    uint32_t first, second;
    float fraction;
} tg_between;

tg_between tg_find_time(const throng_time *times, uint32_t count, throng_time time);

#endif
