/* What a sheet file may hold, as a table. docs/sheet.schema.json says the same, and a test keeps the two in step. */
#ifndef TG_FORMATS_SHEETFILE_SCHEMA_H
#define TG_FORMATS_SHEETFILE_SCHEMA_H

#include "formats/sheetfile/sheet_file.h"

typedef enum tg_schema_kind {
    TG_SCHEMA_NULL,
    TG_SCHEMA_BOOL,
    TG_SCHEMA_INTEGER, /* from `min` to `max` */
    TG_SCHEMA_NUMBER,  /* likewise */
    TG_SCHEMA_TEXT,    /* not empty */
    TG_SCHEMA_HEX,     /* `hex_prefix`, and then `count` hexadecimal digits, or two more with `has_alpha` */
    TG_SCHEMA_CHOICE,  /* one of `words` */
    TG_SCHEMA_LIST,    /* of `item`s, and `count` of them unless that is 0 */
    TG_SCHEMA_MAP,     /* from names to `item`s */
    TG_SCHEMA_OBJECT,  /* with `fields` */
    TG_SCHEMA_ONE_OF   /* one of `options`, told apart by their JSON types or those of their items */
} tg_schema_kind;

typedef struct tg_schema tg_schema;

typedef struct tg_field {
    const char *key;
    const tg_schema *schema;
    const char *excludes[5]; /* keys that cannot go with it */
    const char *needs;       /* a key that must */
    bool required;
} tg_field;

struct tg_schema {
    tg_schema_kind kind;
    const char *expected; /* for messages */
    double min, max;
    size_t count;
    const char *hex_prefix;
    bool has_alpha;
    const char *const *words; /* ends in NULL */
    const tg_schema *item;
    const tg_field *fields;      /* ends in a NULL key */
    const tg_schema *options[4]; /* the rest are NULL */
};

extern const tg_schema tg_sheet_file_schema;

/* The value of a string that fits a TG_SCHEMA_HEX. */
uint32_t tg_hex_value(const json_t *text);

#endif
