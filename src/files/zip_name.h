/* The parts of a zip record whose length varies: the name and the extra fields. */
#ifndef TG_FILES_ZIP_NAME_H
#define TG_FILES_ZIP_NAME_H

#include "files/os.h"

typedef struct tg_zip_span {
    const uint8_t *bytes;
    size_t size;
} tg_zip_span;

static inline uint64_t tg_zip_number(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }
    return number;
}

/* Of no size where it is absent. */
tg_zip_span tg_zip_find_field(tg_zip_span extra, uint32_t tag);

/* Gives the name in UTF-8. False where it is too long or holds a zero byte, and `name` is then the part before. */
bool tg_zip_decode_name(tg_zip_span stored, tg_zip_span extra, char name[TG_PATH_SIZE]);

#endif
