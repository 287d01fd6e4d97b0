/* Makes the files that the tests read. */
#include "formats/reading.h"

#include <zlib.h>

void put_bytes(buffer *to, const void *bytes, size_t size) {
    require(size <= sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

void put_deflated(buffer *to, const void *bytes, size_t size) {
    uLongf written = (uInt)(sizeof to->bytes - to->size);
    require(compress(to->bytes + to->size, &written, bytes, (uInt)size) == Z_OK);
    to->size += written;
}

static void put_number(buffer *to, uint32_t value, int size, bool big_endian) {
    for (int i = 0; i < size; i++) {
        put_bytes(to, &(uint8_t){(uint8_t)(value >> 8 * (big_endian ? size - 1 - i : i))}, 1);
    }
}

void put(buffer *to, const char *layout, ...) {
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (*layout == 's') {
            const char *text = va_arg(arguments, const char *);
            put_number(to, (uint32_t)strlen(text), 2, false);
            put_bytes(to, text, strlen(text));
        } else if (*layout == '.') {
            put_number(to, 0, 1, false);
        } else {
            put_number(to, (uint32_t)va_arg(arguments, int), *layout == 'B' ? 4 : *layout - '0', *layout == 'B');
        }
    }
    va_end(arguments);
}

void put_png_chunk(buffer *to, const char *type, const void *bytes, size_t size) {
    put(to, "B", (int)size);
    const uint8_t *checked = to->bytes + to->size;
    put_bytes(to, type, 4);
    put_bytes(to, bytes, size);
    put(to, "B", (int)crc32_z(0, checked, size + 4));
}

void put_png_header(buffer *to, int width, int height, int depth, int color_type, bool interlaced) {
    buffer header = {0};
    put(&header, "BB11..1", width, height, depth, color_type, interlaced);
    put_bytes(to, "\x89PNG\r\n\x1A\n", 8);
    put_png_chunk(to, "IHDR", header.bytes, header.size);
}

void put_png_rows(buffer *to, const void *filtered_rows, size_t size) {
    buffer packed = {0};
    put_deflated(&packed, filtered_rows, size);
    put_png_chunk(to, "IDAT", packed.bytes, packed.size);
    put_png_chunk(to, "IEND", "", 0);
}

throng_color color_of_letter(char letter) {
    static const char letters[] = ".RGBKWh";
    static const throng_color colors[] = {{0, 0, 0, 0},   {255, 0, 0, 255},     {0, 255, 0, 255}, {0, 0, 255, 255},
                                          {0, 0, 0, 255}, {255, 255, 255, 255}, {128, 64, 0, 128}};
    const char *found = strchr(letters, letter);
    require(found);
    return colors[found - letters];
}

void put_art(buffer *to, const char *art) {
    buffer rows = {.size = 1};
    int height = 1;
    for (const char *at = art; *at; at++) {
        throng_color color = *at == '/' ? (throng_color){0} : color_of_letter(*at);
        put_bytes(&rows, &color, *at == '/' ? 1 : 4);
        height += *at == '/';
    }
    put_png_header(to, (int)strcspn(art, "/"), height, 8, 6, false);
    put_png_rows(to, rows.bytes, rows.size);
}

void write_art(const char *path, const char *art) {
    buffer file = {0};
    put_art(&file, art);
    write_file(path, file.bytes, file.size);
}

void write_quoted(const char *path, const char *text) {
    buffer file = {0};
    for (; *text; text++) {
        put(&file, "1", *text == '\'' ? '"' : *text);
    }
    write_file(path, file.bytes, file.size);
}
