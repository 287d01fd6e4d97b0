#include "files/paths_windows.h"

#include <wchar.h>

static bool fail_as(DWORD code) {
    SetLastError(code);
    return false;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static void replace_start(wchar_t *text, size_t length, const wchar_t *start) {
    memmove(text + wcslen(start), text + length, (wcslen(text + length) + 1) * sizeof *text);
    memcpy(text, start, wcslen(start) * sizeof *text);
}

/* The prefix turns off Win32's own reading of slashes, dots and the current folder, so that is done first. */
bool tg_widen_path(const char *path, tg_wide_path *wide) {
    enum { ROOM = TG_PATH_SIZE - sizeof "\\\\?\\UNC" };
    wchar_t given[TG_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, TG_PATH_SIZE)) {
        return GetLastError() == ERROR_INSUFFICIENT_BUFFER && fail_as(ERROR_FILENAME_EXCED_RANGE);
    }
    wchar_t *full = wide->text;
    DWORD length = GetFullPathNameW(given, ROOM, full, NULL);
    if (length == 0 || length >= ROOM) {
        return fail_as(length ? ERROR_FILENAME_EXCED_RANGE : ERROR_PATH_NOT_FOUND);
    }
    if (starts_with(full, L"\\\\.\\")) {
        full[2] = L'?';
        return (length > 6 && starts_with(full + 5, L":\\")) || fail_as(TG_ERROR_DEVICE);
    }
    if (!starts_with(full, L"\\\\")) {
        replace_start(full, 0, L"\\\\?\\");
    } else if (!starts_with(full, L"\\\\?\\")) {
        replace_start(full, 2, L"\\\\?\\UNC\\");
    }
    return true;
}

bool tg_narrow_path(const wchar_t *wide, int length, char path[TG_PATH_SIZE]) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, length, path, TG_PATH_SIZE - 1, NULL, NULL);
    if (size == 0) {
        return fail_as(ERROR_FILENAME_EXCED_RANGE);
    }
    path[size] = 0;
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    if (strncmp(path, "/?\?/", 4) == 0) { /* as links store it */
        path[1] = '/';
    }
    if (strncmp(path, "//?/UNC/", 8) == 0) {
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    } else if (strncmp(path, "//?/", 4) == 0 && path[4] && path[5] == ':') {
        memmove(path, path + 4, strlen(path + 4) + 1);
    }
    return true;
}

HANDLE tg_open_shared(const wchar_t *path, DWORD access, DWORD flags) {
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

HANDLE tg_open_attributes(const char *path) {
    tg_wide_path wide;
    return tg_widen_path(path, &wide) ? tg_open_shared(wide.text, FILE_READ_ATTRIBUTES, 0) : INVALID_HANDLE_VALUE;
}

bool tg_final_path(const char *path, tg_wide_path *final) {
    HANDLE handle = tg_open_attributes(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(handle, final->text, TG_PATH_SIZE, VOLUME_NAME_DOS);
    CloseHandle(handle);
    /* Some RAM disks and virtual drives cannot say. */
    return length ? length < TG_PATH_SIZE : tg_widen_path(path, final);
}
