/* What a pack was made from, as Make and Ninja read it. */
#ifndef PACKS_DEPFILE_H
#define PACKS_DEPFILE_H

#include "base/error.h"
#include "base/names.h"

/* Folders are among the inputs, so that a new file is noticed. */
bool save_depfile(const throng_allocator *allocator, const char *path, const char *target, const tg_names *inputs,
                  tg_error *error);

/* Whether a file starts as those written here do. */
bool is_depfile(const char *path);

#endif
