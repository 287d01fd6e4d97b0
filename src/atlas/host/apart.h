/* On the game's own renderer each page is a texture apart, so a change of page is another draw, and nothing can be
 * copied from one to another. */
#ifndef TG_ATLAS_HOST_APART_H
#define TG_ATLAS_HOST_APART_H

#include "atlas/pages.h"

/* apart.c. Does the work of tg_pages_resize, by making and destroying single pages. */
bool tg_pages_resize_apart(tg_atlas *atlas, uint32_t count, tg_error *error);

/* gather.c. Brings what has been drawn lately onto as few pages as hold it, by uploading about `allowance` bytes of it
 * again. */
void tg_atlas_gather(tg_atlas *atlas, size_t allowance);

#endif
