/* Paths as text. Results have forward slashes, no "." or needless slash, and ".." only where it leads the path. The
 * current folder, or the root of the mounts, is ".". Those that allocate return NULL when out of memory. */
#ifndef TG_FILES_PATH_H
#define TG_FILES_PATH_H

#include "base/memory.h"

char *tg_path_normalize(const throng_allocator *allocator, const char *path);

/* `name` inside `folder`, unless `name` is absolute. */
char *tg_path_join(const throng_allocator *allocator, const char *folder, const char *name);

/* Where a reference written in `file` leads. */
char *tg_path_beside(const throng_allocator *allocator, const char *file, const char *reference);

/* Whether it starts with a slash or a drive letter. */
bool tg_path_is_absolute(const char *path);

/* How many characters name the root: "/", "C:/" or, on Windows, "//server/share/". 0 in a relative path. */
size_t tg_path_root_length(const char *path);

/* How many name the folder that holds it, with no last slash but a root's. A root holds itself. */
size_t tg_path_folder_length(const char *path);

/* What follows the last slash of either kind. */
const char *tg_path_name(const char *path);

/* The name's last dot and what follows, or the end of the string. */
const char *tg_path_extension(const char *path);

/* Ignores the case of ASCII letters. */
bool tg_path_ends_with(const char *path, const char *ending);

/* Copies the path, with forward slashes and no other change. False where it does not fit. */
bool tg_path_copy(char *copy, size_t size, const char *path);

/* The result is never longer, but for "" becoming ".". */
void tg_path_normalize_in_place(char *path);

/* Whether a normalized path is absolute or starts by going up. */
bool tg_path_escapes(const char *path);

/* The rest of `path` after `folder`: "." for the folder itself, and NULL for a path elsewhere. Both are normalized. */
const char *tg_path_within(const char *folder, const char *path);

#endif
