/* Lays JSON out for people and for diffs: keys in their own order, an item a line, and short values on one line. */
#ifndef SHEETS_TIDY_JSON_H
#define SHEETS_TIDY_JSON_H

#include "base/memory.h"

#include <jansson.h>

/* For the caller to free. NULL when out of memory. */
char *tidy_json(const throng_allocator *allocator, json_t *root, const char *line_end);

#endif
