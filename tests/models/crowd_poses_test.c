/* Baked poses, read back from the vertex shader, against sums done by hand. */
#include "models/subject.h"

#include "cli/run.h"

#include <stdlib.h>

static const float one_second[] = {0, 1};

static throng_vec3 strip_vertex(uint32_t i) {
    uint32_t column = i / 2;
    return (throng_vec3){(float)column / 1024, (float)(i % 2), 0};
}

/* A strip that three clips move, each from and to places of its own. When skinned, each vertex has a bone. */
static test_path save_strip(uint32_t count, bool skinned) {
    glb file = {0};
    throng_vec3 *positions = calloc(count, sizeof *positions);
    throng_vec3 *normals = calloc(count, sizeof *normals);
    uint32_t(*joints)[4] = calloc(count, sizeof *joints);
    float(*weights)[4] = calloc(count, sizeof *weights);
    require(positions && normals && joints && weights);
    glb_add(&file, "nodes", "{'mesh':0%s}", skinned ? ",'skin':0" : "");
    glb_add(&file, "skins", "{'joints':[");
    glb_add(&file, "nodes", "{'children':[");
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = strip_vertex(i);
        normals[i].z = weights[i][0] = 1;
        joints[i][0] = i;
        glb_append(&file, "skins", "%u%s", i + 2, i + 1 < count ? "," : "]}");
        glb_append(&file, "nodes", "%u%s", i + 2, i + 1 < count ? "," : "]}");
    }
    for (uint32_t i = 0; i < count; i++) {
        glb_add(&file, "nodes", "{}");
    }
    glb_add(&file, "meshes", "{'primitives':[{'mode':5,'attributes':{'POSITION':%d,",
            glb_floats(&file, positions, count, 3));
    glb_append(&file, "meshes", "'NORMAL':%d,", glb_floats(&file, normals, count, 3));
    glb_append(&file, "meshes", "'WEIGHTS_0':%d,", glb_floats(&file, weights, count, 4));
    glb_append(&file, "meshes", "'JOINTS_0':%d}}]}", glb_accessor(&file, joints, count, 4, GLB_UNSIGNED_INT));
    for (int clip = 0; clip < 3; clip++) {
        add_clip(&file, path_of("%d", clip).text, skinned, "translation", "LINEAR", one_second, 2,
                 (float[]){0, 0, (float)(2 * clip), 0, 0, (float)(2 * clip + 1)}, 3);
    }
    free(positions);
    free(normals);
    free(joints);
    free(weights);
    return save_model(&file);
}

static void check_strip(subject *s, uint32_t count, throng_time now, float z) {
    posed pose = subject_pose(s, now);
    assert_int_equal(pose.count, count);
    for (uint32_t i = 0; i < count; i++) {
        throng_vec3 expected = strip_vertex(i);
        assert_point(pose.points[i].position, expected.x, expected.y, z, 2e-4F);
        assert_point(pose.points[i].normal, 0, 0, 1, 1e-3F);
    }
}

/* A frame is one texel more than its vertices or bones. */
TEST(c1_counts_around_the_row_width_and_the_ends_of_neighbouring_clips) {
    EACH_ENCODING(bake) {
        for (uint32_t count = 2046; count <= 2049; count++) {
            subject *s = subject_open(save_strip(count, bake.encoding == THRONG_ENCODING_BONE).text, &bake);
            for (int clip = 0; clip < 3; clip++) {
                subject_play(s, path_of("%d", clip).text, THRONG_MODE_ONCE);
                check_strip(s, count, 0, (float)(2 * clip));
                check_strip(s, count, THRONG_SECOND, (float)(2 * clip + 1));
            }
            subject_close(s);
        }
    }
}

/* Two squares that share an edge, as twelve separate corners in the order that `shift` gives. Where they meet, the
 * second may have normals or uvs of its own. */
static test_path save_folded(bool hard, bool seam, uint32_t shift) {
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    throng_vec3 positions[12];
    throng_vec3 normals[12];
    throng_vec2 uvs[12];
    uint32_t indices[12];
    for (uint32_t i = 0; i < 12; i++) {
        bool second = i >= 6;
        uint32_t place = indices[i] = (i * 5 * (shift > 0) + i * (shift == 0) + shift) % 12;
        positions[place] = (throng_vec3){corners[i % 6][0] + (float)second, corners[i % 6][1], 0};
        normals[place] = hard && second ? (throng_vec3){0.6F, 0, 0.8F} : (throng_vec3){0, 0, 1};
        uvs[place] = (throng_vec2){positions[place].x + (float)(seam && second), positions[place].y};
    }
    glb file = {0};
    glb_add(&file, "meshes", "{'primitives':[{'attributes':{'POSITION':%d,", glb_floats(&file, positions, 12, 3));
    glb_append(&file, "meshes", "'NORMAL':%d,", glb_floats(&file, normals, 12, 3));
    glb_append(&file, "meshes", "'TEXCOORD_0':%d},", glb_floats(&file, uvs, 12, 2));
    glb_append(&file, "meshes", "'indices':%d}]}", glb_accessor(&file, indices, 12, 1, GLB_UNSIGNED_INT));
    glb_add(&file, "nodes", "{'mesh':0}");
    add_turning_clip(&file, "turn", 0, one_second, (float[]){0, 100}, 2);
    return save_model(&file);
}

