/* Lays a jansson tree out for people and for diffs: keys in their own order, an item a line, and short values on one
 * line. Link throng_json_edit. */
#ifndef COMMON_JSON_LAYOUT_H
#define COMMON_JSON_LAYOUT_H

#include "base/memory.h"
#include "common/json_writer.h"

#include <jansson.h>

/* For the caller to free. NULL when out of memory. */
char *json_format(const throng_allocator *allocator, json_t *root, const char *line_end);

/* The same for one value that goes into other text, with no line end after it. `depth` is the value's: the root and
 * its members always get a line for each item. */
char *json_format_value(const throng_allocator *allocator, json_t *value, const json_style *style, int depth);

#endif
