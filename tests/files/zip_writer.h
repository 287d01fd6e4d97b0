/* Writes zip files byte by byte, after PKWARE's APPNOTE, so that they can be odd or wrong. */
#ifndef TEST_FILES_ZIP_WRITER_H
#define TEST_FILES_ZIP_WRITER_H

#include "support/support.h"

typedef struct zip_entry {
    const char *name, *text;
    size_t size;           /* 0 where the text ends at a zero byte */
    uint64_t claimed_size; /* in place of the true one */
    const char *unicode_name;
    uint16_t method; /* only 8 is really packed */
    uint16_t flags;
    bool is_link;
} zip_entry;

typedef struct zip_bytes {
    uint8_t data[8192];
    size_t size;
} zip_bytes;

/* The entries end with one that has no name. */
zip_bytes make_zip(const zip_entry *entries, bool zip64);
void write_zip(const char *path, const zip_entry *entries);

#endif
