/* Scenes that need Throng's own shaders. */
#include "parity/run.h"

#include <stdio.h>

void draw_far_and_soft(parity_run *run) {
    for (int i = 0; i < 200; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.image = i % 4 ? sprite.image : run->art.tile;
        sprite.scale_x = sprite.scale_y = i % 4 ? 1 / (float)(1 << i % 3) : 1.5F;
        sprite.rotation = parity_between(run, 0, 6);
        sprite.flags = THRONG_LINEAR | THRONG_SOFT_EDGES;
        throng_draw(run->list, &sprite);
    }
}

static const char outline[] = "#pragma throng margin 2\n"
                              "vec4 pixel(ThrongPixel p) {\n"
                              "    vec2 x = vec2(2.0 * p.texel.x, 0.0), y = vec2(0.0, 2.0 * p.texel.y);\n"
                              "    float beside = throng_sample(p.uv - x).a + throng_sample(p.uv + x).a +\n"
                              "                   throng_sample(p.uv - y).a + throng_sample(p.uv + y).a;\n"
                              "    vec4 ink = vec4(p.custom.rg, float(p.bits % 2u), 1.0);\n"
                              "    return beside > 0.0 && p.color.a == 0.0 ? ink : p.color;\n"
                              "}\n";

static const char wind[] = "#pragma throng margin 12\n"
                           "uniform float lean;\n"
                           "uniform vec3 colors[2];\n"
                           "uniform int chosen;\n"
                           "vec3 vertex(ThrongVertex v) {\n"
                           "    return v.world - vec3(lean * v.local.y, 0.0, 0.0);\n"
                           "}\n"
                           "vec4 pixel(ThrongPixel p) {\n"
                           "    return vec4(mix(p.color.rgb, colors[chosen], p.screen.y / 256.0), p.color.a);\n"
                           "}\n";

/* Nothing is ever given to `unset`. */
static const char pattern[] = "uniform sampler2D cloth, unset;\n"
                              "vec4 pixel(ThrongPixel p) {\n"
                              "    vec3 woven = texture(cloth, 1.7 * p.uv).rgb + texture(unset, p.uv).rgb;\n"
                              "    return vec4(p.color.rgb * woven, p.color.a);\n"
                              "}\n";

void draw_materials(parity_run *run) {
    throng_context *context = run->context;
    throng_material *materials = run->materials;
    if (run->frame == 0) {
        materials[0] = throng_create_material(context, "outline", outline);
        materials[1] = throng_create_material(context, "wind", wind);
        materials[2] = throng_create_material(context, "pattern", pattern);
        throng_set_uniform(context, materials[1], "colors", THRONG_UNIFORM_VEC3, (float[]){1, 0, 0, 0, 1, 0.5F}, 2);
        throng_set_uniform(context, materials[1], "chosen", THRONG_UNIFORM_INT, &(int){1}, 1);
        throng_set_texture(context, materials[2], "cloth", run->art.tile, THRONG_LINEAR | THRONG_TEXTURE_REPEAT);
    }
    throng_set_uniform(context, materials[1], "lean", THRONG_UNIFORM_FLOAT, &(float){0.17F * (float)run->frame}, 1);
    for (int i = 0; i < 90; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.material = materials[i / 30];
        sprite.custom = &(throng_custom){{sprite.x / PARITY_WIDTH, 0.8F}, (uint32_t)i};
        throng_draw(run->list, &sprite);
    }
}

static throng_crowd make_crowd(parity_run *run, const char *file, float left) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", run->models, file);
    throng_model model = throng_load_model(run->context, path, NULL);
    throng_crowd crowd = throng_create_crowd(run->context, model);
    for (int i = 0; i < 24; i++) {
        int row = i / 4;
        throng_individual one = throng_individual_at(left + 0.9F * (float)(i % 4), 0, 2.5F - 1.3F * (float)row);
        throng_sheet clips = throng_model_sheet(model);
        one.transform.rotation = throng_turn((throng_vec3){0, 1, 0}, parity_between(run, -1, 1));
        one.tint = any_tint(run);
        one.tint.a = 255;
        one.motion.playbacks[0] =
            throng_play(throng_find_clip_by_index(run->context, clips, (uint32_t)i % 6), i * THRONG_SECOND / 7);
        if (i % 3 == 0) {
            throng_playback next = throng_play(throng_find_clip(run->context, clips, "cheer"), run->view.now);
            throng_fade_to(&one.motion, next, THRONG_SECOND / 2, run->view.now);
        }
        throng_add_member(run->context, crowd, &one);
    }
    return crowd;
}

/* One crowd of each encoding, with sprites standing among them. */
void draw_crowds(parity_run *run) {
    /* From (0, 4, 8), looking down by 0.4 radians. */
    static const throng_scene scene = {
        .view_projection = {2.25F, 0, 0, 0, 0, 2.763F, -0.389F, -0.389F, 0, -1.168F, -0.921F, -0.921F, 0, -1.707F,
                            7.926F, 8.926F},
        .right = {0.04F, 0, 0},
        .down = {0, -0.04F, 0},
        .depth_test = true,
    };
    if (run->frame == 0) {
        run->crowds[0] = make_crowd(run, "fan-bone.throng", -3.2F);
        run->crowds[1] = make_crowd(run, "fan-vertex.throng", 0.5F);
    }
    throng_flush(run->list);
    run->view.scene = &scene;
    run->view.clear = false;
    throng_draw_crowd(run->context, run->crowds[0], &run->view, NULL);
    throng_draw_crowd(run->context, run->crowds[1], &run->view, &(throng_crowd_pass){.detail = 3});
    throng_begin(run->list, &run->view);
    for (int i = 0; i < 12; i++) {
        throng_sprite sprite = throng_sprite_at(0.6F * (float)i - 3.3F, 0.7F);
        sprite.z = 3.1F - 1.3F * (float)(i % 4);
        sprite.image = run->art.badges[i];
        sprite.blend = THRONG_BLEND_OPAQUE;
        throng_draw(run->list, &sprite);
    }
}
