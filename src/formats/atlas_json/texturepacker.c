#include "files/path.h"
#include "formats/atlas_json/exported_clips.h"
#include "formats/atlas_json/frames.h"

/* A Pixi multipack is a file a page, each of which names the others. */
typedef TG_ARRAY(tg_json) siblings;

static bool read_pivot(tg_node frame, tg_unpacker *unpacker, tg_error *error) {
    tg_node node = tg_json_optional(frame, "pivot");
    node = node.value ? node : tg_json_optional(frame, "anchor");
    throng_vec2 pivot = {0};
    if (!tg_json_point(node, &pivot, error)) {
        return false;
    }
    if (node.value) {
        tg_unpacker_set_pivot(unpacker, (double)(pivot.x * (float)unpacker->canvas.width),
                              (double)(pivot.y * (float)unpacker->canvas.height));
    }
    return true;
}

static bool read_pixi_borders(tg_node node, tg_unpacker *unpacker, tg_error *error) {
    static const char *const keys[] = {"left", "top", "right", "bottom"};
    int32_t sides[4] = {0};
    for (size_t i = 0; i < TG_COUNT(keys); i++) {
        if (!tg_json_pixel(tg_json_get(node, keys[i]), &sides[i], error)) {
            return false;
        }
    }
    return tg_unpacker_set_borders(unpacker, sides[0], sides[1], sides[2], sides[3], error) ||
           TG_JSON_FAIL_AT(node, error);
}

static bool read_phaser_borders(tg_node node, tg_unpacker *unpacker, tg_error *error) {
    tg_area center = {0};
    return tg_json_area(node, &center, error) &&
           (tg_unpacker_set_borders(unpacker, center.x, center.y, unpacker->canvas.width - center.x - center.width,
                                    unpacker->canvas.height - center.y - center.height, error) ||
            TG_JSON_FAIL_AT(node, error));
}

static bool read_borders(tg_node frame, tg_unpacker *unpacker, tg_error *error) {
    tg_node pixi = tg_json_optional(frame, "borders");
    tg_node phaser = tg_json_optional(frame, "scale9Borders");
    if (json_is_false(tg_json_get(frame, "scale9Enabled").value)) {
        return true;
    }
    return pixi.value ? read_pixi_borders(pixi, unpacker, error)
                      : !phaser.value || read_phaser_borders(phaser, unpacker, error);
}

static bool read_frame(tg_unpacker *unpacker, tg_node frame, float density, tg_error *error) {
    if (tg_json_get(frame, "vertices").value || tg_json_get(frame, "triangles").value) {
        return TG_JSON_FAIL(frame, error, THRONG_ERROR_UNSUPPORTED,
                            "polygon packing is not supported: set the trim mode to Trim and pack again");
    }
    tg_packed_region region;
    if (!tg_json_region(frame, &region, error)) {
        return false;
    }
    tg_image *image = tg_unpacker_add(unpacker, region, error);
    if (!image) {
        return TG_JSON_FAIL_AT(frame, error);
    }
    image->density = density;
    return read_pivot(frame, unpacker, error) && read_borders(frame, unpacker, error);
}

static bool read_page(tg_unpacker *unpacker, tg_node page, tg_node frames, bool one_of_several, tg_error *error) {
    double scale = 1;
    if (!tg_json_atlas_scale(tg_json_optional(page, "scale"), &scale, error) ||
        !tg_json_open_page(unpacker, page, frames, one_of_several, error)) {
        return false;
    }
    for (tg_node frame = tg_json_first_frame(frames); frame.value; frame = tg_json_next_frame(frame)) {
        uint32_t index = unpacker->sheet->images.count;
        if (!read_frame(unpacker, frame, (float)scale, error) &&
            !tg_unpacker_skip(unpacker, tg_json_frame_name(frame), index, error)) {
            return false;
        }
    }
    return true;
}

