/* For tools and tests: what the vertex shader makes of a member. */
#ifndef TG_CROWD_READBACK_H
#define TG_CROWD_READBACK_H

#include "content/model/frames.h"

#include <throng/crowd.h>

/* Runs the crowd's own vertex shader over every vertex of the model, and writes each in world space. */
throng_result tg_read_back_member(throng_context *context, throng_member member, throng_time now, tg_point *points);

#endif
