/* What the edits share: finding places in a sheet file's tree, and serializing a sheet's data as JSON. */
#ifndef STUDIO_TREE_H
#define STUDIO_TREE_H

#include "common/json_members.h"
#include "edits.h"

/* The finest hold that "ms" can express. */
enum { HUNDREDTH = THRONG_MILLISECOND / 100 };

static inline throng_time common_divisor(throng_time a, throng_time b) {
    return b ? common_divisor(b, a % b) : a;
}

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

/* The image that a string or a number in the file names, or NULL for any other value. */
enum { NUMERAL_SIZE = 24 };
const char *image_name_of(const json_t *value, char numeral[NUMERAL_SIZE]);

/* Whether a name is only a number, as those are that nobody chose. */
bool is_automatic_name(const char *name);

/* All about one frame. `names` has what to call each image, or is NULL for their own names. With a `tick` of 0, the
 * hold is in milliseconds. */
json_t *serialize_frame(const tg_sheet *from, const tg_frame *frame, throng_time tick, const char *const *names);

/* Gives `entry` a tick, which is `tick` where that will do, and a list of frames that says all about each. */
bool serialize_frames(json_t *entry, const tg_sheet *from, const tg_clip *clip, throng_time tick,
                      const char *const *names);
bool serialize_tick(json_t *entry, throng_time tick);

/* In ticks where it is a whole number of them, and otherwise in milliseconds, rounded. */
bool serialize_hold(json_t *item, throng_time hold, throng_time tick);

/* Each frame of the file as a pair: its item of "frames", and its entry of "at" or null. */
bool list_pairs(const document *doc, json_t *entry, const tg_clip *clip, json_t *pairs);
bool store_pairs(json_t *entry, const json_t *pairs);

/* Calls `visit` for each place in the file that names an image. It returns what to put there instead, or NULL. */
bool visit_image_references(json_t *tree, json_t *(*visit)(void *user, const char *name), void *user);

/* Removes the layers that `keeps` turns down, and effects that are left with none. Returns whether all were kept. */
bool visit_effect_layers(json_t *root, bool (*keeps)(void *user, json_t *layer), void *user);

/* Whether any layer plays the clip. With a `new_name`, those that do are given it. */
bool effects_use_clip(json_t *root, const char *name, const char *new_name);

/* After a change to pivots: gives frames their own markers again, so that those lie on the same pixels as before. */
bool keep_markers_on_art(document *doc, json_t *root);

json_t *need_first_source(json_t *root);

/* Gives the first source these settings, which are taken over, and lists its sprites afresh. NULL stops the slicing. */
bool apply_slice(document *doc, json_t *root, json_t *slice, bool may_add_rows);

/* Takes these sprites of the first source, given as the keys of an object, out of all but the source's own list. */
bool forget_sprites(document *doc, json_t *root, const json_t *gone);

/* These fail with a `failure` where there is no such thing. */
bool check_clip(document *doc, uint32_t clip);
bool check_frame(document *doc, uint32_t clip, uint32_t frame);
bool check_frames(document *doc, frame_set set);
bool check_images(document *doc, const uint32_t *images, uint32_t count);
bool check_name(document *doc, const char *name);

#endif
