/* Changing JSON in chains of &&, in which a NULL from any lack of memory ends as false. */
#ifndef COMMON_JSON_MEMBERS_H
#define COMMON_JSON_MEMBERS_H

#include <jansson.h>
#include <stdbool.h>

/* Takes `value` over. Either may be NULL. */
static inline bool set_member(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

/* The member, which is made as `kind` if it is absent or null. */
static inline json_t *need_member(json_t *object, const char *key, json_t *(*kind)(void)) {
    json_t *value = json_object_get(object, key);
    return (value && !json_is_null(value)) || set_member(object, key, kind()) ? json_object_get(object, key) : NULL;
}

#endif
