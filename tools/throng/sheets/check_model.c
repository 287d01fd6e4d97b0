/* Models are read but not baked, which would take far longer and find no fault of the file's. */
#include "check.h"

#include "formats/assimp/assimp.h"

bool examine_model(checker *check, const tg_reader *reader, candidate *item, tg_error *error) {
    tg_bake_job job = {.reader = reader, .foreign = TG_ASSIMP_DECODER};
    if (model_file_at(reader, item->path) == TG_MODEL_PACK) {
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
