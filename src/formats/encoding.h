/* Converts text to UTF-8 with the platform's own converter. */
#ifndef TG_FORMATS_ENCODING_H
#define TG_FORMATS_ENCODING_H

#include "base/memory.h"

typedef enum tg_conversion {
    TG_CONVERTED,
    TG_CONVERSION_INVALID, /* the output ends before the bad bytes, or is empty where the platform does not say */
    TG_CONVERSION_UNKNOWN, /* the platform does not know the encoding */
    TG_CONVERSION_NO_MEMORY
} tg_conversion;

/* No encoding's byte becomes more than this many in UTF-8. */
enum { TG_UTF8_GROWTH = 3 };

/* `encoding` is an IANA name such as "UTF-16LE" or "Shift_JIS". `out->data` has room for TG_UTF8_GROWTH * `size` bytes
 * and one more, and `out->size` is set to how many were written. */
tg_conversion tg_convert_to_utf8(const throng_allocator *allocator, const char *encoding, const uint8_t *bytes,
                                 size_t size, tg_bytes *out);

#endif
