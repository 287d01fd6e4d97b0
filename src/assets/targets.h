#ifndef TG_ASSETS_TARGETS_H
#define TG_ASSETS_TARGETS_H

#include "assets/art.h"

/* The sheet of a render target, with its texture alive; or NULL after a complaint that names the public function. */
tg_sheet_slot *tg_target_for(throng_context *context, throng_image target, const char *function);

#endif
