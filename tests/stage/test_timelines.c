/* Cut-out timelines from files, as sprites and as actors. */
#include "repertoire.h"

#include <math.h>

/* Two pictures: a red body of 8 by 8, and a green arm of 8 by 2. */
static throng_clip load_waver(scene *s) {
    test_path folder = scratch_folder();
    test_path path = path_of("%s/waver.sheet.json", folder.text);
    write_png(path_of("%s/body.png", folder.text).text, solid_picture(8, 8, RED));
    write_png(path_of("%s/arm.png", folder.text).text, solid_picture(8, 2, GREEN));
    write_text(path.text,
               "{\"throng_sheet\": 1,"
               " \"sources\": [{\"path\": \"body.png\"}, {\"path\": \"arm.png\", \"pivot\": [0, 1]}],"
               " \"images\": {\"arm\": {\"markers\": {\"hand\": [8, 1]}}},"
               " \"poses\": {\"rest\": [{\"image\": \"body\"}, {\"image\": \"arm\", \"position\": [2, 0]}]},"
               " \"clips\": {\"wave\": {\"ms\": 1000, \"frames\": [{\"pose\": \"rest\"},"
               "  {\"events\": [\"hello\"], \"parts\": [{\"image\": \"body\", \"add\": [0, 0, 1, 0]},"
               "   {\"image\": \"arm\", \"position\": [2, 0], \"rotation\": -90, \"multiply\": [1, 0.2, 1, 1]}]},"
               "  {}]}}}");
    return throng_find_clip(s->context, throng_load_sheet(s->context, path.text), "wave");
}

/* Checks that an actor looks the same. */
static picture draw_both_ways(scene *s, throng_sprite sprite) {
    throng_stage stage = throng_create_stage(s->context, NULL);
    add_actor(s, stage, sprite);
    picture staged = draw_stage(s, stage);
    assert_picture_near(scene_draw(s, &sprite, 1), staged, 1, "at %g s", throng_to_seconds(s->view.now));
    throng_destroy_stage(s->context, stage);
    return staged;
}

static picture rest_pose(bool flipped, throng_color body, throng_color arm) {
    picture wanted = solid_picture(32, 32, CLEAR);
    picture_fill(wanted, 12, 12, 8, 8, body);
    picture_fill(wanted, flipped ? 6 : 18, 15, 8, 2, arm);
    return wanted;
}

TEST(a_timeline_plays_flips_tints_and_takes_a_material) {
    scene *s = scene_open(NULL, 32, 32);
    throng_sprite sprite = clip_sprite(load_waver(s), 16, 16);
    assert_picture(draw_both_ways(s, sprite), rest_pose(false, RED, GREEN));
    s->view.now = THRONG_SECOND;
    picture waving = solid_picture(32, 32, CLEAR);
    picture_fill(waving, 12, 12, 8, 8, MAGENTA);
    picture_fill(waving, 17, 8, 2, 8, throng_rgba(0, 51, 0, 255));
    assert_picture_near(draw_both_ways(s, sprite), waving, 1, "waving");
    s->view.now = 2 * THRONG_SECOND;
    assert_int_equal(count_color(draw_both_ways(s, sprite), CLEAR), 32 * 32);

    s->view.now = 3 * THRONG_SECOND;
    sprite.flags = THRONG_FLIP_X;
    sprite.tint = throng_rgba(100, 200, 0, 255);
    assert_picture(draw_both_ways(s, sprite),
                   rest_pose(true, throng_rgba(100, 0, 0, 255), throng_rgba(0, 200, 0, 255)));
    sprite.tint = WHITE;
    sprite.material = throng_create_material(s->context, "swap", "vec4 pixel(ThrongPixel p) { return p.color.brga; }");
    assert_picture(draw_both_ways(s, sprite), rest_pose(true, GREEN, BLUE));
    scene_close(s);
}

