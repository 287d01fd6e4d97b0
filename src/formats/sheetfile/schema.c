#include "formats/sheetfile/schema.h"

#include <throng/font.h>
#include <throng/particles.h>

#define SIDE 32768
#define FAR 1e9

const char *const tg_pivot_presets[] = {"top-left", "top",         "top-right", "left",         "center",
                                        "right",    "bottom-left", "bottom",    "bottom-right", NULL};

const char *const tg_spawn_names[] = {"box", "disc", "ring", NULL};
const char *const tg_particle_play_names[] = {"from-birth", "over-life", "random-frame", NULL};

/* ---- Values ---- */

static const tg_schema null = {TG_SCHEMA_NULL, .expected = "null"};
static const tg_schema flag = {TG_SCHEMA_BOOL, .expected = "true or false"};
static const tg_schema text = {TG_SCHEMA_TEXT, .expected = "a string"};
static const tg_schema texts = {TG_SCHEMA_LIST, "a list of names", .item = &text};
static const tg_schema text_or_null = {TG_SCHEMA_ONE_OF, "a string or null", .options = {&text, &null}};
static const tg_schema number = {TG_SCHEMA_NUMBER, "a number", .min = -FAR, .max = FAR};
static const tg_schema whole = {TG_SCHEMA_INTEGER, "a whole number", .max = FAR};
static const tg_schema counter = {TG_SCHEMA_INTEGER, "a whole number", .max = UINT16_MAX};
static const tg_schema pixels = {TG_SCHEMA_INTEGER, "a whole number", .max = SIDE};
static const tg_schema side = {TG_SCHEMA_INTEGER, "a whole number", .min = 1, .max = SIDE};
static const tg_schema density = {TG_SCHEMA_NUMBER, "a number", .min = 1.0 / 1024, .max = 1024};
static const tg_schema milliseconds = {TG_SCHEMA_NUMBER, "a number", .max = 13 * 3600 * 1000};
static const tg_schema rate = {TG_SCHEMA_NUMBER, "a number", .min = 0.001, .max = 100000};
static const tg_schema color = {TG_SCHEMA_HEX, "a colour such as \"#ff0000\"", .hex_prefix = "#", .count = 6};
static const tg_schema hash = {TG_SCHEMA_HEX, "eight hexadecimal digits", .hex_prefix = "", .count = 8};
static const tg_schema mode = {TG_SCHEMA_CHOICE, "a play mode", .words = tg_mode_names};
static const tg_schema blend = {TG_SCHEMA_CHOICE, "a blend mode", .words = tg_blend_names};
static const tg_schema preset = {TG_SCHEMA_CHOICE, "a preset", .words = tg_pivot_presets};
static const tg_schema point = {TG_SCHEMA_LIST, "[x, y]", .item = &number, .count = 2};
static const tg_schema gap = {TG_SCHEMA_LIST, "[x, y]", .item = &pixels, .count = 2};
static const tg_schema size = {TG_SCHEMA_LIST, "[width, height]", .item = &side, .count = 2};
static const tg_schema rect = {TG_SCHEMA_LIST, "[x, y, width, height]", .item = &pixels, .count = 4};
static const tg_schema insets = {TG_SCHEMA_LIST, "[left, top, right, bottom]", .item = &pixels, .count = 4};
static const tg_schema channels = {TG_SCHEMA_LIST, "[red, green, blue, alpha]", .item = &number, .count = 4};
static const tg_schema matrix = {TG_SCHEMA_LIST, "[a, b, c, d, tx, ty]", .item = &number, .count = 6};
static const tg_schema insets_or_null = {TG_SCHEMA_ONE_OF, "[left, top, right, bottom] or null",
                                         .options = {&insets, &null}};
static const tg_schema pivot = {TG_SCHEMA_ONE_OF, "[x, y] or a preset such as \"bottom\"",
                                .options = {&point, &preset}};
static const tg_schema image_name = {TG_SCHEMA_ONE_OF, "an image's name", .options = {&text, &whole}};

/* How many numbers a place has is checked when it is read. */
static const tg_schema place = {TG_SCHEMA_LIST, "[x, y] or [x, y, width, height]", .item = &number};
static const tg_schema places = {TG_SCHEMA_LIST, "a list of points and boxes", .item = &place};
static const tg_schema marker = {TG_SCHEMA_ONE_OF, "[x, y], [x, y, width, height], a list of those, or null",
                                 .options = {&place, &places, &null}};
static const tg_schema markers = {TG_SCHEMA_MAP, "an object of markers by name", .item = &marker};

