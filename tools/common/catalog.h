/* The sheets that a folder or a zip holds. Link throng_source.
 *
 * Each file that reads as a sheet is one, unless another refers to it, as an atlas does to its picture. A folder that
 * holds nothing but pictures is one sheet. */
#ifndef COMMON_CATALOG_H
#define COMMON_CATALOG_H

#include "common/source.h"

typedef struct catalog_entry {
    const char *path;    /* for the source's reader */
    const char *name;    /* the part of that inside the source */
    const char *problem; /* why it does not load, or NULL */
    uint32_t image_count, clip_count;
} catalog_entry;

typedef struct catalog {
    TG_ARRAY(catalog_entry) entries; /* in natural order */
    tg_names texts;
} catalog;

/* A file, or a folder that is one sheet, gives one entry, which may not have been read. Release the result whether it
 * succeeds or not. */
bool catalog_list(const source *from, catalog *sheets, tg_error *error);
void catalog_release(const source *from, catalog *sheets);

/* Narrows `from->path` to one sheet. `name` is its path inside the source, or as much of the end of that as tells it
 * from the rest, with or without extensions. NULL is the only sheet there is. */
bool catalog_choose(source *from, const char *name, tg_error *error);

/* The same for a source that has been listed. */
bool catalog_choose_among(source *from, const catalog *sheets, const char *name, tg_error *error);

#endif