static bool read_pages(tg_unpacker *unpacker, const tg_json *json, tg_error *error) {
    tg_node root = tg_json_root(json);
    tg_node textures = tg_json_optional(root, "textures");
    size_t count = 0;
    if (!tg_json_array(textures, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tg_node page = tg_json_item(textures, i);
        if (!read_page(unpacker, page, tg_json_get(page, "frames"), count > 1, error)) {
            return false;
        }
    }
    return count > 0 || read_page(unpacker, tg_json_optional(root, "meta"), tg_json_get(root, "frames"), false, error);
}

/* ---- Multipacks ---- */

static bool read_sibling(tg_unpacker *unpacker, const char *path, tg_names *seen, siblings *others, tg_error *error) {
    const tg_reader *reader = unpacker->input->reader;
    if (tg_names_find(seen, path) != TG_NONE) {
        return true;
    }
    if (tg_names_add(reader->allocator, seen, path) == TG_NONE || !TG_PUSH(reader->allocator, others, (tg_json){0})) {
        return TG_FAIL_MEMORY(error);
    }
    tg_json *json = &others->items[others->count - 1];
    return tg_json_read(reader, path, json, error) && read_pages(unpacker, json, error);
}

static bool read_siblings(tg_unpacker *unpacker, siblings *others, tg_error *error) {
    const tg_input *input = unpacker->input;
    const throng_allocator *allocator = input->reader->allocator;
    tg_node list = tg_json_optional(tg_json_optional(tg_json_root(input->json), "meta"), "related_multi_packs");
    size_t count = 0;
    tg_names seen = {0};
    char *own = tg_path_normalize(allocator, input->path);
    bool read = ((own && tg_names_add(allocator, &seen, own) != TG_NONE) || TG_FAIL_MEMORY(error)) &&
                tg_json_array(list, &count, error);
    for (size_t i = 0; read && i < count; i++) {
        tg_node item = tg_json_item(list, i);
        const char *reference = NULL;
        read = tg_json_string(item, &reference, error);
        char *path = read ? tg_path_beside(allocator, input->path, reference) : NULL;
        read = read && (path || TG_FAIL_MEMORY(error)) &&
               (read_sibling(unpacker, path, &seen, others, error) || TG_JSON_FAIL_AT(item, error));
        tg_free(allocator, path);
    }
    tg_free(allocator, own);
    tg_names_release(allocator, &seen);
    return read;
}

/* ---- Animations ---- */

static bool find_frame(const tg_sheet *sheet, tg_node node, uint32_t *image, tg_error *error) {
    tg_suggestion suggestion = {0};
    if (!tg_json_string(node, &suggestion.wanted, error)) {
        return false;
    }
    *image = tg_sheet_find_image(sheet, suggestion.wanted);
    if (*image != TG_NONE) {
        return true;
    }
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        tg_suggest(&suggestion, sheet->images.items[i].name);
    }
    return suggestion.best
               ? TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "there is no frame '%s'; did you mean '%s'?",
                              suggestion.wanted, suggestion.best)
               : TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "there is no frame '%s'", suggestion.wanted);
}

/* Each file of a multipack may list the same animation. */
static bool is_known(const tg_sheet *sheet, tg_node animation) {
    uint32_t clip = tg_sheet_find_clip(sheet, animation.key);
    bool same = clip != TG_NONE && sheet->clips.items[clip].frames.count == json_array_size(animation.value);
    for (uint32_t i = 0; same && i < json_array_size(animation.value); i++) {
        const char *name = json_string_value(json_array_get(animation.value, i));
        const tg_frame *frame = &sheet->frames.items[sheet->clips.items[clip].frames.first + i];
        same = name && tg_sheet_find_image(sheet, name) == tg_frame_image(sheet, frame);
    }
    return same;
}

static bool read_animation(tg_sheet *sheet, tg_node animation, tg_error *error) {
    size_t count = 0;
    if (!tg_json_array(animation, &count, error) || !tg_sheet_add_clip(sheet, animation.key, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t image;
        if (!find_frame(sheet, tg_json_item(animation, i), &image, error) ||
            !tg_sheet_add_image_frame(sheet, image, TG_DEFAULT_HOLD, error)) {
            return false;
        }
    }
    return true;
}

static bool read_animations(tg_sheet *sheet, const tg_json *json, tg_error *error) {
    tg_node animations = tg_json_optional(tg_json_root(json), "animations");
    bool read = tg_json_object(animations, error);
    for (tg_node animation = tg_json_first(animations); read && animation.value; animation = tg_json_next(animation)) {
        read = is_known(sheet, animation) || read_animation(sheet, animation, error);
    }
    return read;
}

static bool is_from_animate(const tg_json *json) {
    const char *app = json_string_value(tg_json_get(tg_json_get(tg_json_root(json), "meta"), "app").value);
    return app && (strstr(app, "Flash") || strstr(app, "Adobe Animate"));
}

static bool read_texturepacker(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    tg_unpacker unpacker = {input, sheet, .sequences = {.names_symbols = is_from_animate(input->json)}};
    siblings others = {0};
    bool exported = tg_has_exported_clips(input->json);
    bool read =
        read_pages(&unpacker, input->json, error) && read_siblings(&unpacker, &others, error) &&
        tg_unpacker_finish(&unpacker, error) &&
        (exported ? tg_read_exported_clips(input->json, sheet, error) : read_animations(sheet, input->json, error));
    for (uint32_t i = 0; i < others.count; i++) {
        read = read && read_animations(sheet, &others.items[i], error);
        tg_json_release(&others.items[i]);
    }
    read = read &&
           (exported || sheet->clips.count > 0 || tg_sequences_add_clips(input, &unpacker.sequences, sheet, error));
    TG_RELEASE(sheet->allocator, &others);
    tg_unpacker_release(&unpacker);
    return read;
}

static bool recognize(const tg_input *input) {
    tg_node first_texture = tg_json_item(tg_json_get(tg_json_root(input->json), "textures"), 0);
    return tg_json_get(first_texture, "frames").value ||
           (tg_json_has_frames(input->json) && !tg_json_is_from_aseprite(input->json));
}

const tg_format tg_texturepacker_format = {TG_INPUT_JSON, recognize, read_texturepacker};
