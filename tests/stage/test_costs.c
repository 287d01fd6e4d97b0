/* What a stage costs, in draws, bytes and allocations. */
#include "repertoire.h"

enum { ACTORS = 5000, ACTOR_BYTES = 64, POSITION_BYTES = 8, INDEX_BYTES = 4, TEXEL_BYTES = 16 };

typedef struct crowd {
    scene *s;
    throng_stage stage;
    throng_actor actors[ACTORS];
    throng_sprite walk_on; /* drawn if it has an image */
    size_t allocations;    /* in the last frame */
} crowd;

static throng_stats play_frame(crowd *c) {
    size_t before = c->s->allocations.calls;
    c->s->view.now += THRONG_SECOND / 7;
    throng_draw_stage(scene_begin(c->s), c->stage);
    if (c->walk_on.image.id) {
        throng_draw(c->s->list, &c->walk_on);
    }
    assert_int_equal(throng_flush(c->s->list), THRONG_OK);
    throng_end_frame(c->s->context);
    c->allocations = c->s->allocations.calls - before;
    return throng_get_stats(c->s->context);
}

static crowd *open_crowd(unsigned with) {
    static crowd c;
    c = (crowd){.s = scene_open(NULL, 16, 16)};
    repertoire art = make_repertoire(c.s);
    uint64_t seed = 1;
    c.stage = throng_create_stage(c.s->context, NULL);
    c.s->view.camera = (throng_camera){.origin = {0.5F, 0.5F}, .zoom = 0.005F};
    for (int i = 0; i < ACTORS; i++) {
        costume worn;
        random_costume(&worn, &art, &seed, with, 1000);
        worn.sprite.shape = worn.sprite.image.id ? worn.sprite.shape : NULL;
        c.actors[i] = add_actor(c.s, c.stage, worn.sprite);
    }
    play_frame(&c);
    play_frame(&c);
    return &c;
}

TEST(an_idle_stage_is_one_draw_and_nothing_else) {
    crowd *c = open_crowd(WITH_EXTRAS);
    for (int frame = 0; frame < 3; frame++) {
        c->s->view.camera.x += 5;
        throng_stats stats = play_frame(c);
        assert_int_equal(stats.actors, ACTORS);
        assert_int_equal(stats.draws, 1);
        assert_int_equal(stats.bytes_uploaded, 0);
        assert_int_equal(c->allocations, 0);
    }
    scene_close(c->s);
}

TEST(a_change_that_keeps_the_order_uploads_that_actor_alone) {
    crowd *c = open_crowd(0);
    throng_sprite sprite;
    throng_get_actor(c->s->context, c->actors[77], &sprite);
    sprite.tint = RED;
    throng_set_actor(c->s->context, c->actors[77], &sprite);
    assert_in_range(play_frame(c).bytes_uploaded, 1, ACTOR_BYTES);
    throng_move_actor(c->s->context, c->actors[77], sprite.x + 0.01F, sprite.y);
    assert_in_range(play_frame(c).bytes_uploaded, 1, ACTOR_BYTES / 4);
    assert_int_equal(play_frame(c).bytes_uploaded, 0);
    scene_close(c->s);
}

static void check_steady_movement(size_t movers, uint64_t position_bytes) {
    crowd *c = open_crowd(0);
    for (int frame = 0; frame < 6; frame++) {
        for (size_t i = 0; i < movers; i++) {
            throng_sprite sprite;
            throng_get_actor(c->s->context, c->actors[i * 11], &sprite);
            throng_move_actor(c->s->context, c->actors[i * 11], sprite.x, sprite.y + (frame % 2 ? -6.0F : 6.0F));
        }
        throng_stats stats = play_frame(c);
        assert_in_range(stats.bytes_uploaded, 1, position_bytes + stats.quads * INDEX_BYTES + TEXEL_BYTES);
        assert_int_equal(stats.draws, 1);
        require_that(frame < 2 || c->allocations == 0, "%zu movers, frame %d", movers, frame);
    }
    scene_close(c->s);
}

/* Once more than one actor in 16 moves, sending every position is quicker than patching. */
TEST(steady_movement_uploads_the_movers_and_the_order_and_allocates_nothing) {
    check_steady_movement(300, (uint64_t)300 * (TEXEL_BYTES + INDEX_BYTES));
    check_steady_movement(400, (uint64_t)ACTORS * POSITION_BYTES);
}

/* Its record is two texels. Its id, its place among the actors and the index of such places are one each. */
TEST(a_sprite_that_keeps_its_place_in_the_order_uploads_only_itself) {
    crowd *c = open_crowd(0);
    c->walk_on = throng_rect_sprite((throng_rect){0, 0, 9, 9}, RED);
    play_frame(c);
    c->walk_on.x += 30;
    assert_in_range(play_frame(c).bytes_uploaded, 1, 5 * TEXEL_BYTES);
    scene_close(c->s);
}

TEST(only_the_clips_in_view_are_on_the_gpu) {
    enum { SITES = 5 };
    scene *s = scene_open(&(throng_desc){.budgets.decay_frames = 3}, 8, 8);
    throng_stage stage = throng_create_stage(s->context, NULL);
    throng_image last_frames[SITES];
    for (int i = 0; i < SITES; i++) {
        throng_clip clip = color_clip(s, (throng_color[]){throng_rgba((uint8_t)i, 9, 9, 255), GREEN, BLUE}, 3);
        throng_frame_info frame;
        throng_get_frame_info(s->context, clip, 2, &frame);
        last_frames[i] = frame.image;
        add_actor(s, stage, clip_sprite(clip, 1000 * (float)i, 0));
    }
    for (int visit = 0; visit < 2 * SITES; visit++) {
        s->view.camera.x = 1000 * (float)(visit % SITES);
        for (int frame = 0; frame < 12; frame++) {
            assert_pixel(draw_stage(s, stage), 4, 4, throng_rgba((uint8_t)(visit % SITES), 9, 9, 255));
        }
        assert_int_equal(throng_get_stats(s->context).actors, 1);
        for (int i = 0; i < SITES; i++) {
            assert_int_equal(throng_is_resident(s->context, last_frames[i]), i == visit % SITES);
        }
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_stage_is_one_draw_and_nothing_else),
        cmocka_unit_test(a_change_that_keeps_the_order_uploads_that_actor_alone),
        cmocka_unit_test(steady_movement_uploads_the_movers_and_the_order_and_allocates_nothing),
        cmocka_unit_test(a_sprite_that_keeps_its_place_in_the_order_uploads_only_itself),
        cmocka_unit_test(only_the_clips_in_view_are_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
