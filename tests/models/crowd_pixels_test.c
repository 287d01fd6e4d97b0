/* What a crowd looks like: colours, textures, light, materials, depth, culling and detail. */
#include "models/subject.h"

#include "common/png.h"
#include "lens.h"

#include <stdlib.h>

#define assert_seen(drawn, x, y, expected) require(colors_near(seen_at(drawn, x, y), expected, 1))

/* `material` is JSON, in which texture 0 is red and green over blue and clear, read through `sampler`. */
static subject *open_square(const char *material, const char *sampler, float uv_size, const throng_desc *desc) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
    glb file = {0};
    tg_bytes png;
    tg_error error;
    require(png_encode(pixels, 2, 2, &png, &error));
    glb_add(&file, "images", "{'bufferView':%d,'mimeType':'image/png'}", glb_view(&file, png.data, png.size));
    glb_add(&file, "samplers", "{'magFilter':9728%s}", sampler);
    glb_add(&file, "textures", "{'source':0,'sampler':0}");
    glb_add(&file, "materials", "{%s}", material);
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_mesh(&file, uv_size, ",'material':0"));
    free(png.data);
    return subject_open_in(desc, save_model(&file).text, NULL);
}

static subject *open_white_square(void) {
    return open_square("", "", 1, NULL);
}

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

TEST(a_texture_is_upright_and_a_mask_cuts_holes) {
    subject *s = open_square(TEXTURED ",'alphaMode':'MASK'", "", 1, NULL);
    picture drawn = subject_draw(s, 0);
    assert_seen(drawn, -0.5F, 0.5F, RED);
    assert_seen(drawn, 0.5F, 0.5F, GREEN);
    assert_seen(drawn, -0.5F, -0.5F, BLUE);
    assert_seen(drawn, 0.5F, -0.5F, CLEAR);
    assert_int_equal(count_color(drawn, RED), 16 * 16);
    subject_close(s);
}

TEST(each_axis_wraps_in_its_own_way) {
    /* The square is two textures wide, so its four columns show texels 0 and 1 and then these. */
    static const struct {
        const char *sampler;
        bool third_is_red, fourth_is_red;
    } cases[] = {{"", true, false}, {",'wrapS':33071", false, false}, {",'wrapS':33648", false, true}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        subject *s = open_square(TEXTURED, cases[i].sampler, 2, NULL);
        picture drawn = subject_draw(s, 0);
        assert_seen(drawn, 0.25F, 0.75F, cases[i].third_is_red ? RED : GREEN);
        assert_seen(drawn, 0.75F, 0.75F, cases[i].fourth_is_red ? RED : GREEN);
        assert_seen(drawn, -0.75F, -0.25F, RED);
        subject_close(s);
    }
}

/* Half of white's light is 188 in sRGB. */
TEST(colour_tint_and_light_multiply_in_linear_light) {
    for (int linear = 0; linear < 2; linear++) {
        uint8_t half = linear ? 128 : 188;
        subject *s = open_square("'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1]}", "", 1,
                                 &(throng_desc){.linear_blending = linear});
        s->one.tint = throng_rgba(255, 188, 255, 255);
        throng_light sun = {.to_sun = {0, 0, 7}, .sun = {1, 1, 0.5F}};
        s->pass.light = &sun;
        assert_seen(subject_draw(s, 0), 0, 0, throng_rgba(half, half, half, 255));
        sun.to_sun.z = -1;
        assert_seen(subject_draw(s, 0), 0, 0, BLACK);
        subject_close(s);
    }
}

TEST(a_tints_alpha_leaves_out_that_share_of_the_pixels) {
    subject *s = open_white_square();
    for (int quarters = 0; quarters <= 4; quarters++) {
        s->one.tint.a = (uint8_t)(255 * quarters / 4);
        assert_int_equal(count_color(subject_draw(s, 0), WHITE), 32 * 32 * quarters / 4);
    }
    subject_close(s);
}

TEST(backs_are_hidden_unless_two_sided_whatever_is_mirrored) {
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        subject *s = open_square(two_sided ? "'doubleSided':true" : "", "", 1, NULL);
        s->pass.light = &(throng_light){.to_sun = {0, 0, 1}, .sun = {1, 1, 1}};
        for (int ways = 0; ways < 8; ways++) {
            bool turned_away = ways & 1;
            s->one.transform.rotation = throng_turn((throng_vec3){0, 1, 0}, turned_away ? (float)M_PI : 0);
            s->one.transform.scale.x = ways & 2 ? -1 : 1;
            s->camera.view_projection[5] = ways & 4 ? -0.5F : 0.5F;
            assert_seen(subject_draw(s, 0), 0, 0, turned_away && !two_sided ? CLEAR : WHITE);
        }
        subject_close(s);
    }
}

