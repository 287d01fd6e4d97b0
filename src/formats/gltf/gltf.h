/* glTF 2.0, as text or as GLB. */
#ifndef TG_FORMATS_GLTF_GLTF_H
#define TG_FORMATS_GLTF_GLTF_H

#include "content/model/rig.h"
#include "formats/reader.h"

#define TG_GLB_SIGNATURE "glTF"

/* Adds the default scene and every animation to an empty rig, and leaves it unfinished. Buffers and pictures are
 * looked for beside `path`. */
bool tg_decode_gltf(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_rig *rig,
                    tg_error *error);

#endif
