#include "formats/encoding.h"

#include <errno.h>

#ifdef TG_ICONV_HEADER
#include TG_ICONV_HEADER
#else
#include <iconv.h>
#endif

tg_conversion tg_convert_to_utf8(const throng_allocator *allocator, const char *encoding, const uint8_t *bytes,
                                 size_t size, tg_bytes *out) {
    (void)allocator;
    out->size = 0;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno == EINVAL ? TG_CONVERSION_UNKNOWN : TG_CONVERSION_NO_MEMORY;
    }
    /* iconv does not write to its input, but is declared without const. */
    union {
        const uint8_t *bytes;
        char *text;
    } from = {bytes};
    char *to = (char *)out->data;
    size_t room = size * TG_UTF8_GROWTH;
    bool converted = iconv(converter, &from.text, &size, &to, &room) != (size_t)-1 &&
                     iconv(converter, NULL, NULL, &to, &room) != (size_t)-1;
    iconv_close(converter);
    out->size = (size_t)(to - (char *)out->data);
    return converted ? TG_CONVERTED : TG_CONVERSION_INVALID;
}
