/* The last step of a flush on the game's own renderer: doing on the CPU what the sprite shaders do. */
#ifndef TG_FRAME_HOST_TESSELLATE_H
#define TG_FRAME_HOST_TESSELLATE_H

#include "frame/submit.h"

struct tg_tess_scratch;

/* Draws the streamed items, which are all there are without shaders. With `over_budget` their images may not be
 * resident. Makes `*scratch` if it is NULL. */
void tg_tessellate(tg_flush *flush, const tg_camera *camera, const tg_visible_set *visible, bool over_budget,
                   struct tg_tess_scratch **scratch, tg_draw_log *log);

/* Takes NULL. */
void tg_tess_scratch_destroy(const throng_allocator *allocator, struct tg_tess_scratch *scratch);

#endif
