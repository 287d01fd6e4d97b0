#include "formats/strangers.h"

#include "base/memory.h"
#include "files/path.h"
#include "formats/sequences.h"
#include "formats/text.h"

#include <string.h>

#define SIGNATURE(offset, literal) offset, literal, sizeof(literal) - 1
#define SAVE_AS_PNG(what) "it is " what ", which Throng does not read: save it as PNG"

bool tg_explain_lfs_pointer(const uint8_t *bytes, size_t size, tg_error *error) {
    static const char start[] = "version https://git-lfs";
    bool is_pointer = size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
    if (is_pointer) {
        tg_set_error(error, THRONG_ERROR_UNSUPPORTED,
                     "it is a Git LFS pointer, and not the file itself: run git lfs pull");
    }
    return is_pointer;
}

bool tg_explain_stranger(const uint8_t *bytes, size_t size, tg_error *error) {
    static const struct {
        size_t offset;
        const char *signature;
        size_t length;
        const char *message;
    } strangers[] = {{SIGNATURE(0, "8BPS"), SAVE_AS_PNG("a Photoshop document")},
                     {SIGNATURE(0, "gimp xcf"), SAVE_AS_PNG("a GIMP document")},
                     {SIGNATURE(8, "WEBP"), SAVE_AS_PNG("a WebP picture")},
                     {SIGNATURE(0, "II*\0"), SAVE_AS_PNG("a TIFF picture")},
                     {SIGNATURE(0, "MM\0*"), SAVE_AS_PNG("a TIFF picture")},
                     {SIGNATURE(4, "ftypavif"), SAVE_AS_PNG("an AVIF picture")},
                     {SIGNATURE(4, "ftypheic"), SAVE_AS_PNG("a HEIC picture")},
                     {SIGNATURE(0, "qoif"), SAVE_AS_PNG("a QOI picture")},
                     {SIGNATURE(0, "DDS |"), SAVE_AS_PNG("a DDS texture")},
                     {SIGNATURE(0, "\xABKTX"), SAVE_AS_PNG("a KTX texture")},
                     {SIGNATURE(0, "PK\3\4"), "it is a zip archive, and not a sheet: mount it, and load a file inside"},
                     {SIGNATURE(0, "\x89THRONG\n"), "it is a pack, and not a sheet: mount it, and load a path inside"}};
    for (size_t i = 0; i < TG_COUNT(strangers); i++) {
        if (size >= strangers[i].offset + strangers[i].length &&
            memcmp(bytes + strangers[i].offset, strangers[i].signature, strangers[i].length) == 0) {
            tg_set_error(error, THRONG_ERROR_UNSUPPORTED, "%s", strangers[i].message);
            return true;
        }
    }
    /* Two letters alone could start any text, so the reserved zeros count too. */
    if (size >= 10 && memcmp(bytes, "BM", 2) == 0 && memcmp(bytes + 6, "\0\0\0\0", 4) == 0) {
        tg_set_error(error, THRONG_ERROR_UNSUPPORTED, SAVE_AS_PNG("a BMP picture"));
        return true;
    }
    return tg_explain_lfs_pointer(bytes, size, error);
}

bool tg_is_clutter(const char *name) {
    static const char *const names[] = {"__MACOSX", "Thumbs.db", "desktop.ini", "@eaDir"};
    for (size_t i = 0; i < TG_COUNT(names); i++) {
        if (tg_is_same_word(name, names[i])) {
            return true;
        }
    }
    return name[0] == '.';
}

bool tg_was_meant_as_sheet(const char *path, const tg_error *failure) {
    static const char *const endings[] = {".ase", ".aseprite", ".atlas", ".sheet.json"};
    bool meant = tg_has_picture_extension(path);
    for (size_t i = 0; i < TG_COUNT(endings); i++) {
        meant = meant || tg_path_ends_with(path, endings[i]);
    }
    return meant || ((tg_path_ends_with(path, ".json") || tg_path_ends_with(path, ".xml")) &&
                     !strstr(failure->message, TG_KNOWN_TO_THRONG));
}
