/* Writes members into their tables. crowd.h has the layouts. */
#include "content/model/motion.h"
#include "crowd/movers.h"

enum { LAYERS = THRONG_MOTION_LAYERS, MEMBERS_PER_WRITE = 4096 };
enum { MOST_EXTRAS = 1 + TG_FADE_ROWS + TG_OVERLAY_ROWS + 1 + TG_MOST_MOVER_ROWS };

_Static_assert(sizeof(tg_member_place) == TG_MEMBER_ROWS * sizeof(tg_texel), "places go into their table as they are");

static const uint32_t rows_per_member[TG_CROWD_TABLES] = {TG_MEMBER_ROWS, TG_MOTION_ROWS};

static tg_texel vector_and_word(throng_vec3 v, uint32_t word) {
    return (tg_texel){.words = {tg_float_bits(v.x), tg_float_bits(v.y), tg_float_bits(v.z), word}};
}

/* Packs two weights in 16 bits each. The shader takes the third as the remainder, which is exactly 0 for an unused
 * layer. */
static uint32_t packed_weights(const float *stored) {
    float weights[LAYERS];
    tg_settle_weights(stored, weights);
    uint32_t first = (uint32_t)lroundf(weights[0] * UINT16_MAX);
    uint32_t both = UINT16_MAX - (uint32_t)lroundf(weights[2] * UINT16_MAX);
    first = weights[1] > 0 ? TG_MIN(first, both) : both;
    return first | (both - first) << 16;
}

/* The mode is worked out here, once, and a manual clip becomes one that is paused at its progress. */
static void write_layer(const tg_model *model, uint32_t clip, const throng_playback *playback, tg_texel *rows) {
    if (clip == TG_NONE) {
        rows[0] = rows[1] = (tg_texel){{0}};
        return;
    }
    tg_moment moment = tg_moment_of(playback, playback->anchor);
    tg_run run = tg_first_run(model->timeline.timings, clip, &moment);
    bool manual = run.mode == THRONG_MODE_MANUAL;
    bool bounces = run.mode == THRONG_MODE_PINGPONG;
    uint64_t position =
        manual ? tg_scale_time(run.timing->length.flicks, (uint32_t)moment.fraction) : (uint64_t)moment.position;
    uint64_t total = manual ? run.timing->length.flicks : run.total == TG_ENDLESS ? 0 : (uint64_t)run.total;
    uint32_t flags = (bounces ? TG_LAYER_BOUNCES : 0U) | (run.reverse ? TG_LAYER_REVERSE : 0U) |
                     (bounces && run.repeat % 2 == 0 ? TG_LAYER_ENDS_AT_START : 0U);
    uint32_t speed = playback->paused || manual ? 0 : (uint32_t)playback->speed;
    rows[0] = tg_texel_of_longs((uint64_t)playback->anchor, position);
    rows[1] = tg_texel_of_longs(tg_pair((clip + 1) * TG_BAKED_CLIP_ROWS | flags, speed), total);
}

static void write_fade(const tg_model *model, const throng_motion *motion, const uint32_t *clips, tg_texel *rows) {
    rows[0] = tg_texel_of_longs((uint64_t)motion->fade_start,
                                tg_pair(packed_weights(motion->to), packed_weights(motion->from)));
    rows[1] = (tg_texel){.floats = {motion->fade_length > 0 ? 1 / (float)motion->fade_length : 0}};
    for (size_t i = 1; i < LAYERS; i++) {
        write_layer(model, clips[i], &motion->playbacks[i], &rows[TG_LAYER_ROWS * i]);
    }
}

static void write_overlay(const tg_model *model, const tg_overlay *overlay, tg_texel *rows) {
    memcpy(&rows[TG_OVERLAY_NODES], overlay->nodes, sizeof(tg_texel));
    memcpy(&rows[TG_OVERLAY_ANCHORS], overlay->anchors, sizeof(tg_texel));
    write_layer(model, overlay->clips[0], &overlay->given.motion.playbacks[0], &rows[TG_OVERLAY_LAYER]);
    write_fade(model, &overlay->given.motion, overlay->clips, &rows[TG_OVERLAY_FADE]);
}

