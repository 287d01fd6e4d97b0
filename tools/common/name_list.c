#include "common/name_list.h"

#include <stdio.h>
#include <string.h>

void name_list_add(name_list *list, const char *name) {
    if (!list->full) {
        size_t used = strlen(list->text);
        list->full = used + strlen(name) + sizeof ", , ..." > sizeof list->text;
        snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", list->full ? "..." : name);
    }
    list->count++;
}

bool fail_no_such(const char *path, const char *kind, const tg_suggestion *suggestion, const name_list *all,
                  tg_error *error) {
    if (suggestion->best) {
        return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: there is no %s \"%s\"; did you mean \"%s\"?", path, kind,
                       suggestion->wanted, suggestion->best);
    }
    return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: there is no %s \"%s\"; it has %s", path, kind,
                   suggestion->wanted, all->count ? all->text : "none");
}