TEST(a_material_moves_vertices_and_colours_pixels) {
    subject *s = open_white_square();
    s->pass.material =
        throng_create_material(s->context, "test",
                               "uniform float shift;\n"
                               "vec3 vertex(ThrongVertex v) { return v.world + v.tangent.xyz * shift; }\n"
                               "vec4 pixel(ThrongPixel p) {\n"
                               "    if (p.screen.y > 32.0) discard;\n"
                               "    return vec4(p.custom.y, p.normal.z * p.tangent.w, float(p.bits) / 255.0, 1.0);\n"
                               "}\n");
    throng_set_uniform(s->context, s->pass.material, "shift", THRONG_UNIFORM_FLOAT, &(float){11}, 1);
    s->one.transform.position.x = -10;
    s->one.custom = (throng_custom){{0, 0.2F}, 77};
    assert_int_equal(count_color(subject_draw(s, 0), CLEAR), SUBJECT_SIDE * SUBJECT_SIDE);
    s->pass.margin = 11;
    picture drawn = subject_draw(s, 0);
    assert_seen(drawn, 1.5F, 0.5F, throng_rgba(51, 255, 77, 255));
    assert_seen(drawn, 1.5F, -0.5F, CLEAR);
    assert_seen(drawn, -0.5F, 0.5F, CLEAR);
    subject_close(s);
}

TEST(sprites_stand_among_a_crowd_and_behind_its_depth_pass) {
    subject *s = open_white_square();
    throng_sprite sprites[] = {throng_rect_sprite((throng_rect){-2, 2, 2, 4}, RED),
                               throng_rect_sprite((throng_rect){0, 2, 2, 4}, BLUE)};
    sprites[0].z = -1;
    sprites[1].z = 1;
    for (int depth_only = 0; depth_only < 2; depth_only++) {
        s->pass.depth_only = depth_only;
        headless_clear(scene_gl(), CLEAR);
        subject_draw_over(s, 0);
        picture drawn = scene_draw(s->scene, sprites, COUNT(sprites));
        assert_seen(drawn, -1.5F, 0, RED);
        assert_seen(drawn, -0.5F, 0, depth_only ? CLEAR : WHITE);
        assert_seen(drawn, 0.5F, 0, BLUE);
    }
    subject_close(s);
}

TEST(a_viewport_is_in_points_from_the_top_left) {
    subject *s = open_white_square();
    s->one.transform.scale = (throng_vec3){9, 9, 9};
    s->scene->view.display_scale = 2;
    s->scene->view.viewport = (throng_rect){4, 2, 10, 6};
    picture expected = solid_picture(SUBJECT_SIDE, SUBJECT_SIDE, CLEAR);
    picture_fill(expected, 8, 4, 20, 12, WHITE);
    assert_picture(subject_draw(s, 0), expected);
    subject_close(s);
}

TEST(a_viewports_edge_a_hair_past_a_pixels_centre_leaves_that_pixel_out) {
    subject *s = open_white_square();
    s->one.transform.scale = (throng_vec3){9, 9, 9};
    s->scene->view.display_scale = 1.5F;
    /* The float nearest a third is above it, so each edge is just past half a pixel. */
    s->scene->view.viewport = (throng_rect){1.0F / 3, 1.0F / 3, 10, 6};
    picture expected = solid_picture(SUBJECT_SIDE, SUBJECT_SIDE, CLEAR);
    picture_fill(expected, 1, 1, 15, 9, WHITE);
    assert_picture(subject_draw(s, 0), expected);
    subject_close(s);
}

static uint32_t members_drawn(const subject *s) {
    throng_crowd_stats stats = throng_get_crowd_stats(s->context, s->crowd);
    return stats.drawn[0] + stats.drawn[1] + stats.drawn[2] + stats.drawn[3];
}

static void stir(subject *s, throng_member *members, int count, uint64_t *seed, throng_time now) {
    static const char *const clips[] = {"level", "back", "leap", "spin", "step"};
    throng_member *member = &members[random_between(seed, 0, count - 1)];
    throng_vec3 place = {random_float(seed, -60, 60), random_float(seed, -1, 1), random_float(seed, -60, 60)};
    switch (random_between(seed, 0, 3)) {
    case 0:
        throng_move_member(s->context, *member, place, throng_turn(place, place.x));
        break;
    case 1:
        throng_fade_member(s->context, *member, subject_clip(s, clips[random_between(seed, 0, 4)], now), THRONG_SECOND,
                           now);
        break;
    case 2:
        throng_hide_member(s->context, *member, place.x > 30);
        break;
    default:
        throng_remove_member(s->context, *member);
        throng_individual one = throng_individual_at(place.x, place.y, place.z);
        one.transform.scale.y = random_float(seed, 0.5F, 4);
        one.tint = throng_rgba((uint8_t)random_next(seed), (uint8_t)random_next(seed), 255, 255);
        *member = throng_add_member(s->context, s->crowd, &one);
    }
}

