/* Decides which sheets a path on the command line stands for. */
#include "desktop.h"

#include "files/path.h"

#include <string.h>

typedef struct search {
    host *app;
    const tg_reader *reader;
    TG_ARRAY(char *) paths;
} search;

static bool has_extension(const char *name, const char *const *extensions) {
    while (*extensions && !tg_path_ends_with(name, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

static void add_path(search *s, const char *path) {
    char *copy = tg_copy_text(s->reader->allocator, path);
    if (!copy || !TG_PUSH(s->reader->allocator, &s->paths, copy)) {
        tg_free(s->reader->allocator, copy);
        host_fail(s->app, "out of memory");
    }
}

static void forget_paths(search *s, uint32_t kept) {
    while (s->paths.count > kept) {
        tg_free(s->reader->allocator, s->paths.items[--s->paths.count]);
    }
}

/* A folder that holds nothing but pictures, however deep, is one sheet; so is an Animate export. In any other, each
 * file that describes a sheet stands for itself. Returns whether there was such a file. */
static bool search_folder(search *s, const char *folder, uint32_t depth) {
    static const char *const sheets[] = {".ase", ".aseprite", ".json", ".xml", ".atlas", ".gif", ".throng", NULL};
    static const char *const pictures[] = {".png", ".jpg", ".jpeg", NULL};
    tg_listing listing = {0};
    tg_error error;
    if (!tg_files_list(s->reader->files, folder, NULL, &listing, &error)) {
        host_fail(s->app, "%s", error.message);
        return false;
    }
    uint32_t first = s->paths.count;
    bool has_sheets = false;
    bool has_pictures = false;
    bool is_export = false;
    for (uint32_t i = 0; i < listing.count; i++) {
        const tg_entry *entry = &listing.items[i];
        bool hidden = entry->name[0] == '.' || strcmp(entry->name, "__MACOSX") == 0;
        char *path = hidden ? NULL : tg_path_join(s->reader->allocator, folder, entry->name);
        if (path && entry->kind == THRONG_FILE_FOLDER) {
            has_sheets |= depth < s->reader->limits.nesting && search_folder(s, path, depth + 1);
        } else if (path && has_extension(path, sheets)) {
            add_path(s, path);
            has_sheets = true;
            is_export |= strlen(entry->name) == strlen("Animation.json") && tg_path_ends_with(path, "Animation.json");
        } else if (path) {
            has_pictures |= has_extension(path, pictures);
        }
        tg_free(s->reader->allocator, path);
    }
    tg_listing_release(s->reader->allocator, &listing);
    if (is_export || (!has_sheets && (has_pictures || s->paths.count > first))) {
        forget_paths(s, first);
        add_path(s, folder);
    }
    return has_sheets;
}

void host_find_user_sheets(host *app, void (*found)(void *user, throng_sheet sheet), void *user) {
    const source *from = &app->state->platform->user_art;
    search s = {app, &from->reader, {0}};
    if (tg_files_kind(from->reader.files, from->path, NULL) == THRONG_FILE_FOLDER) {
        search_folder(&s, from->path, 0);
    } else {
        add_path(&s, from->path);
    }
    for (uint32_t i = 0; i < s.paths.count; i++) {
        throng_sheet sheet = throng_load_sheet(app->throng, s.paths.items[i]);
        if (throng_wait_for_sheet(app->throng, sheet) == THRONG_OK) {
            found(user, sheet);
        }
    }
    /* A stray file among good ones has been named, and is no reason to fail. */
    app->state->errors = 0;
    forget_paths(&s, 0);
    TG_RELEASE(from->reader.allocator, &s.paths);
}
