/* Windows converts by way of UTF-16, and knows encodings by number. */
#include "formats/encoding.h"

#include "base/win32.h"
#include "formats/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* 0 for a name that is not known. */
static UINT code_page_of(const char *encoding) {
    static const struct {
        const char *name;
        UINT page;
    } pages[] = {{"US-ASCII", 20127}, {"latin1", 28591}, {"Shift_JIS", 932}, {"GBK", 936},      {"GB2312", 936},
                 {"GB18030", 54936},  {"EUC-KR", 949},   {"Big5", 950},      {"EUC-JP", 20932}, {"KOI8-R", 20866}};
    for (size_t i = 0; i < TG_COUNT(pages); i++) {
        if (tg_is_same_word(encoding, pages[i].name)) {
            return pages[i].page;
        }
    }
    if (_strnicmp(encoding, "ISO-8859-", 9) == 0) {
        return 28590 + (UINT)strtoul(encoding + 9, NULL, 10);
    }
    return _strnicmp(encoding, "windows-", 8) == 0 ? (UINT)strtoul(encoding + 8, NULL, 10) : 0;
}

/* UTF-16 and UTF-32 have no code page. Returns the count of units written, or 0 for invalid text. */
static int widen_units(const uint8_t *bytes, size_t size, size_t unit, bool big_endian, WCHAR *wide) {
    int count = 0;
    for (size_t at = 0; at + unit <= size; at += unit) {
        uint32_t code = 0;
        for (size_t i = 0; i < unit; i++) {
            code = code << 8 | bytes[at + (big_endian ? i : unit - 1 - i)];
        }
        if (code > 0x10FFFF) {
            return 0;
        }
        if (code > 0xFFFF) {
            wide[count++] = (WCHAR)(0xD800 + ((code - 0x10000) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        wide[count++] = (WCHAR)code;
    }
    return size % unit == 0 ? count : 0;
}

tg_conversion tg_convert_to_utf8(const throng_allocator *allocator, const char *encoding, const uint8_t *bytes,
                                 size_t size, tg_bytes *out) {
    out->size = 0;
    size_t unit = strncmp(encoding, "UTF-16", 6) == 0 ? 2 : strncmp(encoding, "UTF-32", 6) == 0 ? 4 : 0;
    UINT page = code_page_of(encoding);
    if (!unit && !(page && IsValidCodePage(page))) {
        return TG_CONVERSION_UNKNOWN;
    }
    WCHAR *wide = size <= INT_MAX / TG_UTF8_GROWTH ? tg_alloc(allocator, size, sizeof *wide) : NULL;
    if (!wide) {
        return TG_CONVERSION_NO_MEMORY;
    }
    int count = unit ? widen_units(bytes, size, unit, encoding[6] == 'B', wide)
                     : MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)bytes, (int)size, wide, (int)size);
    if (count > 0) {
        out->size = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, (char *)out->data,
                                                (int)size * TG_UTF8_GROWTH, NULL, NULL);
    }
    tg_free(allocator, wide);
    return out->size > 0 ? TG_CONVERTED : TG_CONVERSION_INVALID;
}