TEST(an_actor_gives_its_frame_markers_events_and_bounds) {
    scene *s = scene_open(NULL, 1, 1);
    throng_context *context = s->context;
    throng_stage stage = throng_create_stage(context, NULL);
    throng_sprite sprite = clip_sprite(load_waver(s), 0, 0);
    sprite.flags = THRONG_FLIP_X;
    throng_actor actor = add_actor(s, stage, sprite);
    throng_move_actor(context, actor, 700, 50);
    assert_int_equal(throng_pick_actor(context, stage, 0, (throng_vec2){691, 50}, THRONG_HIT_PIXELS).id, actor.id);
    assert_int_equal(throng_pick_actor(context, stage, 0, (throng_vec2){691, 47}, THRONG_HIT_PIXELS).id, 0);
    assert_int_equal(throng_pick_actor(context, stage, THRONG_SECOND, (throng_vec2){691, 50}, THRONG_HIT_PIXELS).id, 0);
    assert_int_equal(throng_pick_actors(context, stage, 2 * THRONG_SECOND, (throng_rect){0, 0, 999, 99}, NULL, 0), 0);

    throng_get_actor(context, actor, &sprite);
    assert_int_equal(throng_get_playback_state(context, &sprite.playback, THRONG_SECOND).frame, 1);
    throng_marker hand;
    assert_int_equal(throng_get_markers(context, &sprite, THRONG_SECOND, throng_intern(context, "hand"), &hand, 1), 1);
    assert_near(hand.position.x, 698, 1e-3);
    assert_near(hand.position.y, 42, 1e-3);
    throng_rect bounds;
    require(throng_get_bounds(context, &sprite, 0, &bounds));
    assert_near(bounds.x, 690, 1e-3);
    assert_near(bounds.width, 14, 1e-3);
    throng_events events = throng_events_between(&sprite.playback, 0, 6 * THRONG_SECOND);
    int hellos = 0;
    for (throng_event event; throng_next_event(context, &events, &event);) {
        hellos += event.kind == THRONG_EVENT_NAMED && event.name.id == throng_intern(context, "hello").id;
    }
    assert_int_equal(hellos, 2);
    scene_close(s);
}

TEST(a_character_fades_and_is_outlined_as_one_through_a_target) {
    scene *s = scene_open(NULL, 32, 32);
    throng_sprite character = clip_sprite(load_waver(s), 16, 16);
    throng_sprite whole = image_sprite(throng_create_target(s->context, 32, 32), 0, 0);
    s->view.target = whole.image;
    scene_draw(s, &character, 1);
    s->view.target.id = 0;
    whole.tint.a = 128;
    picture faded = rest_pose(false, throng_rgba(128, 0, 0, 128), throng_rgba(0, 128, 0, 128));
    assert_picture_near(draw_both_ways(s, whole), faded, 1, "with no body showing through the arm");

    whole.tint.a = 255;
    whole.material = throng_create_material(s->context, "underline",
                                            "vec4 pixel(ThrongPixel p) {\n"
                                            "    float above = throng_sample(p.uv - vec2(0.0, p.texel.y)).a;\n"
                                            "    return p.color.a > 0.0 ? p.color : vec4(0.0, 0.0, 1.0, above);\n"
                                            "}");
    picture outlined = rest_pose(false, RED, GREEN);
    picture_fill(outlined, 12, 20, 8, 1, BLUE);
    picture_fill(outlined, 20, 17, 6, 1, BLUE);
    assert_picture(draw_both_ways(s, whole), outlined);
    scene_close(s);
}

/* The picking test reads the parts on the CPU, and so checks where the GPU put them. */
static void check_sample_frame(scene *s, throng_sprite sprite) {
    picture drawn = draw_both_ways(s, sprite);
    int painted = 0;
    int disagreements = 0;
    for (int y = 0; y < drawn.height; y += 2) {
        for (int x = 0; x < drawn.width; x += 2) {
            throng_vec2 point = {(float)x + 0.5F, (float)y + 0.5F};
            bool paint = pixel_at(drawn, x, y)->a > 0;
            painted += paint;
            disagreements += paint != throng_hit(s->context, &sprite, s->view.now, point, THRONG_HIT_PIXELS);
        }
    }
    require_that(painted > 4 && disagreements <= 2 + painted / 20, "%d of %d pixels", disagreements, painted);
}

TEST(every_animate_sample_plays) {
    static const char *const samples[] = {"ninja-short-keys", "ninja-long-keys", "ninja-2018", "ninja-bta",
                                          "simple-2018"};
    test_path folder = corpus_path("2d/animate");
    scene *s = scene_open(NULL, 96, 96);
    for (size_t i = 0; i < COUNT(samples); i++) {
        throng_sheet sheet = throng_load_sheet(s->context, path_of("%s/%s", folder.text, samples[i]).text);
        for (uint32_t index = 0; index < 4; index++) {
            throng_sprite sprite = clip_sprite(throng_find_clip_by_index(s->context, sheet, index), 48, 48);
            throng_clip_info info;
            require_that(throng_get_clip_info(s->context, sprite.playback.clip, &info) == THRONG_OK, "%s", s->log.text);
            sprite.pivot = THRONG_PIVOT_CENTER;
            sprite.scale_x = sprite.scale_y = 90 / fmaxf(info.bounds.width, info.bounds.height);
            sprite.flags = index % 2 ? THRONG_FLIP_X : 0;
            for (int third = 0; third < 3; third++) {
                s->view.now = info.length * third / 3;
                check_sample_frame(s, sprite);
            }
        }
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timeline_plays_flips_tints_and_takes_a_material),
        cmocka_unit_test(an_actor_gives_its_frame_markers_events_and_bounds),
        cmocka_unit_test(a_character_fades_and_is_outlined_as_one_through_a_target),
        cmocka_unit_test(every_animate_sample_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
