/* assimp's animations. It gives every curve as keys to be joined by straight lines. */
#include "formats/assimp/scene.h"

typedef struct take {
    tg_import *import;
    double ticks_per_second;
    double start; /* in ticks */
} take;

static tg_channel *add_channel(const take *from, uint32_t node, tg_property property, uint32_t key_count) {
    tg_channel shape = {.node = node, .property = property, .interpolation = TG_LINEAR, .key_count = key_count};
    return tg_rig_add_channel(from->import->rig, &shape, from->import->error);
}

static throng_time time_of(const take *from, double ticks) {
    return throng_seconds((ticks - from->start) / from->ticks_per_second);
}

static bool add_vectors(const take *from, uint32_t node, tg_property property, const struct aiVectorKey *keys,
                        uint32_t count) {
    tg_channel *channel = count ? add_channel(from, node, property, count) : NULL;
    for (size_t i = 0; channel && i < count; i++) {
        throng_vec3 value = tg_import_vector(keys[i].mValue);
        channel->times[i] = time_of(from, keys[i].mTime);
        memcpy(&channel->values[i * 3], &value, sizeof value);
    }
    return channel || count == 0;
}

static bool add_rotations(const take *from, uint32_t node, const struct aiQuatKey *keys, uint32_t count) {
    tg_channel *channel = count ? add_channel(from, node, TG_ROTATION, count) : NULL;
    for (size_t i = 0; channel && i < count; i++) {
        throng_quat value = {keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z, keys[i].mValue.w};
        channel->times[i] = time_of(from, keys[i].mTime);
        memcpy(&channel->values[i * 4], &value, sizeof value);
    }
    return channel || count == 0;
}

/* The FBX importer names these after the node, with "*" and a number added. */
static uint32_t morphing_node(const tg_import *import, struct aiString name) {
    char *star = strrchr(name.data, '*');
    if (star) {
        *star = 0;
    }
    uint32_t node = tg_import_find_node(import, name.data);
    for (uint32_t i = 0; node == TG_NONE && i < import->rig->meshes.count; i++) {
        const tg_rig_mesh *mesh = &import->rig->meshes.items[i];
        node = strcmp(mesh->name, name.data) == 0 ? mesh->node : TG_NONE;
    }
    return node;
}

/* A key lists only the shapes that were keyed at its time. The rest are joined up between their own keys. */
static void fill_weight(const tg_channel *channel, const struct aiMeshMorphAnim *source, size_t width, uint32_t shape) {
    float *values = channel->values + shape;
    size_t filled = 0;
    for (size_t key = 0; key < channel->key_count; key++) {
        for (uint32_t i = 0; i < source->mKeys[key].mNumValuesAndWeights; i++) {
            if (source->mKeys[key].mValues[i] != shape) {
                continue;
            }
            float weight = (float)source->mKeys[key].mWeights[i];
            float before = filled ? values[(filled - 1) * width] : weight;
            double start = (double)channel->times[filled ? filled - 1 : 0];
            double span = fmax((double)channel->times[key] - start, 1);
            for (; filled < key; filled++) {
                values[filled * width] =
                    before + (weight - before) * (float)(((double)channel->times[filled] - start) / span);
            }
            values[key * width] = weight;
            filled = key + 1;
        }
    }
    for (size_t key = filled; filled > 0 && key < channel->key_count; key++) {
        values[key * width] = values[(filled - 1) * width];
    }
}

static bool add_weights(const take *from, const struct aiMeshMorphAnim *source) {
    const tg_import *import = from->import;
    uint32_t node = morphing_node(import, source->mName);
    uint32_t width = node == TG_NONE ? 0 : import->rig->nodes.items[node].weights.count;
    if (width == 0 || source->mNumKeys == 0) {
        tg_warn(import->reader, "%s: the blend shape keys of \"%s\" match no mesh, and are left out", import->path,
                source->mName.data);
        return true;
    }
    tg_channel *channel = add_channel(from, node, TG_WEIGHTS, source->mNumKeys);
    for (uint32_t i = 0; channel && i < source->mNumKeys; i++) {
        channel->times[i] = time_of(from, source->mKeys[i].mTime);
    }
    for (uint32_t shape = 0; channel && shape < width; shape++) {
        fill_weight(channel, source, width, shape);
    }
    return channel != NULL;
}

/* Some releases of assimp leave a take's keys where they lay on the scene's timeline, though its duration is counted
 * from its own start. */
static double start_of(const struct aiAnimation *source) {
    double first = HUGE_VAL;
    double last = 0;
    for (uint32_t i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *channel = source->mChannels[i];
        if (channel->mNumRotationKeys > 1) {
            first = fmin(first, channel->mRotationKeys[0].mTime);
            last = fmax(last, channel->mRotationKeys[channel->mNumRotationKeys - 1].mTime);
        }
        if (channel->mNumPositionKeys > 1) {
            first = fmin(first, channel->mPositionKeys[0].mTime);
            last = fmax(last, channel->mPositionKeys[channel->mNumPositionKeys - 1].mTime);
        }
    }
    return last > source->mDuration * (1 + 1e-6) ? fmin(first, last - source->mDuration) : 0;
}

static bool add_animation(tg_import *import, const struct aiAnimation *source) {
    take from = {import, source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25, start_of(source)};
    tg_rig_clip *clip = tg_rig_add_clip(import->rig, source->mName.data, import->error);
    bool added = clip != NULL;
    if (added) {
        clip->length = throng_seconds(fmax(source->mDuration, 0) / from.ticks_per_second);
        added = clip->length < TG_LONGEST_CLIP ||
                TG_FAIL(import->error, THRONG_ERROR_LIMIT, "clip \"%s\" is longer than 13 hours", clip->name);
    }
    for (uint32_t i = 0; added && i < source->mNumChannels; i++) {
        const struct aiNodeAnim *keys = source->mChannels[i];
        uint32_t node = tg_import_find_node(import, keys->mNodeName.data);
        added =
            node == TG_NONE || (add_vectors(&from, node, TG_TRANSLATION, keys->mPositionKeys, keys->mNumPositionKeys) &&
                                add_rotations(&from, node, keys->mRotationKeys, keys->mNumRotationKeys) &&
                                add_vectors(&from, node, TG_SCALE, keys->mScalingKeys, keys->mNumScalingKeys));
    }
    for (uint32_t i = 0; added && i < source->mNumMorphMeshChannels; i++) {
        added = add_weights(&from, source->mMorphMeshChannels[i]);
    }
    return added;
}

bool tg_import_animations(tg_import *import) {
    bool added = true;
    for (uint32_t i = 0; added && i < import->scene->mNumAnimations; i++) {
        added = add_animation(import, import->scene->mAnimations[i]);
    }
    return added;
}
