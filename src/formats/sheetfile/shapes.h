/* What a sheet file may hold, as a table. docs/sheet.schema.json says the same, and a test keeps the two in step. */
#ifndef TG_FORMATS_SHEETFILE_SHAPES_H
#define TG_FORMATS_SHEETFILE_SHAPES_H

#include "formats/sheetfile/sheet_file.h"

typedef enum tg_shape_kind {
    TG_SHAPE_NULL,
    TG_SHAPE_BOOL,
    TG_SHAPE_WHOLE,  /* from `least` to `most` */
    TG_SHAPE_NUMBER, /* likewise */
    TG_SHAPE_TEXT,   /* not empty */
    TG_SHAPE_HEX,    /* `lead`, and then `count` hexadecimal digits */
    TG_SHAPE_CHOICE, /* one of `words` */
    TG_SHAPE_LIST,   /* of `item`s, and `count` of them unless that is 0 */
    TG_SHAPE_MAP,    /* from names to `item`s */
    TG_SHAPE_OBJECT, /* with `fields` */
    TG_SHAPE_EITHER  /* one of `options`, told apart by their JSON types or those of their items */
} tg_shape_kind;

typedef struct tg_shape tg_shape;

typedef struct tg_field {
    const char *key;
    const tg_shape *shape;
    const char *excludes[5]; /* keys that cannot go with it */
    const char *needs;       /* a key that must */
    bool required;
} tg_field;

struct tg_shape {
    tg_shape_kind kind;
    const char *expected; /* for messages */
    double least, most;
    size_t count;
    const char *lead;
    const char *const *words; /* ends in NULL */
    const tg_shape *item;
    const tg_field *fields;     /* ends in a NULL key */
    const tg_shape *options[4]; /* the rest are NULL */
};

extern const tg_shape tg_sheet_file_shape;

/* In the order of throng_mode, from THRONG_MODE_LOOP. */
extern const char *const tg_sheet_file_modes[];

/* Whether a key is one that any object may have, and that Throng passes over. */
bool tg_is_free_key(const char *key);

/* The value of a string that fits a TG_SHAPE_HEX. */
uint32_t tg_hex_value(const json_t *text);

#endif
