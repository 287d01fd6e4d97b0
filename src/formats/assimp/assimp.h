/* FBX and COLLADA, through assimp. Link throng_assimp. Unlike our own readers it keeps global state and takes its
 * memory from the C++ heap, so it is for the tools only. */
#ifndef TG_FORMATS_ASSIMP_ASSIMP_H
#define TG_FORMATS_ASSIMP_ASSIMP_H

#include "content/model/rig.h"
#include "formats/reader.h"

/* Adds the file to an empty rig, in its own units and axes, and leaves it unfinished. */
bool tg_decode_with_assimp(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_rig *rig,
                           tg_error *error);

/* That function, or NULL in a build without it. */
#if THRONG_WITH_ASSIMP
#define TG_ASSIMP_DECODER tg_decode_with_assimp
#else
#define TG_ASSIMP_DECODER NULL
#endif

#endif
