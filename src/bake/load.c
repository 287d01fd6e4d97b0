/* Tells what kind of file a model is in, and takes it to its reader. */
#include "bake/bake.h"

#include "formats/format.h"
#include "formats/gltf/gltf.h"
#include "formats/pack/model_entry.h"
#include "formats/strangers.h"
#include "formats/text.h"
#include "gpu/table.h"

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static bool has_key(const char *text, const char *quoted) {
    for (const char *at = strstr(text, quoted); at; at = strstr(at + 1, quoted)) {
        if (*tg_skip_space(at + strlen(quoted)) == ':') {
            return true;
        }
    }
    return false;
}

static tg_model_file kind_of_text(const char *text) {
    char first = *tg_skip_space(text);
    if (first == '{') {
        bool content = has_key(text, "\"accessors\"") || has_key(text, "\"nodes\"") || has_key(text, "\"scenes\"");
        return content && has_key(text, "\"asset\"") ? TG_MODEL_GLTF : TG_NOT_A_MODEL;
    }
    if (first == '<') {
        return strstr(text, "<COLLADA") ? TG_MODEL_COLLADA : TG_NOT_A_MODEL;
    }
    return strstr(text, "FBXHeaderExtension:") ? TG_MODEL_FBX : TG_NOT_A_MODEL;
}

tg_model_file tg_model_file_of(const throng_allocator *allocator, const uint8_t *bytes, size_t size) {
    if (tg_is_pack(bytes, size)) {
        return TG_MODEL_PACK;
    }
    if (starts_with(bytes, size, TG_GLB_SIGNATURE)) {
        return TG_MODEL_GLTF;
    }
    if (starts_with(bytes, size, "Kaydara FBX Binary")) {
        return TG_MODEL_FBX;
    }
    tg_error error = {0};
    char *text = tg_looks_like_text(bytes, size) ? tg_decode_text(allocator, bytes, size, &error) : NULL;
    tg_model_file kind = text                                ? kind_of_text(text)
                         : error.code == THRONG_ERROR_MEMORY ? TG_MODEL_UNDECIDED
                                                             : TG_NOT_A_MODEL;
    tg_free(allocator, text);
    return kind;
}

/* NULL on failure. */
static tg_rig_decoder *decoder_for(const tg_bake_job *job, tg_bytes file, tg_error *error) {
    tg_model_file kind = tg_model_file_of(job->reader->allocator, file.data, file.size);
    if (kind == TG_MODEL_UNDECIDED) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    if (kind == TG_MODEL_FBX || kind == TG_MODEL_COLLADA) {
        tg_set_error(error, THRONG_ERROR_UNSUPPORTED,
                     "FBX and COLLADA are read only by `throng bake`, when built with THRONG_WITH_ASSIMP; load the "
                     "pack that it makes");
        return job->foreign;
    }
    if (kind == TG_MODEL_PACK) {
        tg_set_error(error, THRONG_ERROR_FORMAT, "it is a pack, which is baked already; give its source file");
        return NULL;
    }
    if (tg_explain_lfs_pointer(file.data, file.size, error)) {
        return NULL;
    }
    /* Text that may be a damaged glTF goes to that reader, which can say where it is wrong. */
    if (kind == TG_NOT_A_MODEL && !tg_looks_like_text(file.data, file.size)) {
        tg_set_error(error, THRONG_ERROR_FORMAT,
                     "it is not a pack, glTF, GLB, FBX or COLLADA, or its start is damaged");
        return NULL;
    }
#if THRONG_WITH_GLTF
    return tg_decode_gltf;
#else
    tg_set_error(error, THRONG_ERROR_UNSUPPORTED, "it is not a pack, and this build has switched off THRONG_WITH_GLTF");
    return NULL;
#endif
}

static bool decode_rig(const tg_bake_job *job, const char *path, tg_bytes file, tg_rig *rig, tg_error *error) {
    tg_rig_init(rig, job->reader->allocator, &job->reader->limits);
    tg_rig_decoder *decode = decoder_for(job, file, error);
    if (decode && decode(job->reader, path, file.data, file.size, rig, error) && tg_rig_finish(rig, error)) {
        return true;
    }
    tg_rig_release(rig);
    tg_name_file(error, path);
    return false;
}

