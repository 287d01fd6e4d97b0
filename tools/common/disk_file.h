/* Looking into a file on disk, whatever is mounted. Link throng_source. */
#ifndef COMMON_DISK_FILE_H
#define COMMON_DISK_FILE_H

#include "base/memory.h"

/* Reads up to `size` bytes, and returns how many there were: 0 where the file cannot be read. */
size_t read_file_start(const char *path, void *bytes, size_t size);

/* Whether `text` is within the first 256 bytes, as the comment is in a picture that one of our commands wrote. */
bool has_signature(const char *path, const char *text);

/* All of it, with a zero after the end, or nothing where it cannot be read. Give `data` to free. */
tg_bytes read_from_disk(const char *path);

#endif