/* ---- Sources ---- */

static const tg_schema marker_colors = {TG_SCHEMA_MAP, "an object of colours by name", .item = &color};

static const tg_field colors_fields[] = {
    {"pivot", .schema = &color},
    {"connect", .schema = &color},
    {"nine", .schema = &color},
    {"markers", .schema = &marker_colors},
    {0},
};
static const tg_schema colors = {TG_SCHEMA_OBJECT, "an object", .fields = colors_fields};

static const tg_field slice_fields[] = {
    {"grid", .schema = &size},
    {"margin", &gap, .needs = "grid"},
    {"spacing", &gap, .needs = "grid"},
    {"keep_empty", &flag, .needs = "grid"},
    {"min_pixels", &side, .excludes = {"grid"}},
    {"colors", .schema = &colors},
    {0},
};
static const tg_schema slice = {TG_SCHEMA_OBJECT, "an object", .fields = slice_fields};
static const tg_schema slice_or_null = {TG_SCHEMA_ONE_OF, "an object or null", .options = {&slice, &null}};

static const tg_field sprite_fields[] = {
    {"name", &text, .required = true},
    {"rect", .schema = &rect},
    {"hash", .schema = &hash},
    {0},
};
static const tg_schema sprite = {TG_SCHEMA_OBJECT, "an object", .fields = sprite_fields};
static const tg_schema sprites = {TG_SCHEMA_LIST, "a list of sprites", .item = &sprite};

static const tg_schema layers = {TG_SCHEMA_ONE_OF, "a list of layers' names, or null", .options = {&texts, &null}};

static const tg_field layer_fields[] = {{"layer", &text, .required = true}, {0}};
static const tg_schema layer = {TG_SCHEMA_OBJECT, "an object", .fields = layer_fields};
static const tg_schema companion = {TG_SCHEMA_ONE_OF, "a path, {\"layer\": NAME}, or null for none",
                                    .options = {&text, &layer, &null}};

static const tg_field source_fields[] = {
    {"path", .schema = &text},          {"keys", .schema = &text},      {"slice", .schema = &slice_or_null},
    {"sprites", .schema = &sprites},    {"prefix", .schema = &text},    {"pivot", .schema = &pivot},
    {"density", .schema = &density},    {"layers", .schema = &layers},  {"normal", .schema = &companion},
    {"emissive", .schema = &companion}, {"mask", .schema = &companion}, {0},
};
static const tg_schema source = {TG_SCHEMA_OBJECT, "an object such as {\"path\": \"art.png\"}",
                                 .fields = source_fields};
static const tg_schema sources = {TG_SCHEMA_LIST, "a list of sources", .item = &source};

/* ---- Images ---- */

static const tg_field image_fields[] = {
    {"name", .schema = &text},
    {"pivot", .schema = &pivot},
    {"borders", .schema = &insets_or_null},
    {"padding", .schema = &insets_or_null},
    {"tiled", .schema = &flag},
    {"markers", .schema = &markers},
    {0},
};
static const tg_schema image = {TG_SCHEMA_OBJECT, "an object", .fields = image_fields};
static const tg_schema images = {TG_SCHEMA_MAP, "an object of images by name", .item = &image};

/* ---- Clips ---- */

static const tg_field part_fields[] = {
    {"image", &image_name, .excludes = {"pose"}},
    {"pose", .schema = &text},
    {"position", .schema = &point},
    {"rotation", .schema = &number},
    {"scale", .schema = &point},
    {"matrix", &matrix, .excludes = {"position", "rotation", "scale"}},
    {"multiply", .schema = &channels},
    {"add", .schema = &channels},
    {"blend", .schema = &blend},
    {0},
};
static const tg_schema part = {TG_SCHEMA_OBJECT, "an object such as {\"image\": \"arm\"}", .fields = part_fields};
static const tg_schema parts = {TG_SCHEMA_LIST, "a list of parts", .item = &part};
static const tg_schema poses = {TG_SCHEMA_MAP, "an object of poses by name", .item = &parts};

static const tg_field frame_fields[] = {
    {"image", &image_name, .excludes = {"from", "pose", "parts"}},
    {"from", &image_name, .excludes = {"pose", "parts"}, .needs = "to"},
    {"to", &image_name, .needs = "from"},
    {"pose", &text, .excludes = {"parts"}},
    {"parts", .schema = &parts},
    {"ms", &milliseconds, .excludes = {"ticks"}},
    {"ticks", .schema = &counter},
    {"events", .schema = &texts},
    {"markers", .schema = &markers},
    {0},
};
static const tg_schema full_frame = {TG_SCHEMA_OBJECT, "an object", .fields = frame_fields};
static const tg_schema frame = {TG_SCHEMA_ONE_OF, "an image's name or an object",
                                .options = {&text, &whole, &full_frame}};
