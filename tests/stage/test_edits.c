/* After any edits, a stage draws the same pixels as its actors drawn one by one. */
#include "troupe.h"

static void wander(troupe *t) {
    throng_view *view = &t->staged->view;
    view->now += random_between(&t->seed, -60, 160) * THRONG_MILLISECOND;
    if (random_next(&t->seed) % 2) {
        view->camera.x = random_float(&t->seed, -110, 110);
        view->camera.y = random_float(&t->seed, -110, 110);
        view->camera.zoom = random_float(&t->seed, 0.5F, 3);
        view->camera.rotation = random_next(&t->seed) % 3 ? 0 : random_float(&t->seed, -3, 3);
    }
}

static void play(unsigned with, uint64_t seed, int steps) {
    static const throng_rect scissors[] = {{10, 5, 60, 70}, {30.5F, 20, 80, 50}};
    troupe *t = troupe_open((throng_desc){0}, with, seed);
    throng_list *lists[] = {t->staged->list, throng_create_list(t->staged->context)};
    troupe_add(t, 250);
    for (int step = 0; step < steps; step++) {
        uint32_t dice = random_next(&t->seed);
        troupe_edit(t, dice % 4 ? random_between(&t->seed, 1, 60) : 0);
        wander(t);
        t->staged->list = lists[dice / 4 % 3 == 0];
        troupe_cast_walk_ons(t, random_next(&t->seed) % 2 ? MOST_WALK_ONS : 0);
        for (int stage = 0; stage < 2; stage++) {
            t->left_out[stage] = random_next(&t->seed) % 12 == 0;
            t->scissors[stage] = random_next(&t->seed) % 6 ? NULL : &scissors[stage];
        }
        troupe_check(t, "after edits", step);
        if (step % 4 == 0) {
            t->staged->view.now += 70 * THRONG_MILLISECOND;
            troupe_check(t, "with only time passing", step);
        }
    }
    troupe_close(t);
}

TEST(plain_actors_match_sprites) {
    play(0, 1, 60);
}

TEST(actors_with_extras_match_sprites) {
    play(WITH_EXTRAS, 2, 40);
}

TEST(actors_of_every_kind_match_sprites) {
    play(WITH_EVERYTHING, 3, 40);
}

TEST(scattered_changes_all_arrive) {
    troupe *t = troupe_open((throng_desc){0}, WITH_EXTRAS, 4);
    t->staged->view.camera.zoom = 0.3F;
    troupe_add(t, 3000);
    for (int step = 0; step < 4; step++) {
        troupe_check(t, "scattered", step);
        troupe_edit(t, 1500);
    }
    troupe_close(t);
}

TEST(many_images_in_pieces_stand_among_other_actors) {
    troupe *t = troupe_open((throng_desc){.max_texture_size = 64}, 0, 8);
    t->spread = 30;
    troupe_add(t, 800);
    for (int i = 0; i < t->count; i += 2) {
        throng_sprite *sprite = &t->members[i].worn.sprite;
        sprite->playback.clip.id = 0;
        sprite->image = t->art.large;
        assert_int_equal(throng_set_actor(t->staged->context, t->members[i].actor, sprite), THRONG_OK);
    }
    troupe_check(t, "in pieces", 0);
    troupe_close(t);
}

TEST(an_ordinary_sprite_may_change_among_still_actors) {
    troupe *t = troupe_open((throng_desc){0}, 0, 5);
    t->spread = 50;
    troupe_add(t, 60);
    troupe_cast_walk_ons(t, 4);
    for (int step = 0; step < 60; step++) {
        costume *changing = &t->walk_ons[step % 4];
        if (step % 3 == 0) {
            random_costume(changing, &t->art, &t->seed, 0, 40);
        }
        changing->sprite.x += 2;
        t->staged->view.now += 20 * THRONG_MILLISECOND;
        t->walk_on_count = step % 10 == 9 ? 3 : 4;
        troupe_check(t, "walk-ons", step);
    }
    troupe_close(t);
}

TEST(actors_stand_in_a_3d_scene) {
    troupe *t = troupe_open((throng_desc){0}, WITH_EXTRAS | WITH_HEIGHT, 6);
    troupe_add(t, 250);
    for (int step = 0; step < 12; step++) {
        /* In perspective, looking along z from 100 before the origin, with x and y shifted. */
        float x = random_float(&t->seed, -150, 150);
        float y = random_float(&t->seed, -150, 150);
        throng_scene world = {.view_projection = {2, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1, 1, x, y, 98, 100},
                              .right = {1, 0, 0},
                              .down = {0, 0.8F, 0.6F}};
        t->staged->view.scene = &world;
        troupe_cast_walk_ons(t, 3);
        throng_stats stats = troupe_check(t, "3D", step);
        assert_in_range(stats.actors, 1, t->count - 20);
        troupe_edit(t, 30);
    }
    troupe_close(t);
}

TEST(a_destroyed_stage_takes_its_actors_and_leaves_the_other) {
    troupe *t = troupe_open((throng_desc){0}, 0, 7);
    for (int step = 0; step < 4; step++) {
        troupe_add(t, 200);
        troupe_check(t, "before", step);
        assert_int_equal(throng_destroy_stage(t->staged->context, t->stages[step % 2]), THRONG_OK);
        t->stages[step % 2] = throng_create_stage(t->staged->context, NULL);
        for (member *one = t->members; one < t->members + t->count; one++) {
            one->actor.id = one->stage == step % 2 ? 0 : one->actor.id;
        }
        if (step < 2) {
            troupe_check(t, "after", step);
        }
    }
    troupe_close(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_actors_match_sprites),
        cmocka_unit_test(actors_with_extras_match_sprites),
        cmocka_unit_test(actors_of_every_kind_match_sprites),
        cmocka_unit_test(scattered_changes_all_arrive),
        cmocka_unit_test(many_images_in_pieces_stand_among_other_actors),
        cmocka_unit_test(an_ordinary_sprite_may_change_among_still_actors),
        cmocka_unit_test(actors_stand_in_a_3d_scene),
        cmocka_unit_test(a_destroyed_stage_takes_its_actors_and_leaves_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
