/* Prefetching, pinning and unloading. A game needs none of this: assets load when drawn and unload when unused. */
#ifndef THRONG_LOADING_H
#define THRONG_LOADING_H

#include "sheet.h"

typedef enum throng_load_state {
    THRONG_UNLOADED,
    THRONG_LOADING, /* queued, or with a worker */
    THRONG_LOADED,
    THRONG_FAILED /* and there is no earlier good version; tried again when its files change */
} throng_load_state;

/* How far the sheet has come. Starts no load, and reports nothing: a stale handle gives THRONG_FAILED. */
THRONG_API throng_load_state throng_get_load_state(const throng_context *context, throng_sheet sheet);

/* Loads in the background, whether streaming or not, and then sends the pixels to the GPU within each frame's upload
 * budget. The highest priority goes first, after whatever is being drawn; asking again changes the priority. */
THRONG_API throng_result throng_prefetch_sheet(throng_context *context, throng_sheet sheet, int priority);

/* As throng_prefetch_sheet, but sends only the images of one clip. */
THRONG_API throng_result throng_prefetch_clip(throng_context *context, throng_clip clip, int priority);

/* As throng_prefetch_sheet, but sends only one image. */
THRONG_API throng_result throng_prefetch_image(throng_context *context, throng_image image, int priority);

/* Withdraws the sheet's prefetches, and drops a load that has not finished. */
THRONG_API throng_result throng_cancel_load(throng_context *context, throng_sheet sheet);

/* Blocks until the sheet is loaded, even when streaming, and returns how that went. After a change of the mounts it
 * waits for the files that they now serve. */
THRONG_API throng_result throng_wait_for_sheet(throng_context *context, throng_sheet sheet);

/* Gives back the sheet's memory now. Its handles stay valid, and using one loads it again. A sheet made by code,
 * or a model's, leaves the GPU only. */
THRONG_API throng_result throng_unload_sheet(throng_context *context, throng_sheet sheet);

/* Pins or unpins a sheet. What is pinned is prefetched, and never decays or unloads by itself. It is evicted only when
 * a frame cannot be drawn otherwise, and then comes back. Pins are not counted, so one unpinning undoes them all. */
THRONG_API throng_result throng_pin_sheet(throng_context *context, throng_sheet sheet, bool pinned);

/* As throng_pin_sheet, for one image. */
THRONG_API throng_result throng_pin_image(throng_context *context, throng_image image, bool pinned);

/* Whether drawing the image now would need no upload. Starts no load, and reports nothing: a stale handle gives
 * false. */
THRONG_API bool throng_is_resident(const throng_context *context, throng_image image);

typedef struct throng_progress {
    uint32_t sheets_waiting; /* to be read and decoded */
    uint32_t images_waiting; /* to be uploaded */
    double fraction;         /* of the work asked for since there was last none; 1 when idle */
} throng_progress;

/* How much loading and prefetching is left, for a loading screen. */
THRONG_API throng_progress throng_get_progress(const throng_context *context);

/* Called from throng_end_frame after a saved file has taken effect. `sheet` is null for any other kind of asset, and
 * `path` lasts until the call returns. */
typedef void throng_reload_callback(void *user, const char *path, throng_sheet sheet);

/* Sets the context's one callback for reloads, or with NULL removes it. `user` must last for as long as it is set. */
THRONG_API void throng_on_reload(throng_context *context, throng_reload_callback *callback, void *user);

#endif
