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

/* One-pixel actors on a grid, sorted by y, each in the colour of its place. */
static throng_color color_of_place(int x, int y) {
    return throng_rgba((uint8_t)x, (uint8_t)y, (uint8_t)(x / 256), 255);
}

static throng_stage fill_grid(scene *s, int width, int height) {
    throng_stage stage = throng_create_stage(s->context, &(throng_stage_desc){.chunk_size = 16});
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            throng_sprite dot = throng_rect_sprite((throng_rect){(float)x, (float)y, 1, 1}, color_of_place(x, y));
            dot.flags = THRONG_SORT_BY_Y;
            add_actor(s, stage, dot);
        }
    }
    return stage;
}

TEST(a_sprite_that_walks_through_many_actors_uploads_only_itself) {
    enum { SIDE = 256 };
    scene *s = scene_open(NULL, SIDE, SIDE);
    throng_stage stage = fill_grid(s, SIDE, SIDE);
    picture_free(draw_stage(s, stage));
    for (int row = 0; row < SIDE; row += 51) {
        /* A pole as tall as the view, which hides the rows down to the one that it stands in. */
        throng_sprite pole = throng_rect_sprite((throng_rect){100, 0, 1, SIDE}, WHITE);
        pole.depth = (float)row;
        throng_draw_stage(scene_begin(s), stage);
        throng_draw(s->list, &pole);
        picture drawn = scene_finish(s);
        for (int y = 0; y < SIDE; y++) {
            assert_pixel(drawn, 100, y, y <= row ? WHITE : color_of_place(100, y));
            assert_pixel(drawn, 101, y, color_of_place(101, y));
        }
        picture_free(drawn);
        assert_in_range(throng_get_stats(s->context).bytes_uploaded, 1, 5 * TEXEL_BYTES);
        assert_int_equal(throng_get_stats(s->context).draws, 1);
    }
    scene_close(s);
}

static throng_stats check_grid_from(scene *s, throng_stage stage, int left) {
    s->view.camera.x = (float)left;
    picture drawn = draw_stage(s, stage);
    for (int y = 0; y < drawn.height; y++) {
        for (int x = 0; x < drawn.width; x++) {
            assert_pixel(drawn, x, y, color_of_place(left + x, y));
        }
    }
    picture_free(drawn);
    return throng_get_stats(s->context);
}

TEST(only_the_actors_in_view_count_against_the_gpu_budget) {
    enum { WIDTH = 2000, SIDE = 32, BUDGET = 1 << 20 };
    scene *s = scene_open(&(throng_desc){.page_size = 64, .budgets.gpu_bytes = BUDGET}, SIDE, SIDE);
    throng_stage stage = fill_grid(s, WIDTH, SIDE);
    for (int round = 0; round < 2; round++) {
        for (int left = 0; left + SIDE < WIDTH; left += 45) {
            assert_int_equal(check_grid_from(s, stage, left).cpu_actors, 0);
            assert_int_equal(check_grid_from(s, stage, left).bytes_uploaded, 0);
        }
        s->view.camera = (throng_camera){.zoom = 0.01F};
        picture_free(draw_stage(s, stage));
        s->view.camera.zoom = 1;
        assert_int_equal(throng_get_stats(s->context).cpu_actors, WIDTH * SIDE);
        assert_int_equal(scene_take_log(s).warnings, round == 0);
    }
    assert_in_range(throng_get_stats(s->context).peak_gpu_bytes, 1, BUDGET);
    scene_close(s);
}

TEST(cut_outs_that_are_out_of_view_do_not_count_against_the_gpu_budget) {
    enum { SIDE = 32, PARTS = 200 };
    scene *s = scene_open(&(throng_desc){.page_size = 64, .budgets.gpu_bytes = 1 << 20}, SIDE, SIDE);
    throng_stage stage = fill_grid(s, SIDE, SIDE);
    throng_part_desc parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = throng_part_of(0);
    }
    const throng_image_desc image = {.width = 1, .height = 1, .pixels = &RED};
    const throng_clip_desc clip = {.frames = &(throng_frame_desc){THRONG_SECOND, parts, .part_count = PARTS},
                                   .frame_count = 1};
    throng_sheet sheet = throng_create_sheet(s->context, &(throng_sheet_desc){"cut-out", &image, 1, &clip, 1});
    for (int i = 0; i < SIDE * SIDE; i++) {
        add_actor(s, stage, clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 100000, 0));
    }
    assert_int_equal(check_grid_from(s, stage, 0).cpu_actors, 0);
    scene_close(s);
}

