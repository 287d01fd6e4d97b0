#include "fuzz/exercise.h"

#include "files/os.h"
#include "files/path.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>

/* Of a long list, this many are tried, spread from the first to the last. */
enum { SAMPLES = 4, MOST_EVENTS = 24 };

static const throng_time times[] = {0, THRONG_SECOND / 3, 1000 * THRONG_SECOND};

static uint32_t sample(uint32_t index, uint32_t count) {
    return count <= SAMPLES ? index : (uint32_t)((uint64_t)index * (count - 1) / (SAMPLES - 1));
}

/* What does not load must be refused as a bad file, and by its name or that of its `settings`, which may be NULL. */
static bool arrives(throng_context *context, throng_sheet sheet, const char *path, const char *settings) {
    if (sheet.id && throng_wait_for_sheet(context, sheet) == THRONG_OK) {
        return true;
    }
    throng_error error = throng_last_error(context);
    bool plain_name = path[0] && !path[strspn(path, "abcdefghijklmnopqrstuvwxyz0123456789._-")];
    require_that(error.code != THRONG_OK && error.code != THRONG_ERROR_MEMORY, "%s: %s", path, error.message);
    bool named = strstr(error.message, path) || (settings && strstr(error.message, settings));
    require_that(!plain_name || named, "the message does not name %s: %s", path, error.message);
    return false;
}

static void try_sprite(throng_context *context, throng_list *list, const throng_sprite *sprite, throng_time now) {
    throng_rect bounds = {0};
    throng_marker markers[2];
    throng_get_bounds(context, sprite, now, &bounds);
    throng_hit(context, sprite, now, (throng_vec2){bounds.x + bounds.width / 2, bounds.y}, THRONG_HIT_PIXELS);
    throng_get_markers(context, sprite, now, throng_intern(context, "hit"), markers, COUNT(markers));
    throng_draw(list, sprite);
}

static void try_image(throng_context *context, throng_list *list, throng_image image) {
    throng_image_info info;
    require(throng_get_image_info(context, image, &info) == THRONG_OK);
    require(info.width >= 0 && info.height >= 0 && info.density > 0 && isfinite(info.density));
    require(isfinite(info.pivot.x) && isfinite(info.pivot.y));
    throng_sprite sprite = throng_sprite_at(8, 8);
    sprite.image = image;
    try_sprite(context, list, &sprite, 0);
    sprite.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {40, 24}};
    try_sprite(context, list, &sprite, 0);
}

static throng_playback try_playing(throng_context *context, throng_clip clip) {
    throng_clip_info info;
    throng_frame_info last;
    require(throng_get_clip_info(context, clip, &info) == THRONG_OK);
    throng_playback playback = throng_play(clip, 0);
    if (info.frame_count == 0) {
        return playback;
    }
    require(throng_get_frame_info(context, clip, info.frame_count - 1, &last) == THRONG_OK);
    require(last.start + last.hold == info.length);
    for (size_t i = 0; i < COUNT(times); i++) {
        throng_playback_state state = throng_get_playback_state(context, &playback, times[i]);
        require(state.frame == 0 || throng_get_frame_info(context, state.clip, state.frame, &last) == THRONG_OK);
        require(state.progress >= 0 && state.progress <= 1);
    }
    throng_events events = throng_events_between(&playback, 0, times[COUNT(times) - 1]);
    throng_event event;
    for (int i = 0; i < MOST_EVENTS && throng_next_event(context, &events, &event); i++) {
    }
    return playback;
}

static void try_clip(throng_context *context, throng_list *list, throng_stage stage, throng_clip clip) {
    throng_sprite sprite = throng_sprite_at(8, 8);
    sprite.playback = try_playing(context, clip);
    try_sprite(context, list, &sprite, times[1]);
    throng_add_actor(context, stage, &sprite);
}

static throng_list *begin_list(throng_context *context) {
    throng_list *list = throng_create_list(context);
    require(list);
    throng_begin(list, &(throng_view){.now = times[1], .width = 64, .height = 64});
    return list;
}

static void end_list(throng_context *context, throng_list *list) {
    throng_flush(list);
    throng_end_frame(context);
    throng_destroy_list(list);
}

