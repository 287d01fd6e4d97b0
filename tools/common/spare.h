/* Keeps a command from writing over what its user cannot make again. Link throng_source. */
#ifndef COMMON_SPARE_H
#define COMMON_SPARE_H

#include "common/source.h"

/* The files on disk that a command has read, under any of their names. Empty when zeroed. */
typedef struct files_read {
    tg_map identities;
} files_read;

/* Adds what a trail of the source's reader holds. */
bool files_read_add(files_read *read, const source *from, const tg_trail *trail, tg_error *error);
bool files_read_has(const files_read *read, const char *path);
void files_read_release(files_read *read, const source *from);

/* Fails where the output is one of the files in the trail. */
bool spare_inputs(const source *from, const tg_trail *trail, const char *output, tg_error *error);

/* Fails where the output is a file with something in it that is not of the kind to be written. `kind` is as "a pack".
 */
bool spare_other_kinds(const char *output, bool (*is_of_kind)(const char *path), const char *kind, tg_error *error);

#endif
