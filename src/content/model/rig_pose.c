/* Exact posing of a rig, by the rules of glTF 2.0. The baked frames are measured against this. */
#include "content/model/rig.h"

bool tg_rig_pose_init(const tg_rig *rig, tg_rig_pose *pose, tg_error *error) {
    *pose = (tg_rig_pose){.locals = tg_alloc(rig->allocator, rig->nodes.count, sizeof(tg_rig_node)),
                          .nodes = tg_alloc(rig->allocator, rig->nodes.count, sizeof(tg_matrix)),
                          .bones = tg_alloc(rig->allocator, rig->bones.count, sizeof(tg_matrix)),
                          .weights = tg_alloc(rig->allocator, rig->weights.count, sizeof(float))};
    if (!pose->locals || !pose->nodes || !pose->bones || !pose->weights) {
        tg_rig_pose_release(rig, pose);
        return TG_FAIL_MEMORY(error);
    }
    return true;
}

void tg_rig_pose_release(const tg_rig *rig, tg_rig_pose *pose) {
    tg_free(rig->allocator, pose->locals);
    tg_free(rig->allocator, pose->nodes);
    tg_free(rig->allocator, pose->bones);
    tg_free(rig->allocator, pose->weights);
    *pose = (tg_rig_pose){0};
}

static void sample_cubic(const tg_channel *channel, size_t width, tg_between at, float *out) {
    const float *from = channel->values + at.first * width * 3;
    const float *to = channel->values + at.second * width * 3;
    float seconds = (float)throng_to_seconds(channel->times[at.second] - channel->times[at.first]);
    float t = at.fraction;
    float of_to = t * t * (3 - 2 * t);
    float of_leaving = seconds * t * (1 - t) * (1 - t);
    float of_arriving = seconds * t * t * (t - 1);
    for (size_t i = 0; i < width; i++) {
        out[i] = from[width + i] * (1 - of_to) + from[2 * width + i] * of_leaving + to[width + i] * of_to +
                 to[i] * of_arriving;
    }
}

static void sample(const tg_channel *channel, size_t width, throng_time time, float *out) {
    tg_between at = tg_find_time(channel->times, channel->key_count, time);
    if (channel->interpolation == TG_CUBIC) {
        sample_cubic(channel, width, at, out);
        return;
    }
    const float *from = channel->values + at.first * width;
    const float *to = channel->values + at.second * width;
    float fraction = channel->interpolation == TG_STEP ? 0 : at.fraction;
    if (channel->property == TG_ROTATION) {
        throng_quat turned = tg_quat_slerp((throng_quat){from[0], from[1], from[2], from[3]},
                                           (throng_quat){to[0], to[1], to[2], to[3]}, fraction);
        memcpy(out, &turned, sizeof turned);
        return;
    }
    for (size_t i = 0; i < width; i++) {
        out[i] = from[i] + (to[i] - from[i]) * fraction;
    }
}

static void apply(const tg_rig *rig, const tg_channel *channel, throng_time time, tg_rig_pose *pose) {
    tg_rig_node *node = &pose->locals[channel->node];
    uint32_t width = tg_channel_width(rig, channel);
    if (channel->property == TG_WEIGHTS) {
        sample(channel, width, time, pose->weights + node->weights.first);
        return;
    }
    float v[4] = {0};
    sample(channel, width, time, v);
    tg_node_set_parts(node, channel->property == TG_TRANSLATION ? tg_vec3(v) : node->translation,
                      channel->property == TG_ROTATION ? (throng_quat){v[0], v[1], v[2], v[3]} : node->rotation,
                      channel->property == TG_SCALE ? tg_vec3(v) : node->scale);
}

void tg_pose_rig(const tg_rig *rig, const tg_rig_clip *clip, throng_time time, tg_rig_pose *pose) {
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        pose->locals[i] = rig->nodes.items[i];
    }
    for (uint32_t i = 0; i < rig->weights.count; i++) {
        pose->weights[i] = rig->weights.items[i];
    }
    for (uint32_t i = 0; clip && i < clip->channels.count; i++) {
        apply(rig, &rig->channels.items[clip->channels.first + i], time, pose);
    }
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        const tg_rig_node *node = &pose->locals[rig->order[i]];
        pose->nodes[rig->order[i]] =
            node->parent == TG_NONE ? node->rest : tg_matrix_multiply(&pose->nodes[node->parent], &node->rest);
    }
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        pose->bones[i] = tg_matrix_multiply(&pose->nodes[rig->bones.items[i].node], &rig->bones.items[i].bind);
    }
}

static void add_point(tg_point *sum, const tg_point *point, float weight) {
    sum->position = tg_add_times(sum->position, point->position, weight);
    sum->normal = tg_add_times(sum->normal, point->normal, weight);
    sum->tangent = tg_add_times(sum->tangent, point->tangent, weight);
}

tg_point tg_morph_vertex(const tg_rig *rig, const tg_rig_mesh *mesh, const float *weights, uint32_t vertex) {
    tg_point point = mesh->vertices[vertex].point;
    uint32_t first = rig->nodes.items[mesh->node].weights.first;
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        if (weights[first + i] != 0) {
            add_point(&point, &mesh->targets[(size_t)vertex * mesh->target_count + i], weights[first + i]);
        }
    }
    return point;
}

void tg_pose_mesh(const tg_rig *rig, const tg_rig_mesh *mesh, const tg_rig_pose *pose, tg_point *points) {
    if (mesh->vertex_count == 0) {
        return;
    }
    /* Skins carry normals by their blended matrices, as viewers do. Only rigid meshes take the inverse transpose. */
    tg_matrix rigid = tg_normal_matrix(&pose->bones[mesh->influences[0].bone]);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tg_point point = tg_morph_vertex(rig, mesh, pose->weights, v);
        const tg_influence *influences = &mesh->influences[(size_t)v * mesh->influence_count];
        tg_point sum = {0};
        for (uint32_t i = 0; i < mesh->influence_count && influences[i].weight > 0; i++) {
            const tg_matrix *bone = &pose->bones[influences[i].bone];
            tg_point moved = {tg_transform_point(bone, point.position),
                              tg_transform_vector(mesh->skinned ? bone : &rigid, point.normal),
                              tg_transform_vector(bone, point.tangent)};
            add_point(&sum, &moved, influences[i].weight);
        }
        points[v] = sum;
    }
}
