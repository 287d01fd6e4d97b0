/* From play to pack: logging what is drawn, and prefetching what `throng pack` has learnt from that.
 *
 * A pack is mounted with throng_add_mount, in place of the folder that it was made from. Nothing else need change. */
#ifndef THRONG_PACK_H
#define THRONG_PACK_H

#include "sheet.h"

/* Records which images are drawn together, for `throng pack --usage` and `throng replay`. The path is the operating
 * system's own, and a file there is replaced. All but the last 60 frames' images survive a crash. */
THRONG_API throng_result throng_start_usage_log(throng_context *context, const char *path);

/* Completes the log, as throng_destroy does too. Does nothing where there is none. */
THRONG_API throng_result throng_stop_usage_log(throng_context *context);

/* What is drawn from now on belongs to this section, such as a level. Call it whether or not there is a log. An empty
 * name gives THRONG_ERROR_ARGUMENT. */
THRONG_API throng_result throng_begin_section(throng_context *context, const char *name);

/* Prefetches every image that the logs saw in a section, as throng_prefetch_image does. While no mounted pack has any
 * sections, as with loose files, it does nothing and succeeds. Otherwise an unknown name gives
 * THRONG_ERROR_NOT_FOUND. */
THRONG_API throng_result throng_prefetch_section(throng_context *context, const char *name, int priority);

#endif
