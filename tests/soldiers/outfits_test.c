/* Outfits: the meshes that each member shows, and varying them. */
#include "soldiers/doll.h"

/* Mesh i, "tile00" and on, covers cell i of the picture's 8 by 9, from the top left. */
static test_path save_tiles(void) {
    glb file = {0};
    int square = add_square_mesh(&file, 1, "");
    for (int i = 0; i < 70; i++) {
        int row = i / 8;
        glb_add(&file, "nodes", "{'name':'tile%02d','mesh':%d,'translation':[%f,%f,0],'scale':[0.2,0.2,1]}", i, square,
                -1.75 + 0.5 * (i % 8), 1.78 - 0.44 * row);
    }
    return save_model(&file);
}

static bool shows_tile(picture drawn, int tile) {
    int row = tile / 8;
    return seen_at(drawn, -1.75F + 0.5F * (float)(tile % 8), 1.78F - 0.44F * (float)row).a > 0;
}

static uint64_t meshes_of(const subject *s, const char *pattern) {
    uint64_t meshes;
    require(throng_find_meshes(s->context, s->model, pattern, &meshes) == THRONG_OK);
    return meshes;
}

TEST(a_member_shows_and_is_picked_by_only_its_own_meshes) {
    test_path tiles = save_tiles();
    subject *s = subject_open(tiles.text, NULL);
    EACH_ENCODING(bake) {
        subject_load(s, tiles.text, &bake);
        s->one.outfit.hidden_meshes = meshes_of(s, "tile3*") | meshes_of(s, "tile00") | meshes_of(s, "*63");
        picture drawn = subject_draw(s, 0);
        assert_int_equal(throng_get_stats(s->context).draws, 1);
        for (int i = 0; i < 70; i++) {
            int row = i / 8;
            throng_ray ray = {{-1.75F + 0.5F * (float)(i % 8), 1.78F - 0.44F * (float)row, 5}, {0, 0, -1}};
            throng_member_hit hit;
            assert_int_equal(throng_pick_member(s->context, s->crowd, ray, 0, &hit), THRONG_OK);
            assert_int_equal(shows_tile(drawn, i), i != 0 && i != 63 && i / 10 != 3);
            assert_int_equal(hit.member.id != 0, shows_tile(drawn, i));
        }
    }
    uint64_t meshes;
    uint32_t skin;
    assert_int_equal(throng_find_meshes(s->context, s->model, "tile64", &meshes), THRONG_ERROR_LIMIT);
    assert_int_equal(throng_find_meshes(s->context, s->model, "Tile07", &meshes), THRONG_ERROR_NOT_FOUND);
    assert_int_equal(throng_find_skin(s->context, s->model, "gold", &skin), THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s->scene).text, "did you mean 'tile07'");
    s->one.outfit = (throng_outfit){.skin = 9};
    require(shows_tile(subject_draw(s, 0), 0) && s->drawn == THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s->scene).text, "no skin 9");
    subject_close(s);
}

TEST(variation_picks_one_option_of_each_choice) {
    enum { MEMBERS = 900 };
    static throng_member members[MEMBERS];
    subject *s = subject_open(save_tiles().text, NULL);
    const throng_mesh_choice choices[] = {{(uint64_t[]){1, 2 | 4, 0}, 3}, {(uint64_t[]){8, 8, 16}, 3}};
    throng_variation variation = {
        .mesh_choices = choices, .mesh_choice_count = 2, .skins = (uint32_t[]){0, 5}, .skin_count = 2};
    s->one.outfit.hidden_meshes = 32 | 1;
    throng_add_members(s->context, s->crowd, &(throng_individuals){.count = MEMBERS, .base = &s->one}, members, 0);
    assert_int_equal(throng_vary_crowd(s->context, s->crowd, &variation), THRONG_OK);
    int counts[64] = {0};
    int skinned = 0;
    for (size_t i = 0; i < MEMBERS; i++) {
        throng_individual one;
        throng_get_member(s->context, members[i], &one);
        require(one.outfit.hidden_meshes >> 5 == 1);
        counts[~one.outfit.hidden_meshes & 31]++;
        skinned += one.outfit.skin == 5;
    }
    int total = 0;
    for (size_t i = 0; i < 3; i++) {
        assert_near(counts[choices[0].options[i] | 8], MEMBERS * 2 / 9.0, 45);
        assert_near(counts[choices[0].options[i] | 16], MEMBERS / 9.0, 35);
        total += counts[choices[0].options[i] | 8] + counts[choices[0].options[i] | 16];
    }
    assert_int_equal(total, MEMBERS);
    assert_near(skinned, MEMBERS / 2.0, 60);
    variation.mesh_choices = (throng_mesh_choice[2]){{0}};
    assert_int_equal(throng_vary_crowd(s->context, s->crowd, &variation), THRONG_ERROR_ARGUMENT);
    assert_contains(scene_take_log(s->scene).text, "no options");
    subject_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_member_shows_and_is_picked_by_only_its_own_meshes),
        cmocka_unit_test(variation_picks_one_option_of_each_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
