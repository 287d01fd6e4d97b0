/* Reads one file in many altered forms. */
#include "formats/reading.h"

/* From a block of the exact size, so that the sanitizer sees any read past the end. */
static bool decode_copy(const char *path, const uint8_t *bytes, size_t size, tg_sheet *sheet) {
    uint8_t *copy = malloc(size ? size : 1);
    require(copy);
    tg_error error;
    size_t live = memory.live_bytes;
    bool decoded = tg_decode_sheet(&reader, path, memcpy(copy, bytes, size), size, sheet, &error);
    free(copy);
    if (!decoded) {
        require_that(strncmp(error.message, path, strlen(path)) == 0, "\"%s\" does not name the file", error.message);
        require_that(error.code != THRONG_OK && error.code != THRONG_ERROR_MEMORY, "%s", error.message);
        assert_int_equal(memory.live_bytes, live);
    }
    return decoded;
}

static bool loads(const char *path, const uint8_t *bytes, size_t size) {
    tg_sheet sheet;
    bool decoded = decode_copy(path, bytes, size, &sheet);
    if (decoded) {
        tg_sheet_release(&sheet);
    }
    return decoded;
}

void sweep_truncation(const char *path, bool may_load) {
    size_t size;
    uint8_t *bytes = read_file(path, &size);
    require(loads(path, bytes, size));
    for (size_t length = 0; length < size; length++) {
        require_that(!loads(path, bytes, length) || may_load, "%s loads when cut to %zu bytes", path, length);
    }
    free(bytes);
}

void sweep_corruption(const char *path, int rounds) {
    static const uint8_t telling[] = {0, 1, 0x7F, 0x80, 0xFF, '-', '9', '"', '\n'};
    throng_limits limits = reader.limits;
    reader.limits.decoded_bytes = 16 * TG_MIB;
    uint64_t seed = 1;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
        size_t size;
        uint8_t *bytes = read_file(path, &size);
        for (int changes = random_between(&seed, 1, 3); changes > 0; changes--) {
            uint32_t choice = random_next(&seed);
            bytes[random_next(&seed) % size] = choice & 256 ? (uint8_t)choice : telling[choice % COUNT(telling)];
        }
        refused += !loads(path, bytes, size);
        free(bytes);
    }
    require(refused > 0);
    reader.limits = limits;
}

void sweep_allocations(const char *path) {
    const tg_sheet *whole = load(path);
    size_t live = memory.live_bytes;
    for (size_t nth = 1;; nth++) {
        memory.fail_at = memory.calls + nth;
        tg_sheet sheet;
        tg_error error;
        if (tg_read_sheet(&reader, path, &sheet, &error)) {
            check_same_sheet(&sheet, whole);
            tg_sheet_release(&sheet);
        } else {
            require_that(error.code == THRONG_ERROR_MEMORY, "refusing allocation %zu gives: %s", nth, error.message);
        }
        assert_int_equal(memory.live_bytes, live);
        if (memory.calls < memory.fail_at) {
            break;
        }
    }
    memory.fail_at = 0;
}

typedef struct encoding {
    int unit;
    bool big_endian, marked;
    const char *line_end;
} encoding;

static void put_character(buffer *to, encoding form, uint32_t code) {
    for (int i = 0; i < form.unit; i++) {
        put(to, "1", (int)(code >> 8 * (form.big_endian ? form.unit - 1 - i : i)));
    }
}

/* Knows characters up to U+00FF. */
static void put_encoded(buffer *to, encoding form, const uint8_t *text) {
    bool utf8 = form.unit == 1;
    if (utf8 && form.marked) {
        put_bytes(to, "\xEF\xBB\xBF", 3);
    } else if (form.marked) {
        put_character(to, form, 0xFEFF);
    }
    for (; *text; text++) {
        uint32_t code = *text;
        if (code >= 0x80 && !utf8) {
            code = (code & 3) << 6 | (*++text & 0x3FU);
        }
        for (const char *end = form.line_end; code == '\n' && *end; end++) {
            put_character(to, form, (uint8_t)*end);
        }
        if (code != '\n') {
            put_character(to, form, code);
        }
    }
}

void sweep_encodings(const char *path) {
    static const encoding forms[] = {{1, false, true, "\r\n"}, {1, false, false, "\r"}, {1, false, false, " \n"},
                                     {2, false, true, "\r\n"}, {2, true, true, "\n"},   {4, false, true, "\r\n"},
                                     {4, true, true, "\n"}};
    const tg_sheet *plain = load(path);
    size_t size;
    uint8_t *text = read_file(path, &size);
    for (size_t i = 0; i < COUNT(forms); i++) {
        buffer file = {0};
        put_encoded(&file, forms[i], text);
        tg_sheet sheet;
        require_that(decode_copy(path, file.bytes, file.size, &sheet), "%s fails in form %zu", path, i);
        check_same_sheet(&sheet, plain);
        for (uint32_t k = 0; k < plain->images.count; k++) {
            assert_string_equal(sheet.images.items[k].name, plain->images.items[k].name);
        }
        tg_sheet_release(&sheet);
    }
    free(text);
}
