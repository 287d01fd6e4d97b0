/* For platforms where every path is polled. */
#include "files/os.h"

uint64_t tg_os_hash_name(const char *name, uint64_t seed) {
    (void)name;
    return seed;
}

bool tg_os_notices_open(tg_os_notices *notices, const throng_allocator *allocator) {
    (void)notices, (void)allocator;
    return false;
}

void tg_os_notices_close(tg_os_notices notices) {
    (void)notices;
}

bool tg_os_notices_add(tg_os_notices notices, const char *path, uint32_t *folder) {
    (void)notices, (void)path, (void)folder;
    return false;
}

bool tg_os_notices_waiting(tg_os_notices notices) {
    (void)notices;
    return false;
}

void tg_os_notices_take(tg_os_notices notices, tg_os_hearer *hear, void *user) {
    (void)notices, (void)hear, (void)user;
}