void exercise_sheet(throng_context *context, const char *path) {
    throng_sheet sheet = throng_load_sheet(context, path);
    if (!arrives(context, sheet, path, NULL)) {
        return;
    }
    throng_sheet_info info;
    require(throng_get_sheet_info(context, sheet, &info) == THRONG_OK);
    throng_list *list = begin_list(context);
    throng_stage stage = throng_create_stage(context, NULL);
    for (uint32_t i = 0; i < SAMPLES && i < info.image_count; i++) {
        try_image(context, list, throng_find_image_by_index(context, sheet, sample(i, info.image_count)));
    }
    for (uint32_t i = 0; i < SAMPLES && i < info.clip_count; i++) {
        try_clip(context, list, stage, throng_find_clip_by_index(context, sheet, sample(i, info.clip_count)));
    }
    throng_pick_actor(context, stage, times[1], (throng_vec2){8, 8}, THRONG_HIT_PIXELS);
    throng_draw_stage(list, stage);
    end_list(context, list);
    throng_destroy_stage(context, stage);
}

static void try_individual(throng_context *context, throng_model model, const throng_individual *individual) {
    static const char *const bones[] = {"root", "hips", "bone", "tip"};
    throng_box bounds;
    throng_vec3 travel;
    throng_transform bone;
    throng_get_individual_bounds(context, model, individual, &bounds);
    throng_get_root_motion(context, model, &individual->motion, 0, times[2], &travel);
    for (size_t i = 0; i < COUNT(bones); i++) {
        throng_get_individual_marker(context, model, individual, times[1], throng_intern(context, bones[i]), &bone);
    }
}

void exercise_model(throng_context *context, const char *path, const throng_bake_desc *bake) {
    throng_model model = throng_load_model(context, path, bake);
    char settings[TG_PATH_SIZE];
    snprintf(settings, sizeof settings, "%.*s.bake.json", (int)(tg_path_extension(path) - path), path);
    if (!arrives(context, throng_model_sheet(model), path, settings)) {
        return;
    }
    throng_model_info info;
    require(throng_get_model_info(context, model, &info) == THRONG_OK);
    require(info.level_count >= 1 && info.level_count <= THRONG_MAX_DETAIL_LEVELS);
    throng_crowd crowd = throng_create_crowd(context, model);
    throng_individual individual = throng_individual_at(0, 0, 0);
    throng_add_member(context, crowd, &individual);
    try_individual(context, model, &individual);
    for (uint32_t i = 0; i < SAMPLES && i < info.clip_count; i++) {
        throng_clip clip = throng_find_clip_by_index(context, throng_model_sheet(model), sample(i, info.clip_count));
        throng_fade_to(&individual.motion, try_playing(context, clip), THRONG_SECOND, 0);
        throng_add_member(context, crowd, &individual);
        try_individual(context, model, &individual);
    }
    throng_scene scene = {.view_projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    throng_draw_crowd(context, crowd, &(throng_view){.now = times[1], .width = 64, .height = 64, .scene = &scene},
                      NULL);
    throng_vary_crowd(context, crowd, &(throng_variation){0});
    throng_end_frame(context);
}

void exercise_material(throng_context *context, const char *path) {
    static const float values[2 * 16];
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 8, 8}, throng_rgba(255, 0, 0, 255));
    sprite.material = throng_load_material(context, path);
    for (throng_uniform_type type = THRONG_UNIFORM_FLOAT; type <= THRONG_UNIFORM_BOOL; type++) {
        throng_set_uniform(context, sprite.material, "a", type, values, 1);
        throng_set_uniform(context, sprite.material, "b", type, values, 2);
    }
    throng_set_texture(context, sprite.material, "c", sprite.image, 0);
    throng_set_shared_uniform(context, "b", THRONG_UNIFORM_VEC4, values, 3);
    const throng_material members[] = {sprite.material, throng_create_material_instance(context, sprite.material)};
    throng_group_materials(context, members, 2);
    throng_reset_uniform(context, members[1], "b");
    throng_list *list = begin_list(context);
    try_sprite(context, list, &sprite, 0);
    end_list(context, list);
}
