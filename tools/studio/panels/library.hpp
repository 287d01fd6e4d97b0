// The C headers. They use compound literals and designators, which gcc and clang take in C++ but warn of.
#ifndef STUDIO_LIBRARY_HPP
#define STUDIO_LIBRARY_HPP
#pragma GCC system_header

#include <throng/throng.h>

#include <cmath>
#include <cstring>
#include <jansson.h>

// C converts memchr's result by itself, and formats/cursor.h relies on that.
inline const uint8_t *memchr(const uint8_t *bytes, int byte, size_t size) {
    return static_cast<const uint8_t *>(memchr(static_cast<const void *>(bytes), byte, size));
}

extern "C" {
#include "common/options.h"
#include "content/companions.h"
#include "content/effects.h"
#include "content/font/characters.h"
#include "files/os.h"
#include "files/path.h"
#include "files/save.h"
#include "formats/picture.h"
#include "formats/text.h"
#include "studio/command_line.h"
#include "studio/editing/bake_settings.h"
#include "studio/editing/edits.h"
#include "studio/editing/preview_sheet.h"
#include "studio/editing/proposal.h"
#include "studio/editing/recovery.h"
#include "studio/editing/side_pictures.h"
#include "studio/editing/source_details.h"
#include "studio/editing/thumbnail.h"
#include "studio/editing/workspace.h"
#include "studio/subprocess.h"
}

#endif
