/* Loading any kind of asset from its files: at once or on workers, and again when the files change. */
#ifndef TG_ASSETS_LOADER_H
#define TG_ASSETS_LOADER_H

#include "base/handles.h"
#include "base/thread.h"
#include "files/watch.h"
#include "formats/reader.h"

#include <throng/loading.h>

/* Priorities beside the game's own. */
enum {
    TG_PRIORITY_NEVER = INT32_MIN, /* only look; start no load */
    TG_PRIORITY_FAR,               /* submitted, but probably out of view */
    TG_PRIORITY_DRAWN = INT32_MAX
};

typedef struct tg_asset tg_asset;

typedef struct tg_asset_kind {
    size_t content_size;

    /* On any thread. `content` starts zeroed, and needs no discarding after a failure. */
    bool (*read)(const tg_reader *reader, const char *path, void *content, tg_error *error);
    void (*discard)(const throng_allocator *allocator, void *content);

    /* Takes the content over, whether or not it succeeds. Without `changed`, the files are as they were last time. */
    bool (*install)(throng_context *context, tg_asset *asset, void *content, bool changed, tg_error *error);

    /* Optional. A background load that has finished waits until this says yes. */
    bool (*has_room)(throng_context *context, const void *content);

    /* Optional. After a failure has been reported. */
    void (*failed)(throng_context *context, tg_asset *asset);

    /* Optional. The files of an asset that is not loaded have changed, or may have. */
    void (*outdated)(throng_context *context, tg_asset *asset);

    /* Optional, for what it has on the GPU besides images. The first is a prefetch: false where there is no room. */
    bool (*enter_gpu)(throng_context *context, tg_asset *asset);
    void (*leave_gpu)(throng_context *context, tg_asset *asset);
} tg_asset_kind;

/* The first member of each kind's own struct, which must not move. */
struct tg_asset {
    const tg_asset_kind *kind;
    uint32_t id;
    uint32_t handle; /* the public one, for its kind to set */
    char *path;
    const void *options; /* reach `read` in its tg_reader */
    bool loaded;
    char *failure; /* why the last load failed, or NULL */
    throng_result failure_code;
    uint64_t fingerprint; /* of the files last read */
    struct tg_load *load;
    bool to_announce, to_retry;
    throng_sheet announced_as;
    uint32_t retry_at, retry_wait; /* in frames */
};

typedef TG_ARRAY(struct tg_load *) tg_loads;

typedef struct tg_loader {
    tg_watcher *watcher;
    tg_handles handles;
    TG_ARRAY(tg_asset *) assets;
    tg_map by_path;
    uint32_t loads_open, loads_closed; /* the second since there was last nothing to wait for */
    bool any_to_retry;

    throng_reload_callback *on_reload;
    void *on_reload_user;
    bool any_to_announce;

    tg_monitor *monitor; /* guards all below, and the loads in them */
    tg_loads queued, finished;
    uint32_t workers, running, picks;
    bool relieved; /* one worker is to stop, since a job to take its place has been started */
} tg_loader;

bool tg_loader_init(throng_context *context, tg_error *error);

/* Drops the queue, so that the jobs end soon. Release once they have, and every asset is closed. */
void tg_loader_stop(throng_context *context);
void tg_loader_release(throng_context *context);

/* Starts reloads and installs what has finished. Then announce, when it is safe for the game to do anything. */
void tg_loader_end_frame(throng_context *context);
void tg_loader_announce(throng_context *context);

/* Has the game told of a reload. A kind calls this when new content takes effect. */
void tg_note_reload(throng_context *context, tg_asset *asset, throng_sheet sheet);

/* The asset of this kind and path, or else a new one: `size` zeroed bytes that start with a tg_asset, with a `handle`
 * of 0. Reads nothing. */
tg_asset *tg_asset_open(throng_context *context, const tg_asset_kind *kind, const char *path, size_t size,
                        tg_error *error);

/* The same, where other `options` make another asset. They must last, unchanged, until the context's jobs have ended.
 */
tg_asset *tg_asset_open_with(throng_context *context, const tg_asset_kind *kind, const char *path, const void *options,
                             size_t size, tg_error *error);

/* Frees the struct that tg_asset_open made. */
void tg_asset_close(throng_context *context, tg_asset *asset);

/* Reads the files in the background, unless that is under way; then it only sets the priority. */
void tg_asset_request(throng_context *context, tg_asset *asset, int32_t priority);

/* Reads and installs now, or waits for the worker that is at it. */
void tg_asset_wait(throng_context *context, tg_asset *asset);

/* For an asset that is about to be used: waits, or when streaming requests, unless it is loaded or has failed. */
throng_load_state tg_asset_need(throng_context *context, tg_asset *asset, int32_t priority);

throng_load_state tg_asset_state(const tg_asset *asset);
void tg_asset_cancel(throng_context *context, tg_asset *asset);

/* Back to not being loaded. The kind frees the content, and hears when the files are next changed. */
void tg_asset_unload(throng_context *context, tg_asset *asset);

/* Has the asset loaded afresh in a while, which is longer each time that the trouble comes straight back. */
void tg_asset_retry_later(throng_context *context, tg_asset *asset);

/* Logs a failure unless it is the one that the asset already had. */
void tg_asset_fail(throng_context *context, tg_asset *asset, const tg_error *error);

/* For reading on the context's thread; warnings go to the log. */
tg_reader tg_context_reader(throng_context *context);

#endif