static bool read_whole(const tg_reader *reader, const char *path, tg_bytes *file, tg_error *error) {
    if (!tg_files_read(reader->files, path, reader->trail, file, error)) {
        return false;
    }
    if (file->size == 0) {
        tg_free(reader->allocator, file->data);
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "%s: the file is empty", path);
    }
    return true;
}

bool tg_read_rig(const tg_bake_job *job, const char *path, tg_rig *rig, tg_error *error) {
    tg_bytes file;
    if (!read_whole(job->reader, path, &file, error)) {
        return false;
    }
    bool read = decode_rig(job, path, file, rig, error);
    tg_free(job->reader->allocator, file.data);
    return read;
}

static bool unpack_model(const tg_reader *reader, const char *path, tg_bytes file, tg_model *model, tg_error *error) {
    tg_pack pack;
    if (!tg_pack_open(&pack, reader->allocator, &(tg_pack_input){.user = file.data, .size = file.size}, error)) {
        return TG_FAIL_IN(error, "%s", path);
    }
    const tg_pack_entry *entry = tg_pack_find(&pack, NULL, TG_PACK_MODEL);
    tg_model_init(model, reader->allocator, &reader->limits);
    bool read = entry ? tg_pack_read_model(&pack, entry, model, error)
                      : TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "the pack holds no model");
    tg_pack_close(&pack);
    if (!read) {
        tg_model_release(model);
    }
    return read || TG_FAIL_IN(error, "%s", path);
}

static bool bake_source(tg_bake_job *job, const char *path, tg_bytes file, tg_model *model, tg_error *error) {
#if THRONG_WITH_GLTF
    tg_rig rig;
    if (!decode_rig(job, path, file, &rig, error)) {
        return false;
    }
    bool baked = tg_bake(job, path, &rig, model, error);
    tg_rig_release(&rig);
    return baked;
#else
    (void)model;
    if (decoder_for(job, file, error)) {
        tg_set_error(error, THRONG_ERROR_UNSUPPORTED, "this build has switched off THRONG_WITH_GLTF");
    }
    tg_name_file(error, path);
    return false;
#endif
}

static bool is_default(const throng_bake_desc *desc) {
    return !desc->encoding && desc->max_error == 0 && !desc->detail_levels && !desc->clip_files && !desc->clips &&
           !desc->rules && !desc->leave_out && !desc->tinted && !desc->markers && !desc->root_motion;
}

bool tg_load_model(tg_bake_job *job, const char *path, tg_model *model, tg_error *error) {
    tg_bytes file;
    job->reason[0] = 0;
    if (!read_whole(job->reader, path, &file, error)) {
        return false;
    }
    bool packed = tg_is_pack(file.data, file.size);
    if (packed && !is_default(&job->desc)) {
        tg_warn(job->reader,
                "%s: it is baked already, so its throng_bake_desc has no effect; give those options to `throng bake`",
                path);
    }
    bool loaded =
        packed ? unpack_model(job->reader, path, file, model, error) : bake_source(job, path, file, model, error);
    tg_free(job->reader->allocator, file.data);
    return loaded;
}

bool tg_model_fits(const tg_model *model, uint32_t max_texture_size, tg_error *error) {
    uint64_t rows = (tg_model_animation_bytes(model) / sizeof(tg_texel) + model->influences.count) / TG_TABLE_WIDTH + 1;
    if (rows > max_texture_size) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT,
                       "its frames need a texture %llu rows high, and the GPU's limit is %u; %s",
                       (unsigned long long)rows, max_texture_size, tg_model_advice(model));
    }
    for (uint32_t i = 0; i < model->textures.count; i++) {
        const tg_model_texture *texture = &model->textures.items[i];
        if (TG_MAX(texture->width, texture->height) > max_texture_size) {
            return TG_FAIL(error, THRONG_ERROR_LIMIT,
                           "a texture is %u by %u pixels, and the GPU's limit is %u; scale that picture down",
                           texture->width, texture->height, max_texture_size);
        }
    }
    return true;
}
