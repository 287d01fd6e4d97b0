#include "common/models.h"

#include "files/path.h"
#include "formats/sequences.h"
#include "formats/unsupported.h"

bool is_named_as_model(const char *path) {
    static const char *const endings[] = {".gltf", ".glb", ".fbx", ".dae", ".throng"};
    bool named = false;
    for (size_t i = 0; i < TG_COUNT(endings); i++) {
        named = named || tg_path_ends_with(path, endings[i]);
    }
    return named;
}

tg_model_file model_file_at(const tg_reader *reader, const char *path) {
    tg_bytes file;
    tg_error ignored;
    if (!tg_files_read(reader->files, path, NULL, &file, &ignored)) {
        return TG_NOT_A_MODEL;
    }
    tg_model_file kind = tg_model_file_of(reader->allocator, file.data, file.size);
    tg_free(reader->allocator, file.data);
    return kind;
}

bool is_model(const tg_reader *reader, const char *path) {
    return tg_files_kind(reader->files, path, NULL) == THRONG_FILE_REGULAR &&
           (is_named_as_model(path) || model_file_at(reader, path) != TG_NOT_A_MODEL);
}

static bool list_within(const source *from, const char *path, throng_file_kind kind, uint32_t depth, tg_names *paths,
                        tg_error *error) {
    if (kind != THRONG_FILE_FOLDER) {
        bool found = !tg_has_picture_extension(path) && is_model(&from->reader, path) &&
                     (from->archive || !source_is_pack(path));
        return !found || tg_names_add(&from->allocator, paths, path) != TG_NONE || TG_FAIL_MEMORY(error);
    }
    if (depth > from->reader.limits.nesting) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "%s: folders nest more than %u deep, perhaps in a circle", from->path,
                       from->reader.limits.nesting);
    }
    tg_listing listing = {0};
    bool ok = tg_files_list(from->reader.files, path, NULL, &listing, error);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        char *inner = tg_path_join(&from->allocator, path, listing.items[i].name);
        ok = inner ? tg_is_clutter(listing.items[i].name) ||
                         list_within(from, inner, listing.items[i].kind, depth + 1, paths, error)
                   : TG_FAIL_MEMORY(error);
        tg_free(&from->allocator, inner);
    }
    tg_listing_release(&from->allocator, &listing);
    return ok;
}

bool list_models(const source *from, tg_names *paths, tg_error *error) {
    return list_within(from, from->path, tg_files_kind(from->reader.files, from->path, NULL), 0, paths, error);
}
