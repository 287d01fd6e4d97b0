/* Models are read but not baked, which would take far longer and find no fault of the file's. */
#include "check.h"

#include "formats/assimp/assimp.h"

static bool read_model(checker *check, const tg_reader *reader, const char *path, findings *found, tg_error *error) {
    tg_bake_job job = {.reader = reader, .foreign = TG_ASSIMP_DECODER};
    if (model_file_at(reader, path) == TG_MODEL_PACK) {
        tg_model model;
        bool read = tg_load_model(&job, path, &model, error);
        if (read) {
            tg_model_release(&model);
        }
        return read;
    }
    tg_rig rig;
    if (!tg_read_rig(&job, path, &rig, error)) {
        return false;
    }
    for (uint32_t i = 0; i < rig.clips.count; i++) {
        intern(check, &found->clips, rig.clips.items[i].name);
    }
    tg_rig_release(&rig);
    return true;
}

void check_model(checker *check, const tg_reader *reader, const char *path, bool named) {
    listener heard;
    start_listening(&heard, check, reader, path);
    findings found = {0};
    tg_error error;
    if (!read_model(check, &heard.reader, path, &found, &error)) {
        report_error(check, error.message);
    }
    stop_listening(&heard);
    add_characters(check, path, &found, false, named);
    release_findings(check, &found);
    check->checked++;
}
