/* What the edits share: finding places in a sheet file's tree, and spelling a sheet's data as JSON. */
#ifndef STUDIO_TREE_H
#define STUDIO_TREE_H

#include "edits.h"
#include "throng/sheets/json_members.h"

/* The finest hold that "ms" can spell. */
enum { HUNDREDTH = THRONG_MILLISECOND / 100 };

/* Whole where it can be, and otherwise with the fewest digits that give the same float. */
json_t *float_json(float value);
json_t *floats_json(const float *values, size_t count);
json_t *milliseconds_json(throng_time hold);

/* The entry of "clips" or "images", made if need be. */
json_t *need_clip_entry(json_t *root, const char *name);
json_t *need_image_entry(json_t *root, const char *name);

/* For many images in a row. The index has the entries that rename an image, by new name; the caller releases it. */
json_t *index_renamed_images(json_t *root);
json_t *need_indexed_image_entry(json_t *root, const json_t *renamed, const char *name);

/* The object that holds a frame's `key`, or should. */
json_t *need_frame_entry(const document *doc, json_t *root, uint32_t clip, uint32_t frame, const char *key);

/* Removes a member that is an empty object. */
void drop_if_empty(json_t *object, const char *key);

/* Adds a box to the marker of that name, which holds one place or a list of them. */
bool add_place(json_t *markers, const char *name, throng_rect box);

/* Whether two runs of markers have the same ones of that name. */
bool have_same_markers(const tg_sheet *sheet, tg_span a, tg_span b, const char *name);

/* The name in `to` of what stands for an image of `from`, or NULL. */
const char *counterpart(const tg_sheet *from, uint32_t image, const tg_sheet *to);

/* Gives `entry` the clip's tick, and a list of frames that says all about each, in the images of `to`. */
bool spell_frames(json_t *entry, const tg_sheet *from, const tg_clip *clip, const tg_sheet *to);

/* Gives the first source these settings, which are taken over, and lists its sprites afresh. NULL stops the slicing. */
bool apply_slice(document *doc, json_t *root, json_t *slice, bool may_add_rows);

/* These fail with a `failure` where there is no such thing. */
bool check_clip(document *doc, uint32_t clip);
bool check_frame(document *doc, uint32_t clip, uint32_t frame);
bool check_images(document *doc, const uint32_t *images, uint32_t count);
bool check_name(document *doc, const char *name);

#endif
