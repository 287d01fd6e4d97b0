/* From play to pack: logging what is drawn, and asking what `throng pack` has made of it.
 *
 * A pack is mounted with throng_add_mount, in place of the folder that it was made from. Nothing else need change. */
#ifndef THRONG_PACK_H
#define THRONG_PACK_H

#include "sheet.h"

/* ---- The usage log ---- */

/* Records which images are drawn together, for `throng pack --usage` and `throng replay`. The path is the operating
 * system's own, and a file there is replaced. All but the last 60 frames' images survive a crash. */
THRONG_API throng_result throng_start_usage_log(throng_context *context, const char *path);

/* Completes the log, as throng_destroy does too. Does nothing where there is none. */
THRONG_API throng_result throng_stop_usage_log(throng_context *context);

/* What is drawn from now on belongs to this section, such as a level. Call it whether or not there is a log. */
THRONG_API throng_result throng_begin_section(throng_context *context, const char *name);

/* ---- Mounted packs ---- */

/* Prefetches every image that the logs saw in a section. While no mounted pack has any sections, as with loose files,
 * it does nothing and succeeds. */
THRONG_API throng_result throng_prefetch_section(throng_context *context, const char *name, int priority);

/* A sheet by the end of its path, with or without extensions: "hero" or "people/hero" for people/hero.ase.
 *
 * These two ask the mounted packs in order, and read a pack's table of names each time, so keep the handle. A name that
 * fits nothing, or several things in one pack, is reported and gives null. */
THRONG_API throng_sheet throng_find_packed_sheet(throng_context *context, const char *name);

/* The clip of this name, in whichever sheet has one. */
THRONG_API throng_clip throng_find_packed_clip(throng_context *context, const char *name);

#endif
