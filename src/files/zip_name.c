/* Names are in code page 437 unless a flag or an extra field says UTF-8. But the usual tools of macOS and Linux write
 * UTF-8 without the flag, so the bytes themselves decide: text in code page 437 is hardly ever valid UTF-8. */
#include "files/zip_name.h"

#include "base/utf8.h"

#include <string.h>
#include <zlib.h>

static const uint16_t upper_half_of_cp437[128] = {
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF, 0x00EE,
    0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9, 0x00FF, 0x00D6,
    0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA,
    0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB, 0x2591, 0x2592, 0x2593, 0x2502,
    0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510, 0x2514,
    0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, 0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550,
    0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C,
    0x2588, 0x2584, 0x258C, 0x2590, 0x2580, 0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4,
    0x03A6, 0x0398, 0x03A9, 0x03B4, 0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320,
    0x2321, 0x00F7, 0x2248, 0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0,
};

/* `scratch` holds the copy, ending in a zero, that the check needs. */
static bool looks_like_utf8(tg_zip_span stored, char scratch[TG_PATH_SIZE]) {
    size_t size = stored.size < TG_PATH_SIZE ? stored.size : TG_PATH_SIZE - 1;
    memcpy(scratch, stored.bytes, size);
    scratch[size] = 0;
    return scratch[tg_utf8_span(scratch)] == 0;
}

tg_zip_span tg_zip_find_field(tg_zip_span extra, uint32_t tag) {
    for (size_t at = 0; at + 4 <= extra.size;) {
        tg_zip_span field = {extra.bytes + at + 4, (size_t)tg_zip_number(extra.bytes + at + 2, 2)};
        if (tg_zip_number(extra.bytes + at, 2) == tag && at + 4 + field.size <= extra.size) {
            return field;
        }
        at += 4 + field.size;
    }
    return (tg_zip_span){0};
}

/* Info-ZIP's Unicode Path field has a version, the CRC of the name that it stands for, and the name. */
static tg_zip_span best_name(tg_zip_span stored, tg_zip_span extra) {
    tg_zip_span field = tg_zip_find_field(extra, 0x7075);
    bool applies = field.size > 5 && field.bytes[0] == 1 &&
                   tg_zip_number(field.bytes + 1, 4) == crc32_z(0, stored.bytes, stored.size);
    return applies ? (tg_zip_span){field.bytes + 5, field.size - 5} : stored;
}

bool tg_zip_decode_name(tg_zip_span stored, tg_zip_span extra, char name[TG_PATH_SIZE]) {
    stored = best_name(stored, extra);
    bool is_utf8 = looks_like_utf8(stored, name);
    size_t length = 0, at = 0;
    for (; at < stored.size && stored.bytes[at] && length + 4 <= TG_PATH_SIZE; at++) {
        if (is_utf8 || stored.bytes[at] < 0x80) {
            name[length++] = (char)stored.bytes[at];
            continue;
        }
        length += tg_put_character(upper_half_of_cp437[stored.bytes[at] - 0x80], name + length);
    }
    name[length] = 0;
    return at == stored.size;
}
