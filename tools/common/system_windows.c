#include "common/system.h"

#include "base/map.h"
#include "files/path.h"
#include "files/paths_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <wchar.h>

static UINT console_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

/* main's own arguments are in a code page that lacks most of the world's letters. These last as long as the program. */
static char **utf8_arguments(int *argc) {
    int count;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    size_t room = 3 * wcslen(GetCommandLineW()) + 3 * MAX_PATH;
    char **argv = words ? calloc(1, ((size_t)count + 1) * sizeof *argv + room) : NULL;
    if (argv) {
        char *text = (char *)(argv + count + 1);
        const char *end = text + room;
        for (int i = 0; i < count; i++) {
            argv[i] = text;
            text += WideCharToMultiByte(CP_UTF8, 0, words[i], -1, text, (int)(end - text), NULL, NULL);
        }
        *argc = count;
    }
    LocalFree(words);
    return argv;
}

char **system_start(int *argc, char **argv) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    char **converted = utf8_arguments(argc);
    return converted ? converted : argv;
}

/* _isatty says yes to NUL too. */
bool system_stderr_is_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

/* Windows reads a word up to a quote, and backslashes stand for themselves except before one. */
static char *put_quoted(char *line, const char *word) {
    *line++ = '"';
    for (size_t slashes = 0;; word++) {
        if (*word == '"' || *word == 0) {
            memset(line, '\\', slashes + (*word == '"'));
            line += slashes + (*word == '"');
        }
        if (*word == 0) {
            break;
        }
        slashes = *word == '\\' ? slashes + 1 : 0;
        *line++ = *word;
    }
    *line++ = '"';
    return line;
}

wchar_t *system_command_line(const char *program, const char *const *arguments) {
    size_t room = 2 * strlen(program) + 3;
    for (size_t i = 0; arguments[i]; i++) {
        room += 2 * strlen(arguments[i]) + 3;
    }
    char *line = calloc(room, 1);
    wchar_t *wide = line ? calloc(room, sizeof *wide) : NULL;
    if (wide) {
        for (char *end = put_quoted(line, program); *arguments; arguments++) {
            *end++ = ' ';
            end = put_quoted(end, *arguments);
        }
        MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, (int)room);
    }
    free(line);
    return wide;
}

/* CreateProcessW looks in this program's folder first. */
void system_exec(const char *name, char **argv) {
    wchar_t *line = system_command_line(name, (const char *const *)argv + 1);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (line && CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        DWORD status = 1;
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        exit((int)status);
    }
    free(line);
    errno = ENOENT;
}

char *system_absolute_path(const throng_allocator *allocator, const char *path) {
    tg_wide_path wide;
    char full[TG_PATH_SIZE];
    return tg_widen_path(path, &wide) && tg_narrow_path(wide.text, -1, full) ? tg_path_normalize(allocator, full)
                                                                             : NULL;
}

bool system_identify(const char *path, system_identity *identity) {
    HANDLE handle = tg_open_attributes(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION found = {0};
    bool known = GetFileInformationByHandle(handle, &found);
    CloseHandle(handle);
    *identity = (system_identity){found.dwVolumeSerialNumber, tg_pair(found.nFileIndexHigh, found.nFileIndexLow)};
    return known;
}

bool system_make_folder(const char *path) {
    tg_wide_path wide;
    if (tg_widen_path(path, &wide) && (CreateDirectoryW(wide.text, NULL) || GetLastError() == ERROR_ALREADY_EXISTS)) {
        return true;
    }
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EINVAL;
    return false;
}

/* The C library has no stream over memory, but a temporary file stays in the system's cache. */
bool memory_stream_open(memory_stream *stream) {
    *stream = (memory_stream){0};
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"thr", 0, path)) {
        stream->file = _wfopen(path, L"w+bTD");
    }
    return stream->file != NULL;
}

bool memory_stream_close(memory_stream *stream) {
    long size = fflush(stream->file) != 0 || ferror(stream->file) ? -1 : ftell(stream->file);
    stream->bytes = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    rewind(stream->file);
    stream->size = stream->bytes ? fread(stream->bytes, 1, (size_t)size, stream->file) : 0;
    fclose(stream->file);
    stream->file = NULL;
    return stream->bytes && stream->size == (size_t)size;
}
