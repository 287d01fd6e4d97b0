/* Throng: animates and draws very many things. This header brings in the whole API. */
#ifndef THRONG_H
#define THRONG_H

#include "context.h"
#include "create.h"
#include "crowd.h"
#include "debug.h"
#include "draw.h"
#include "files.h"
#include "loading.h"
#include "material.h"
#include "pack.h"
#include "playback.h"
#include "query.h"
#include "sheet.h"
#include "stage.h"

#endif
