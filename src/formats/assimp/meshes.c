/* assimp's meshes, skins, blend shapes and materials. */
#include "formats/assimp/scene.h"

#include "base/color.h"
#include "files/path.h"
#include "formats/page.h"

#include <assimp/material.h>
#include <assimp/version.h>
#include <stdlib.h>

/* NULL where the picture is a file of its own. */
static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(tg_path_name(scene->mTextures[i]->mFilename.data), tg_path_name(name)) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

/* These files often name a picture on the artist's own disk, so one that cannot be had is only a warning. */
static bool add_texture(tg_import *import, const char *name, uint32_t *slot) {
    const uint32_t LEFT_OUT = TG_NONE - 1; /* so that a texture which many materials share is reported once */
    uint64_t key = tg_hash(name, strlen(name), 0);
    *slot = tg_map_get(&import->textures_by_name, key);
    if (*slot != TG_NONE) {
        *slot = *slot == LEFT_OUT ? TG_NONE : *slot;
        return true;
    }
    const struct aiTexture *embedded = embedded_texture(import->scene, name);
    tg_picture picture;
    tg_error problem;
    char *file = NULL;
    if (embedded && embedded->mHeight == 0
            ? !tg_decode_picture(import->reader, name, (const uint8_t *)embedded->pcData, embedded->mWidth, &picture,
                                 &problem)
            : !tg_read_page(import->reader, &(tg_page_desc){import->path, name, .one_of_several = true, .found = &file},
                            &picture, &problem)) {
        tg_free(import->reader->allocator, file);
        if (problem.code == THRONG_ERROR_MEMORY) {
            return TG_FAIL_MEMORY(import->error);
        }
        tg_warn(import->reader, "%s: a texture is left out: %s", import->path, problem.message);
        return tg_map_put(import->reader->allocator, &import->textures_by_name, key, LEFT_OUT) ||
               TG_FAIL_MEMORY(import->error);
    }
    tg_model_texture texture = {(uint32_t)picture.width, (uint32_t)picture.height, .pixels = picture.pixels,
                                .file = file};
    *slot = tg_rig_add_texture(import->rig, &texture, import->error);
    tg_picture_release(import->reader->allocator, &picture);
    tg_free(import->reader->allocator, file);
    return *slot != TG_NONE && (tg_map_put(import->reader->allocator, &import->textures_by_name, key, *slot) ||
                                TG_FAIL_MEMORY(import->error));
}

/* The first of a kind that the material has is taken. */
static bool add_maps(tg_import *import, const struct aiMaterial *source, tg_look *look) {
    static const struct {
        enum aiTextureType type;
        tg_map_kind kind;
    } slots[] = {{aiTextureType_DIFFUSE, TG_BASE_COLOR_MAP},
                 {aiTextureType_BASE_COLOR, TG_BASE_COLOR_MAP},
                 {aiTextureType_NORMALS, TG_NORMAL_MAP},
                 {aiTextureType_NORMAL_CAMERA, TG_NORMAL_MAP},
                 {aiTextureType_EMISSIVE, TG_EMISSIVE_MAP},
                 {aiTextureType_EMISSION_COLOR, TG_EMISSIVE_MAP},
                 {aiTextureType_AMBIENT_OCCLUSION, TG_OCCLUSION_MAP}};
    for (size_t i = 0; i < TG_COUNT(slots); i++) {
        struct aiString picture = {0};
        int set = 0;
        tg_surface_map *map = &look->maps[slots[i].kind];
        aiGetMaterialString(source, AI_MATKEY_TEXTURE(slots[i].type, 0), &picture);
        aiGetMaterialIntegerArray(source, AI_MATKEY_UVWSRC(slots[i].type, 0), &set, NULL);
        if (map->texture != TG_NONE || picture.length == 0) {
            continue;
        }
        if (set > 1) {
            tg_warn(import->reader, "%s: %s uses a third set of texture coordinates, and is left out", import->path,
                    picture.data);
            continue;
        }
        if (!add_texture(import, picture.data, &map->texture)) {
            return false;
        }
        map->second_uv = map->texture != TG_NONE && set == 1;
    }
    if (look->maps[TG_EMISSIVE_MAP].texture != TG_NONE) {
        look->emissive[0] = look->emissive[1] = look->emissive[2] = 1;
    }
    return true;
}

