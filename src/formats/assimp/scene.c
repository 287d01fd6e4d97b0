/* Runs assimp, and takes the nodes and the axes from its scene. */
#include "formats/assimp/scene.h"

#include "formats/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <limits.h>

static bool add_node(tg_import *import, const struct aiNode *source, uint32_t parent) {
    tg_rig *rig = import->rig;
    tg_rig_node *node = tg_rig_add_node(rig, source->mName.data, import->error);
    if (!node) {
        return false;
    }
    tg_matrix matrix = tg_import_matrix(&source->mTransformation);
    tg_node_set_matrix(node, &matrix);
    node->parent = parent;
    bool named = tg_import_find_node(import, node->name) != TG_NONE ||
                 tg_map_put(rig->allocator, &import->nodes_by_name, tg_names_find(&rig->texts, node->name),
                            rig->nodes.count - 1);
    return (named && TG_PUSH(rig->allocator, &import->nodes, source)) || TG_FAIL_MEMORY(import->error);
}

static bool add_nodes(tg_import *import) {
    bool added = add_node(import, import->scene->mRootNode, TG_NONE);
    for (uint32_t i = 0; added && i < import->nodes.count; i++) {
        const struct aiNode *parent = import->nodes.items[i];
        for (uint32_t child = 0; added && child < parent->mNumChildren; child++) {
            added = add_node(import, parent->mChildren[child], i);
        }
    }
    return added;
}

static int32_t metadata_integer(const struct aiMetadata *metadata, const char *key, int32_t otherwise) {
    for (uint32_t i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (metadata->mValues[i].mType == AI_INT32 && strcmp(metadata->mKeys[i].data, key) == 0) {
            return *(const int32_t *)metadata->mValues[i].mData;
        }
    }
    return otherwise;
}

/* assimp puts its change of units and axes on the root, where the file has no transform of its own. */
static void restore_axes(const tg_import *import) {
    tg_rig_node *root = &import->rig->nodes.items[0];
    throng_vec3 up = {root->rest.x.y, root->rest.y.y, root->rest.z.y};
    int32_t axis = metadata_integer(import->scene->mMetaData, "UpAxis", -1);
    if (axis >= 0 && axis < 3) {
        float sign = metadata_integer(import->scene->mMetaData, "UpAxisSign", 1) < 0 ? -1.0F : 1.0F;
        up = (throng_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    }
    import->rig->up = tg_direction(up, import->rig->up);
    tg_matrix identity = tg_identity();
    tg_node_set_matrix(root, &identity);
}

typedef enum scaling { UNSCALED, EVEN, UNEVEN } scaling;

static scaling scaling_of(throng_vec3 scale) {
    if (fabsf(scale.x - scale.y) + fabsf(scale.y - scale.z) > 1e-3F * tg_largest(scale)) {
        return UNEVEN;
    }
    return fabsf(scale.x - 1) > 1e-3F ? EVEN : UNSCALED;
}

/* FBX has three ways for a node to inherit scale. assimp takes all for the usual one, which is type 1. */
static bool warn_of_inheritance(const tg_import *import) {
    tg_rig *rig = import->rig;
    scaling *most = tg_rig_alloc(rig, rig->nodes.count, sizeof *most, import->error);
    for (uint32_t i = 0; most && i < rig->channels.count; i++) {
        const tg_channel *channel = &rig->channels.items[i];
        for (size_t key = 0; channel->property == TG_SCALE && key < channel->key_count; key++) {
            scaling here = scaling_of(tg_vec3(&channel->values[key * 3]));
            most[channel->node] = TG_MAX(most[channel->node], here);
        }
    }
    for (uint32_t i = 1; most && i < rig->nodes.count; i++) {
        const tg_rig_node *parent = &rig->nodes.items[rig->nodes.items[i].parent];
        scaling at_rest = scaling_of(parent->scale);
        scaling above = TG_MAX(most[rig->nodes.items[i].parent], at_rest);
        int32_t type = metadata_integer(import->nodes.items[i]->mMetaData, "InheritType", 1);
        if ((type == 2 && above != UNSCALED) || (type == 0 && above == UNEVEN)) {
            tg_warn(import->reader,
                    "%s: node \"%s\" has FBX InheritType %d under the scaled \"%s\", which assimp does not follow, so "
                    "its poses may be wrong; export as glTF, or without segment scale compensation",
                    import->path, rig->nodes.items[i].name, type, parent->name);
            break;
        }
    }
    return most != NULL;
}

static bool is_collada(const tg_reader *reader, const uint8_t *bytes, size_t size) {
    char *text = tg_looks_like_text(bytes, size) ? tg_copy_ascii(reader->allocator, bytes, TG_MIN(size, 64)) : NULL;
    bool markup = text && *tg_skip_space(text) == '<';
    tg_free(reader->allocator, text);
    return markup;
}

static const struct aiScene *run_assimp(const uint8_t *bytes, size_t size, bool is_fbx) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    /* Pivots as nodes of their own would differ from file to file, and clips could not be shared. */
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties((const char *)bytes, (unsigned)size,
                                                                       aiProcess_Triangulate | aiProcess_FlipUVs,
                                                                       is_fbx ? "fbx" : "dae", options);
    aiReleasePropertyStore(options);
    return scene;
}

bool tg_decode_with_assimp(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_rig *rig,
                           tg_error *error) {
    if (size > INT_MAX) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "assimp reads files of up to 2 GiB");
    }
    bool is_fbx = !is_collada(reader, bytes, size);
    tg_import import = {reader, path, run_assimp(bytes, size, is_fbx), rig, error, is_fbx, {0}, {0}, {0}};
    if (!import.scene) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "assimp cannot read it: %s", aiGetErrorString());
    }
    bool read = (import.scene->mRootNode || TG_FAIL(error, THRONG_ERROR_FORMAT, "it has no scene")) &&
                add_nodes(&import) && tg_import_meshes(&import) && tg_import_animations(&import) &&
                warn_of_inheritance(&import);
    if (read) {
        restore_axes(&import);
    }
    TG_RELEASE(reader->allocator, &import.nodes);
    tg_map_release(reader->allocator, &import.nodes_by_name);
    tg_map_release(reader->allocator, &import.textures_by_name);
    aiReleaseImport(import.scene);
    return read;
}
