/* Writing a file so that it is never seen, or left, half written. */
#ifndef TG_FILES_SAVE_H
#define TG_FILES_SAVE_H

#include "base/error.h"

/* Writes a temporary file beside `path`, flushes it to the disk and renames it over. On failure any old file is whole
 * and nothing is left behind. An old file's permissions are kept, and a symbolic link is written through. The path is
 * the operating system's own, whatever is mounted, and messages name it. */
bool tg_save_file(const char *path, const void *bytes, size_t size, tg_error *error);

#endif
