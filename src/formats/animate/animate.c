/* Adobe Animate texture atlases: a folder of Animation.json and spritemaps. */
#include "files/path.h"
#include "formats/animate/document.h"
#include "formats/packed.h"

#include <stdio.h>

enum { DEFAULT_FRAME_RATE = 24 };

/* ---- The folder's files ---- */

/* Sets `path` to the file beside `sibling`, in any letter case, or to NULL where there is none. */
static bool find_beside(const tg_reader *reader, const char *sibling, const char *name, char **path, tg_error *error) {
    *path = tg_path_beside(reader->allocator, sibling, name);
    if (!*path || tg_files_kind(reader->files, *path, reader->deps) == THRONG_FILE_REGULAR) {
        return *path || TG_FAIL_MEMORY(error);
    }
    char *folder = *path;
    *path = NULL;
    folder[tg_path_name(folder) - folder] = 0;
    tg_listing listing;
    bool ok = tg_files_list(reader->files, *folder ? folder : ".", NULL, &listing, error) ||
              error->code != THRONG_ERROR_MEMORY;
    for (uint32_t i = 0; ok && !*path && i < listing.count; i++) {
        const tg_entry *entry = &listing.items[i];
        if (entry->kind == THRONG_FILE_REGULAR && strlen(entry->name) == strlen(name) &&
            tg_path_ends_with(entry->name, name)) {
            ok = (*path = tg_path_beside(reader->allocator, sibling, entry->name)) || TG_FAIL_MEMORY(error);
        }
    }
    tg_listing_release(reader->allocator, &listing);
    tg_free(reader->allocator, folder);
    return ok;
}

/* Leaves `json` zeroed where there is no such file. */
static bool read_beside(const tg_reader *reader, const char *sibling, const char *name, tg_json *json,
                        tg_error *error) {
    char *path;
    *json = (tg_json){0};
    bool ok = find_beside(reader, sibling, name, &path, error) && (!path || tg_json_read(reader, path, json, error));
    tg_free(reader->allocator, path);
    return ok;
}

/* ---- Spritemaps ---- */

static bool read_pixel(tg_node sprite, const char *key, int32_t low, int32_t *pixel, tg_error *error) {
    return tg_json_int(tg_json_get(sprite, key), low, TG_MAX_ATLAS_COORD, pixel, error);
}

static bool add_sprite(tg_unpacker *unpacker, tg_node sprite, float density, tg_error *error) {
    tg_packed_region region = {0};
    tg_area *area = &region.source;
    bool rotated = false;
    if (!tg_json_string(tg_json_get(sprite, "name"), &region.name, error) ||
        !read_pixel(sprite, "x", -TG_MAX_ATLAS_COORD, &area->x, error) ||
        !read_pixel(sprite, "y", -TG_MAX_ATLAS_COORD, &area->y, error) ||
        !read_pixel(sprite, "w", 0, &area->width, error) || !read_pixel(sprite, "h", 0, &area->height, error) ||
        !tg_json_bool(tg_json_optional(sprite, "rotated"), &rotated, error)) {
        return false;
    }
    region.turn = rotated ? TG_TURN_CLOCKWISE : TG_TURN_NONE;
    /* The timelines' matrices count from a sprite's corner, so one that is cut must keep its size. */
    region.canvas = (tg_area){0, 0, rotated ? area->height : area->width, rotated ? area->width : area->height};
    tg_image *image = tg_unpacker_add(unpacker, region, error);
    if (!image) {
        return TG_JSON_FAIL_AT(sprite, error);
    }
    image->density = density;
    return true;
}

/* This comes before the sprites are validated, so a malformed one counts as empty. */
static void include_sprite(tg_page_desc *desc, tg_node sprite) {
    tg_area area = {0};
    tg_round_to_pixel(json_number_value(tg_json_get(sprite, "x").value), &area.x);
    tg_round_to_pixel(json_number_value(tg_json_get(sprite, "y").value), &area.y);
    tg_round_to_pixel(json_number_value(tg_json_get(sprite, "w").value), &area.width);
    tg_round_to_pixel(json_number_value(tg_json_get(sprite, "h").value), &area.height);
    tg_page_include(desc, area);
}

static bool add_spritemap(const tg_json *json, tg_sheet *sheet, tg_error *error) {
    tg_node meta = tg_json_optional(tg_json_root(json), "meta");
    tg_node sprites = tg_json_get(tg_json_get(tg_json_root(json), "ATLAS"), "SPRITES");
    const char *reference = NULL;
    double resolution = 1; /* the timelines' matrices allow for it already */
    size_t count;
    if (!tg_json_array(sprites, &count, error) || !tg_json_string(tg_json_optional(meta, "image"), &reference, error) ||
        !tg_json_quoted_number(tg_animate_optional(meta, "resolution", "scale"), &resolution, error)) {
        return false;
    }
    tg_page_desc desc = {.file = json->path, .reference = reference};
    for (size_t i = 0; i < count; i++) {
        include_sprite(&desc, tg_json_get(tg_json_item(sprites, i), "SPRITE"));
    }
    tg_unpacker unpacker = {.input = &(tg_input){.reader = json->reader, .path = json->path}, .sheet = sheet};
    bool ok = tg_unpacker_open_page(&unpacker, desc, error);
    if (!ok) {
        tg_name_file(error, json->path);
    }
    for (size_t i = 0; ok && i < count; i++) {
        tg_node sprite = tg_json_get(tg_json_item(sprites, i), "SPRITE");
        uint32_t index = sheet->images.count;
        ok = add_sprite(&unpacker, sprite, (float)TG_CLAMP(resolution, 0, 1e6), error) ||
             tg_unpacker_skip(&unpacker, TG_OR(json_string_value(tg_json_get(sprite, "name").value), ""), index, error);
    }
    ok = ok && tg_unpacker_finish(&unpacker, error);
    tg_unpacker_release(&unpacker);
    return ok;
}

