/* An assimp scene while it is being turned into a rig. Private to this folder. */
#ifndef TG_FORMATS_ASSIMP_SCENE_H
#define TG_FORMATS_ASSIMP_SCENE_H

#include "formats/assimp/assimp.h"

#include <assimp/scene.h>

typedef struct tg_import {
    const tg_reader *reader;
    const char *path;
    const struct aiScene *scene;
    tg_rig *rig;
    tg_error *error;
    bool is_fbx;
    TG_ARRAY(const struct aiNode *) nodes; /* for each of the rig's */
    tg_map nodes_by_name;                  /* keyed by number in the rig's texts */
    tg_map textures_by_name;
} tg_import;

static inline throng_vec3 tg_import_vector(struct aiVector3D v) {
    return (throng_vec3){v.x, v.y, v.z};
}

static inline tg_matrix tg_import_matrix(const struct aiMatrix4x4 *m) {
    return (tg_matrix){{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* TG_NONE where there is none. */
static inline uint32_t tg_import_find_node(const tg_import *import, const char *name) {
    return tg_map_get(&import->nodes_by_name, tg_names_find(&import->rig->texts, name));
}

/* With their materials. */
bool tg_import_meshes(tg_import *import);
bool tg_import_animations(tg_import *import);

#endif
