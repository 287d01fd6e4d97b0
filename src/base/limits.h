#ifndef TG_BASE_LIMITS_H
#define TG_BASE_LIMITS_H

#include <throng/context.h>

/* Fills in the default for each zero. NULL gives all the defaults. */
throng_limits tg_resolve_limits(const throng_limits *limits);

#endif
