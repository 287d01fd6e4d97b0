#include "depfile.h"

#include "common/disk_file.h"
#include "files/os.h"
#include "files/save.h"
#include "formats/pack/writer.h"

#include <stdlib.h>

/* What the build tools cannot all be made to read becomes a wildcard. Make then finds the file, and Ninja, which does
 * not, packs again each time. */
static void put_escaped(tg_output *output, const char *path) {
    for (const char *at = path; *at; at++) {
        bool is_drive = *at == ':' && at == path + 1 && at[1] == '/';
        if (strchr(" #$", *at)) {
            tg_put_bytes(output, *at == '$' ? "$" : "\\", 1);
        }
        tg_put_bytes(output, strchr(":;|=\t\n", *at) && !is_drive ? "?" : at, 1);
    }
}

bool is_depfile(const char *path) {
    char start[2 * TG_PATH_SIZE] = {0};
    read_file_start(path, start, sizeof start - 1);
    const char *rule = strstr(start, ": \\\n");
    return rule && rule + 3 == strchr(start, '\n');
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool save_depfile(const throng_allocator *allocator, const char *path, const char *target, const tg_names *inputs,
                  tg_error *error) {
    uint32_t count = inputs->texts.count;
    const char **sorted = (const char **)tg_alloc(allocator, count, sizeof *sorted);
    if (!sorted) {
        return TG_FAIL_MEMORY(error);
    }
    memcpy((void *)sorted, (const void *)inputs->texts.items, count * sizeof *sorted);
    qsort((void *)sorted, count, sizeof *sorted, by_text);
    tg_output text = {.allocator = allocator};
    put_escaped(&text, target);
    tg_put_bytes(&text, ":", 1);
    for (uint32_t i = 0; i < count; i++) {
        tg_put_bytes(&text, " \\\n  ", 5);
        put_escaped(&text, sorted[i]);
    }
    tg_put_bytes(&text, "\n", 1);
    /* An empty rule for each keeps Make going when it has been deleted. */
    for (uint32_t i = 0; i < count; i++) {
        put_escaped(&text, sorted[i]);
        tg_put_bytes(&text, ":\n", 2);
    }
    bool saved = text.failed ? TG_FAIL_MEMORY(error) : tg_save_file(path, text.bytes.items, text.bytes.count, error);
    tg_free(allocator, (void *)sorted);
    TG_RELEASE(allocator, &text.bytes);
    return saved;
}
