/* For telling a user what they could have typed. Link throng_source. */
#ifndef COMMON_NAME_LIST_H
#define COMMON_NAME_LIST_H

#include "base/error.h"
#include "base/names.h"

/* "a, b, c", ending in "..." once it is too long for a message. Empty when zeroed. */
typedef struct name_list {
    char text[320];
    uint32_t count;
    bool full;
} name_list;

void name_list_add(name_list *list, const char *name);

/* Says that `path` has no `kind` of the wanted name, with the nearest or else with those it has. Returns false. */
bool fail_no_such(const char *path, const char *kind, const tg_suggestion *suggestion, const name_list *all,
                  tg_error *error);

#endif