TEST(c2_welding_keeps_hard_edges_and_seams) {
    for (int split = 0; split < 4; split++) {
        subject *s = subject_open(save_folded(split & 1, split & 2, 0).text, NULL);
        posed pose = subject_pose(s, 0);
        size_t slanted = 0;
        for (size_t i = 0; i < pose.count; i++) {
            slanted += fabsf(pose.points[i].normal.x - 0.6F) < 1e-3F;
        }
        assert_int_equal(pose.count, split ? 8 : 6);
        assert_int_equal(slanted, split & 1 ? 4 : 0);
        subject_close(s);
    }
}

TEST(c2_reordering_vertices_changes_nothing) {
    for (int mode = 0; mode < 2; mode++) {
        uint8_t *packs[3];
        size_t sizes[3];
        for (uint32_t shift = 0; shift < 3; shift++) {
            test_path pack = path_of("%s/out.throng", scratch_folder().text);
            throng_succeeds("bake", save_folded(true, true, shift).text, "-o", pack.text, "--mode",
                            mode ? "bone" : "vertex");
            packs[shift] = read_file(pack.text, &sizes[shift]);
            require(sizes[shift] == sizes[0] && memcmp(packs[shift], packs[0], sizes[0]) == 0);
        }
        for (size_t i = 0; i < 3; i++) {
            free(packs[i]);
        }
    }
}

static void check_spin(subject *s, throng_time now, throng_time length, float tolerance) {
    float angle = (float)(2 * M_PI * (double)(now % length) / (double)length);
    assert_point(subject_tip(s, now), cosf(angle), 1 + sinf(angle), 0, tolerance);
}

TEST(c3_a_clip_keeps_its_duration_and_loops_without_a_hitch) {
    test_path path = save_figure();
    EACH_ENCODING(bake) {
        subject *s = subject_open(path.text, &bake);
        throng_clip_info info;
        throng_get_clip_info(s->context, subject_play(s, "spin", THRONG_MODE_DEFAULT)->clip, &info);
        assert_int_equal(info.length, llround((double)SPIN_SECONDS * 705600000));
        /* Across the first wrap, and across one that is thirty days on. */
        for (throng_time step = -6; step <= 6; step++) {
            check_spin(s, info.length + step * THRONG_SECOND / 240, info.length, FIGURE_ERROR);
            check_spin(s, 3696000 * info.length + step * THRONG_SECOND / 240, info.length, FIGURE_ERROR);
        }
        subject_close(s);
    }
}

TEST(c3_step_keys_jump_on_their_very_flick) {
    test_path path = save_figure();
    EACH_ENCODING(bake) {
        /* Even a jump that is within the error must not be smeared. */
        bake.max_error = bake.encoding == THRONG_ENCODING_BONE ? 0.9F : 0;
        subject *s = subject_open(path.text, &bake);
        subject_play(s, "step", THRONG_MODE_ONCE);
        static const throng_time times[] = {
            0, THRONG_SECOND / 4, THRONG_SECOND / 2 - 1, THRONG_SECOND / 2, THRONG_SECOND - 1, THRONG_SECOND};
        static const float heights[] = {0, 0, 0, 1, 1, 2};
        for (size_t i = 0; i < COUNT(times); i++) {
            assert_point(subject_tip(s, times[i]), 1, 1 + heights[i], 0, 1e-3F);
        }
        subject_close(s);
    }
}

TEST(the_error_holds_between_frames_whatever_the_bound) {
    static const float bounds[] = {0.05F, 0.005F, 0.0002F};
    test_path path = save_figure();
    uint64_t seed = 11;
    EACH_ENCODING(bake) {
        size_t bytes = 0;
        for (size_t i = 0; i < COUNT(bounds); i++) {
            bake.max_error = bounds[i];
            subject *s = subject_open(path.text, &bake);
            require(s->info.animation_bytes > bytes);
            bytes = s->info.animation_bytes;
            subject_play(s, "spin", THRONG_MODE_LOOP);
            for (int trial = 0; trial < 150; trial++) {
                check_spin(s, random_next(&seed), throng_seconds((double)SPIN_SECONDS), bounds[i] * FIGURE_DIAGONAL);
            }
            subject_close(s);
        }
    }
}

