/* Writes members into their tables. crowd.h has the layouts. */
#include "content/model/motion.h"
#include "crowd/crowd.h"

enum { LAYERS = THRONG_MOTION_LAYERS, MEMBERS_PER_WRITE = 4096 };

static const uint32_t rows_per_member[TG_CROWD_TABLES] = {TG_MEMBER_ROWS, TG_MOTION_ROWS};

static tg_texel vector_and_word(throng_vec3 v, uint32_t word) {
    return (tg_texel){.words = {tg_float_bits(v.x), tg_float_bits(v.y), tg_float_bits(v.z), word}};
}

static void write_member(const throng_individual *individual, tg_texel *rows) {
    const throng_transform *transform = &individual->transform;
    throng_color tint = individual->tint;
    throng_quat rotation = tg_quat_normalize(transform->rotation);
    rows[TG_MEMBER_POSITION] = vector_and_word(
        transform->position, tint.r | (uint32_t)tint.g << 8 | (uint32_t)tint.b << 16 | (uint32_t)tint.a << 24);
    rows[TG_MEMBER_ROTATION] = (tg_texel){.floats = {rotation.x, rotation.y, rotation.z, rotation.w}};
    rows[TG_MEMBER_SCALE] = vector_and_word(transform->scale, individual->custom.bits);
    memcpy(&rows[TG_MEMBER_CUSTOM], individual->custom.values, sizeof(tg_texel));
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

static void write_motion(const tg_model *model, const throng_motion *motion, const uint32_t *clips, tg_texel *rows) {
    rows[TG_MOTION_FADE] = tg_texel_of_longs((uint64_t)motion->fade_start,
                                             tg_pair(packed_weights(motion->to), packed_weights(motion->from)));
    for (size_t i = 0; i < LAYERS; i++) {
        write_layer(model, clips[i], &motion->playbacks[i], &rows[TG_MOTION_FIRST_LAYER + TG_LAYER_ROWS * i]);
    }
    rows[TG_MOTION_FADE_RATE] = (tg_texel){.floats = {motion->fade_length > 0 ? 1 / (float)motion->fade_length : 0}};
}

static void write_rows(const tg_crowd *crowd, const tg_model *model, tg_crowd_table kind, uint32_t slot,
                       tg_texel *rows) {
    const throng_individual *individual = &crowd->individuals.items[slot];
    if (kind == TG_MEMBER_TABLE) {
        write_member(individual, rows);
    } else {
        write_motion(model, &individual->motion, crowd->states.items[slot].clips, rows);
    }
}

static bool upload_all(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind) {
    uint32_t rows = rows_per_member[kind];
    if (!TG_RESERVE(gpu->allocator, &crowd->scratch, (size_t)TG_MIN(crowd->states.count, MEMBERS_PER_WRITE) * rows)) {
        return false;
    }
    for (uint32_t first = 0; first < crowd->states.count; first += MEMBERS_PER_WRITE) {
        uint32_t count = TG_MIN(crowd->states.count - first, MEMBERS_PER_WRITE);
        for (uint32_t i = 0; i < count; i++) {
            write_rows(crowd, model, kind, first + i, &crowd->scratch.items[(size_t)i * rows]);
        }
        tg_table_update(gpu, &crowd->tables[kind], first * rows, crowd->scratch.items, count * rows);
    }
    return true;
}

static void upload_dirty(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind) {
    uint32_t rows = rows_per_member[kind];
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        uint32_t slot = crowd->dirty_slots.items[i];
        tg_texel texels[TG_MOTION_ROWS];
        if (crowd->states.items[slot].dirty >> kind & 1) {
            write_rows(crowd, model, kind, slot, texels);
            tg_patches_add(gpu, &crowd->patches, &crowd->tables[kind], slot * rows, texels, rows);
        }
    }
    tg_patches_send(gpu, &crowd->patches, &crowd->tables[kind]);
}

static bool upload_table(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_crowd_table kind, tg_error *error) {
    tg_texture *table = &crowd->tables[kind];
    uint32_t needed = crowd->states.count * rows_per_member[kind];
    uint32_t held = tg_table_capacity(gpu, table);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        changed += crowd->states.items[crowd->dirty_slots.items[i]].dirty >> kind & 1U;
    }
    if (needed > tg_table_limit(gpu)) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "this GPU holds at most %u members in a crowd; use several crowds",
                       tg_table_limit(gpu) / TG_MOTION_ROWS);
    }
    /* Only a crowd that has grown before is given room to grow again. */
    if (needed > held && !tg_table_create(gpu, table, TG_MIN(needed + held / 4, tg_table_limit(gpu)), error)) {
        return false;
    }
    if (needed <= held && changed <= crowd->states.count / 2) {
        upload_dirty(gpu, crowd, model, kind);
    } else if (!upload_all(gpu, crowd, model, kind)) {
        tg_gpu_destroy_texture(gpu, table);
        return TG_FAIL_MEMORY(error);
    }
    return true;
}

bool tg_upload_members(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error) {
    if (!upload_table(gpu, crowd, model, TG_MEMBER_TABLE, error) ||
        !upload_table(gpu, crowd, model, TG_MOTION_TABLE, error)) {
        return false;
    }
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        crowd->states.items[crowd->dirty_slots.items[i]].dirty = 0;
    }
    crowd->dirty_slots.count = 0;
    return true;
}
