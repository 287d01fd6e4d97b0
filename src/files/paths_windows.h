/* Between our UTF-8 paths and the ones that Win32's wide functions take. Failures set the thread's last error. */
#ifndef TG_FILES_PATHS_WINDOWS_H
#define TG_FILES_PATHS_WINDOWS_H

#include "base/win32.h"
#include "files/os.h"

/* Absolute, and starting with \\?\, which lifts the limit of 260 characters. */
typedef struct tg_wide_path {
    wchar_t text[TG_PATH_SIZE];
} tg_wide_path;

/* The last error for a path such as NUL, COM1 or \\.\pipe\name. */
enum { TG_ERROR_DEVICE = ERROR_BAD_DEVICE };

bool tg_widen_path(const char *path, tg_wide_path *wide);

/* Gives "C:/a" or "//server/share/a". `length` counts characters, and is -1 for all up to a zero. */
bool tg_narrow_path(const wchar_t *wide, int length, char path[TG_PATH_SIZE]);

/* Opens a file or folder, and leaves other programs free to write, rename and delete it. */
HANDLE tg_open_shared(const wchar_t *path, DWORD access, DWORD flags);

/* Such a handle is in nobody's way, whatever they share. */
HANDLE tg_open_attributes(const char *path);

/* With links, substituted drives and short names resolved. */
bool tg_final_path(const char *path, tg_wide_path *final);

#endif