/* With these tangents it is 12 t (1 - t) (1 - 2 t) along y, which is 0 at both keys and half way. */
TEST(an_s_curve_between_two_keys_is_followed) {
    glb file = {0};
    add_figure(&file);
    add_clip(&file, "curve", FIGURE_ROOT, "translation", "CUBICSPLINE", (float[]){0, 0.04F}, 2,
             (float[]){0, 0, 0, 0, 0, 0, 0, 300, 0, 0, 300, 0, 0, 0, 0, 0, 0, 0}, 3);
    subject *s = subject_open(save_model(&file).text, NULL);
    subject_play(s, "curve", THRONG_MODE_ONCE);
    for (int step = 0; step <= 100; step++) {
        float t = (float)step / 100;
        assert_point(subject_tip(s, throng_seconds(0.04 * (double)t)), 1, 1 + 12 * t * (1 - t) * (1 - 2 * t), 0,
                     FIGURE_ERROR);
    }
    subject_close(s);
}

/* The root goes from a scale of (1, 1, 1) to (-2, 0.5, 1), through flat, above an arm that stands at 45 degrees. */
TEST(bones_follow_uneven_scale_shear_and_mirroring) {
    glb file = {0};
    glb_add(&file, "nodes", "{'children':[1]}");
    glb_add(&file, "nodes", "{'rotation':[0,0,0.38268343,0.92387953],'mesh':%d}",
            add_box_mesh(&file, (throng_box){{0, -0.1F, -0.1F}, {1, 0.1F, 0.1F}}, ""));
    add_clip(&file, "squash", 0, "scale", "LINEAR", one_second, 2, (float[]){1, 1, 1, -2, 0.5F, 1}, 3);
    test_path path = save_model(&file);
    EACH_ENCODING(bake) {
        subject *s = subject_open(path.text, &bake);
        posed pose = subject_pose(s, 0);
        tg_point rest[24];
        require(pose.count == COUNT(rest));
        memcpy(rest, pose.points, sizeof rest);
        subject_play(s, "squash", THRONG_MODE_ONCE);
        for (int step = 0; step <= 40; step++) {
            throng_vec3 scale = tg_lerp((throng_vec3){1, 1, 1}, (throng_vec3){-2, 0.5F, 1}, (float)step / 40);
            pose = subject_pose(s, THRONG_SECOND * step / 40);
            for (size_t i = 0; i < pose.count; i++) {
                throng_vec3 p = rest[i].position;
                throng_vec3 n = tg_direction(
                    (throng_vec3){rest[i].normal.x / scale.x, rest[i].normal.y / scale.y, rest[i].normal.z}, p);
                assert_point(pose.points[i].position, p.x * scale.x, p.y * scale.y, p.z, 0.005F * 1.22F);
                assert_point(pose.points[i].normal, n.x, n.y, n.z, 0.05F);
            }
        }
        subject_close(s);
    }
}

TEST(a_member_carries_positions_normals_and_tangents) {
    glb file = {0};
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_mesh(&file, 1, ""));
    add_turning_clip(&file, "turn", 0, one_second, (float[]){0, 90}, 2);
    test_path path = save_model(&file);
    EACH_ENCODING(bake) {
        subject *s = subject_open(path.text, &bake);
        subject_play(s, "turn", THRONG_MODE_ONCE);
        s->one.transform =
            (throng_transform){{10, 20, 30}, throng_turn((throng_vec3){0, 5, 0}, (float)M_PI / 2), {2, 3, 4}};
        posed pose = subject_pose(s, THRONG_SECOND);
        assert_point(box_of(pose).min, 10, 17, 28, 1e-3F);
        assert_point(box_of(pose).max, 10, 23, 32, 1e-3F);
        assert_point(pose.points[0].normal, 1, 0, 0, 1e-3F);
        assert_point(pose.points[0].tangent, 0, 1, 0, 1e-3F);
        subject_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c1_counts_around_the_row_width_and_the_ends_of_neighbouring_clips),
        cmocka_unit_test(c2_welding_keeps_hard_edges_and_seams),
        cmocka_unit_test(c2_reordering_vertices_changes_nothing),
        cmocka_unit_test(c3_a_clip_keeps_its_duration_and_loops_without_a_hitch),
        cmocka_unit_test(c3_step_keys_jump_on_their_very_flick),
        cmocka_unit_test(the_error_holds_between_frames_whatever_the_bound),
        cmocka_unit_test(an_s_curve_between_two_keys_is_followed),
        cmocka_unit_test(bones_follow_uneven_scale_shear_and_mirroring),
        cmocka_unit_test(a_member_carries_positions_normals_and_tangents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
