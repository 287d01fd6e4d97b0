/* Sheets (sprite sheets and texture atlases), and the images and clips (animations) in them.
 *
 * A handle can be had before its file is read, and stays valid through reloading and unloading. Zero is null. The
 * file is read when it is first drawn or asked about; what fails to load is reported once and draws a placeholder. */
#ifndef THRONG_SHEET_H
#define THRONG_SHEET_H

#include "base.h"

typedef struct throng_sheet {
    uint32_t id;
} throng_sheet;

typedef struct throng_image {
    uint32_t id;
} throng_image;

typedef struct throng_clip {
    uint32_t id;
} throng_clip;

/* An interned string, so that a frame needs no string look-up. Lasts as long as the context. */
typedef struct throng_name {
    uint32_t id;
} throng_name;

typedef enum throng_mode {
    THRONG_MODE_DEFAULT, /* in a playback, the clip's own; in a clip, loop */
    THRONG_MODE_LOOP,
    THRONG_MODE_ONCE,
    THRONG_MODE_PINGPONG, /* 0 1 2 1 0 1: a turning frame is not shown twice, and each direction is one repeat */
    THRONG_MODE_MANUAL    /* no clock: see throng_set_progress */
} throng_mode;

/* The name for a text. The same text always gives the same name, and NULL gives null. */
THRONG_API throng_name throng_intern(throng_context *context, const char *text);

/* The text of a name, which lasts as long as the context. Null gives "". */
THRONG_API const char *throng_name_text(const throng_context *context, throng_name name);

/* ---- Loading ---- */

/* Names any supported file or folder, whose format is told by content. It reads nothing yet, so a missing file still
 * gets a handle. The same path gives the same handle. */
THRONG_API throng_sheet throng_load_sheet(throng_context *context, const char *path);

/* The first image of a file: short for throng_find_image(throng_load_sheet(path), NULL). */
THRONG_API throng_image throng_load_image(throng_context *context, const char *path);

/* Decodes a file that is already in memory, at once. `bytes` need not outlive the call. `name` stands for its path, and
 * files that it refers to are watched as for any other sheet, until throng_update_sheet. */
THRONG_API throng_sheet throng_decode_sheet(throng_context *context, const char *name, const void *bytes, size_t size);

/* Frees the sheet, and makes its handle stale with those of its images and clips. Loads are not counted, so this ends
 * them all. */
THRONG_API throng_result throng_destroy_sheet(throng_context *context, throng_sheet sheet);

/* ---- Finding ---- */

/* By name, where NULL means the first. It reads nothing, so a name that the sheet turns out to lack still gets a
 * handle, and is reported when that is used. */
THRONG_API throng_image throng_find_image(throng_context *context, throng_sheet sheet, const char *name);

/* As throng_find_image, for a clip. */
THRONG_API throng_clip throng_find_clip(throng_context *context, throng_sheet sheet, const char *name);

/* As throng_find_clip, but quick enough for every character in every frame. */
THRONG_API throng_clip throng_find_clip_interned(throng_context *context, throng_sheet sheet, throng_name name);

/* Where a sheet lacks the clip `missing`, play `instead`, which may itself fall back. A null `missing` covers every
 * name that has no rule of its own, and a null `instead` removes the rule. With no rule, a placeholder is drawn. */
THRONG_API throng_result throng_set_fallback(throng_context *context, throng_name missing, throng_name instead);

/* By position in the file, from 0. It loads the sheet if need be, and gives null while that is streaming. Null past the
 * end is no failure. */
THRONG_API throng_image throng_find_image_by_index(throng_context *context, throng_sheet sheet, uint32_t index);

/* As throng_find_image_by_index, for a clip. */
THRONG_API throng_clip throng_find_clip_by_index(throng_context *context, throng_sheet sheet, uint32_t index);

/* Loads a sheet of the mounts by the end of its path, with or without extensions: "hero" or "people/hero" for
 * people/hero.ase. A name that fits nothing gives THRONG_ERROR_NOT_FOUND, and one that fits several
 * THRONG_ERROR_ARGUMENT.
 *
 * It waits for the disk, so keep the handle. Packs are asked first, and each has a table of names. For other mounts the
 * table is made by reading their files: the first time, after the mounts change, and when a name is not in it and the
 * files have changed. */
THRONG_API throng_sheet throng_find_sheet(throng_context *context, const char *name);

/* The clip of this name in whichever sheet of the mounts has one, with the costs and errors of throng_find_sheet. */
THRONG_API throng_clip throng_find_clip_anywhere(throng_context *context, const char *name);

/* ---- Queries ----
 * Each loads the sheet if need be; when streaming, it starts the load and returns THRONG_ERROR_PENDING. Strings
 * last until the sheet is destroyed. */

typedef struct throng_sheet_info {
    const char *path;
    uint32_t image_count, clip_count;
} throng_sheet_info;

typedef struct throng_insets {
    float left, top, right, bottom;
} throng_insets;

typedef struct throng_image_info {
    throng_sheet sheet;
    const char *name;
    int width, height; /* untrimmed */
    float density;     /* pixels for each world unit: 2 for art exported at double size */
    throng_vec2 pivot; /* pixels from the untrimmed top left */
    bool nine_slice;
    throng_insets borders; /* what does not stretch */
    throng_insets padding; /* where a nine-slice's content goes */
} throng_image_info;

typedef struct throng_clip_info {
    throng_sheet sheet;
    const char *name; /* of the clip that really plays, after any fallback */
    uint32_t frame_count;
    throng_time length; /* the sum of the frames' holds (durations) */
    throng_mode mode;
    bool reverse;
    uint32_t repeat;    /* the passes that it plays; 0 is endless, or manual */
    throng_clip next;   /* the clip that follows, or null */
    throng_rect bounds; /* of every frame, untrimmed, around the pivot */
} throng_clip_info;

typedef struct throng_frame_info {
    throng_time start, hold; /* as stored, before the mode is applied */
    uint32_t part_count;
    throng_image image; /* of the first part, or null in an empty frame */
} throng_frame_info;

/* A sheet's path, and how much it holds. */
THRONG_API throng_result throng_get_sheet_info(throng_context *context, throng_sheet sheet, throng_sheet_info *info);

/* An image's name and measurements. */
THRONG_API throng_result throng_get_image_info(throng_context *context, throng_image image, throng_image_info *info);

/* A clip's name, length and way of playing. */
THRONG_API throng_result throng_get_clip_info(throng_context *context, throng_clip clip, throng_clip_info *info);

/* One stored frame of a clip, counted from 0. One past the end gives THRONG_ERROR_ARGUMENT. */
THRONG_API throng_result throng_get_frame_info(throng_context *context, throng_clip clip, uint32_t frame,
                                               throng_frame_info *info);

#endif
