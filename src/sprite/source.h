/* The sprite queue as a source of a flush. Its steps rewrite the queue in place. */
#ifndef TG_SPRITE_SOURCE_H
#define TG_SPRITE_SOURCE_H

#include "sprite/queue.h"
#include "visible/visible.h"

/* Asks for the art whose size was not known while recording, and then culls what recording could not. */
void tg_sprites_finish_culling(tg_flush *flush, tg_sprite_queue *queue);

/* Makes the queue the streamed items of the visible set: checks each sprite, and gives it its sort key and the image or
 * frame that it shows. Loads art that is in view and not in memory. */
bool tg_sprites_resolve(tg_flush *flush, tg_sprite_queue *queue, tg_visible_set *visible);

#endif
