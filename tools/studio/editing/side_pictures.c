#include "side_pictures.h"

#include "files/os.h"
#include "files/path.h"
#include "formats/picture.h"
#include "loading.h"

#include <stdio.h>

/* Those of key pictures come first. */
static const char *const suffixes[] = {"_markers", "_keys", "-markers", "-keys", "_normal", "_n", "_emissive", "_mask"};
enum { KEY_SUFFIXES = 4 };

/* A key picture's path, as what lies on each side of its art's name. */
typedef struct naming {
    char before[TG_PATH_SIZE / 4], after[TG_PATH_SIZE / 4];
} naming;

static int stem_length(const char *path) {
    return (int)(tg_path_extension(path) - tg_path_name(path));
}

static bool naming_of(const document *model, naming *pattern) {
    if (!model || !model->now.keys) {
        return false;
    }
    const char *art = model->now.art, *keys = model->now.keys;
    size_t folder = (size_t)(tg_path_name(art) - art), stem = (size_t)stem_length(art);
    for (const char *at = tg_path_name(keys); strncmp(art, keys, folder) == 0 && *at; at++) {
        if (strncmp(at, art + folder, stem) == 0) {
            snprintf(pattern->before, sizeof pattern->before, "%.*s", (int)(at - keys - (ptrdiff_t)folder),
                     keys + folder);
            snprintf(pattern->after, sizeof pattern->after, "%s", at + stem);
            return true;
        }
    }
    return false;
}

static bool has_art(const tg_reader *reader, const char *path, const char *before, const char *after) {
    const char *name = tg_path_name(path);
    int stem = (int)strlen(name) - (int)strlen(before) - (int)strlen(after);
    if (stem <= 0 || strncmp(name, before, strlen(before)) != 0 || !tg_path_ends_with(name, after)) {
        return false;
    }
    for (const char *const *extension = tg_picture_extensions; *extension; extension++) {
        char art[TG_PATH_SIZE];
        snprintf(art, sizeof art, "%.*s%.*s%s", (int)(name - path), path, stem, name + strlen(before), *extension);
        if (strcmp(art, path) != 0 && tg_files_kind(reader->files, art, NULL) == THRONG_FILE_REGULAR) {
            return true;
        }
    }
    return false;
}

static bool has_suffix(const tg_reader *reader, const char *path, size_t suffix_count) {
    for (size_t i = 0; is_still_picture(path) && i < suffix_count; i++) {
        char after[32];
        snprintf(after, sizeof after, "%s%s", suffixes[i], tg_path_extension(path));
        if (has_art(reader, path, "", after)) {
            return true;
        }
    }
    return false;
}

bool is_side_picture(const tg_reader *reader, const char *path) {
    return has_suffix(reader, path, TG_COUNT(suffixes));
}

bool is_key_picture(const tg_reader *reader, const char *path) {
    return has_suffix(reader, path, KEY_SUFFIXES);
}

bool is_named_like_keys_of(const document *model, const char *path) {
    naming pattern;
    return (model->now.keys && strcmp(model->now.keys, path) == 0) ||
           (naming_of(model, &pattern) && has_art(model->reader, path, pattern.before, pattern.after));
}

static bool have_same_size(const tg_reader *outer, const char *first, const char *second) {
    tg_reader reader = *outer;
    reader.warn = NULL;
    tg_picture a = {0}, b = {0};
    tg_error ignored;
    bool same = tg_read_picture(&reader, first, &a, &ignored) && tg_read_picture(&reader, second, &b, &ignored) &&
                a.width == b.width && a.height == b.height;
    tg_picture_release(reader.allocator, &a);
    tg_picture_release(reader.allocator, &b);
    return same;
}

static char *try_naming(const document *doc, const naming *pattern) {
    const char *art = doc->now.art, *name = tg_path_name(art);
    size_t folder = (size_t)(tg_path_name(doc->path) - doc->path);
    char path[TG_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s%.*s%s", (int)(name - art), art, pattern->before, stem_length(art), name,
             pattern->after);
    if (strcmp(path, art) == 0 || !have_same_size(doc->reader, path, art)) {
        return NULL;
    }
    /* The sheet file may be in another folder than its art. */
    const char *written = json_string_value(json_object_get(first_source(doc->now.tree), "path"));
    if (strncmp(path, doc->path, folder) == 0 || !written) {
        return tg_copy_text(doc->reader->allocator, path + folder);
    }
    return tg_path_beside(doc->reader->allocator, written, path + (name - art));
}

char *find_key_picture(const document *doc, const document *model) {
    naming pattern;
    char *found = doc->now.art && naming_of(model, &pattern) ? try_naming(doc, &pattern) : NULL;
    for (size_t i = 0; doc->now.art && !found && i < KEY_SUFFIXES; i++) {
        *pattern.before = 0;
        snprintf(pattern.after, sizeof pattern.after, "%s.png", suffixes[i]);
        found = try_naming(doc, &pattern);
    }
    return found;
}
