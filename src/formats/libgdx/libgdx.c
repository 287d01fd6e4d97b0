/* libGDX and Spine atlases, in the old syntax and the new. A file is a run of blocks, each a name and its "key: values"
 * lines. A block after a blank line is a page, and any other is a region of the latest page. */
#include "files/path.h"
#include "formats/packed.h"
#include "formats/text.h"

#include <stdio.h>

typedef struct page {
    int32_t size[2];
    double scale;
    bool premultiplied;
} page;

typedef struct region {
    int32_t bounds[4];        /* x, y, and the upright width and height */
    int32_t offsets[4];       /* from the left and the bottom, and the untrimmed width and height */
    int32_t split[4], pad[4]; /* left, right, top, bottom */
    int32_t degrees, index;
    bool has_corner, has_size, has_split, has_pad;
} region;

typedef struct atlas_reader {
    tg_unpacker unpacker;
    tg_error *error;
    char *text, *rest; /* a copy of the text, which is cut up in place, and what is left of it */
    const char *failed_at;
    page page;
} atlas_reader;

/* ---- Lines ---- */

/* Of "key:" at the start of a line, or 0. A drive letter is no key. */
static size_t key_length(const char *line) {
    line += strspn(line, " \t");
    size_t length = strcspn(line, ":\n");
    return line[length] == ':' && !tg_path_is_absolute(line) ? length + 1 : 0;
}

static char *trim(char *start, char *end) {
    start += strspn(start, " \t");
    while (end > start && tg_is_space(end[-1])) {
        end--;
    }
    *end = 0;
    return start;
}

static char *take_line(atlas_reader *state) {
    char *start = state->rest;
    char *end = start + strcspn(start, "\n");
    state->rest = end + (*end != 0);
    return trim(start, end);
}

/* False at the end of the block. */
static bool take_entry(atlas_reader *state, const char **key, const char **value) {
    if (!key_length(state->rest)) {
        return false;
    }
    char *line = take_line(state);
    char *colon = line + key_length(line) - 1;
    *value = tg_skip_space(colon + 1);
    state->failed_at = *key = trim(line, colon);
    return true;
}

static bool read_pixels(atlas_reader *state, const char *value, int32_t *pixels, int count) {
    const char *at = value;
    bool read = true;
    for (int i = 0; read && i < count; i++) {
        double number;
        at = tg_skip_space(at);
        read = tg_scan_number(&at, &number) && tg_round_to_pixel(number, &pixels[i]);
        at = tg_skip_space(at);
        read = read && *at++ == (i + 1 < count ? ',' : 0);
    }
    return read || TG_FAIL(state->error, THRONG_ERROR_FORMAT, "expected %d %s, but it is '%.60s'", count,
                           count == 1 ? "number" : "numbers with commas between them", value);
}

/* ---- Pages ---- */

static bool read_page_entry(atlas_reader *state, const char *key, const char *value) {
    page *into = &state->page;
    if (strcmp(key, "pma") == 0) {
        return tg_parse_flag(value, &into->premultiplied) ||
               TG_FAIL(state->error, THRONG_ERROR_FORMAT, "'%.60s' is neither true nor false", value);
    }
    if (strcmp(key, "scale") == 0) {
        return (tg_parse_number(value, &into->scale) && into->scale >= 1.0 / 1024 && into->scale <= 1024) ||
               TG_FAIL(state->error, THRONG_ERROR_FORMAT, "'%.60s' is not a number from 1/1024 to 1024", value);
    }
    return strcmp(key, "size") != 0 || read_pixels(state, value, into->size, 2);
}

static bool has_another_page(const char *text) {
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        if (end[1 + strspn(end + 1, " \t")] == '\n') {
            return *tg_skip_space(end) != 0;
        }
    }
    return false;
}

static bool read_page(atlas_reader *state, const char *name) {
    tg_page_desc desc = {.file = state->unpacker.input->path, .reference = name};
    desc.one_of_several = state->unpacker.page.pixels || has_another_page(state->rest);
    state->page = (page){.scale = 1};
    for (const char *key, *value; take_entry(state, &key, &value);) {
        if (!read_page_entry(state, key, value)) {
            return TG_FAIL_IN(state->error, "%s", key);
        }
    }
    state->failed_at = name;
    desc.width = state->page.size[0];
    desc.height = state->page.size[1];
    desc.premultiplied = state->page.premultiplied;
    return tg_unpacker_open_page(&state->unpacker, desc, state->error);
}

