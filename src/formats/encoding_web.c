/* The browser's TextDecoder, since iconv would bring its tables into every game's download. It has no UTF-32. */
#include "formats/encoding.h"

#include <emscripten.h>
#include <string.h>

enum { UNKNOWN_ENCODING = -1, INVALID_TEXT = -2 };

/* Returns the length written, or one of the two codes. The input is copied, as TextDecoder refuses shared memory. */
/* clang-format off */
EM_JS(int, tg_decode_in_browser, (const char *name, size_t length, const uint8_t *bytes, size_t size, uint8_t *out), {
    var decoder, text;
    try {
        decoder = new TextDecoder(String.fromCharCode.apply(null, HEAPU8.slice(name, name + length)), {fatal: true});
    } catch (error) {
        return -1;
    }
    try {
        text = new TextEncoder().encode(decoder.decode(HEAPU8.slice(bytes, bytes + size)));
    } catch (error) {
        return -2;
    }
    HEAPU8.set(text, out);
    return text.length;
})
/* clang-format on */

tg_conversion tg_convert_to_utf8(const throng_allocator *allocator, const char *encoding, const uint8_t *bytes,
                                 size_t size, tg_bytes *out) {
    (void)allocator;
    int length = tg_decode_in_browser(encoding, strlen(encoding), bytes, size, out->data);
    out->size = length < 0 ? 0 : (size_t)length;
    return length == UNKNOWN_ENCODING ? TG_CONVERSION_UNKNOWN
           : length == INVALID_TEXT   ? TG_CONVERSION_INVALID
                                      : TG_CONVERTED;
}
