#ifndef TG_ASSETS_TARGETS_H
#define TG_ASSETS_TARGETS_H

#include "assets/art.h"

/* Makes a render target's texture, cleared, if it is new or was lost. */
bool tg_target_prepare(throng_context *context, tg_sheet_slot *target, tg_error *error);

/* The sheet of a render target, with its texture alive; or NULL after a complaint that names the public function. */
tg_sheet_slot *tg_target_for(throng_context *context, throng_image target, const char *function);

#endif