/* ---- Regions ---- */

static bool read_rotation(atlas_reader *state, const char *value, region *into) {
    bool rotated;
    if (tg_parse_flag(value, &rotated)) {
        into->degrees = rotated ? 90 : 0;
        return true;
    }
    return read_pixels(state, value, &into->degrees, 1) &&
           (into->degrees % 90 == 0 ||
            TG_FAIL(state->error, THRONG_ERROR_UNSUPPORTED, "%d degrees is not a quarter turn", into->degrees));
}

static bool read_region_entry(atlas_reader *state, const char *key, const char *value, region *into) {
    const struct {
        const char *key;
        int32_t *numbers;
        int count;
        bool *present;
    } fields[] = {{"bounds", into->bounds, 4, &into->has_size},
                  {"xy", into->bounds, 2, &into->has_corner},
                  {"size", into->bounds + 2, 2, &into->has_size},
                  {"offsets", into->offsets, 4, NULL},
                  {"offset", into->offsets, 2, NULL},
                  {"orig", into->offsets + 2, 2, NULL},
                  {"split", into->split, 4, &into->has_split},
                  {"pad", into->pad, 4, &into->has_pad},
                  {"index", &into->index, 1, NULL}};
    into->has_corner |= strcmp(key, "bounds") == 0;
    for (size_t i = 0; i < TG_COUNT(fields); i++) {
        if (strcmp(key, fields[i].key) == 0) {
            if (fields[i].present) {
                *fields[i].present = true;
            }
            return read_pixels(state, value, fields[i].numbers, fields[i].count);
        }
    }
    return strcmp(key, "rotate") != 0 || read_rotation(state, value, into);
}

static tg_packed_region place_region(const region *from, const char *name) {
    static const tg_turn turns[] = {TG_TURN_NONE, TG_TURN_ANTICLOCKWISE, TG_TURN_HALF, TG_TURN_CLOCKWISE};
    int quarters = (from->degrees / 90 % 4 + 4) % 4;
    int32_t width = from->bounds[2];
    int32_t height = from->bounds[3];
    int32_t full_height = TG_OR(from->offsets[3], height);
    return (tg_packed_region){
        .name = name,
        .source = {from->bounds[0], from->bounds[1], quarters % 2 ? height : width, quarters % 2 ? width : height},
        .turn = turns[quarters],
        .canvas = {from->offsets[0], full_height - from->offsets[1] - height, from->offsets[2], from->offsets[3]}};
}

static bool set_nine_slice(tg_unpacker *unpacker, tg_image *image, const region *from, tg_error *error) {
    /* For an axis with no guide the packer writes 0 and the full size, and libGDX stretches all of it. */
    const int32_t *split = from->split;
    int32_t right = split[0] == 0 && split[1] == unpacker->canvas.width ? 0 : split[1];
    int32_t bottom = split[2] == 0 && split[3] == unpacker->canvas.height ? 0 : split[3];
    const int32_t *pad = from->pad;
    if (from->has_pad) {
        image->has_padding = true;
        image->padding = (throng_insets){.left = (float)(pad[0] < 0 ? split[0] : pad[0]),
                                         .top = (float)(pad[2] < 0 ? split[2] : pad[2]),
                                         .right = (float)(pad[1] < 0 ? right : pad[1]),
                                         .bottom = (float)(pad[3] < 0 ? bottom : pad[3])};
    }
    return tg_unpacker_set_borders(unpacker, split[0], split[2], right, bottom, error);
}

static void locate(const atlas_reader *state) {
    const tg_input *input = state->unpacker.input;
    tg_text_place place = tg_place_in_text(input->text, input->text + (state->failed_at - state->text));
    tg_name_place(state->error, input->path, place.line, place.column);
}

/* Reads on past a bad entry, to reach the end of the block and to learn the index. The first fault is kept. */
static bool read_entries(atlas_reader *state, const char *name, region *into) {
    tg_error *error = state->error;
    tg_error later;
    const char *failed_at = NULL;
    for (const char *key, *value; take_entry(state, &key, &value);) {
        if (!read_region_entry(state, key, value, into) && !failed_at) {
            tg_prefix_error(error, "%s", key);
            failed_at = key;
            state->error = &later;
        }
    }
    state->error = error;
    state->failed_at = TG_OR(failed_at, name);
    return !failed_at &&
           ((into->has_corner && into->has_size) ||
            TG_FAIL(error, THRONG_ERROR_FORMAT, "the region '%s' needs bounds, or both xy and size", name));
}

