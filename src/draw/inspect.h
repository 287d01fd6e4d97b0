/* What the debug overlay may know of a context.
 *
 * The budgets are in context->desc.budgets, and the pages and tiles in context->atlas: walk them with TG_EACH_TILE. A
 * tile's age is atlas.frame - last_frame. Text uses tg_built_in_image(TG_SLOT_FONT), which assets/art.h describes. */
#ifndef TG_DRAW_INSPECT_H
#define TG_DRAW_INSPECT_H

#include "assets/context.h"
#include "atlas/pages.h"
#include "draw/list.h"

/* An image of a whole atlas page, with its pivot at the top left, or null. Drawing it uses none of the page's tiles and
 * splits no batch. What lies between the tiles is undefined, so draw their regions only. */
throng_image tg_page_image(throng_context *context, uint32_t page);

#endif
