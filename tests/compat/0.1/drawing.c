/* Sprites, lists, materials, stages and the aids to debugging, on real pixels. */
#include "window.h"

static const throng_color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, GREY = {128, 128, 128, 255};

static canvas c;
static throng_image flag; /* 4 by 2 pixels: red on the left, and green on the right */

static throng_sprite flag_at(float x, float y) {
    throng_sprite sprite = throng_sprite_at(x, y);
    sprite.image = flag;
    return sprite;
}

static void check_placing(void) {
    const throng_pivot pivots[] = {THRONG_PIVOT_TOP_LEFT,    THRONG_PIVOT_TOP,    THRONG_PIVOT_TOP_RIGHT,
                                   THRONG_PIVOT_LEFT,        THRONG_PIVOT_CENTER, THRONG_PIVOT_RIGHT,
                                   THRONG_PIVOT_BOTTOM_LEFT, THRONG_PIVOT_BOTTOM, THRONG_PIVOT_BOTTOM_RIGHT};
    throng_sprite sprite = flag_at(16, 16);
    for (int i = 0; i < 9; i++) {
        sprite.pivot = (uint8_t)pivots[i];
        show_sprite(&c, &sprite);
        CHECK(covers(&c, 16 - i % 3 * 2, 16 - i / 3, 4, 2));
    }
    sprite.pivot = THRONG_PIVOT_ART;
    sprite.x = sprite.y = 10;
    sprite.pivot_offset = (throng_vec2){-2, -1};
    sprite.scale_x = 2;
    sprite.scale_y = 3;
    sprite.rotation = 1.5707963F;
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 4, 10, 6, 8) && is_color(c.pixels[17][4], 0, 255, 0, 255));

    sprite = flag_at(16, 16);
    sprite.transform = &(throng_affine){1, 0, 0, 1, 5, 0};
    sprite.flags = THRONG_FLIP_X | THRONG_LINEAR | THRONG_SOFT_EDGES;
    sprite.tint = throng_rgba(100, 200, 0, 255);
    show_sprite(&c, &sprite);
    CHECK(is_color(c.pixels[16][9], 0, 200, 0, 255) && is_color(c.pixels[16][12], 100, 0, 0, 255));

    const throng_fill fills[] = {THRONG_FILL_ART, THRONG_FILL_STRETCH, THRONG_FILL_TILE};
    sprite = flag_at(16, 16);
    for (int i = 0; i < 3; i++) {
        sprite.shape = &(throng_shape){.fill = fills[i], .size = {16, 8}, .scroll = {i == 2 ? 2.0F : 0, 0}};
        show_sprite(&c, &sprite);
        CHECK(covers(&c, 8, 12, 16, 8) && c.pixels[12][8].g == (i == 2 ? 255 : 0));
    }
    sprite.shape = &(throng_shape){.fill = THRONG_FILL_NONE, .region = {2, 0, 2, 2}};
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 15, 15, 2, 2) && is_color(c.pixels[15][15], 0, 255, 0, 255));
}

static void check_blending_and_order(void) {
    const throng_blend blends[] = {THRONG_BLEND_NORMAL, THRONG_BLEND_ADD, THRONG_BLEND_MULTIPLY, THRONG_BLEND_SCREEN,
                                   THRONG_BLEND_OPAQUE};
    const int greys[] = {128, 228, 50, 178, 128};
    throng_view view = c.view;
    view.clear_color = throng_rgba(100, 100, 100, 255);
    throng_begin(c.list, &view);
    for (int i = 0; i < 5; i++) {
        throng_sprite box = throng_rect_sprite((throng_rect){(float)i, 0, 1, 1}, GREY);
        box.blend = (uint8_t)blends[i];
        throng_draw(c.list, &box);
    }
    show(&c);
    for (int i = 0; i < 5; i++) {
        CHECK(is_color(c.pixels[0][i], greys[i], greys[i], greys[i], 255));
    }

    for (int way = 0; way < 4; way++) {
        throng_sprite first = throng_rect_sprite((throng_rect){0, 1, 1, 1}, RED);
        throng_sprite second = throng_rect_sprite((throng_rect){0, 0, 1, 2}, GREEN);
        first.layer = (int16_t)(way == 1);
        first.depth = way == 2 ? 1.0F : 0;
        first.flags = second.flags = way == 3 ? THRONG_SORT_BY_Y : 0;
        throng_draw(c.list, &first);
        throng_draw(c.list, &second);
        show(&c);
        CHECK(c.pixels[1][0].r == (way ? 255 : 0));
    }

    /* World units are pixels here, and z runs into the screen. */
    const float unit = 2.0F / SIDE;
    throng_scene scene = {.view_projection = {unit, 0, 0, 0, 0, -unit, 0, 0, 0, 0, unit, 0, -1, 1, 0, 1},
                          .right = {1, 0, 0},
                          .down = {0, 1, 0},
                          .depth_test = false};
    view = c.view;
    view.scene = &scene;
    view.no_culling = true;
    throng_begin(c.list, &view);
    for (int i = 0; i < 2; i++) {
        throng_sprite box = throng_rect_sprite((throng_rect){4, 6, 2, 2}, i ? GREEN : RED);
        box.z = (float)i;
        box.flags = THRONG_SORT_BY_DISTANCE;
        throng_draw(c.list, &box);
    }
    show(&c);
    CHECK(covers(&c, 4, 6, 2, 2) && is_color(c.pixels[6][4], 255, 0, 0, 255));
}