TEST(a_list_gives_up_its_actors_tables_once_it_stops_drawing_stages) {
    enum { SIDE = 80, TABLE_BYTES = SIDE * SIDE * 60, BUDGET = 1 << 20 };
    scene *s = scene_open(&(throng_desc){.page_size = 64, .budgets.gpu_bytes = BUDGET}, SIDE, SIDE);
    throng_stage stage = fill_grid(s, SIDE, SIDE);
    assert_in_range(check_grid_from(s, stage, 0).gpu_bytes, TABLE_BYTES, BUDGET);
    for (int frame = 0; frame < 601; frame++) {
        throng_end_frame(s->context);
    }
    assert_in_range(throng_get_stats(s->context).gpu_bytes, 0, TABLE_BYTES / 4);

    /* At once, where the room is needed. */
    assert_in_range(check_grid_from(s, stage, 0).gpu_bytes, TABLE_BYTES, BUDGET);
    throng_end_frame(s->context);
    assert_int_not_equal(throng_create_target(s->context, 450, 450).id, 0);
    scene_close(s);
}

/* Frames of one pixel and one second, whose red is their number. "rise" (0 1) leads through "turn" (2, twice) to the
 * loop "stand" (3 4). "ebb" (0 1 2) and "flow" (3 4) lead to each other. */
static throng_sheet make_chains(scene *s) {
    enum { FRAMES = 5 };
    throng_color colors[FRAMES];
    throng_image_desc images[FRAMES];
    throng_frame_desc frames[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        colors[i] = throng_rgba((uint8_t)i, 0, 0, 255);
        images[i] = (throng_image_desc){.width = 1, .height = 1, .pixels = &colors[i]};
        frames[i] = (throng_frame_desc){.hold = THRONG_SECOND, .image = i};
    }
    const throng_clip_desc clips[] = {{"rise", frames, 2, THRONG_MODE_ONCE, .next = "turn"},
                                      {"turn", frames + 2, 1, THRONG_MODE_LOOP, .repeat = 2, .next = "stand"},
                                      {"stand", frames + 3, 2, .mode = THRONG_MODE_LOOP},
                                      {"ebb", frames, 3, THRONG_MODE_ONCE, .next = "flow"},
                                      {"flow", frames + 3, 2, THRONG_MODE_ONCE, .next = "ebb"}};
    return throng_create_sheet(s->context, &(throng_sheet_desc){"chains", images, FRAMES, clips, COUNT(clips)});
}

TEST(actors_on_a_chain_or_ring_of_clips_cost_nothing_while_idle) {
    enum { WIDTH = 16 };
    static const int64_t times[] = {0, 1, 2, 3, 4, 5, 11, 100003, 1000000007};
    scene *s = scene_open(NULL, WIDTH, 2);
    throng_sheet sheet = make_chains(s);
    throng_stage stage = throng_create_stage(s->context, NULL);
    for (int i = 0; i < 2 * WIDTH; i++) {
        throng_clip clip = throng_find_clip(s->context, sheet, i < WIDTH ? "rise" : "ebb");
        throng_sprite sprite = throng_sprite_at((float)(i % WIDTH), i < WIDTH ? 0 : 1);
        sprite.playback = throng_play(clip, -(i % WIDTH) * THRONG_SECOND);
        add_actor(s, stage, sprite);
    }
    for (size_t i = 0; i < COUNT(times); i++) {
        s->view.now = times[i] * THRONG_SECOND;
        picture drawn = draw_stage(s, stage);
        for (int x = 0; x < WIDTH; x++) {
            int64_t age = times[i] + x;
            assert_pixel(drawn, x, 0, throng_rgba((uint8_t)(age < 2 ? age : age < 4 ? 2 : 3 + age % 2), 0, 0, 255));
            assert_pixel(drawn, x, 1, throng_rgba((uint8_t)(age % 5), 0, 0, 255));
        }
        throng_stats stats = throng_get_stats(s->context);
        assert_int_equal(stats.cpu_actors, 0);
        require(i == 0 || stats.bytes_uploaded == 0);
    }
    scene_close(s);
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
        cmocka_unit_test(a_sprite_that_walks_through_many_actors_uploads_only_itself),
        cmocka_unit_test(only_the_actors_in_view_count_against_the_gpu_budget),
        cmocka_unit_test(cut_outs_that_are_out_of_view_do_not_count_against_the_gpu_budget),
        cmocka_unit_test(a_list_gives_up_its_actors_tables_once_it_stops_drawing_stages),
        cmocka_unit_test(actors_on_a_chain_or_ring_of_clips_cost_nothing_while_idle),
        cmocka_unit_test(only_the_clips_in_view_are_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
