/* Lays JSON out for people and for diffs: keys in their own order, an item a line, and short values on one line. */
#ifndef SHEETS_TIDY_JSON_H
#define SHEETS_TIDY_JSON_H

#include "base/memory.h"

#include <jansson.h>

/* For the caller to free. NULL when out of memory. */
char *tidy_json(const throng_allocator *allocator, json_t *root, const char *line_end);

/* How the text around a value is laid out. */
typedef struct tidy_layout {
    const char *line_end;
    const char *margin; /* before the line that the value starts on */
    const char *indent; /* for each further level */
    int depth;          /* of the value: the root and its members always get a line for each item */
} tidy_layout;

/* The same for one value that goes into other text, with no line end after it. */
char *tidy_json_value(const throng_allocator *allocator, json_t *value, const tidy_layout *layout);

#endif