static void check_materials(void) {
    throng_material material = throng_create_material(
        c.throng, "sum",
        "uniform float a; uniform vec2 b; uniform vec3 c; uniform vec4 d; uniform int e; uniform mat4 f;\n"
        "uniform sampler2D mask;\n"
        "vec3 vertex(ThrongVertex v) { return v.world + vec3(v.custom.x, float(v.bits), 0.0); }\n"
        "vec4 pixel(ThrongPixel p) {\n"
        "    float sum = a + b.y + c.z + d.w + float(e) + f[3][0];\n"
        "    return vec4(sum / 255.0, texture(mask, vec2(1.125, 0.5)).r, throng_sample(p.uv).g, 1.0);\n"
        "}\n");
    const float values[16] = {1, 2, 4, 8, [12] = 32};
    const throng_uniform_type types[] = {THRONG_UNIFORM_FLOAT, THRONG_UNIFORM_VEC2, THRONG_UNIFORM_VEC3,
                                         THRONG_UNIFORM_VEC4};
    for (int i = 0; i < 4; i++) {
        SUCCEEDS(throng_set_uniform(c.throng, material, (char[]){(char)('a' + i), 0}, types[i], values, 1));
    }
    SUCCEEDS(throng_set_uniform(c.throng, material, "e", THRONG_UNIFORM_INT, &(int32_t){16}, 1));
    SUCCEEDS(throng_set_uniform(c.throng, material, "f", THRONG_UNIFORM_MAT4, values, 1));
    SUCCEEDS(throng_set_texture(c.throng, material, "mask", flag, THRONG_LINEAR | THRONG_TEXTURE_REPEAT));
    CHECK(throng_set_texture(c.throng, material, "mask", flag, THRONG_FLIP_X) == THRONG_ERROR_ARGUMENT);

    throng_sprite sprite = flag_at(10, 10);
    sprite.material = material;
    sprite.custom = &(throng_custom){.values = {5}, .bits = 3};
    throng_draw(c.list, &sprite);
    sprite.material.id = 0;
    throng_draw(c.list, &sprite);
    show(&c);
    CHECK(is_color(c.pixels[12][13], 63, 255, 0, 255) && is_color(c.pixels[12][16], 63, 255, 255, 255));

    uint32_t count;
    const throng_batch *batches = throng_get_batches(c.list, &count);
    CHECK(count == 2 && batches[0].quads == 1 && batches[0].material.id == material.id && !batches[0].texture.id);
    CHECK(batches[0].blend == THRONG_BLEND_NORMAL && batches[0].end == THRONG_BATCH_MATERIAL);
    CHECK(batches[1].end == THRONG_BATCH_END_OF_LIST);
    const throng_batch_end others[] = {THRONG_BATCH_BLEND, THRONG_BATCH_SCISSOR, THRONG_BATCH_TEXTURE,
                                       THRONG_BATCH_BUDGET};
    for (int i = 0; i < 4; i++) {
        CHECK(!is_text(throng_batch_end_text(others[i]), throng_batch_end_text(batches[0].end)));
    }
    SUCCEEDS(throng_destroy_material(c.throng, material));
}

