/* The records of a zip file, after PKWARE's APPNOTE. Any number of threads may read one file. */
#ifndef TG_FILES_ZIP_FORMAT_H
#define TG_FILES_ZIP_FORMAT_H

#include "base/memory.h"
#include "files/os.h"

typedef struct tg_zip_file {
    const throng_allocator *allocator;
    const uint8_t *bytes; /* or where that is NULL, `file` */
    tg_os_file file;
    uint64_t size;
    tg_error *failed_read; /* set by the functions below, in a copy of their own */
} tg_zip_file;

typedef struct tg_zip_entry {
    tg_status status; /* its version is the CRC */
    uint64_t header, packed_size;
    bool deflated;
} tg_zip_entry;

/* `name` is UTF-8, and may be written over. Unless `is_whole`, it was too long or held a zero byte. */
typedef bool tg_zip_visitor(void *user, char name[TG_PATH_SIZE], bool is_whole, const tg_zip_entry *entry);

/* The visitor gives false when out of memory. */
bool tg_zip_read_directory(const tg_zip_file *zip, tg_zip_visitor *visit, void *user, tg_error *error);

/* Fills `bytes`, which has the entry's size, and checks the CRC. */
bool tg_zip_unpack(const tg_zip_file *zip, const tg_zip_entry *entry, uint8_t *bytes, tg_error *error);

#endif
