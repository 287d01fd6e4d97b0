#include "common/models.h"

#include "files/path.h"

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
           (tg_has_model_extension(path) || tg_path_ends_with(path, ".throng") ||
            model_file_at(reader, path) != TG_NOT_A_MODEL);
}

bool is_model_within(const source *from, const char *path) {
    return is_model(&from->reader, path) && (from->archive || !source_is_pack(path));
}

bool list_models(const source *from, const tg_catalog *sheets, tg_names *paths, tg_error *error) {
    for (uint32_t i = 0; sheets->items && i < sheets->tree.count; i++) {
        const tg_tree_node *node = &sheets->tree.items[i];
        if (node->kind == TG_TREE_FILE && !sheets->items[i].is_sheet && is_model_within(from, node->path) &&
            tg_names_add(&from->allocator, paths, node->path) == TG_NONE) {
            return TG_FAIL_MEMORY(error);
        }
    }
    return true;
}
