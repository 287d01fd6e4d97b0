/* The pre-pass's table of poses, when GPU memory is short. */
#include "soldiers/doll.h"

#include "lens.h"

#define SECOND THRONG_SECOND

static test_path doll, stick;

TEST(where_memory_is_short_a_crowd_is_posed_in_batches) {
    picture pictures[2];
    for (size_t tight = 0; tight < 2; tight++) {
        subject *s = subject_open_in(&(throng_desc){.budgets.gpu_bytes = tight << 20}, doll.text, &exact_bones);
        scene_resize(s->scene, 96, 96);
        s->camera = look_at((throng_vec3){1, 2, 9}, (throng_vec3){0}, 0.9F, 1);
        uint64_t seed = 2;
        for (int i = 0; i < 2500; i++) {
            throng_individual one = random_individual(&seed, 8);
            one.transform.scale = (throng_vec3){0.2F, 0.2F, 0.2F};
            throng_add_member(s->context, s->crowd, &one);
        }
        throng_vary_crowd(s->context, s->crowd, &(throng_variation){0});
        s->scene->view.no_culling = true;
        pictures[tight] = DRAW(s, SECOND, s->crowd);
        assert_int_equal(throng_get_crowd_stats(s->context, s->crowd).pose_passes > 1, tight);
        subject_close(s);
    }
    assert_picture(pictures[1], pictures[0]);
    require(count_covered(pictures[0]) > 500);
}

enum { TIGHT_BUDGET = 4 << 20 };

/* Enough that the pre-pass's table takes all that it may. */
static subject *open_multitude(int count) {
    subject *s = subject_open_in(&(throng_desc){.budgets.gpu_bytes = TIGHT_BUDGET}, stick.text, &exact_bones);
    throng_individual one = throng_individual_at(9, 0, 0);
    throng_add_members(s->context, s->crowd, &(throng_individuals){.count = (size_t)count, .base = &one}, NULL, 0);
    s->scene->view.no_culling = true;
    return s;
}

static size_t bytes_free(const subject *s) {
    return TIGHT_BUDGET - (size_t)throng_get_stats(s->context).gpu_bytes;
}

static uint32_t batches_of(const subject *s) {
    return throng_get_crowd_stats(s->context, s->crowd).pose_passes;
}

TEST(the_table_of_poses_makes_way_for_what_would_not_fit) {
    subject *s = open_multitude(8000);
    picture roomy = DRAW(s, 0, s->crowd);
    const uint32_t batches = batches_of(s);
    require(count_covered(roomy) > 0);

    /* Another crowd, in the same frames. */
    throng_crowd second = throng_create_crowd(s->context, s->model);
    throng_individual away = throng_individual_at(9, 0, 0);
    throng_add_members(s->context, second, &(throng_individuals){.count = bytes_free(s) / 96 + 1000, .base = &away},
                       NULL, 0);
    for (int frame = 0; frame < 2; frame++) {
        assert_picture(DRAW(s, 0, s->crowd, second), roomy);
        assert_int_equal(s->drawn, THRONG_OK);
    }
    require(batches_of(s) > batches);
    throng_destroy_crowd(s->context, second);
    DRAW(s, 0, s->crowd);
    assert_int_equal(batches_of(s), batches);

    /* A target, which leaves room for only a few records. */
    const int rows = (int)((bytes_free(s) + TIGHT_BUDGET / 4 - 32768) / 4096);
    require(throng_create_target(s->context, 1024, rows).id);
    for (int frame = 0; frame < 2; frame++) {
        assert_picture(DRAW(s, 0, s->crowd), roomy);
        assert_int_equal(strstr(scene_take_log(s->scene).text, "at a time") != NULL, frame == 0);
    }
    subject_close(s);
}

TEST(a_materials_texture_comes_before_the_table_of_poses) {
    subject *s = open_multitude(8000);
    s->pass.material = throng_create_material(
        s->context, "a", "uniform sampler2D big; vec4 pixel(ThrongPixel p) { return texture(big, vec2(0.5)); }");
    picture big = solid_picture(1024, 700, RED);
    throng_image image =
        throng_create_image(s->context, &(throng_image_desc){.width = 1024, .height = 700, .pixels = big.pixels});
    assert_int_equal(throng_set_texture(s->context, s->pass.material, "big", image, 0), THRONG_OK);
    require(count_color(DRAW(s, 0, s->crowd), RED) > 0 && s->drawn == THRONG_OK);
    subject_close(s);
}

TEST(an_undrawn_crowd_does_not_force_small_batches) {
    subject *s = open_multitude(2000);
    throng_crowd past = throng_create_crowd(s->context, s->model);
    throng_individual away = throng_individual_at(9, 0, 0);
    throng_add_members(s->context, past, &(throng_individuals){.count = (TIGHT_BUDGET - 420000) / 96, .base = &away},
                       NULL, 0);
    s->scene->view.no_culling = false;
    DRAW(s, 0, past);
    require(s->drawn == THRONG_OK && bytes_free(s) < 420000);
    for (int frame = 0; frame < 100; frame++) {
        throng_end_frame(s->context);
    }
    require(bytes_free(s) < 420000);
    s->scene->view.no_culling = true;
    DRAW(s, 0, s->crowd);
    assert_int_equal(batches_of(s), 1);
    subject_close(s);
}

int main(void) {
    doll = save_doll();
    stick = save_stick();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(where_memory_is_short_a_crowd_is_posed_in_batches),
        cmocka_unit_test(the_table_of_poses_makes_way_for_what_would_not_fit),
        cmocka_unit_test(a_materials_texture_comes_before_the_table_of_poses),
        cmocka_unit_test(an_undrawn_crowd_does_not_force_small_batches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