static const tg_schema frames = {TG_SCHEMA_LIST, "a list of frames", .item = &frame};

/* A change takes a frame's keys from "ms" on. */
static const tg_schema change = {TG_SCHEMA_OBJECT, "an object", .fields = &frame_fields[5]};
static const tg_schema changes = {TG_SCHEMA_MAP, "an object of changes by frame number", .item = &change};

static const tg_field clip_fields[] = {
    {"like", .schema = &text},
    {"frames", .schema = &frames},
    {"ms", &milliseconds, .excludes = {"fps"}},
    {"fps", .schema = &rate},
    {"at", .schema = &changes},
    {"mode", .schema = &mode},
    {"reverse", .schema = &flag},
    {"repeat", .schema = &counter},
    {"next", .schema = &text_or_null},
    {0},
};
static const tg_schema clip = {TG_SCHEMA_OBJECT, "an object", .fields = clip_fields};
static const tg_schema clip_or_null = {TG_SCHEMA_ONE_OF, "an object such as {\"frames\": [...]}, or null",
                                       .options = {&clip, &null}};
static const tg_schema clips = {TG_SCHEMA_MAP, "an object of clips by name", .item = &clip_or_null};

/* ---- The font ---- */

static const tg_schema length = {TG_SCHEMA_NUMBER, "a number", .min = -SIDE, .max = SIDE};
static const tg_schema shift = {TG_SCHEMA_LIST, "[x, y]", .item = &length, .count = 2};
static const tg_schema em = {TG_SCHEMA_INTEGER, "a whole number", .min = 1, .max = THRONG_MAX_FONT_SIZE};
static const tg_schema rows = {TG_SCHEMA_LIST, "a list of strings", .item = &text};
static const tg_schema characters = {TG_SCHEMA_ONE_OF, "a string, or a list of them", .options = {&text, &rows}};

static const tg_field glyph_fields[] = {
    {"image", .schema = &image_name},
    {"advance", .schema = &length},
    {"offset", .schema = &shift},
    {0},
};
static const tg_schema full_glyph = {TG_SCHEMA_OBJECT, "an object", .fields = glyph_fields};
static const tg_schema glyph = {TG_SCHEMA_ONE_OF, "an image's name or an object",
                                .options = {&text, &whole, &full_glyph}};
static const tg_schema glyphs = {TG_SCHEMA_MAP, "an object of glyphs by character", .item = &glyph};
static const tg_schema kerning = {TG_SCHEMA_MAP, "an object of amounts by pair, such as {\"AV\": -1}", .item = &length};

static const tg_field font_fields[] = {
    {"characters", .schema = &characters},
    {"glyphs", .schema = &glyphs},
    {"kerning", .schema = &kerning},
    {"size", .schema = &em},
    {"baseline", .schema = &pixels},
    {"line_height", .schema = &side},
    {"advance", .schema = &length},
    {"spacing", .schema = &length},
    {"trim", .schema = &flag},
    {0},
};
static const tg_schema font = {TG_SCHEMA_OBJECT, "an object", .fields = font_fields};

/* ---- Effects ---- */

static const tg_schema amount = {TG_SCHEMA_NUMBER, "a number", .max = FAR};
static const tg_schema fraction = {TG_SCHEMA_NUMBER, "a number", .max = 1};
static const tg_schema birth_rate = {TG_SCHEMA_NUMBER, "a number", .max = THRONG_MAX_PARTICLE_RATE};
static const tg_schema burst = {TG_SCHEMA_INTEGER, "a whole number", .max = THRONG_MAX_PARTICLES};
static const tg_schema area = {TG_SCHEMA_LIST, "[width, height]", .item = &amount, .count = 2};
static const tg_schema spawn = {TG_SCHEMA_CHOICE, "a spawn shape", .words = tg_spawn_names};
static const tg_schema play = {TG_SCHEMA_CHOICE, "a way of playing", .words = tg_particle_play_names};
static const tg_schema rgba = {TG_SCHEMA_HEX, "a colour such as \"#ff0000\" or \"#ff000080\"", .hex_prefix = "#",
                               .count = 6, .has_alpha = true};