/* Sets the member's `parts`, and returns how many rows they take. */
static uint32_t write_extras(tg_crowd *crowd, const tg_model *model, uint32_t slot, tg_texel *rows) {
    tg_member *member = &crowd->members.items[slot];
    uint32_t count = 0;
    member->parts = 0;
    memcpy(rows, member->custom.values, sizeof(tg_texel));
    if (rows->words[0] | rows->words[1] | rows->words[2] | rows->words[3]) {
        member->parts |= TG_HAS_CUSTOM;
        count++;
    }
    if (tg_layers_in_use(&member->motion) != 1) {
        member->parts |= TG_HAS_FADE;
        write_fade(model, &member->motion, crowd->states.items[slot].clips, &rows[count]);
        count += TG_FADE_ROWS;
    }
    if (tg_overlay_shows(member->overlay)) {
        member->parts |= TG_HAS_OVERLAY;
        write_overlay(model, member->overlay, &rows[count]);
        count += TG_OVERLAY_ROWS;
    }
    if (crowd->carriers && crowd->attachments.items[slot].carrier != TG_NONE) {
        member->parts |= TG_HAS_ATTACHMENT;
        rows[count++] = (tg_texel){{crowd->attachments.items[slot].carrier, crowd->attachments.items[slot].marker}};
    }
    if (TG_MEMBER_MOVES(crowd, slot)) {
        member->parts |= TG_HAS_TWEENS;
        count += tg_write_mover(crowd->movers.items[slot].mover, model->up, &rows[count]);
    }
    return count;
}

static bool store_extras(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, uint32_t slot, tg_error *error) {
    tg_texel rows[MOST_EXTRAS];
    tg_block *block = &crowd->members.items[slot].extras;
    uint32_t count = write_extras(crowd, model, slot, rows);
    if (count != block->size) {
        tg_heap_give_back(&crowd->extras, block);
        if (count > 0 && !tg_heap_take(gpu->allocator, &crowd->extras, count, block, error)) {
            return error->code == THRONG_ERROR_LIMIT &&
                   TG_FAIL(error, THRONG_ERROR_LIMIT,
                           "its members need more than 256 MiB of tables; use several crowds");
        }
    }
    tg_heap_write(&crowd->extras, block->offset, rows, count);
    return true;
}

static void write_motion(const tg_crowd *crowd, const tg_model *model, uint32_t slot, tg_texel *rows) {
    const tg_member *member = &crowd->members.items[slot];
    uint32_t skin = member->outfit.skin < model->skins.count ? member->outfit.skin : 0;
    rows[TG_MOTION_SCALE] = vector_and_word(member->scale, member->extras.offset | member->parts);
    rows[TG_MOTION_OUTFIT] = tg_texel_of_longs(member->outfit.hidden_meshes, tg_pair(member->custom.bits, skin));
    write_layer(model, crowd->states.items[slot].clips[0], &member->motion.playbacks[0], &rows[TG_MOTION_LAYER]);
}

static bool upload_all(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind) {
    uint32_t rows = rows_per_member[kind];
    bool as_stored = kind == TG_MEMBER_TABLE;
    if (!as_stored &&
        !TG_RESERVE(gpu->allocator, &crowd->scratch, (size_t)TG_MIN(crowd->states.count, MEMBERS_PER_WRITE) * rows)) {
        return false;
    }
    for (uint32_t first = 0; first < crowd->states.count; first += MEMBERS_PER_WRITE) {
        uint32_t count = TG_MIN(crowd->states.count - first, MEMBERS_PER_WRITE);
        for (uint32_t i = 0; !as_stored && i < count; i++) {
            write_motion(crowd, model, first + i, &crowd->scratch.items[(size_t)i * rows]);
        }
        tg_table_update(gpu, &crowd->tables[kind], first * rows,
                        as_stored ? (const void *)&crowd->places.items[first] : crowd->scratch.items, count * rows);
    }
    return true;
}

