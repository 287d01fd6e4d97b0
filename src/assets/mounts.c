/* The public face of files/files.h. */
#include "assets/context.h"
#include "formats/pack/mount.h"

throng_mount throng_add_mount(throng_context *context, const throng_mount_desc *desc) {
    tg_error error;
    throng_mount mount = {0};
    if (!tg_mount_any(context->files, desc, &mount, &error)) {
        if (error.code == THRONG_ERROR_MEMORY) {
            tg_set_error(&error, error.code, "%s: out of memory", TG_OR(desc->path, __func__));
        }
        tg_report(context, &error);
        return (throng_mount){0};
    }
    context->mounts_added++;
    tg_watcher_recheck(context->loader.watcher);
    return mount;
}

throng_result throng_remove_mount(throng_context *context, throng_mount mount) {
    tg_error error;
    if (!tg_files_unmount(context->files, mount, &error)) {
        return tg_report(context, &error);
    }
    context->mounts_removed++;
    tg_watcher_recheck(context->loader.watcher);
    return THRONG_OK;
}

throng_mount throng_find_mount(throng_context *context, const char *path) {
    return path ? tg_files_find_mount(context->files, path) : (throng_mount){0};
}

throng_result throng_list_folder(throng_context *context, const char *path, throng_entry_callback *found, void *user) {
    if (!path || !found) {
        return tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: the path or the callback is NULL", __func__);
    }
    tg_error error;
    tg_listing listing;
    if (!tg_files_list(context->files, path, NULL, &listing, &error)) {
        return tg_report(context, &error);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        found(user, listing.items[i].name, listing.items[i].kind);
    }
    tg_listing_release(&context->allocator, &listing);
    return THRONG_OK;
}