static bool add_region(atlas_reader *state, const region *from, const char *name) {
    tg_image *image = tg_unpacker_add(&state->unpacker, place_region(from, name), state->error);
    if (!image) {
        return false;
    }
    image->density = (float)state->page.scale;
    return !(from->has_split || from->has_pad) || set_nine_slice(&state->unpacker, image, from, state->error);
}

static bool read_region(atlas_reader *state, const char *name) {
    const tg_sheet *sheet = state->unpacker.sheet;
    region found = {.index = -1};
    bool read = read_entries(state, name, &found);

    /* The packer took the index off the end of the picture's name, and this puts it back. */
    size_t size = strlen(name) + sizeof "_2147483647";
    char *numbered = tg_alloc(sheet->allocator, size, 1);
    if (!numbered) {
        return TG_FAIL_MEMORY(state->error);
    }
    snprintf(numbered, size, "%s_%d", name, TG_MAX(found.index, 0));
    name = found.index < 0 ? name : numbered;

    uint32_t index = sheet->images.count;
    read = read && add_region(state, &found, name);
    if (!read) {
        locate(state);
        /* The format has no end mark. A bad region in a last line with no line end is the sign of a file cut short. */
        bool is_cut_short = !*state->rest && state->unpacker.input->text[state->rest - state->text - 1] != '\n';
        read = !is_cut_short && tg_unpacker_skip(&state->unpacker, name, index, state->error);
    }
    tg_free(sheet->allocator, numbered);
    return read;
}

/* ---- The file ---- */

/* The length of the "key: value" lines that may come before the first page. libGDX ignores them. */
static size_t header_length(const char *text) {
    const char *at = tg_skip_space(text);
    while (key_length(at)) {
        at = tg_skip_space(at + strcspn(at, "\n"));
    }
    return (size_t)(at - text);
}

static bool read_blocks(atlas_reader *state) {
    bool after_gap = true;
    state->rest += header_length(state->rest);
    while (*state->rest) {
        bool is_entry = key_length(state->rest) > 0;
        const char *line = state->failed_at = take_line(state);
        if (is_entry) {
            tg_set_error(state->error, THRONG_ERROR_FORMAT, "expected the name of a picture after the blank line");
        }
        if (is_entry || (*line && after_gap && !read_page(state, line))) {
            locate(state);
            return false;
        }
        if (*line && !after_gap && !read_region(state, line)) {
            return false;
        }
        after_gap = !*line;
    }
    return state->unpacker.sheet->images.count > 0 || TG_FAIL(state->error, THRONG_ERROR_FORMAT, "it has no regions");
}

static bool read_libgdx(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    char *text = tg_copy_text(sheet->allocator, input->text);
    if (!text) {
        return TG_FAIL_MEMORY(error);
    }
    atlas_reader state = {.unpacker = {.input = input, .sheet = sheet}, .error = error, .text = text, .rest = text};
    bool read = read_blocks(&state) && tg_unpacker_finish(&state.unpacker, error) &&
                tg_sequences_add_clips(input, &state.unpacker.sequences, sheet, error);
    tg_unpacker_release(&state.unpacker);
    tg_free(sheet->allocator, text);
    return read;
}

/* Any header, a name, and then one of a page's keys. */
static bool recognize(const tg_input *input) {
    static const char *const keys[] = {"size", "format", "filter", "repeat", "pma", "scale"};
    const char *start = tg_skip_space(input->text);
    const char *first = start + header_length(start);
    size_t length = strcspn(first, "\n");
    const char *second = tg_skip_space(first + length);
    /* YAML also has "key: value" lines, so after a header the name must look like a file's. */
    bool is_name = *start != '{' && (first == start || (memchr(first, '.', length) && !strchr("#-", *first)));
    for (size_t i = 0; is_name && i < TG_COUNT(keys); i++) {
        if (strncmp(second, keys[i], strlen(keys[i])) == 0 && *tg_skip_space(second + strlen(keys[i])) == ':') {
            return true;
        }
    }
    return false;
}

const tg_format tg_libgdx_format = {TG_INPUT_TEXT, recognize, read_libgdx};
