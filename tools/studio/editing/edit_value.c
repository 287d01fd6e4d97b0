/* Setting any value of the sheet file, by its keys. */
#include "tree.h"

#include <stdlib.h>

static json_t *step_into(json_t *holder, const char *key) {
    return json_is_array(holder) ? json_array_get(holder, strtoul(key, NULL, 10))
                                 : need_member(holder, key, json_object);
}

bool edit_set_value(document *doc, const char *const *keys, json_t *value, const char *label) {
    json_t *root = document_begin(doc);
    json_t *holder = strcmp(*keys, "sources") != 0 || need_first_source(root) ? root : NULL;
    const char *const *key = keys;
    for (; key[1]; key++) {
        holder = step_into(holder, *key);
    }
    bool ok = holder != NULL;
    if (json_is_array(holder)) {
        size_t index = strtoul(*key, NULL, 10);
        ok = (!value                            ? json_array_remove(holder, index)
              : index < json_array_size(holder) ? json_array_set_new(holder, index, value)
                                                : json_array_append_new(holder, value)) == 0;
    } else if (value) {
        ok = set_member(holder, *key, value);
    } else {
        json_object_del(holder, *key);
        drop_if_empty(key == keys + 1 && strcmp(*keys, "font") != 0 ? root : NULL, *keys);
    }
    return document_commit(doc, root, ok, label);
}
