/* Loads the sheets that a path on the command line stands for. */
#include "desktop.h"

#include "formats/catalog.h"

void host_find_user_sheets(host *app, void (*found)(void *user, throng_sheet sheet), void *user) {
    const source *from = &app->state->platform->user_art;
    tg_catalog sheets;
    tg_error error;
    /* The demo has its own message for a folder with no art. */
    if (!tg_catalog_list(&from->reader, from->path, NULL, &sheets, &error) && error.code != THRONG_ERROR_NOT_FOUND) {
        host_fail(app, "%s", error.message);
    }
    for (uint32_t i = 0; i < sheets.entries.count; i++) {
        throng_sheet sheet = throng_load_sheet(app->throng, sheets.entries.items[i].path);
        if (throng_wait_for_sheet(app->throng, sheet) == THRONG_OK) {
            found(user, sheet);
        }
    }
    /* A stray file among good ones has been named, and is no reason to fail. */
    app->state->errors = 0;
    tg_catalog_release(&from->reader, &sheets);
}