static bool add_material(tg_import *import, const struct aiMaterial *source) {
    struct aiString name = {0};
    struct aiColor4D color = {1, 1, 1, 1};
    int two_sided = 0;
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    tg_rig_material *material = tg_rig_add_material(import->rig, name.data, import->error);
    if (!material || !add_maps(import, source, &material->look)) {
        return false;
    }
    material->flags = two_sided ? TG_SURFACE_TWO_SIDED : 0;
    /* In both formats a texture takes the colour's place. */
    if (material->look.maps[TG_BASE_COLOR_MAP].texture == TG_NONE) {
        memcpy(material->look.color, (float[]){color.r, color.g, color.b}, 3 * sizeof(float));
    }
    return true;
}

/* assimp guesses a COLLADA map's set from a digit in its name, so the mesh may have only one. */
static void copy_vertices(const tg_rig *rig, const struct aiMesh *source, tg_rig_mesh *mesh) {
    bool two_uvs =
        mesh->material < rig->materials.count && tg_look_has_second_uv(&rig->materials.items[mesh->material].look);
    const struct aiVector3D *second = two_uvs ? source->mTextureCoords[source->mTextureCoords[1] != NULL] : NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        tg_rig_vertex *vertex = &mesh->vertices[i];
        vertex->point.position = tg_import_vector(source->mVertices[i]);
        if (source->mNormals) {
            vertex->point.normal = tg_import_vector(source->mNormals[i]);
        }
        if (source->mTextureCoords[0]) {
            vertex->uv = (throng_vec2){source->mTextureCoords[0][i].x, source->mTextureCoords[0][i].y};
        }
        if (second) {
            vertex->second_uv = (throng_vec2){second[i].x, second[i].y};
        }
        if (source->mColors[0]) {
            struct aiColor4D c = source->mColors[0][i];
            memcpy(vertex->color, (float[]){tg_to_linear(c.r), tg_to_linear(c.g), tg_to_linear(c.b), c.a},
                   sizeof vertex->color);
        }
        /* assimp gives whole shapes, not differences. */
        for (uint32_t t = 0; t < mesh->target_count; t++) {
            const struct aiAnimMesh *shape = source->mAnimMeshes[t];
            tg_point *target = &mesh->targets[i * mesh->target_count + t];
            if (shape->mVertices && i < shape->mNumVertices) {
                target->position = tg_subtract(tg_import_vector(shape->mVertices[i]), vertex->point.position);
            }
            if (shape->mNormals && source->mNormals && i < shape->mNumVertices) {
                target->normal = tg_subtract(tg_import_vector(shape->mNormals[i]), vertex->point.normal);
            }
        }
    }
}

static bool counts(const struct aiMesh *source, const struct aiVertexWeight *weight) {
    return weight->mVertexId < source->mNumVertices && weight->mWeight != 0;
}

/* Uses `tally`, a number for each vertex, and leaves it zeroed as it was found. */
static uint32_t max_influences(const struct aiMesh *source, uint32_t *tally) {
    uint32_t most = 0;
    for (uint32_t b = 0; b < source->mNumBones; b++) {
        for (uint32_t i = 0; i < source->mBones[b]->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &source->mBones[b]->mWeights[i];
            uint32_t count = counts(source, weight) ? ++tally[weight->mVertexId] : 0;
            most = TG_MAX(most, count);
        }
    }
    memset(tally, 0, source->mNumVertices * sizeof *tally);
    return most;
}

/* From the mesh's space to the one that assimp's bind matrices start from. That should be the same space, but for FBX,
 * assimp 5.4 takes the local transform of the mesh's parent for the mesh's place in the scene. The root counts for
 * nothing, as it holds only assimp's change of axes. */
static tg_matrix mesh_to_bind_space(const tg_import *import, uint32_t node) {
    const tg_rig_node *nodes = import->rig->nodes.items;
    tg_matrix placed = tg_identity();
    if (!import->is_fbx || aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4 || node == 0) {
        return placed;
    }
    for (uint32_t above = node; above != 0; above = nodes[above].parent) {
        placed = tg_matrix_multiply(&nodes[above].rest, &placed);
    }
    uint32_t parent = nodes[node].parent;
    tg_matrix undo;
    return parent != 0 && tg_matrix_invert(&nodes[parent].rest, &undo) ? tg_matrix_multiply(&undo, &placed) : placed;
}

