/* What the edits of whole clips share: their entries in the sheet file, and what those inherit. */
#ifndef STUDIO_CLIP_ENTRIES_H
#define STUDIO_CLIP_ENTRIES_H

#include "loading.h"
#include "tree.h"

bool is_same_name(const char *a, const char *b);

/* Writes only what differs. A mode resets the repeat count, so the count is said again. */
bool change_playing(json_t *entry, clip_playing from, clip_playing to);

/* The sheet as it would be if the file said nothing of clips. */
bool load_inherited(document *doc, json_t *root, loaded_sheet *inherited);

/* How a clip of that name plays unless its entry says otherwise. */
clip_playing inherited_playing(const tg_sheet *inherited, const char *name);

/* The first entry but `except` that is like the clip, or NULL. */
const char *find_clip_like(json_t *root, const char *name, const char *except);

#endif
