/* Baking, motions and crowds, with no GPU. stored.c says what the figure is. */
#include "check.h"

static throng_context *throng;
static throng_model figure;

static throng_playback play(const char *clip, throng_time start) {
    return throng_play(throng_find_clip(throng, throng_model_sheet(figure), clip), start);
}

static void check_baking(void) {
    const throng_clip_rule rules[] = {{.name = "wave", .rename = "greet", .mode = THRONG_MODE_ONCE}, {.name = NULL}};
    throng_bake_desc bake = {
        .encoding = THRONG_ENCODING_AUTO,
        .max_error = 0.001F,
        .detail_levels = THRONG_MAX_DETAIL_LEVELS,
        .clip_files = (const char *const[]){"jump.gltf", NULL},
        .clips = (const char *const[]){"wa*", "jump", NULL},
        .rules = rules,
        .leave_out = (const char *const[]){"badge", NULL},
        .tinted = (const char *const[]){"cloth", NULL},
        .markers = (const char *const[]){"hand", NULL},
        .root_motion = "hip",
    };
    figure = throng_load_model(throng, "art/figure.gltf", &bake);
    throng_model_info info;
    SUCCEEDS(throng_get_model_info(throng, figure, &info));
    CHECK(figure.id && info.vertex_count == 4 && info.clip_count == 3 && info.marker_count == 1 && info.root_motion);
    CHECK(info.level_count >= 1 && info.triangles[0] == 2 && info.surface_count == 1 && info.animation_bytes > 0);
    CHECK(is_place(info.up, 0, 1, 0) && is_place(info.bounds.min, -0.5F, 0, 0) &&
          is_place(info.bounds.max, 0.5F, 2, 0));
}

static void check_motion(void) {
    throng_individual one = throng_individual_at(10, 0, 0);
    throng_motion *motion = &one.motion;
    float weights[THRONG_MOTION_LAYERS];
    motion->playbacks[0] = play("walk", 0);
    throng_vec3 travel;
    SUCCEEDS(throng_get_root_motion(throng, figure, motion, 0, 2500 * MS, &travel));
    CHECK(is_place(travel, 0, 0, 5));

    throng_fade_to(motion, play("greet", 0), 400 * MS, 0);
    CHECK(motion->fade_start == 0 && motion->fade_length == 400 * MS && motion->from[1] == 1 && motion->to[0] == 1);
    throng_get_weights(motion, 200 * MS, weights);
    CHECK(is_near(weights[0], 0.5F) && is_near(weights[1], 0.5F));
    throng_fade_to_mix(motion, play("walk", 0), play("greet", 0), 0.25F, 0, 400 * MS);

    /* The hand is a quarter of the way along x, which a quarter turn about y takes to -z. */
    throng_quat turn = throng_turn((throng_vec3){0, 1, 0}, 1.5707963F);
    CHECK(turn.x == 0 && is_near(turn.y, 0.707F) && turn.z == 0 && is_near(turn.w, 0.707F));
    one.transform.rotation = turn;
    one.transform.scale = (throng_vec3){2, 2, 2};
    throng_transform hand;
    SUCCEEDS(throng_get_individual_marker(throng, figure, &one, 3000 * MS, throng_intern(throng, "hand"), &hand));
    CHECK(is_place(hand.position, 10, 2, -0.5F) && is_place(hand.scale, 2, 2, 2));
    throng_box bounds;
    SUCCEEDS(throng_get_individual_bounds(throng, figure, &one, &bounds));
    CHECK(bounds.min.z <= -3 && bounds.max.z >= 1 && bounds.max.y >= 4 && bounds.min.x > 5);
}

