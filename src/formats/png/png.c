#include "formats/codecs.h"
#include "formats/cursor.h"

#include <spng.h>
#include <zlib.h>

static uint32_t take_big_u32(tg_cursor *cursor) {
    const uint8_t *bytes = tg_take(cursor, 4);
    return bytes ? (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3] : 0;
}

static bool is_type(const uint8_t *chunk, const char *type) {
    return memcmp(chunk, type, 4) == 0;
}

/* libspng stops at the last pixel, and drops a damaged tRNS without a word. A file that is still being saved must not
 * pass for a whole one, so the chunks are walked to the end here. */
static bool check_chunks(const tg_input *input, uint64_t *compressed_size, tg_error *error) {
    tg_cursor cursor = tg_cursor_over(input->bytes, input->size);
    const uint8_t *signature = tg_take(&cursor, 8);
    if (signature && memcmp(signature, "\x89PNG\r\n\x1A\n", 8) != 0) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the PNG's signature is damaged, as by a transfer in text mode");
    }
    for (;;) {
        size_t offset = input->size - cursor.left;
        uint32_t length = take_big_u32(&cursor);
        const uint8_t *chunk = tg_take(&cursor, 4);
        tg_take(&cursor, length);
        uint32_t checksum = take_big_u32(&cursor);
        if (!chunk || cursor.overrun) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "byte %zu: the PNG is cut short", offset);
        }
        bool critical = !(chunk[0] & 0x20);
        if ((critical || is_type(chunk, "tRNS")) && crc32_z(0, chunk, (size_t)length + 4) != checksum) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "byte %zu: the PNG is damaged: a chunk's checksum is wrong",
                           offset);
        }
        if (is_type(chunk, "IDAT")) {
            *compressed_size += length;
        } else if (is_type(chunk, "IEND")) {
            return true;
        } else if (is_type(chunk, "CgBI")) {
            return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "Xcode has rewritten it in Apple's own variant of PNG");
        } else if (is_type(chunk, "acTL")) {
            tg_warn(input->reader, "%s: it is an animated PNG, of which only the still picture is read", input->path);
        } else if (is_type(chunk, "npTc")) {
            tg_warn(input->reader, "%s: it is a compiled nine-patch, whose cuts are not read", input->path);
        }
    }
}

static bool succeeded(int status, tg_error *error) {
    if (status == SPNG_EMEM) {
        return TG_FAIL_MEMORY(error);
    }
    return status == 0 || TG_FAIL(error, THRONG_ERROR_FORMAT, "the PNG is damaged: %s", spng_strerror(status));
}

static bool check_size(const tg_reader *reader, const struct spng_ihdr *header, uint64_t compressed_size,
                       tg_error *error) {
    static const uint8_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    if (!tg_check_picture_size(&reader->limits, header->width, header->height, error)) {
        return false;
    }
    uint64_t bits = (uint64_t)header->width * header->height * channels[header->color_type] * header->bit_depth;
    return bits / 8 <= compressed_size * TG_DEFLATE_RATIO ||
           TG_FAIL(error, THRONG_ERROR_FORMAT, "the PNG is damaged: %llu bytes cannot hold %u x %u pixels",
                   (unsigned long long)compressed_size, header->width, header->height);
}

bool tg_decode_png(const tg_input *input, tg_picture *picture, tg_error *error) {
    uint64_t compressed_size = 0;
    if (!check_chunks(input, &compressed_size, error)) {
        return false;
    }
    spng_ctx *decoder = spng_ctx_new(0);
    if (!decoder) {
        return TG_FAIL_MEMORY(error);
    }
    struct spng_ihdr header;
    bool decoded = succeeded(spng_set_png_buffer(decoder, input->bytes, input->size), error) &&
                   succeeded(spng_get_ihdr(decoder, &header), error) &&
                   check_size(input->reader, &header, compressed_size, error) &&
                   tg_picture_create(input->reader, header.width, header.height, picture, error) &&
                   succeeded(spng_decode_image(decoder, picture->pixels, (size_t)header.width * header.height * 4,
                                               SPNG_FMT_RGBA8, SPNG_DECODE_TRNS),
                             error);
    spng_ctx_free(decoder);
    return decoded;
}