static const tg_schema two_numbers = {TG_SCHEMA_LIST, "[min, max]", .item = &number, .count = 2};
static const tg_schema two_amounts = {TG_SCHEMA_LIST, "[min, max]", .item = &amount, .count = 2};
static const tg_schema two_times = {TG_SCHEMA_LIST, "[min, max]", .item = &milliseconds, .count = 2};
static const tg_schema two_colors = {TG_SCHEMA_LIST, "a list of two colours", .item = &rgba, .count = 2};
static const tg_schema range = {TG_SCHEMA_ONE_OF, "a number or [min, max]", .options = {&number, &two_numbers}};
static const tg_schema amounts = {TG_SCHEMA_ONE_OF, "a number or [min, max]", .options = {&amount, &two_amounts}};
static const tg_schema life = {TG_SCHEMA_ONE_OF, "a number or [min, max]", .options = {&milliseconds, &two_times}};
static const tg_schema tints = {TG_SCHEMA_ONE_OF, "a colour, or a list of two", .options = {&rgba, &two_colors}};

static const tg_field size_key_fields[] = {
    {"at", &fraction, .required = true}, {"size", &amount, .required = true}, {0}};
static const tg_schema full_size_key = {TG_SCHEMA_OBJECT, "an object", .fields = size_key_fields};
static const tg_schema size_key = {TG_SCHEMA_ONE_OF, "a number, or {\"at\": 0.5, \"size\": 2}",
                                   .options = {&amount, &full_size_key}};
static const tg_schema size_curve = {TG_SCHEMA_LIST, "a list of sizes", .item = &size_key};

static const tg_field color_key_fields[] = {
    {"at", &fraction, .required = true}, {"color", &rgba, .required = true}, {0}};
static const tg_schema full_color_key = {TG_SCHEMA_OBJECT, "an object", .fields = color_key_fields};
static const tg_schema color_key = {TG_SCHEMA_ONE_OF, "a colour, or {\"at\": 0.5, \"color\": \"#ff0000\"}",
                                    .options = {&rgba, &full_color_key}};
static const tg_schema color_curve = {TG_SCHEMA_LIST, "a list of colours", .item = &color_key};

static const tg_field effect_layer_fields[] = {
    {"image", &image_name, .excludes = {"clip"}},
    {"clip", .schema = &text},
    {"play", &play, .needs = "clip"},
    {"additive", .schema = &flag},
    {"smooth", .schema = &flag},
    {"rate", .schema = &birth_rate},
    {"burst", .schema = &burst},
    {"every_ms", &milliseconds, .needs = "burst"},
    {"delay_ms", .schema = &milliseconds},
    {"duration_ms", .schema = &milliseconds},
    {"prewarm", .schema = &flag},
    {"event", .schema = &text},
    {"marker", .schema = &text},
    {"attached", .schema = &flag},
    {"spawn", .schema = &spawn},
    {"offset", .schema = &point},
    {"area", .schema = &area},
    {"life_ms", .schema = &life},
    {"speed", .schema = &range},
    {"direction", .schema = &number},
    {"spread", .schema = &amount},
    {"outward", .schema = &flag},
    {"gravity", .schema = &point},
    {"drag", .schema = &amount},
    {"rotation", .schema = &range},
    {"spin", .schema = &range},
    {"face_motion", .schema = &flag},
    {"size", .schema = &amounts},
    {"color", .schema = &tints},
    {"size_over_life", .schema = &size_curve},
    {"color_over_life", .schema = &color_curve},
    {0},
};
static const tg_schema effect_layer = {TG_SCHEMA_OBJECT, "an object such as {\"image\": \"spark\", \"rate\": 20}",
                                       .fields = effect_layer_fields};
static const tg_schema effect_layers = {TG_SCHEMA_LIST, "a list of layers", .item = &effect_layer};
static const tg_schema effect = {TG_SCHEMA_ONE_OF, "an object, a list of them, or null",
                                 .options = {&effect_layer, &effect_layers, &null}};
static const tg_schema effects = {TG_SCHEMA_MAP, "an object of effects by name", .item = &effect};

/* ---- The file ---- */

static const tg_schema version = {TG_SCHEMA_INTEGER, "a whole number", .min = 1, .max = TG_SHEET_FILE_VERSION};

static const tg_field file_fields[] = {
    {"$schema", .schema = &text},  {"throng_sheet", &version, .required = true},
    {"template", .schema = &text}, {"sources", .schema = &sources},
    {"images", .schema = &images}, {"poses", .schema = &poses},
    {"clips", .schema = &clips},   {"effects", .schema = &effects},
    {"font", .schema = &font},     {0},
};
const tg_schema tg_sheet_file_schema = {TG_SCHEMA_OBJECT, "an object", .fields = file_fields};
