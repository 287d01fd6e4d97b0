#include "common/system.h"

#include "files/os.h"
#include "files/path.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

char **system_start(int *argc, char **argv) { /* NOLINT(readability-non-const-parameter): Windows sets it */
    (void)argc;
    /* So that a limit on file size is an error like a full disk, and leaves nothing behind. */
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

bool system_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

static bool find_self(char self[TG_PATH_SIZE]) {
#if defined(__APPLE__)
    char started_as[TG_PATH_SIZE];
    return _NSGetExecutablePath(started_as, &(uint32_t){sizeof started_as}) == 0 && tg_os_resolve(started_as, self);
#else
    return tg_os_resolve("/proc/self/exe", self);
#endif
}

void system_exec(const char *name, char **argv) {
    char self[TG_PATH_SIZE];
    static char program[2 * TG_PATH_SIZE];
    int folder = find_self(self) ? (int)(tg_path_name(self) - self) : 0;
    snprintf(program, sizeof program, "%.*s%s", folder, self, name);
    argv[0] = program + folder;
    if (folder) {
        execv(program, argv);
    }
    execvp(name, argv);
}

char *system_absolute_path(const throng_allocator *allocator, const char *path) {
    char here[TG_PATH_SIZE] = "";
    return tg_path_is_absolute(path) || getcwd(here, sizeof here) ? tg_path_join(allocator, here, path) : NULL;
}

bool system_identify(const char *path, system_identity *identity) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *identity = (system_identity){(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return true;
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool memory_stream_open(memory_stream *stream) {
    *stream = (memory_stream){0};
    stream->file = open_memstream(&stream->bytes, &stream->size);
    return stream->file != NULL;
}

bool memory_stream_close(memory_stream *stream) {
    bool whole = !ferror(stream->file);
    whole = fclose(stream->file) == 0 && whole;
    stream->file = NULL;
    return whole;
}
