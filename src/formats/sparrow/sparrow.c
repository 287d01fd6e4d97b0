/* Sparrow and Starling XML atlases. */
#include "formats/packed.h"
#include "formats/text.h"

#include <expat.h>
#include <limits.h>

/* Animate puts four digits straight after a symbol's name, which may itself end in a digit. A name with an
 * extension was a file's, and its number may be of any length. */
enum { FRAME_DIGITS = 4 };

typedef struct xml_reader {
    tg_unpacker unpacker;
    XML_Parser parser;
    const char *text; /* what the parser was given */
    tg_error *error;
    const char **attributes; /* of the element in hand */
    bool failed;
} xml_reader;

static void locate(xml_reader *state) {
    const tg_input *input = state->unpacker.input;
    XML_Index offset = XML_GetCurrentByteIndex(state->parser);
    tg_text_place place = tg_place_in_text(input->text, state->text + TG_MAX(offset, 0));
    tg_name_place(state->error, input->path, place.line, place.column);
}

static const char *attribute(const xml_reader *state, const char *name) {
    for (const char **pair = state->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

/* These leave the result alone where the attribute is absent. */
static bool read_number(const xml_reader *state, const char *name, double *number) {
    const char *text = attribute(state, name);
    return !text || (tg_parse_number(text, number) && fabs(*number) <= TG_FARTHEST_PIXEL) ||
           TG_FAIL(state->error, THRONG_ERROR_FORMAT, "%s=\"%.60s\" is not a number of pixels", name, text);
}

static bool read_pixel(const xml_reader *state, const char *name, int32_t *pixel) {
    double number = *pixel;
    return read_number(state, name, &number) && tg_round_to_pixel(number, pixel);
}

static bool require_pixel(const xml_reader *state, const char *name, int32_t *pixel) {
    return attribute(state, name) ? read_pixel(state, name, pixel)
                                  : TG_FAIL(state->error, THRONG_ERROR_FORMAT, "the SubTexture has no %s", name);
}

static bool read_flag(const xml_reader *state, const char *name, bool *flag) {
    const char *text = attribute(state, name);
    return !text || tg_parse_flag(text, flag) ||
           TG_FAIL(state->error, THRONG_ERROR_FORMAT, "%s=\"%.60s\" is neither true nor false", name, text);
}

static bool read_pivot(const xml_reader *state, tg_image *image) {
    double x = 0;
    double y = 0;
    if (!read_number(state, "pivotX", &x) || !read_number(state, "pivotY", &y)) {
        return false;
    }
    if (attribute(state, "pivotX") || attribute(state, "pivotY")) {
        image->pivot = (throng_vec2){(float)x, (float)y};
        image->has_pivot = true;
    }
    return true;
}

static bool read_subtexture(xml_reader *state) {
    tg_packed_region region = {.name = TG_OR(attribute(state, "name"), "")};
    tg_area *source = &region.source;
    tg_area *canvas = &region.canvas;
    bool rotated = false;
    if (!require_pixel(state, "x", &source->x) || !require_pixel(state, "y", &source->y) ||
        !require_pixel(state, "width", &source->width) || !require_pixel(state, "height", &source->height) ||
        !read_pixel(state, "frameX", &canvas->x) || !read_pixel(state, "frameY", &canvas->y) ||
        !read_pixel(state, "frameWidth", &canvas->width) || !read_pixel(state, "frameHeight", &canvas->height) ||
        !read_flag(state, "rotated", &rotated) || !read_flag(state, "flipX", &region.flip_x) ||
        !read_flag(state, "flipY", &region.flip_y)) {
        return false;
    }
    canvas->x = -canvas->x;
    canvas->y = -canvas->y;
    region.turn = rotated ? TG_TURN_CLOCKWISE : TG_TURN_NONE;
    state->unpacker.sequences.max_digits = tg_has_picture_extension(region.name) ? 0 : FRAME_DIGITS;
    tg_image *image = tg_unpacker_add(&state->unpacker, region, state->error);
    return image && read_pivot(state, image);
}

static bool read_atlas(xml_reader *state) {
    tg_page_desc desc = {.file = state->unpacker.input->path, .reference = attribute(state, "imagePath")};
    return read_pixel(state, "width", &desc.width) && read_pixel(state, "height", &desc.height) &&
           tg_unpacker_open_page(&state->unpacker, desc, state->error);
}

static bool read_element(xml_reader *state, const char *name) {
    if (strcmp(name, "TextureAtlas") == 0) {
        return read_atlas(state);
    }
    if (strcmp(name, "vertices") == 0 || strcmp(name, "triangles") == 0) {
        return TG_FAIL(state->error, THRONG_ERROR_UNSUPPORTED, "polygon packing is not supported");
    }
    return strcmp(name, "SubTexture") != 0 || read_subtexture(state);
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    xml_reader *state = user;
    state->attributes = attributes;
    if (!state->failed && !read_element(state, name)) {
        state->failed = true;
        locate(state);
        XML_StopParser(state->parser, XML_FALSE);
    }
}

static bool parse(xml_reader *state) {
    size_t length = strlen(state->text);
    if (length > INT_MAX) {
        return TG_FAIL(state->error, THRONG_ERROR_LIMIT, "it is more than 2 GiB of XML");
    }
    XML_SetUserData(state->parser, state);
    XML_SetStartElementHandler(state->parser, start_element);
    if (XML_Parse(state->parser, state->text, (int)length, XML_TRUE) == XML_STATUS_OK) {
        return state->unpacker.sheet->images.count > 0 ||
               TG_FAIL(state->error, THRONG_ERROR_FORMAT, "it has no SubTexture: export it for Sparrow or Starling");
    }
    if (!state->failed) {
        enum XML_Error code = XML_GetErrorCode(state->parser);
        tg_set_error(state->error, code == XML_ERROR_NO_MEMORY ? THRONG_ERROR_MEMORY : THRONG_ERROR_FORMAT,
                     "bad XML: %s", code == XML_ERROR_NO_ELEMENTS ? "it is cut short" : XML_ErrorString(code));
        locate(state);
    }
    return false;
}

static bool read_sparrow(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    /* Naming the encoding overrides the declaration, which no longer holds for the decoded text. */
    xml_reader state = {.unpacker = {input, sheet, .sequences = {.carries_pivots = true}},
                        .parser = XML_ParserCreate("UTF-8"),
                        .text = tg_skip_space(input->text),
                        .error = error};
    if (!state.parser) {
        return TG_FAIL_MEMORY(error);
    }
    bool read = parse(&state) && tg_sequences_add_clips(input, &state.unpacker.sequences, sheet, error);
    XML_ParserFree(state.parser);
    tg_unpacker_release(&state.unpacker);
    return read;
}

static bool recognize(const tg_input *input) {
    return *tg_skip_space(input->text) == '<' && strstr(input->text, "<TextureAtlas");
}

const tg_format tg_sparrow_format = {TG_INPUT_TEXT, recognize, read_sparrow};
