/* What the tools need of the operating system, beyond the library's files/os.h. Paths are UTF-8. Link throng_system. */
#ifndef COMMON_SYSTEM_H
#define COMMON_SYSTEM_H

#include "base/memory.h"

#include <stdio.h>

/* Call first in main. Gives the arguments in UTF-8, and has the standard streams pass UTF-8 on unchanged. */
char **system_start(int *argc, char **argv);

bool system_stderr_is_terminal(void);

/* Runs the program of that name from this one's folder, or else from the PATH, and exits as it does. Returns only on
 * failure, with errno set. `argv[0]` is not used. */
void system_exec(const char *name, char **argv);

#if defined(_WIN32)
/* For CreateProcessW. `arguments` ends with NULL. Free the result. */
wchar_t *system_command_line(const char *program, const char *const *arguments);
#endif

/* Normalized, without following links. NULL on failure. */
char *system_absolute_path(const throng_allocator *allocator, const char *path);

/* What every path to one file or folder has in common. */
typedef struct system_identity {
    uint64_t device, file;
} system_identity;

bool system_identify(const char *path, system_identity *identity);

static inline bool system_is_same_file(const char *path, const char *other) {
    system_identity first, second;
    return system_identify(path, &first) && system_identify(other, &second) && first.device == second.device &&
           first.file == second.file;
}

/* True also where something has that name already. Failure sets errno. */
bool system_make_folder(const char *path);

/* A stream whose bytes end up in memory. It must stay where it was opened. */
typedef struct memory_stream {
    FILE *file;
    char *bytes; /* once it is closed, with a zero after the end; free them even after a failure */
    size_t size;
} memory_stream;

bool memory_stream_open(memory_stream *stream);

/* False unless all that was written is there. */
bool memory_stream_close(memory_stream *stream);

#endif