TEST(culling_changes_no_pixel_as_members_move_fade_hide_and_are_replaced) {
    enum { MEMBERS = 1500 };
    static throng_member members[MEMBERS];
    subject *s = subject_open(save_figure().text, &(throng_bake_desc){.detail_levels = 1});
    uint64_t seed = 5;
    throng_add_members(s->context, s->crowd, &(throng_individuals){.count = MEMBERS}, members, 0);
    for (int frame = 0; frame < 24; frame++) {
        throng_time now = frame * THRONG_SECOND / 7;
        for (int change = 0; change < (frame % 8 ? 40 : 4 * MEMBERS); change++) {
            stir(s, members, MEMBERS, &seed, now);
        }
        s->camera = look_at((throng_vec3){random_float(&seed, -30, 30), 9, 0},
                            (throng_vec3){0, 0, frame % 2 ? 20.0F : -20.0F}, 0.6F, 1);
        s->scene->view.no_culling = false;
        picture culled = subject_draw(s, now);
        uint32_t drawn = members_drawn(s);
        s->scene->view.no_culling = true;
        assert_picture(culled, subject_draw(s, now));
        require(count_color(culled, CLEAR) < SUBJECT_SIDE * SUBJECT_SIDE && drawn < members_drawn(s) * 3 / 4);
    }
    assert_int_equal(throng_get_crowd_stats(s->context, s->crowd).members, MEMBERS + 1);
    subject_close(s);
}

static test_path save_ball(void) {
    glb file = {0};
    glb_add(&file, "nodes", "{'mesh':%d}", add_ball_mesh(&file, ""));
    return save_model(&file);
}

TEST(smaller_members_take_coarser_levels_that_keep_their_outline) {
    subject *s = subject_open(save_ball().text, NULL);
    assert_int_equal(s->info.level_count, 4);
    require(s->info.triangles[3] * 20 < s->info.triangles[0]);
    scene_resize(s->scene, 256, 256);
    uint32_t level = 0;
    for (int step = 0; step < 16; step++) {
        float radius = 2 * powf(0.75F, (float)step);
        s->one.transform.scale = (throng_vec3){radius, radius, radius};
        int covered = 256 * 256 - count_color(subject_draw(s, 0), CLEAR);
        assert_near(sqrt(covered / M_PI), 64 * radius, 1);
        throng_crowd_stats stats = throng_get_crowd_stats(s->context, s->crowd);
        level += !stats.drawn[level];
        require(level < 4 && stats.drawn[level] == 1 && stats.triangles == s->info.triangles[level]);
    }
    assert_int_equal(level, 3);

    /* With perspective, all four are in view at once, and each takes one draw. */
    for (int i = 0; i < 400; i++) {
        throng_individual one = throng_individual_at(0, 0, -(float)i);
        throng_add_member(s->context, s->crowd, &one);
    }
    s->camera = look_at((throng_vec3){0, 0, 2}, (throng_vec3){0}, 1, 1);
    subject_draw(s, 0);
    throng_crowd_stats stats = throng_get_crowd_stats(s->context, s->crowd);
    require(stats.drawn[0] && stats.drawn[1] && stats.drawn[2] && stats.drawn[3] > 300);
    assert_int_equal(throng_get_stats(s->context).draws, 4);
    subject_close(s);
}

TEST(one_material_serves_crowds_and_sprites_through_conditions) {
    subject *s = open_white_square();
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 4, 4}, WHITE);
    sprite.material = s->pass.material =
        throng_create_material(s->context, "both",
                               "#if 0\nuniform vec3 level;\n#pragma throng margin 9\n#endif\n"
                               "#ifndef THRONG_CROWD\n"
                               "uniform float level;\n"
                               "vec4 pixel(ThrongPixel p) { return vec4(0.0, level, 0.0, 1.0); }\n"
                               "#else\n"
                               "uniform float level;\n"
                               "#endif\n"
                               "#if defined(THRONG_CROWD)\n"
                               "vec3 vertex(ThrongVertex v) { return v.world + vec3(level, 0.0, 0.0); }\n"
                               "#endif\n");
    assert_int_equal(throng_set_uniform(s->context, sprite.material, "level", THRONG_UNIFORM_FLOAT, &(float){1}, 1),
                     THRONG_OK);
    picture drawn = subject_draw(s, 0);
    assert_seen(drawn, 1.5F, 0.5F, WHITE);
    assert_seen(drawn, -0.5F, 0.5F, CLEAR);
    s->scene->view.scene = NULL;
    assert_int_equal(count_color(scene_draw(s->scene, &sprite, 1), throng_rgba(0, 255, 0, 255)), 16);
    subject_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_upright_and_a_mask_cuts_holes),
        cmocka_unit_test(each_axis_wraps_in_its_own_way),
        cmocka_unit_test(colour_tint_and_light_multiply_in_linear_light),
        cmocka_unit_test(a_tints_alpha_leaves_out_that_share_of_the_pixels),
        cmocka_unit_test(backs_are_hidden_unless_two_sided_whatever_is_mirrored),
        cmocka_unit_test(a_material_moves_vertices_and_colours_pixels),
        cmocka_unit_test(sprites_stand_among_a_crowd_and_behind_its_depth_pass),
        cmocka_unit_test(a_viewport_is_in_points_from_the_top_left),
        cmocka_unit_test(a_viewports_edge_a_hair_past_a_pixels_centre_leaves_that_pixel_out),
        cmocka_unit_test(culling_changes_no_pixel_as_members_move_fade_hide_and_are_replaced),
        cmocka_unit_test(smaller_members_take_coarser_levels_that_keep_their_outline),
        cmocka_unit_test(one_material_serves_crowds_and_sprites_through_conditions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
