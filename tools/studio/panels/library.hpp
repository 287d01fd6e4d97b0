// The C headers. They use compound literals and designators, which gcc and clang take in C++ but warn of.
#ifndef STUDIO_LIBRARY_HPP
#define STUDIO_LIBRARY_HPP
#pragma GCC system_header

#include <throng/throng.h>

#include <cmath>
#include <jansson.h>

extern "C" {
#include "common/options.h"
#include "files/path.h"
#include "files/save.h"
#include "formats/picture.h"
#include "formats/text.h"
#include "studio/editing/edits.h"
#include "studio/editing/workspace.h"
}

#endif
