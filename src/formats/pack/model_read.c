#include "formats/pack/model_entry.h"

typedef struct model_decoder {
    const tg_pack *pack;
    const tg_pack_entry *entry;
    uint32_t next_block;
    size_t allowance;
    tg_model *model;
    tg_error *error;
} model_decoder;

static bool damaged(const model_decoder *from, const char *what) {
    return TG_FAIL(from->error, THRONG_ERROR_FORMAT, "entry \"%s\": the pack is damaged, in %s", from->entry->name,
                   what);
}

static bool next_block(model_decoder *from, tg_bytes *bytes) {
    return tg_pack_read(from->pack, from->entry, from->next_block++, &from->allowance, bytes, from->error);
}

/* NULL on failure. */
static void *read_array(model_decoder *from, size_t item_size, uint32_t *count, const char *what) {
    tg_bytes bytes;
    if (!next_block(from, &bytes)) {
        return NULL;
    }
    if (bytes.size % item_size != 0 || bytes.size / item_size >= TG_NONE) {
        tg_free(from->pack->allocator, bytes.data);
        (void)damaged(from, what);
        return NULL;
    }
    tg_words_from_little_endian(bytes.data, bytes.size);
    *count = (uint32_t)(bytes.size / item_size);
    return bytes.data;
}

static bool read_texture(model_decoder *from, tg_cursor *cursor) {
    uint32_t record[5];
    tg_take_words(cursor, record, sizeof record);
    tg_model_texture texture = {record[0], record[1], record[2], record[3], record[4] != 0, NULL, NULL};
    if (cursor->overrun || !texture.width || !texture.height ||
        TG_MAX(texture.wrap_u, texture.wrap_v) > TG_MODEL_MIRROR) {
        return damaged(from, "a texture");
    }
    tg_bytes pixels;
    if (!tg_check_picture_size(&from->model->timeline.limits, texture.width, texture.height, from->error) ||
        !next_block(from, &pixels)) {
        return false;
    }
    texture.pixels = pixels.data;
    if (!TG_PUSH(from->pack->allocator, &from->model->textures, texture)) {
        tg_free(from->pack->allocator, pixels.data);
        return TG_FAIL_MEMORY(from->error);
    }
    return pixels.size == tg_model_texture_bytes(&texture) || damaged(from, "a texture");
}

static bool read_marker(model_decoder *from, tg_cursor *cursor) {
    return tg_model_add_name(from->model, &from->model->markers, tg_take_text(cursor)) || TG_FAIL_MEMORY(from->error);
}

static bool read_clip(model_decoder *from, tg_cursor *cursor) {
    const char *name = tg_take_text(cursor);
    uint32_t mode = tg_take_u32(cursor);
    tg_baked_clip clip;
    tg_take_words(cursor, &clip, sizeof clip);
    if (cursor->overrun || mode > THRONG_MODE_MANUAL || clip.frames.count > cursor->left / sizeof(throng_time)) {
        return damaged(from, "a clip");
    }
    throng_time *times = tg_alloc(from->pack->allocator, clip.frames.count, sizeof *times);
    if (!times) {
        return TG_FAIL_MEMORY(from->error);
    }
    for (uint32_t i = 0; i < clip.frames.count; i++) {
        times[i] = (throng_time)(tg_take_u64(cursor) & INT64_MAX);
    }
    bool added = tg_model_add_clip(from->model, name, (throng_mode)mode, &clip, times, from->error);
    tg_free(from->pack->allocator, times);
    return added;
}

static bool read_list(model_decoder *from, tg_cursor *cursor,
                      bool (*read_item)(model_decoder *from, tg_cursor *cursor)) {
    for (uint32_t left = tg_take_u32(cursor); left > 0 && !cursor->overrun; left--) {
        if (!read_item(from, cursor)) {
            return false;
        }
    }
    return !cursor->overrun || damaged(from, "its description");
}

/* Takes one item, or the whole of a section that is unknown. */
static bool read_section_item(model_decoder *from, const uint8_t *tag, tg_cursor *cursor) {
    tg_model *model = from->model;
#define READ_WORDS(name, array) \
    if (memcmp(tag, name, 4) == 0) { \
        if (!TG_RESERVE(from->pack->allocator, &model->array, (size_t)model->array.count + 1)) { \
            return TG_FAIL_MEMORY(from->error); \
        } \
        tg_take_words(cursor, &model->array.items[model->array.count++], sizeof *model->array.items); \
        return true; \
    }
#define READ_NAME(name, array) \
    if (memcmp(tag, name, 4) == 0) { \
        return tg_model_add_name(model, &model->array, tg_take_text(cursor)) || TG_FAIL_MEMORY(from->error); \
    }
    TG_EACH_MODEL_WORDS_SECTION(READ_WORDS)
    TG_EACH_MODEL_NAMES_SECTION(READ_NAME)
    if (memcmp(tag, TG_MODEL_EVENTS_SECTION, 4) == 0) {
        uint32_t clip = tg_take_u32(cursor);
        uint32_t frame = tg_take_u32(cursor);
        return tg_model_add_event(model, clip, frame, tg_take_text(cursor), from->error);
    }
    tg_take(cursor, cursor->left);
    return true;
}

static bool read_sections(model_decoder *from, tg_cursor *cursor) {
    while (cursor->left > 0) {
        const uint8_t *tag = tg_take(cursor, 4);
        tg_cursor section = tg_take_cursor(cursor, tg_take_u32(cursor));
        while (!cursor->overrun && !section.overrun && section.left > 0) {
            if (!read_section_item(from, tag, &section)) {
                return false;
            }
        }
        if (cursor->overrun || section.overrun) {
            return damaged(from, "its description");
        }
    }
    return true;
}

static bool read_description(model_decoder *from, tg_cursor cursor) {
    tg_model *model = from->model;
    model->encoding = (throng_encoding)(tg_take_u32(&cursor) & 0xFF);
    uint32_t flags = tg_take_u32(&cursor);
    model->stretchy = flags & TG_PACKED_STRETCHY;
    model->root_motion = flags & TG_PACKED_ROOT_MOTION;
    tg_take_words(&cursor, &model->up, sizeof model->up);
    model->diagonal = tg_take_f32(&cursor);
    model->max_error = tg_take_f32(&cursor);
    model->level_count = tg_take_u32(&cursor);
    tg_take_words(&cursor, model->level_errors, sizeof model->level_errors);
    tg_take_words(&cursor, &model->rest, sizeof model->rest);
    return read_list(from, &cursor, read_texture) && read_list(from, &cursor, read_marker) &&
           read_list(from, &cursor, read_clip) && read_sections(from, &cursor);
}

bool tg_pack_read_model(const tg_pack *pack, const tg_pack_entry *entry, tg_model *model, tg_error *error) {
    if (!tg_pack_check_version(entry, TG_PACK_MODEL_VERSION, error)) {
        return false;
    }
    model_decoder from = {pack, entry, 0, model->timeline.limits.decoded_bytes, model, error};
    tg_bytes description;
    bool read = next_block(&from, &description);
#define READ_ARRAY(array) \
    model->array.items = read ? read_array(&from, sizeof *model->array.items, &model->array.count, #array) : NULL; \
    model->array.capacity = model->array.count; \
    read = model->array.items != NULL;
    TG_EACH_MODEL_ARRAY(READ_ARRAY)
    read = read && read_description(&from, tg_cursor_over(description.data, description.size)) &&
           (tg_model_finish(model, error) || TG_FAIL_IN(error, "entry \"%s\"", entry->name));
    tg_free(pack->allocator, description.data);
    return read;
}
