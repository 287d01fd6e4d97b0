/* Tells a file's format by its content, and hands it to that format's reader. */
#include "formats/format.h"
#include "formats/pack/mount.h"
#include "formats/strangers.h"
#include "formats/text.h"

#if TG_WITH_JSON
#include "formats/json.h"
#endif

static const tg_format *find_format(const tg_input *input, tg_input_kind kind) {
    for (const tg_format *const *format = tg_formats; *format; format++) {
        if ((*format)->kind == kind && (*format)->recognize(input)) {
            return *format;
        }
    }
    return NULL;
}

static bool fail_unknown(const char *cause, tg_error *error) {
    if (*tg_formats_off) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s (this build has switched off %s)", cause, tg_formats_off);
    }
    return TG_FAIL(error, THRONG_ERROR_FORMAT, "%s", cause);
}

static bool read_json(tg_input input, tg_sheet *sheet, tg_error *error) {
#if TG_WITH_JSON
    tg_json json;
    if (!tg_json_parse(input.reader, input.path, input.text, &json, error)) {
        return false;
    }
    input.json = &json;
    const tg_format *format = find_format(&input, TG_INPUT_JSON);
    bool read = format ? format->read(&input, sheet, error)
                       : fail_unknown("it is JSON, but not a sheet file or an atlas " TG_KNOWN_TO_THRONG, error);
    tg_json_release(&json);
    return read;
#else
    (void)input;
    (void)sheet;
    return fail_unknown("it is JSON, and no format that uses JSON is built in", error);
#endif
}

static bool read_text(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    const tg_format *format = find_format(input, TG_INPUT_TEXT);
    if (format) {
        return format->read(input, sheet, error);
    }
    const char *start = tg_skip_space(input->text);
    bool commented = start[0] == '/' && (start[1] == '/' || start[1] == '*') && strchr(start, '{');
    if (*start == '{' || *start == '[' || commented) {
        return read_json(*input, sheet, error);
    }
    return *start ? fail_unknown("it is text, but not in a format " TG_KNOWN_TO_THRONG, error)
                  : TG_FAIL(error, THRONG_ERROR_FORMAT, "the file is empty but for white space");
}

static bool read_file(tg_input input, tg_sheet *sheet, tg_error *error) {
    if (input.size == 0) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the file is empty");
    }
    const tg_format *format = find_format(&input, TG_INPUT_BINARY);
    if (format) {
        return format->read(&input, sheet, error);
    }
    if (tg_explain_stranger(input.bytes, input.size, error)) {
        return false;
    }
    if (!tg_looks_like_text(input.bytes, input.size)) {
        return fail_unknown("it is not in a format " TG_KNOWN_TO_THRONG ", or its start is damaged", error);
    }
    char *text = tg_decode_text(input.reader->allocator, input.bytes, input.size, error);
    input.text = text;
    bool read = text && read_text(&input, sheet, error);
    tg_free(input.reader->allocator, text);
    return read;
}

static bool read_input(const tg_input *input, bool folder, tg_sheet *sheet, tg_error *error) {
    if (input->reader->depth > input->reader->limits.nesting) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT,
                       "files refer to files more than %u deep, perhaps in a circle (the limit is "
                       "throng_limits.nesting)",
                       input->reader->limits.nesting);
    }
    if (!folder) {
        return read_file(*input, sheet, error);
    }
    const tg_format *format = find_format(input, TG_INPUT_FOLDER);
    return format ? format->read(input, sheet, error) : fail_unknown("it is a folder", error);
}

static bool make_sheet(tg_input input, bool folder, tg_sheet *sheet, tg_error *error) {
    input.read_nested = tg_read_sheet;
    input.decode_nested = tg_decode_sheet;
    tg_sheet_init(sheet, input.reader->allocator, &input.reader->limits);
    if (read_input(&input, folder, sheet, error) && tg_sheet_finish(sheet, error)) {
        return true;
    }
    tg_sheet_release(sheet);
    tg_name_file(error, input.path);
    return false;
}

bool tg_decode_sheet(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_sheet *sheet,
                     tg_error *error) {
    return make_sheet((tg_input){.reader = reader, .path = path, .bytes = bytes, .size = size}, false, sheet, error);
}

bool tg_read_sheet(const tg_reader *reader, const char *path, tg_sheet *sheet, tg_error *error) {
    throng_mount pack;
    tg_flat_sheet flat;
    if (!tg_read_packed_sheet(reader, path, true, &pack, &flat, error)) {
        return false;
    }
    if (pack.id) {
        tg_free(reader->allocator, flat.refs);
        *sheet = flat.sheet;
        return true;
    }
    if (tg_files_kind(reader->files, path, reader->trail) == THRONG_FILE_FOLDER) {
        return make_sheet((tg_input){.reader = reader, .path = path}, true, sheet, error);
    }
    tg_bytes bytes;
    if (!tg_files_read(reader->files, path, reader->trail, &bytes, error)) {
        return false;
    }
    bool read = tg_decode_sheet(reader, path, bytes.data, bytes.size, sheet, error);
    tg_free(reader->allocator, bytes.data);
    return read;
}