static void check_many(void) {
    const struct unit {
        throng_vec2 position, scale;
        float rotation, depth;
        throng_color tint;
        throng_image image;
        throng_playback playback;
        uint32_t flags;
        int16_t layer;
        throng_custom custom;
    } units[] = {{.position = {4, 4}, .scale = {1, 1}, .tint = GREY, .image = flag},
                 {.position = {20, 20}, .scale = {2, 2}, .tint = GREY, .image = flag, .flags = THRONG_FLIP_X}};
    const size_t stride = sizeof units[0];
    const throng_sprite base = throng_sprite_at(0, 0);
    throng_column positions = {.data = &units->position, .stride = stride};
    throng_sprites sprites = {.count = 2,
                              .base = &base,
                              .positions = positions,
                              .scales = {&units->scale, stride},
                              .rotations = {&units->rotation, stride},
                              .tints = {&units->tint, stride},
                              .images = {&units->image, stride},
                              .playbacks = {&units->playback, stride},
                              .flags = {&units->flags, stride},
                              .depths = {&units->depth, stride},
                              .layers = {&units->layer, stride},
                              .customs = {&units->custom, stride}};
    throng_list *other = throng_create_list(c.throng);
    throng_begin(other, &c.view);
    throng_set_scissor(other, &(throng_rect){0, 0, 21, 32});
    throng_draw_many(other, &sprites);
    throng_append(c.list, other);
    show(&c);
    CHECK(covers(&c, 2, 3, 19, 19) && is_color(c.pixels[18][16], 0, 128, 0, 255));

    throng_stage stage = throng_create_stage(c.throng, &(throng_stage_desc){.chunk_size = 64});
    CHECK(stage.id != 0);
    throng_actor actors[2];
    const throng_column both = {actors, 0};
    SUCCEEDS(throng_add_actors(c.throng, stage, &sprites, actors, 0));
    SUCCEEDS(throng_set_actors(c.throng, both,
                               &(throng_sprites){.count = 2, .positions = {(throng_vec2[]){{4, 4}, {8, 8}}, 0}}));
    CHECK(throng_pick_actors(c.throng, stage, 0, (throng_rect){0, 0, 12, 12}, NULL, 0) == 2);
    throng_draw_stage(c.list, stage);
    show(&c);
    CHECK(covers(&c, 2, 3, 10, 7));
    SUCCEEDS(throng_hide_actors(c.throng, both, 2, true));

    throng_sprite sprite = flag_at(0, 0);
    throng_actor lone = throng_add_actor(c.throng, stage, &sprite);
    sprite.scale_y = 2;
    SUCCEEDS(throng_set_actor(c.throng, lone, &sprite));
    SUCCEEDS(throng_move_actor(c.throng, lone, 20, 10));
    CHECK(throng_get_actor(c.throng, lone, &sprite) == THRONG_OK && sprite.x == 20 && sprite.scale_y == 2);
    CHECK(throng_pick_actor(c.throng, stage, 0, (throng_vec2){19, 9}, THRONG_HIT_PIXELS).id == lone.id);
    throng_draw_stage(c.list, stage);
    show(&c);
    CHECK(covers(&c, 18, 8, 4, 4));
    SUCCEEDS(throng_hide_actor(c.throng, lone, true));
    CHECK(!throng_pick_actor(c.throng, stage, 0, (throng_vec2){19, 9}, THRONG_HIT_PIXELS).id);
    SUCCEEDS(throng_remove_actor(c.throng, lone));
    SUCCEEDS(throng_remove_actors(c.throng, both, 2));
    CHECK(throng_move_actor(c.throng, actors[1], 0, 0) == THRONG_ERROR_HANDLE);
    SUCCEEDS(throng_destroy_stage(c.throng, stage));
}

static void check_upkeep(void) {
    throng_sprite sprite = throng_sprite_at(0, 0);
    throng_draw_debug_text(c.list, &sprite, "#");
    show(&c);
    CHECK(!covers(&c, 0, 0, 0, 0) && !c.pixels[10][6].a);
    throng_draw_overlay(c.list, (throng_rect){0, 0, 16, 16});
    show(&c);
    CHECK(covers(&c, 0, 0, 16, 16));

    SUCCEEDS(throng_update_image(c.throng, flag, &(throng_image_desc){.width = 1, .height = 1, .pixels = &GREY}));
    SUCCEEDS(throng_restore_gpu(c.throng));
    sprite = flag_at(3, 3);
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 3, 3, 1, 1) && is_color(c.pixels[3][3], 128, 128, 128, 255));
    SUCCEEDS(throng_destroy_image(c.throng, flag));
    throng_draw(c.list, &sprite);
    CHECK(throng_flush(c.list) == THRONG_ERROR_HANDLE);
}

int main(void) {
    open_window();
    open_canvas(&c, (throng_desc){.gl_loader = SDL_GL_GetProcAddress});
    const throng_color pixels[] = {RED, RED, GREEN, GREEN, RED, RED, GREEN, GREEN};
    flag = throng_create_image(c.throng, &(throng_image_desc){.width = 4, .height = 2, .pixels = pixels});
    check_placing();
    check_blending_and_order();
    check_materials();
    check_many();
    check_upkeep();
    throng_destroy(c.throng);
    SDL_Quit();
    return 0;
}
