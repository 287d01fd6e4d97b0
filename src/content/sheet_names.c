/* A sheet's strings: valid UTF-8, stored once, and unique where they name an image or a clip. */
#include "content/sheet_names.h"

#include "base/utf8.h"

#include <stdio.h>

/* The names of files and of Aseprite's tags need not be UTF-8. A stray byte is taken as Latin-1. */
static uint32_t add_text(tg_sheet *sheet, const char *text) {
    if (!text[tg_utf8_span(text)]) {
        return tg_names_add(sheet->allocator, &sheet->texts, text);
    }
    uint8_t *mended = tg_alloc(sheet->allocator, strlen(text) + 1, 2);
    if (!mended) {
        return TG_NONE;
    }
    uint8_t *out = mended;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        size_t length = tg_utf8_length(at);
        if (length == 0) {
            out += tg_put_character(*at++, (char *)out);
        }
        for (; length > 0; length--) {
            *out++ = *at++;
        }
    }
    *out = 0;
    uint32_t number = tg_names_add(sheet->allocator, &sheet->texts, (const char *)mended);
    tg_free(sheet->allocator, mended);
    return number;
}

const char *tg_sheet_text(tg_sheet *sheet, const char *text) {
    uint32_t number = add_text(sheet, text);
    return number == TG_NONE ? NULL : sheet->texts.texts.items[number];
}

uint32_t tg_sheet_find_image(const tg_sheet *sheet, const char *name) {
    return tg_map_get(&sheet->images_by_name, tg_names_find(&sheet->texts, name));
}

uint32_t tg_sheet_find_clip(const tg_sheet *sheet, const char *name) {
    return tg_map_get(&sheet->clips_by_name, tg_names_find(&sheet->texts, name));
}

static uint32_t add_with_suffix(tg_sheet *sheet, const tg_map *by_name, uint32_t taken) {
    const char *stem = sheet->texts.texts.items[taken];
    size_t size = strlen(stem) + sizeof "_4294967295";
    char *text = tg_alloc(sheet->allocator, size, 1);
    uint64_t key = tg_pair(by_name == &sheet->clips_by_name, taken);
    uint32_t suffix = tg_map_get(&sheet->repeats, key);
    suffix = suffix == TG_NONE ? 1 : suffix;
    uint32_t number = text ? taken : TG_NONE;
    while (number != TG_NONE && tg_map_get(by_name, number) != TG_NONE) {
        snprintf(text, size, "%s_%u", stem, ++suffix);
        number = add_text(sheet, text);
    }
    tg_free(sheet->allocator, text);
    return tg_map_put(sheet->allocator, &sheet->repeats, key, suffix) ? number : TG_NONE;
}

const char *tg_sheet_claim_name(tg_sheet *sheet, tg_map *by_name, const char *name, uint32_t index) {
    char numeral[16];
    snprintf(numeral, sizeof numeral, "%u", index);
    uint32_t number = add_text(sheet, name && *name ? name : numeral);
    if (number != TG_NONE && tg_map_get(by_name, number) != TG_NONE) {
        number = add_with_suffix(sheet, by_name, number);
    }
    if (number == TG_NONE || !tg_map_put(sheet->allocator, by_name, number, index)) {
        return NULL;
    }
    return sheet->texts.texts.items[number];
}
