#include "formats/atlas_json/exported_clips.h"

static tg_node meta_of(const tg_json *json) {
    return tg_json_optional(tg_json_root(json), "meta");
}

bool tg_has_exported_clips(const tg_json *json) {
    const char *app = json_string_value(tg_json_optional(meta_of(json), "app").value);
    return app && strcmp(app, "Throng") == 0 && tg_json_optional(meta_of(json), "clips").value;
}

typedef bool export_item_reader(tg_sheet *sheet, tg_node item, tg_error *error);

static bool read_each(tg_sheet *sheet, tg_node list, export_item_reader *read, tg_error *error) {
    size_t count = 0;
    bool ok = tg_json_array(list, &count, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = read(sheet, tg_json_item(list, i), error);
    }
    return ok;
}

static tg_frame *last_frame(tg_sheet *sheet) {
    return &sheet->frames.items[sheet->frames.count - 1];
}

/* The atlas has an image's pivot as a fraction, which may read back a rounding error away from the part's matrix. */
static bool is_nearly(const throng_affine *a, const throng_affine *b) {
    const float differences[] = {a->a - b->a, a->b - b->b, a->c - b->c, a->d - b->d, a->tx - b->tx, a->ty - b->ty};
    bool is_close = true;
    for (size_t i = 0; i < TG_COUNT(differences); i++) {
        is_close = is_close && fabsf(differences[i]) <= 1e-6F * (1 + (i < 4 ? 0 : fabsf(b->tx) + fabsf(b->ty)));
    }
    return is_close;
}

static bool read_part(tg_sheet *sheet, tg_node node, tg_error *error) {
    const char *name = NULL;
    if (!tg_json_string(tg_json_get(node, "image"), &name, error)) {
        return false;
    }
    uint32_t image = tg_sheet_find_image(sheet, name);
    if (image == TG_NONE) {
        return TG_JSON_FAIL(tg_json_get(node, "image"), error, THRONG_ERROR_FORMAT, "there is no frame '%s'", name);
    }
    tg_part part = tg_plain_part(sheet, image);
    float m[6];
    int blend = THRONG_BLEND_NORMAL;
    if (!tg_json_floats(tg_json_get(node, "matrix"), m, 6, error) ||
        !tg_json_floats(tg_json_optional(node, "multiply"), part.multiply, 4, error) ||
        !tg_json_floats(tg_json_optional(node, "add"), part.add, 4, error) ||
        !tg_json_choice(tg_json_optional(node, "blend"), tg_blend_names, &blend, error)) {
        return false;
    }
    part.blend = (uint32_t)blend;
    throng_affine matrix = {m[0], m[1], m[2], m[3], m[4], m[5]};
    part.matrix = is_nearly(&matrix, &part.matrix) ? part.matrix : matrix;
    return tg_sheet_add_part(sheet, &last_frame(sheet)->parts, &part, error);
}

static bool read_marker(tg_sheet *sheet, tg_node node, tg_error *error) {
    const char *name = NULL;
    throng_rect box = {0};
    return tg_json_string(tg_json_get(node, "name"), &name, error) &&
           tg_json_float(tg_json_get(node, "x"), &box.x, error) &&
           tg_json_float(tg_json_get(node, "y"), &box.y, error) &&
           tg_json_float(tg_json_optional(node, "width"), &box.width, error) &&
           tg_json_float(tg_json_optional(node, "height"), &box.height, error) &&
           tg_sheet_add_marker(sheet, &last_frame(sheet)->markers, name, box, error);
}

static bool read_event(tg_sheet *sheet, tg_node node, tg_error *error) {
    const char *name = NULL;
    return tg_json_string(node, &name, error) && tg_sheet_add_event(sheet, &last_frame(sheet)->events, name, error);
}

static bool read_frame(tg_sheet *sheet, tg_node node, tg_error *error) {
    double seconds = 0;
    return tg_json_double(tg_json_get(node, "seconds"), &seconds, error) &&
           tg_sheet_add_frame(sheet, throng_seconds(seconds), error) &&
           read_each(sheet, tg_json_get(node, "parts"), read_part, error) &&
           read_each(sheet, tg_json_optional(node, "markers"), read_marker, error) &&
           read_each(sheet, tg_json_optional(node, "events"), read_event, error);
}

static bool read_clip(tg_sheet *sheet, tg_node node, tg_error *error) {
    const char *name = NULL;
    const char *next = NULL;
    int mode = 0;
    int32_t repeat = 0;
    bool reverse = false;
    if (!tg_json_string(tg_json_get(node, "name"), &name, error) ||
        !tg_json_choice(tg_json_optional(node, "mode"), tg_mode_names, &mode, error) ||
        !tg_json_bool(tg_json_optional(node, "reverse"), &reverse, error) ||
        !tg_json_int(tg_json_optional(node, "repeat"), 0, UINT16_MAX, &repeat, error) ||
        !tg_json_string(tg_json_optional(node, "next"), &next, error)) {
        return false;
    }
    tg_clip *clip = tg_sheet_add_clip(sheet, name, error);
    if (!clip) {
        return false;
    }
    clip->mode = (throng_mode)(THRONG_MODE_LOOP + mode);
    clip->reverse = reverse;
    clip->repeat = clip->mode == THRONG_MODE_ONCE ? 0 : (uint32_t)repeat;
    clip->next_name = next ? tg_sheet_text(sheet, next) : NULL;
    return (!next || clip->next_name || TG_FAIL_MEMORY(error)) &&
           read_each(sheet, tg_json_get(node, "frames"), read_frame, error);
}

bool tg_read_exported_clips(const tg_json *json, tg_sheet *sheet, tg_error *error) {
    return read_each(sheet, tg_json_get(meta_of(json), "clips"), read_clip, error);
}
