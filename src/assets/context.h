/* The context, and how failures reach the game.
 *
 * To add a kind of asset: give it a tg_asset_kind (loader.h); keep its state in an extension (below); and, if it has
 * clips, put their timings in a sheet from tg_sheet_adopt (art.h), so that clip handles, playbacks and events serve it
 * unchanged. Materials for other shaders come through a tg_shader_family (materials.h). */
#ifndef TG_ASSETS_CONTEXT_H
#define TG_ASSETS_CONTEXT_H

#include "assets/art.h"
#include "assets/loader.h"
#include "assets/materials.h"
#include "assets/prefetch.h"
#include "atlas/atlas.h"
#include "gpu/heap.h"

#include <throng/debug.h>

typedef enum tg_extension_id {
    TG_EXTENSION_COPIES,
    TG_EXTENSION_CROWDS,
    TG_EXTENSION_LOOSE_NAMES,
    TG_EXTENSION_MODELS,
    TG_EXTENSION_PACKS,
    TG_EXTENSION_USAGE,
    TG_EXTENSION_COUNT
} tg_extension_id;

/* An optional part of the library, which sets this up on its first use. Each function may be NULL. */
typedef struct tg_extension {
    void *state;
    void (*end_frame)(throng_context *context);                /* after finished loads are installed */
    void (*release)(throng_context *context);                  /* before sheets, materials and the GPU go */
    void (*shed)(throng_context *context, tg_urgency urgency); /* takes what tg_may_shed allows off the GPU */
} tg_extension;

struct throng_context {
    throng_desc desc; /* with every default filled in */
    throng_allocator allocator;
    tg_error error;
    throng_result upload_failure; /* the latest, for a flush to return */
    tg_map logged;                /* hashes of the messages that are not to be repeated */

    tg_jobs *jobs;
    tg_files *files;
    uint32_t mounts_added, mounts_removed;
    tg_gpu gpu;
    tg_atlas atlas;
    tg_heap art_table; /* the rows of images, clips and actors' extras */
    tg_loader loader;
    tg_sheet_registry art;
    tg_prefetcher prefetcher;
    tg_materials materials;
    struct tg_actor_pool *actors;
    struct tg_frame_pipeline *pipeline;
    tg_extension extensions[TG_EXTENSION_COUNT];

    throng_name section; /* of the usage log */
    uint32_t frame;
    throng_stats counts, last_counts; /* of this frame, and of the last */
};

/* What was drawn in the last frame stays, as its turn in this one may be yet to come. */
static inline bool tg_may_shed(const throng_context *context, uint32_t last_drawn, tg_urgency urgency) {
    return context->frame - last_drawn > (urgency == TG_IF_SPARE ? TG_LATELY_FRAMES : 1);
}

void tg_log(throng_context *context, throng_severity severity, const char *format, ...) TG_PRINTF(3);

/* Makes a failure the last error, logs it unless the same words were logged before, and returns its code. */
throng_result tg_report(throng_context *context, const tg_error *error);
throng_result tg_report_error(throng_context *context, throng_result code, const char *format, ...) TG_PRINTF(3);

/* `what` is the kind of handle, such as "sheet". */
throng_result tg_report_bad_handle(throng_context *context, const char *function, const char *what, uint64_t id);

#endif
