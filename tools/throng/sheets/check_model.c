/* Models are read but not baked, which would take far longer and find no fault of the file's. */
#include "check.h"

#include "bake/bake.h"
#include "files/path.h"
#include "formats/assimp/assimp.h"

bool is_named_as_model(const char *path) {
    static const char *const endings[] = {".gltf", ".glb", ".fbx", ".dae", ".throng"};
    bool named = false;
    for (size_t i = 0; i < TG_COUNT(endings); i++) {
        named = named || tg_path_ends_with(path, endings[i]);
    }
    return named;
}

static tg_model_file kind_of(const tg_reader *reader, const char *path) {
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
           (is_named_as_model(path) || kind_of(reader, path) != TG_NOT_A_MODEL);
}

bool examine_model(checker *check, const tg_reader *reader, candidate *item, tg_error *error) {
    tg_bake_job job = {.reader = reader, .foreign = TG_ASSIMP_DECODER};
    if (kind_of(reader, item->path) == TG_MODEL_PACK) {
        tg_model model;
        bool read = tg_load_model(&job, item->path, &model, error);
        if (read) {
            tg_model_release(&model);
        }
        return read;
    }
    tg_rig rig;
    if (!tg_read_rig(&job, item->path, &rig, error)) {
        return false;
    }
    for (uint32_t i = 0; i < rig.clips.count; i++) {
        list_clip(check, item, rig.clips.items[i].name);
    }
    tg_rig_release(&rig);
    return true;
}
