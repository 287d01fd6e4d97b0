/* The sheets that a folder holds.
 *
 * Each file that reads as a sheet is one, unless another refers to it, as an atlas does to its picture. A folder that
 * holds nothing but pictures is one sheet. */
#ifndef TG_FORMATS_CATALOG_H
#define TG_FORMATS_CATALOG_H

#include "base/names.h"
#include "formats/reader.h"

typedef struct tg_catalog_entry {
    const char *path;    /* for the reader */
    const char *name;    /* the part of that inside the folder */
    const char *problem; /* why it does not load, or NULL */
    uint32_t image_count, clip_count, first_clip;
} tg_catalog_entry;

typedef struct tg_catalog {
    tg_error failed_read;               /* the latest, which may have kept a sheet or its clips out; or THRONG_OK */
    TG_ARRAY(tg_catalog_entry) entries; /* in natural order */
    TG_ARRAY(const char *) clips;       /* their names */
    TG_ARRAY(const char *) paths;       /* of all that could be loaded, the entries and their parts alike */
    tg_names texts;
} tg_catalog;

typedef enum tg_catalog_effort {
    TG_CATALOG_READ_PARTS, /* a path that is itself the one sheet is left unread, for the caller to read */
    TG_CATALOG_READ_ALL
} tg_catalog_effort;

/* A file, or a folder that is one sheet, gives one entry. Release the result whether it succeeds or not. */
bool tg_catalog_list(const tg_reader *reader, const char *path, tg_catalog_effort effort, tg_catalog *sheets,
                     tg_error *error);
void tg_catalog_release(const tg_reader *reader, tg_catalog *sheets);

#endif
