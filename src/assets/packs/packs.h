/* What the rest of the context asks of packs. A sheet from a pack comes without pixels, which are then read an image or
 * a ready-made page at a time. It is called a pack page, to tell it from the atlas page that it lands on. */
#ifndef TG_ASSETS_PACKS_PACKS_H
#define TG_ASSETS_PACKS_PACKS_H

#include "assets/residence.h"

/* ---- Sheets and their pixels: packed.c ---- */

/* Where a sheet's pixels are. */
typedef struct tg_packed tg_packed;

/* As tg_read_sheet, but one from a pack has *packed in place of its pixels. Otherwise that is NULL. */
bool tg_read_sheet_lazily(const tg_reader *reader, const char *path, tg_sheet *sheet, tg_packed **packed,
                          tg_error *error);

/* Takes NULL. */
void tg_packed_free(const throng_allocator *allocator, tg_packed *packed);

bool tg_packed_is_mounted(const throng_context *context, const tg_packed *packed);

/* Gives an image of a packed sheet its pixels, or starts to. */
tg_availability tg_packed_pixels(throng_context *context, tg_sheet_slot *slot, uint32_t image, bool in_background);

/* ---- Pack pages: pack_pages.c ---- */

/* Marks the owner of a pack page's tile, which is no slot. */
#define TG_PACK_PAGE_OWNER 0x80000000U

/* Shows an image from its pack page, bringing that if need be. False where the image must come by itself. */
bool tg_pack_page_serve(throng_context *context, uint32_t slot, const tg_upload_rules *rules, tg_presence *presence);

/* Whether the image's pack page is on the GPU. */
bool tg_pack_page_holds(const throng_context *context, uint32_t slot);

/* These three are for a slot that is shown from a pack page. The first gives cells that count it once a pass. */
uint32_t tg_pack_page_use(throng_context *context, uint32_t slot);
void tg_pack_page_repin(throng_context *context, uint32_t slot);
void tg_pack_page_leave(throng_context *context, uint32_t slot);

void tg_pack_page_evicted(throng_context *context, uint32_t owner);
void tg_pack_page_moved(throng_context *context, uint32_t owner);

/* When a flush does not fit: takes them all off the GPU, and brings none for a while. False where there was none. */
bool tg_pack_pages_give_way(throng_context *context);

/* ---- The usage log: usage_log.c ---- */

/* Only while there is a log, which is when the TG_EXTENSION_USAGE has a state. */
void tg_usage_note(throng_context *context, uint32_t slot);

#endif