static void upload_dirty(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind) {
    uint32_t rows = rows_per_member[kind];
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        uint32_t slot = crowd->dirty_slots.items[i];
        tg_texel texels[TG_MOTION_ROWS];
        if (!(crowd->states.items[slot].dirty >> kind & 1)) {
            continue;
        }
        if (kind == TG_MEMBER_TABLE) {
            memcpy(texels, &crowd->places.items[slot], sizeof(tg_member_place));
        } else {
            write_motion(crowd, model, slot, texels);
        }
        tg_patches_add(gpu, &crowd->patches, &crowd->tables[kind], slot * rows, texels, rows);
    }
    tg_patches_send(gpu, &crowd->patches, &crowd->tables[kind]);
}

static bool upload_table(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind, uint32_t changed,
                         tg_error *error) {
    tg_texture *table = &crowd->tables[kind];
    uint32_t needed = crowd->states.count * rows_per_member[kind];
    uint32_t held = tg_table_capacity(gpu, table);
    if (needed > tg_table_limit(gpu)) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "this GPU holds at most %u members in a crowd; use several crowds",
                       tg_table_limit(gpu) / TG_MOTION_ROWS);
    }
    /* Only a crowd that has grown before is given room to grow again. */
    if (needed > held && !tg_table_create(gpu, table, TG_MIN(needed + held / 4, tg_table_limit(gpu)), error)) {
        return false;
    }
    if (needed > held || changed > crowd->states.count / 2) {
        if (!upload_all(gpu, crowd, model, kind)) {
            tg_gpu_destroy_texture(gpu, table);
            return TG_FAIL_MEMORY(error);
        }
    } else if (changed > 0) {
        upload_dirty(gpu, crowd, model, kind);
    }
    return true;
}

bool tg_upload_members(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error) {
    uint32_t moved = 0;
    uint32_t restyled = 0;
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        uint32_t slot = crowd->dirty_slots.items[i];
        uint32_t dirty = crowd->states.items[slot].dirty;
        moved += dirty >> TG_MEMBER_TABLE & 1;
        restyled += dirty >> TG_MOTION_TABLE & 1;
        if (dirty >> TG_MOTION_TABLE & 1 && !store_extras(gpu, crowd, model, slot, error)) {
            return false;
        }
    }
    if (!upload_table(gpu, crowd, model, TG_MEMBER_TABLE, moved, error) ||
        !upload_table(gpu, crowd, model, TG_MOTION_TABLE, restyled, error) ||
        !tg_heap_reserve(gpu, &crowd->extras, error)) {
        return false;
    }
    tg_heap_send(gpu, &crowd->extras);
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        crowd->states.items[crowd->dirty_slots.items[i]].dirty = 0;
    }
    crowd->dirty_slots.count = 0;
    return true;
}

bool tg_upload_skeleton(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error) {
    if (tg_gpu_has(gpu, &crowd->skeleton.object) && crowd->skeleton_resolutions == crowd->resolutions) {
        return true;
    }
    uint32_t first_node = model->markers.count + model->bones.count;
    uint32_t first_pose = first_node + model->nodes.count;
    tg_texel *front = tg_alloc_zeroed(gpu->allocator, first_pose, sizeof *front);
    if (!front) {
        return TG_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < model->markers.count; i++) {
        front[i] = vector_and_word(model->marker_offsets.items[i], tg_node_of(&model->marker_nodes, i));
    }
    for (uint32_t i = 0; i < model->bones.count; i++) {
        front[model->markers.count + i].words[0] = tg_node_of(&model->bone_nodes, i);
    }
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        front[first_node + i].words[0] = model->node_parents.items[i];
    }
    bool made = tg_table_create(gpu, &crowd->skeleton, first_pose + model->marker_poses.count, error);
    if (made) {
        tg_table_fill(gpu, &crowd->skeleton, 0, front, first_pose);
        tg_table_fill(gpu, &crowd->skeleton, first_pose, model->marker_poses.items, model->marker_poses.count);
        crowd->skeleton_resolutions = crowd->resolutions;
    }
    tg_free(gpu->allocator, front);
    return made;
}
