/* Draw lists. Begin one with a view, draw into it in any order, and flush it.
 *
 * Recording touches nothing but the list, so any thread may record into a list of its own. It never fails on the
 * spot: what is wrong with a sprite is found by the flush, which reports it, skips it and draws the rest.
 *
 * Frustum culling starts during recording, by the list's view and the size that the art has then. A sprite that is out
 * of view may be dropped without being checked. */
#ifndef THRONG_DRAW_H
#define THRONG_DRAW_H

#include "sprite.h"
#include "view.h"

typedef struct throng_list throng_list;

/* Keep a list for each camera and use it every frame: it holds on to its memory, and to the order of the stages drawn
 * through it. Returns NULL on failure. The context frees any that are left. */
THRONG_API throng_list *throng_create_list(throng_context *context);

/* Frees the list, with anything that has not been flushed. Call it on the context's thread. Takes NULL. */
THRONG_API void throng_destroy_list(throng_list *list);

/* ---- Recording ---- */

/* Empties the list, and copies the view and its scene. */
THRONG_API void throng_begin(throng_list *list, const throng_view *view);

/* Records one sprite. The call is compiled inline, unless THRONG_NO_INLINE is defined. */
THRONG_API void throng_draw(throng_list *list, const throng_sprite *sprite);

/* Records many sprites, as a throng_draw for each in turn would, and faster. */
THRONG_API void throng_draw_many(throng_list *list, const throng_sprites *sprites);

/* Clips what is drawn from now on to a rectangle in screen coordinates, or to nothing but the viewport with NULL. A
 * pixel is inside when its centre is. */
THRONG_API void throng_set_scissor(throng_list *list, const throng_rect *rect);

/* Moves the sprites of `other` to the end of `list`, as if they had been drawn there. This is how the lists of several
 * threads become one draw, in an order that does not depend on timing. Their clips show as at the time that
 * `other` was begun with, and its view may have culled them, so begin both with the same view. No thread may be
 * recording into either. */
THRONG_API void throng_append(throng_list *list, throng_list *other);

/* ---- Flushing ---- */

/* Loads what is needed, finishes culling, sorts and draws, then empties the list. Call it on the context's thread. The
 * host's GL state is left as it was. Returns the first problem met, after drawing all that it could. */
THRONG_API throng_result throng_flush(throng_list *list);

#include "inline.h"

#endif