static void check_members(throng_crowd crowd) {
    throng_individual one = throng_individual_at(0, 0, 0);
    throng_member member = throng_add_member(throng, crowd, &one);
    one.tint = throng_rgba(1, 2, 3, 255);
    one.custom.bits = 7;
    SUCCEEDS(throng_set_member(throng, member, &one));
    SUCCEEDS(throng_move_member(throng, member, (throng_vec3){1, 2, 3}, (throng_quat){0, 0, 0, 1}));
    SUCCEEDS(throng_fade_member(throng, member, play("jump", 0), 0, 0));
    SUCCEEDS(throng_hide_member(throng, member, true));
    SUCCEEDS(throng_get_member(throng, member, &one));
    CHECK(member.id && is_place(one.transform.position, 1, 2, 3) && one.tint.b == 3 && one.custom.bits == 7);
    CHECK(one.motion.playbacks[0].clip.id == play("jump", 0).clip.id);
    SUCCEEDS(throng_remove_member(throng, member));
    CHECK(throng_get_member(throng, member, &one) == THRONG_ERROR_HANDLE);
}

static void check_many_members(throng_crowd crowd) {
    const throng_individual all[] = {throng_individual_at(-2, 0, 0), throng_individual_at(2, 0, 0)};
    const size_t stride = sizeof all[0];
    throng_individuals individuals = {.count = 2,
                                      .base = &all[0],
                                      .positions = {&all->transform.position, stride},
                                      .rotations = {&all->transform.rotation, stride},
                                      .scales = {&all->transform.scale, stride},
                                      .tints = {&all->tint, stride},
                                      .customs = {&all->custom, stride},
                                      .motions = {&all->motion, stride}};
    throng_member members[2];
    const throng_column both = {members, 0};
    SUCCEEDS(throng_add_members(throng, crowd, &individuals, members, 0));
    const throng_playback playbacks[] = {play("walk", 0), play("jump", 0)};
    SUCCEEDS(throng_set_members(throng, both, &(throng_individuals){.count = 2, .playbacks = {playbacks, 0}}));
    throng_individual one;
    SUCCEEDS(throng_get_member(throng, members[1], &one));
    CHECK(one.transform.position.x == 2 && one.motion.playbacks[0].clip.id == playbacks[1].clip.id);

    const throng_color red = {200, 0, 0, 255};
    throng_variation variation = {.seed = 1,
                                  .start = 5,
                                  .clips = &playbacks[0].clip,
                                  .clip_count = 1,
                                  .in_step = true,
                                  .speed = 0.2F,
                                  .tints = &red,
                                  .tint_count = 1,
                                  .shade = 0.5F};
    SUCCEEDS(throng_vary_crowd(throng, crowd, &variation));
    SUCCEEDS(throng_get_member(throng, members[1], &one));
    CHECK(one.motion.playbacks[0].clip.id == playbacks[0].clip.id && one.tint.r >= 100 && one.tint.r <= 200 &&
          !one.tint.g);

    throng_scene scene = {.view_projection = {0.2F, 0, 0, 0, 0, 0.2F, 0, 0, 0, 0, -0.2F, 0, 0, 0, 0, 1}};
    throng_view view = {.now = 5, .width = 256, .height = 256, .scene = &scene};
    throng_light light = throng_daylight();
    CHECK(is_place(light.up, 0, 1, 0) && light.to_sun.y > 0 && light.sun.x > 0 && light.sky.z > light.ground.z);
    throng_crowd_pass pass = {.material = throng_load_material(throng, "art/invert.glsl"),
                              .margin = 1,
                              .light = &light,
                              .depth_only = false,
                              .detail = 0.5F,
                              .detail_view = &view};
    SUCCEEDS(throng_draw_crowd(throng, crowd, &view, &pass));
    throng_crowd_stats stats = throng_get_crowd_stats(throng, crowd);
    CHECK(stats.members == 2 && stats.drawn[0] == 2 && stats.draws == 1 && stats.triangles == 4);

    SUCCEEDS(throng_hide_members(throng, both, 2, true));
    SUCCEEDS(throng_remove_members(throng, both, 2));
    CHECK(throng_get_crowd_stats(throng, crowd).members == 0);
}

int main(void) {
    throng = throng_create(NULL);
    check_baking();
    check_motion();
    throng_crowd crowd = throng_create_crowd(throng, figure);
    CHECK(crowd.id != 0);
    check_members(crowd);
    check_many_members(crowd);
    SUCCEEDS(throng_destroy_crowd(throng, crowd));
    SUCCEEDS(throng_destroy_model(throng, figure));
    throng_destroy(throng);
    return 0;
}