/* A vertex with no weights follows the mesh's own node. */
static bool copy_skin(tg_import *import, const struct aiMesh *source, tg_rig_mesh *mesh, uint32_t *tally) {
    const tg_matrix to_bind_space = mesh_to_bind_space(import, mesh->node);
    tg_matrix bind = tg_identity();
    uint32_t bone = tg_rig_add_bone(import->rig, mesh->node, &bind, import->error);
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influence_count; i++) {
        mesh->influences[i].bone = bone;
    }
    for (uint32_t b = 0; bone != TG_NONE && b < source->mNumBones; b++) {
        const struct aiBone *joint = source->mBones[b];
        uint32_t node = tg_import_find_node(import, joint->mName.data);
        if (node == TG_NONE) {
            return TG_FAIL(import->error, THRONG_ERROR_FORMAT, "mesh \"%s\": its bone \"%s\" is not in the scene",
                           mesh->name, joint->mName.data);
        }
        const tg_matrix offset = tg_import_matrix(&joint->mOffsetMatrix);
        bind = tg_matrix_multiply(&offset, &to_bind_space);
        bone = tg_rig_add_bone(import->rig, node, &bind, import->error);
        for (uint32_t i = 0; i < joint->mNumWeights; i++) {
            size_t vertex = joint->mWeights[i].mVertexId;
            if (counts(source, &joint->mWeights[i])) {
                mesh->influences[vertex * mesh->influence_count + tally[vertex]++] =
                    (tg_influence){bone, joint->mWeights[i].mWeight};
            }
        }
    }
    return bone != TG_NONE;
}

/* Gives how many corners there are, and writes them where `indices` is not NULL. */
static uint32_t copy_triangles(const struct aiMesh *source, uint32_t *indices) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->mNumFaces; i++) {
        for (uint32_t corner = 0; source->mFaces[i].mNumIndices == 3 && corner < 3; corner++, count++) {
            if (indices) {
                indices[count] = source->mFaces[i].mIndices[corner];
            }
        }
    }
    return count;
}

static bool add_mesh(tg_import *import, const struct aiMesh *source, uint32_t node) {
    tg_rig *rig = import->rig;
    uint32_t *tally = tg_rig_alloc(rig, source->mNumVertices, sizeof *tally, import->error);
    if (!tally) {
        return false;
    }
    tg_rig_mesh shape = {.name = source->mName.data,
                         .node = node,
                         .material = source->mMaterialIndex < rig->materials.count ? source->mMaterialIndex : TG_NONE,
                         .has_normals = source->mNormals != NULL,
                         .vertex_count = source->mNumVertices,
                         .index_count = copy_triangles(source, NULL),
                         .influence_count = max_influences(source, tally),
                         .target_count = source->mNumAnimMeshes};
    if (shape.index_count == 0) {
        tg_warn(import->reader, "%s: mesh \"%s\" has no triangles, and is left out", import->path, shape.name);
        return true;
    }
    if (shape.target_count > rig->nodes.items[node].weights.count &&
        !tg_rig_add_weights(rig, node, shape.target_count, import->error)) {
        return false;
    }
    tg_rig_mesh *mesh = tg_rig_add_mesh(rig, &shape, import->error);
    if (!mesh) {
        return false;
    }
    copy_vertices(import->rig, source, mesh);
    copy_triangles(source, mesh->indices);
    return !mesh->skinned || copy_skin(import, source, mesh, tally);
}

bool tg_import_meshes(tg_import *import) {
    const struct aiScene *scene = import->scene;
    bool added = true;
    for (uint32_t i = 0; added && i < scene->mNumMaterials; i++) {
        added = add_material(import, scene->mMaterials[i]);
    }
    for (uint32_t node = 0; added && node < import->nodes.count; node++) {
        const struct aiNode *source = import->nodes.items[node];
        for (uint32_t i = 0; added && i < source->mNumMeshes; i++) {
            added =
                source->mMeshes[i] >= scene->mNumMeshes || add_mesh(import, scene->mMeshes[source->mMeshes[i]], node);
        }
    }
    return added;
}
