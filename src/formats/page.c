/* Finds the picture of an atlas, whose reference is often stale: it was renamed, or is a path on another machine. */
#include "files/path.h"
#include "formats/format.h"
#include "formats/picture.h"
#include "formats/text.h"

#include <stdio.h>

typedef struct page_search {
    const tg_reader *reader;
    const char *file;
    char *found;
    bool out_of_memory;
} page_search;

/* Whether the search is over. */
static bool try_path(page_search *search, const char *reference) {
    const tg_reader *reader = search->reader;
    char *path = tg_path_beside(reader->allocator, search->file, reference);
    search->out_of_memory = !path;
    if (path && tg_files_kind(reader->files, path, reader->trail) != THRONG_FILE_REGULAR) {
        tg_free(reader->allocator, path);
        return false;
    }
    search->found = path;
    return true;
}

/* Art made on Windows or macOS gets away with the wrong letter case. The listing stays out of the trail, or any new
 * file in the folder would reload the atlas. */
static bool try_other_case(page_search *search, const char *name) {
    const tg_reader *reader = search->reader;
    char *folder = tg_path_beside(reader->allocator, search->file, ".");
    tg_listing listing = {0};
    tg_error error = {.code = THRONG_ERROR_MEMORY};
    bool listed = folder && tg_files_list(reader->files, folder, NULL, &listing, &error);
    bool over = search->out_of_memory = !listed && error.code == THRONG_ERROR_MEMORY;
    for (uint32_t i = 0; listed && !over && i < listing.count; i++) {
        const char *entry = listing.items[i].name;
        over = tg_is_same_word(entry, name) && try_path(search, entry);
    }
    tg_listing_release(reader->allocator, &listing);
    tg_free(reader->allocator, folder);
    return over;
}

static bool try_name(page_search *search, const char *name) {
    return try_path(search, name) || try_other_case(search, name);
}

static bool try_own_stem(page_search *search) {
    const char *own = tg_path_name(search->file);
    size_t size = strlen(own) + sizeof ".jpeg";
    char *name = tg_alloc(search->reader->allocator, size, 1);
    bool over = search->out_of_memory = !name;
    for (size_t i = 0; !over && tg_picture_extensions[i]; i++) {
        snprintf(name, size, "%.*s%s", (int)(tg_path_extension(own) - own), own, tg_picture_extensions[i]);
        over = try_name(search, name);
    }
    tg_free(search->reader->allocator, name);
    return over;
}

static bool read_page(const tg_reader *reader, const char *file, const char *reference, bool alone, tg_picture *picture,
                      tg_error *error) {
    *picture = (tg_picture){0};
    page_search search = {.reader = reader, .file = file};
    bool named = reference && *reference;
    bool exact = named && try_path(&search, reference);
    if (!exact && !(named && try_name(&search, tg_path_name(reference))) && !(alone && try_own_stem(&search))) {
        return named ? TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "its picture '%s' does not exist", reference)
                     : TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "it names no picture, and none beside it has its name");
    }
    if (search.out_of_memory) {
        return TG_FAIL_MEMORY(error);
    }
    if (named && !exact) {
        tg_note(reader, "%s: its picture '%s' does not exist, so '%s' is used", file, reference, search.found);
    }
    bool read = tg_read_picture(reader, search.found, picture, error);
    tg_free(reader->allocator, search.found);
    return read;
}

bool tg_read_page(const tg_reader *reader, const char *file, const char *reference, tg_picture *picture,
                  tg_error *error) {
    return read_page(reader, file, reference, true, picture, error);
}

bool tg_read_one_of_pages(const tg_reader *reader, const char *file, const char *reference, tg_picture *picture,
                          tg_error *error) {
    return read_page(reader, file, reference, false, picture, error);
}
