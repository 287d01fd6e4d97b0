#include "faults/rounds.h"

#include "assets/game.h"

const throng_scene flat_camera = {
    .view_projection = {8.0F / GAME_WIDTH, 0, 0, 0, 0, 8.0F / GAME_HEIGHT, 0, 0, 0, 0, -0.1F, 0, 0, 0, 0, 1}};
const throng_light flat_light = {.to_sun = {0, 0, 1}, .up = {0, 1, 0}, .sky = {1, 1, 1}, .ground = {1, 1, 1}};

static bool is_mounted(game *g) {
    return has_mount(g, 0, (throng_mount_desc){.path = g->scenario->mount});
}

void mount_art(game *g) {
    require(is_mounted(g));
}

void show_sprite(game *g, const throng_sprite *sprite) {
    throng_view view = game_view();
    throng_begin(g->list, &view);
    throng_draw(g->list, sprite);
    show(g);
}

void play_sheet(game *g) {
    throng_sheet sheet;
    throng_image image;
    if (!is_mounted(g) || !exists(g, (sheet = throng_load_sheet(g->context, g->scenario->path)).id) ||
        !exists(g, (image = throng_find_image(g->context, sheet, NULL)).id)) {
        return;
    }
    throng_sheet_info info;
    succeeds(g, throng_get_sheet_info(g->context, sheet, &info));
    answer(g, info.image_count);
    answer(g, info.clip_count);
    throng_sprite sprite = corner_sprite(image, 0, 0);
    show_sprite(g, &sprite);
}

void play_model(game *g) {
    throng_model model;
    if (!is_mounted(g) || !exists(g, (model = throng_load_model(g->context, g->scenario->path, NULL)).id)) {
        return;
    }
    g->crowd = g->crowd.id ? g->crowd : throng_create_crowd(g->context, model);
    throng_individual one = throng_individual_at(0, 0, 0);
    if (!exists(g, g->crowd.id) ||
        (!g->members[0].id && !exists(g, (g->members[0] = throng_add_member(g->context, g->crowd, &one)).id))) {
        return;
    }
    throng_model_info info;
    succeeds(g, throng_get_model_info(g->context, model, &info));
    answer(g, info.vertex_count);
    answer(g, info.clip_count);
    answer(g, info.marker_count);
    throng_view view = game_view();
    view.scene = &flat_camera;
    succeeds(g, throng_draw_crowd(g->context, g->crowd, &view, &(throng_crowd_pass){.light = &flat_light}));
    end_frames(g, 1);
}

void play_material(game *g) {
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 2, 2}, WHITE);
    throng_image veil;
    if (!is_mounted(g) || !exists(g, (sprite.material = throng_load_material(g->context, "veil.glsl")).id) ||
        !exists(g, (veil = throng_load_image(g->context, "page.png")).id)) {
        return;
    }
    succeeds(g, throng_set_uniform(g->context, sprite.material, "gain", THRONG_UNIFORM_FLOAT, &(float){1}, 1));
    succeeds(g, throng_set_texture(g->context, sprite.material, "veil", veil, 0));
    show_sprite(g, &sprite);
}
