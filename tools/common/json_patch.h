/* Carries a change to a JSON tree over to the text that it was read from, and leaves all other text as it is.
 * Link throng_json_edit. */
#ifndef COMMON_JSON_PATCH_H
#define COMMON_JSON_PATCH_H

#include "base/memory.h"

#include <jansson.h>

/* UTF-8 text may start with a byte-order mark. */
const char *skip_byte_order_mark(const char *text);

/* `before` is what `text` parses as, with no key repeated. The result is for the caller to free, and NULL when out of
 * memory. */
char *json_patch(const throng_allocator *allocator, const char *text, json_t *before, json_t *after);

#endif
