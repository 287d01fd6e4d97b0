#include "common/disk_file.h"

#include "files/os.h"

#include <stdlib.h>
#include <string.h>

size_t read_file_start(const char *path, void *bytes, size_t size) {
    tg_error ignored;
    tg_os_file file;
    if (tg_os_status(path).kind != THRONG_FILE_REGULAR || !tg_os_open(path, &file, &ignored)) {
        return 0;
    }
    size_t got = 0;
    const bool read = tg_os_read(file, 0, bytes, size, &got, &ignored);
    tg_os_close(file);
    return read ? got : 0;
}

bool has_signature(const char *path, const char *text) {
    char start[256];
    const size_t size = read_file_start(path, start, sizeof start);
    for (size_t at = 0; at + strlen(text) <= size; at++) {
        if (memcmp(start + at, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

tg_bytes read_from_disk(const char *path) {
    const tg_status status = tg_os_status(path);
    const size_t size = (size_t)status.size;
    uint8_t *data = status.kind == THRONG_FILE_REGULAR && status.size < 1024 * TG_MIB ? calloc(size + 1, 1) : NULL;
    if (data && read_file_start(path, data, size) == size) {
        return (tg_bytes){data, size};
    }
    free(data);
    return (tg_bytes){0};
}
