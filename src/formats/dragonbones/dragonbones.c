/* DragonBones' texture atlas, NAME_tex.json: Sparrow's attributes, written as JSON. The skeleton is not read. */
#include "formats/json.h"
#include "formats/packed.h"

/* Old versions write numbers as strings. */
static bool read_pixel(tg_node node, int32_t *pixel, tg_error *error) {
    double number = *pixel;
    return tg_json_quoted_number(node, &number, error) &&
           (tg_round_to_pixel(number, pixel) ||
            TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "the number is too large for a count of pixels"));
}

static bool read_source(tg_node texture, tg_area *source, tg_error *error) {
    return read_pixel(tg_json_optional(texture, "x"), &source->x, error) &&
           read_pixel(tg_json_optional(texture, "y"), &source->y, error) &&
           read_pixel(tg_json_get(texture, "width"), &source->width, error) &&
           read_pixel(tg_json_get(texture, "height"), &source->height, error);
}

/* As in the DragonBones runtime, the offset counts only where the untrimmed size is given. */
static bool read_canvas(tg_node texture, tg_packed_region *region, tg_error *error) {
    tg_area frame = {0};
    if (!read_pixel(tg_json_optional(texture, "frameWidth"), &frame.width, error) ||
        !read_pixel(tg_json_optional(texture, "frameHeight"), &frame.height, error)) {
        return false;
    }
    if (frame.width <= 0 || frame.height <= 0) {
        return true;
    }
    bool is_empty = region->source.width == 0 || region->source.height == 0;
    bool read = is_empty || (read_pixel(tg_json_optional(texture, "frameX"), &frame.x, error) &&
                             read_pixel(tg_json_optional(texture, "frameY"), &frame.y, error));
    region->canvas = (tg_area){-frame.x, -frame.y, frame.width, frame.height};
    return read;
}

static bool add_texture(tg_unpacker *unpacker, tg_node texture, float density, tg_error *error) {
    tg_packed_region region = {.name = ""};
    bool rotated = false;
    if (!tg_json_string(tg_json_optional(texture, "name"), &region.name, error) ||
        !read_source(texture, &region.source, error) || !read_canvas(texture, &region, error) ||
        !tg_json_bool(tg_json_optional(texture, "rotated"), &rotated, error)) {
        return false;
    }
    region.turn = rotated ? TG_TURN_CLOCKWISE : TG_TURN_NONE;
    tg_image *image = tg_unpacker_add(unpacker, region, error);
    if (!image) {
        return TG_JSON_FAIL_AT(texture, error);
    }
    image->density = density;
    return true;
}

static bool open_page(tg_unpacker *unpacker, tg_node root, tg_node textures, tg_error *error) {
    tg_page_desc desc = {.file = unpacker->input->path};
    /* Finding an error's line takes a pass over the file, so this stops at the first. */
    for (size_t i = 0; i < json_array_size(textures.value); i++) {
        tg_area source = {0};
        if (!read_source(tg_json_item(textures, i), &source, error)) {
            break;
        }
        tg_page_include(&desc, source);
    }
    tg_node image = tg_json_optional(root, "imagePath");
    return tg_json_string(image, &desc.reference, error) &&
           read_pixel(tg_json_optional(root, "width"), &desc.width, error) &&
           read_pixel(tg_json_optional(root, "height"), &desc.height, error) &&
           (tg_unpacker_open_page(unpacker, desc, error) || TG_JSON_FAIL_AT(image, error));
}

static bool read_dragonbones(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    tg_node root = tg_json_root(input->json);
    tg_node textures = tg_json_get(root, "SubTexture");
    size_t count = json_array_size(textures.value);
    if (count == 0) {
        return TG_JSON_FAIL(textures, error, THRONG_ERROR_FORMAT, "expected an array of at least one region");
    }
    tg_unpacker unpacker = {.input = input, .sheet = sheet};
    double scale = 1;
    bool read = tg_json_atlas_scale(tg_json_optional(root, "scale"), &scale, error) &&
                open_page(&unpacker, root, textures, error);
    for (size_t i = 0; read && i < count; i++) {
        tg_node texture = tg_json_item(textures, i);
        const char *name = TG_OR(json_string_value(tg_json_get(texture, "name").value), "");
        read = add_texture(&unpacker, texture, (float)scale, error) ||
               tg_unpacker_skip(&unpacker, name, (uint32_t)i, error);
    }
    read = read && tg_unpacker_finish(&unpacker, error) &&
           tg_sequences_add_clips(input, &unpacker.sequences, sheet, error);
    tg_unpacker_release(&unpacker);
    return read;
}

static bool recognize(const tg_input *input) {
    return json_is_array(tg_json_get(tg_json_root(input->json), "SubTexture").value);
}

const tg_format tg_dragonbones_format = {TG_INPUT_JSON, recognize, read_dragonbones};