static bool add_named_spritemap(const tg_input *input, const char *name, tg_sheet *sheet, bool *found,
                                tg_error *error) {
    tg_json json;
    bool ok = read_beside(input->reader, input->path, name, &json, error);
    *found = json.root != NULL;
    ok = ok && (!*found || add_spritemap(&json, sheet, error));
    tg_json_release(&json);
    return ok;
}

/* Pages count from 1; Animate 2018 wrote one, with no number. */
static bool add_spritemaps(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    bool found = true;
    unsigned tried = 0;
    while (found) {
        char name[32];
        snprintf(name, sizeof name, "spritemap%u.json", ++tried);
        if (!add_named_spritemap(input, name, sheet, &found, error)) {
            return false;
        }
    }
    return tried > 1 ||
           (add_named_spritemap(input, "spritemap.json", sheet, &found, error) &&
            (found || TG_FAIL(error, THRONG_ERROR_NOT_FOUND,
                              "its sprites are missing: there is no spritemap1.json or spritemap.json beside it")));
}

/* ---- The document ---- */

static bool read_frame_rate(tg_animate *document, tg_node root, tg_error *error) {
    tg_json separate = {0};
    tg_node rate = tg_animate_optional(tg_animate_optional(root, "metadata", "MD"), "framerate", "FRT");
    bool ok = rate.value || read_beside(document->reader, document->path, "metadata.json", &separate, error);
    if (separate.root) {
        rate = tg_animate_optional(tg_json_root(&separate), "framerate", "FRT");
    }
    document->frame_rate = DEFAULT_FRAME_RATE;
    ok = ok && tg_json_quoted_number(rate, &document->frame_rate, error) &&
         ((document->frame_rate >= 0.01 && document->frame_rate <= 1000) ||
          TG_JSON_FAIL(rate, error, THRONG_ERROR_FORMAT, "the frame rate is not between 0.01 and 1000"));
    if (ok && !rate.value) {
        tg_warn(document->reader, "%s: neither it nor a metadata.json gives a frame rate, so it plays at %d a second",
                document->path, DEFAULT_FRAME_RATE);
    }
    tg_json_release(&separate);
    return ok;
}

static bool read_animation(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    tg_node root = tg_json_root(input->json);
    tg_animate document = {.reader = input->reader,
                           .path = input->path,
                           .sheet = sheet,
                           .short_keys = tg_json_get(root, "AN").value != NULL};
    bool ok = add_spritemaps(input, sheet, error) && tg_animate_read_symbols(&document, root, error) &&
              tg_animate_check_nesting(&document, error) && read_frame_rate(&document, root, error) &&
              tg_animate_add_clips(&document, error);
    tg_animate_release(&document);
    return ok;
}

static bool is_animation(const tg_input *input) {
    return json_is_object(tg_animate_optional(tg_json_root(input->json), "ANIMATION", "AN").value);
}

static bool recognize_json(const tg_input *input) {
    return is_animation(input) || tg_json_get(tg_json_get(tg_json_root(input->json), "ATLAS"), "SPRITES").value;
}

/* A spritemap by itself gives its images. */
static bool read_json(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    return is_animation(input) ? read_animation(input, sheet, error) : add_spritemap(input->json, sheet, error);
}

/* Out of memory counts as yes, so that reading goes on to report it. */
static bool folder_has(const tg_input *input, const char *name) {
    const tg_reader *reader = input->reader;
    char *sibling = tg_path_join(reader->allocator, input->path, name), *path = NULL;
    tg_error error = {.code = THRONG_ERROR_MEMORY};
    bool looked = sibling && find_beside(reader, sibling, name, &path, &error);
    bool has = !looked || path;
    if (!looked && error.code == THRONG_ERROR_MEMORY && reader->deps) {
        reader->deps->incomplete = true;
    }
    tg_free(reader->allocator, sibling);
    tg_free(reader->allocator, path);
    return has;
}

static bool recognize_folder(const tg_input *input) {
    static const char *const pages[] = {"spritemap1.json", "spritemap.json", "spritemap1.png", "spritemap.png"};
    bool has_animation = folder_has(input, "Animation.json");
    for (size_t i = 0; has_animation && i < TG_COUNT(pages); i++) {
        if (folder_has(input, pages[i])) {
            return true;
        }
    }
    return false;
}

static bool read_folder(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    const tg_reader *reader = input->reader;
    char *usual = tg_path_join(reader->allocator, input->path, "Animation.json");
    tg_json json = {0};
    bool ok = (usual || TG_FAIL_MEMORY(error)) && read_beside(reader, usual, tg_path_name(usual), &json, error) &&
              (json.root || TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "it has no Animation.json"));
    if (ok && !read_animation(&(tg_input){.reader = reader, .path = json.path, .json = &json}, sheet, error)) {
        ok = false;
        if (!error->path_length) {
            tg_name_file(error, json.path);
        }
    }
    tg_json_release(&json);
    tg_free(reader->allocator, usual);
    return ok;
}

const tg_format tg_animate_format = {TG_INPUT_JSON, recognize_json, read_json};
const tg_format tg_animate_folder_format = {TG_INPUT_FOLDER, recognize_folder, read_folder};
