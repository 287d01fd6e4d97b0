/* Impostors beside the meshes that they stand for, their memory, and the far cut-off. */
#include "model_sprites/views.h"

#include "lens.h"

/* With this `detail`, anything that fits the subject's picture is an impostor. */
#define COARSE 8.0F
#define FINE 1e-6F

static const throng_impostor_desc sharp = {.size = 96, .directions = 24, .fps = 4};

static subject *with_impostors(subject *s, const throng_impostor_desc *desc) {
    require(throng_enable_impostors(s->context, s->crowd, desc) == THRONG_OK);
    s->pass.detail = COARSE;
    return s;
}

static test_path save_ball(const char *material) {
    glb file = {0};
    glb_add(&file, "materials", "{%s}", material);
    glb_add(&file, "nodes", "{'mesh':%d}", add_ball_mesh(&file, ",'material':0"));
    return save_model(&file);
}

static throng_crowd_stats stats_of(const subject *s) {
    return throng_get_crowd_stats(s->context, s->crowd);
}

static throng_material material_of(subject *s, const char *text) {
    test_path path = path_of("%s/material.glsl", scratch_folder().text);
    write_text(path.text, text);
    return throng_load_material(s->context, path.text);
}

static void check_alike(subject *s, throng_time now, double least_share, double most_error, int line) {
    s->pass.detail = FINE;
    picture mesh = subject_draw(s, now);
    require(stats_of(s).impostors == 0);
    s->pass.detail = COARSE;
    overlap sum = overlap_of(mesh, subject_draw(s, now));
    throng_crowd_stats stats = stats_of(s);
    require_that(s->drawn == THRONG_OK && stats.draws == 1 && stats.triangles == 2 * (uint64_t)stats.members,
                 "line %d: %u draws; %s", line, stats.draws, s->scene->log.text);
    require_that(share_of(sum) >= least_share && sum.color_error / sum.both <= most_error,
                 "line %d: they overlap by %.3f, and differ by %.1f levels", line, share_of(sum),
                 sum.color_error / sum.both);
}

#define assert_alike(s, now, least_share, most_error) check_alike(s, now, least_share, most_error, __LINE__)

TEST(an_impostor_keeps_the_clock_and_the_transform) {
    subject *s = with_impostors(subject_open(save_figure().text, NULL), &sharp);
    s->one.transform.position = (throng_vec3){0.02F, -0.52F, 0};
    assert_alike(s, 0, 0.9, 4);
    for (int quarter = 0; quarter < 8; quarter++) {
        subject_play(s, "swing", THRONG_MODE_PINGPONG)->reverse = quarter % 3 == 0;
        assert_alike(s, quarter * THRONG_SECOND / 4, 0.9, 4);
    }
    subject_play(s, "swing", THRONG_MODE_ONCE);
    assert_alike(s, 5 * THRONG_SECOND, 0.9, 4);

    s->one.transform.rotation = throng_turn((throng_vec3){1, 2, 3}, 2);
    s->one.transform.scale = (throng_vec3){-1.5F, 1.3F, 1.4F};
    assert_alike(s, THRONG_SECOND / 4, 0.85, 6);

#if THRONG_WITH_MOVEMENT
    s->one = throng_individual_at(0, 0, 0);
    subject_draw(s, 0);
    throng_tween tween = throng_move_to(1, 0, 0, THRONG_SECOND);
    require(throng_tween_member(s->context, s->member, &tween) == THRONG_OK);
    picture moved[2];
    for (int coarse = 0; coarse < 2; coarse++) {
        s->scene->view.now = THRONG_SECOND * 3 / 4;
        headless_clear(scene_gl(), CLEAR);
        throng_draw_crowd(s->context, s->crowd, &s->scene->view,
                          &(throng_crowd_pass){.detail = coarse ? COARSE : FINE});
        moved[coarse] = scene_read(s->scene);
    }
    assert_int_equal(stats_of(s).triangles, 2);
    assert_near(share_of(overlap_of(moved[0], moved[1])), 1, 0.15);
#endif
    subject_close(s);
}

TEST(a_fade_shows_its_heaviest_clip) {
    subject *s = with_impostors(subject_open(save_figure().text, NULL), &sharp);
    subject_play(s, "level", THRONG_MODE_DEFAULT);
    picture level = subject_draw(s, 0);
    throng_fade_to(&s->one.motion, subject_clip(s, "up", 0), THRONG_SECOND, 0);
    assert_picture(subject_draw(s, THRONG_SECOND * 2 / 5), level);
    picture late = subject_draw(s, THRONG_SECOND * 3 / 5);
    require(seen_at(late, 0, 1.8F).a == 255 && seen_at(late, 0.8F, 1).a == 0);
    subject_close(s);
}

TEST(light_tint_and_materials_are_the_meshes) {
    static const char *const looks[] = {
        "'pbrMetallicRoughness':{'baseColorFactor':[0.8,0.5,0.3,1]}",
        "'emissiveFactor':[0,0.2,0.1],'pbrMetallicRoughness':{'metallicFactor':0.6,'roughnessFactor':0.5}",
        "'extensions':{'KHR_materials_unlit':{}}"};
    for (size_t i = 0; i < COUNT(looks); i++) {
        subject *s = subject_open_in(&(throng_desc){.linear_blending = i == 0}, save_ball(looks[i]).text, NULL);
        with_impostors(s, &sharp)->pass.light = NULL;
        s->one.tint = throng_rgba(120, 255, 200, 255);
        s->one.transform.rotation = throng_turn((throng_vec3){0, 1, 0}, 2);
        s->one.transform.position.z = 3;
        s->one.custom = (throng_custom){{0.25F}, 3};
        assert_alike(s, 0, 0.95, 2);
        if (i == 0) {
            s->pass.material =
                material_of(s, "vec3 vertex(ThrongVertex v) { return v.world + vec3(v.custom.x, 0, 0); }\n"
                               "#ifdef THRONG_CROWD\n"
                               "vec4 pixel(ThrongPixel p) {\n"
                               "    return vec4(p.normal.x * 0.5 + 0.5, p.world.z - float(p.bits),\n"
                               "                throng_base_color().r + p.local.y * 0.2, 1);\n"
                               "}\n"
                               "#endif\n");
            assert_alike(s, 0, 0.95, 7);
        }
        subject_close(s);
    }
}

TEST(each_pixel_has_its_own_depth) {
    subject *s = with_impostors(subject_open(save_ball("").text, NULL), &sharp);
    throng_individual other = throng_individual_at(0.8F, 0, -0.1F);
    other.tint = RED;
    throng_add_member(s->context, s->crowd, &other);
    assert_alike(s, 0, 0.95, 5);
    picture drawn = subject_draw(s, 0);
    require(seen_at(drawn, 0.2F, 0).g == 255 && seen_at(drawn, 0.7F, 0).g == 0);

    /* Drawn again in blue, it wins every pixel, unless a bias pushes it back. */
    for (int biased = 0; biased < 2; biased++) {
        s->one.tint = WHITE;
        subject_draw(s, 0);
        s->one.tint = BLUE;
        s->camera.depth_bias = biased ? 100 : 0;
        subject_draw_over(s, 0);
        assert_near(seen_at(scene_read(s->scene), -0.5F, 0).r, biased ? 255 : 0, 2);
    }
    s->one.tint = WHITE;
    s->camera.depth_bias = 0;

    s->scene->view.target = throng_create_target_with_depth(s->context, SUBJECT_SIDE, SUBJECT_SIDE);
    s->scene->view.clear = true;
    s->camera.reversed_depth = true;
    s->camera.view_projection[10] *= -1;
    scene_draw(s->scene, NULL, 0);
    subject_draw_over(s, 0);
    require(overlap_of(scene_read_target(s->scene, s->scene->view.target), drawn).color_error < 500);
    subject_close(s);
}

TEST(a_depth_pass_casts_the_silhouette_from_its_own_side) {
    subject *s = with_impostors(subject_open(save_figure().text, NULL), &sharp);
    throng_scene eye = s->camera;
    throng_view detail_view = s->scene->view;
    detail_view.scene = &eye;
    s->camera = pitched_camera(60 * DEGREE, 4);
    s->pass.detail = FINE;
    picture mesh = subject_draw(s, 0);

    throng_sprite ground = throng_rect_sprite((throng_rect){-9, -9, 18, 18}, WHITE);
    s->pass = (throng_crowd_pass){.depth_only = true, .detail = COARSE, .detail_view = &detail_view};
    headless_clear(scene_gl(), CLEAR);
    subject_draw_over(s, 0);
    assert_int_equal(stats_of(s).impostors, 1);
    s->camera =
        (throng_scene){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0.9F, 1}, {1, 0, 0}, {0, 1, 0}, .depth_test = true};
    picture lit = scene_draw(s->scene, &ground, 1);
    overlap sum = {0};
    for (int i = 0; i < SUBJECT_SIDE * SUBJECT_SIDE; i++) {
        add_overlap(&sum, mesh.pixels[i], lit.pixels[i].a ? CLEAR : BLACK);
    }
    require(share_of(sum) > 0.85);
    subject_close(s);
}

TEST(the_change_is_dithered_and_leaves_no_holes) {
    subject *s = with_impostors(subject_open(save_ball("").text, NULL), NULL);
    s->pass.material = material_of(s, "vec4 pixel(ThrongPixel p) {\n"
                                      "#ifdef THRONG_IMPOSTOR\n"
                                      "    return vec4(1, 0, 0, 1);\n"
                                      "#else\n"
                                      "    return vec4(0, 0, 1, 1);\n"
                                      "#endif\n"
                                      "}\n");
    /* The ball is 32 pixels across, which is where the change starts. */
    for (int step = -1; step <= 5; step++) {
        s->pass.detail = 1 + 0.05F * (float)step;
        picture drawn = subject_draw(s, 0);
        int red = 0;
        for (int i = 0; i < 16 * 16; i++) {
            throng_color seen = *pixel_at(drawn, 24 + i % 16, 24 + i / 16);
            require(seen.a == 255);
            red += seen.r == 255;
        }
        assert_near(red / 256.0, TG_CLAMP(step / 4.0, 0, 1), 0.13);
    }
    subject_close(s);
}

TEST(outfits_have_pictures_of_their_own_up_to_a_limit) {
    subject *s = with_impostors(subject_open(save_figure().text, NULL), &(throng_impostor_desc){.outfits = 2});
    throng_individual others[] = {throng_individual_at(-1.5F, -1.5F, 0), throng_individual_at(0.5F, -1.5F, 0)};
    uint64_t body;
    require(throng_find_meshes(s->context, s->model, "arm", &others[0].outfit.hidden_meshes) == THRONG_OK);
    require(throng_find_meshes(s->context, s->model, "body", &body) == THRONG_OK);
    throng_member armless = throng_add_member(s->context, s->crowd, &others[0]);
    assert_alike(s, 0, 0.85, 4);

    others[1].outfit.hidden_meshes = body;
    throng_member third = throng_add_member(s->context, s->crowd, &others[1]);
    require(seen_at(subject_draw(s, 0), 0.5F, -1).a == 255);
    throng_remove_member(s->context, armless);
    throng_remove_member(s->context, third);
    subject_draw(s, 0);
    throng_add_member(s->context, s->crowd, &others[1]);
    assert_alike(s, 0, 0.85, 4);
    subject_close(s);
}

static size_t bytes_playing(subject *s, const char *clip, int frames) {
    subject_play(s, clip, THRONG_MODE_DEFAULT);
    for (int i = 0; i < frames; i++) {
        picture_free(subject_draw(s, 0));
    }
    return (size_t)throng_get_stats(s->context).gpu_bytes;
}

TEST(only_the_clips_in_use_take_memory) {
    subject *s = subject_open_in(&(throng_desc){.budgets.decay_frames = 4}, save_figure().text, NULL);
    size_t meshes = bytes_playing(s, "level", 1);
    with_impostors(s, &(throng_impostor_desc){.fps = 4})->pass.detail = FINE;
    assert_int_equal(bytes_playing(s, "level", 1), meshes);
    s->pass.detail = COARSE;
    size_t still = bytes_playing(s, "level", 1) - meshes;
    require(still > 50000 && bytes_playing(s, "leap", 1) - meshes > still * 4);
    require(bytes_playing(s, "level", 8) - meshes < still * 3 / 2);
    assert_int_equal(throng_get_stats(s->context).bytes_uploaded, 0);

    picture before = subject_draw(s, 0);
    require(throng_restore_gpu(s->context) == THRONG_OK);
    assert_picture(subject_draw(s, 0), before);
    require(throng_disable_impostors(s->context, s->crowd) == THRONG_OK && bytes_playing(s, "level", 1) <= meshes);
    subject_close(s);
}

TEST(members_whose_pictures_do_not_fit_stay_meshes) {
    for (int own_budget = 0; own_budget < 2; own_budget++) {
        throng_desc desc = {.budgets.gpu_bytes = own_budget ? 0 : 300000};
        subject *s = subject_open_in(&desc, save_figure().text, NULL);
        with_impostors(s, &(throng_impostor_desc){.fps = 30, .gpu_bytes = own_budget ? 200000 : 1 << 30});
        throng_individual still = throng_individual_at(-1.7F, -1.7F, -30);
        throng_add_member(s->context, s->crowd, &still);
        subject_play(s, "swing", THRONG_MODE_DEFAULT);
        for (int frame = 0; frame < 3; frame++) {
            picture drawn = subject_draw(s, 0);
            require(s->drawn == THRONG_OK && seen_at(drawn, 0, 0.5F).a == 255 && seen_at(drawn, -1.7F, -1.2F).a == 255);
            require(stats_of(s).impostors == 1 && stats_of(s).impostors_late == 1);
        }
        test_log logged = scene_take_log(s->scene);
        assert_int_equal(logged.warnings, 1);
        assert_contains(logged.text, "gpu_bytes");
        subject_close(s);
    }
}

TEST(where_room_is_short_the_rate_is_lowered_first) {
    subject *s = with_impostors(subject_open(save_figure().text, NULL), &(throng_impostor_desc){.gpu_bytes = 3 << 20});
    subject_play(s, "swing", THRONG_MODE_ONCE);
    assert_alike(s, THRONG_SECOND / 2, 0.8, 4);
    assert_contains(scene_take_log(s->scene).text, "lower rate");
    subject_close(s);
}

/* Each new clip finds the room taken by those before it. */
TEST(earlier_clips_give_way_so_that_none_stays_a_mesh) {
    static const char *const clips[] = {"swing", "leap", "level"};
    for (int gradual = 0; gradual < 2; gradual++) {
        const size_t room = gradual ? 1 << 20 : 1 << 22;
        subject *s = subject_open(save_figure().text, NULL);
        size_t meshes = bytes_playing(s, "swing", 1);
        with_impostors(s, &(throng_impostor_desc){.gpu_bytes = room, .gradual = gradual});
        for (size_t i = 0; i < COUNT(clips); i++) {
            throng_individual one = throng_individual_at(0, 0, 0);
            one.motion.playbacks[0] =
                throng_play(throng_find_clip(s->context, throng_model_sheet(s->model), clips[i]), 0);
            throng_add_member(s->context, s->crowd, &one);
            int frames = 0;
            do {
                require(seen_at(subject_draw(s, 0), 0, 0.5F).a == 255 && ++frames <= (gradual ? 100 : 1));
            } while (stats_of(s).impostors != i + 2);
        }
        require(bytes_playing(s, "swing", 3) < meshes + room + 8192);
        assert_int_equal(throng_get_stats(s->context).bytes_uploaded, 0);
        assert_int_equal(scene_take_log(s->scene).warnings, 1);
        subject_close(s);
    }
}

TEST(when_streaming_the_pictures_arrive_over_several_frames) {
    subject *s = subject_open_in(&(throng_desc){.streaming = true, .jobs.workers = 2}, save_figure().text, NULL);
    require(throng_wait_for_sheet(s->context, throng_model_sheet(s->model)) == THRONG_OK);
    subject_play(with_impostors(s, NULL), "swing", THRONG_MODE_DEFAULT);
    int frames = 0;
    do {
        require(seen_at(subject_draw(s, 0), 0, 0.5F).a == 255 && ++frames < 50);
    } while (stats_of(s).impostors_late);
    require(frames > 2 && stats_of(s).impostors == 1);
    subject_close(s);
}

TEST(pictures_baked_ahead_are_there_at_once_and_are_kept) {
    for (int streaming = 0; streaming < 2; streaming++) {
        throng_desc desc = {.streaming = streaming, .budgets.decay_frames = 2, .jobs.workers = THRONG_NO_THREADS};
        subject *s = subject_open_in(&desc, save_figure().text, NULL);
        with_impostors(s, &(throng_impostor_desc){.fps = 4, .gradual = !streaming});
        const throng_clip swing = throng_find_clip(s->context, throng_model_sheet(s->model), "swing");
        require(throng_bake_impostors(s->context, s->crowd, &swing, 1, 0, 0.1F) == THRONG_OK);
        subject_draw(s, 0);
        require(stats_of(s).impostors == 1 && stats_of(s).impostors_late == 0);

        subject_play(s, "leap", THRONG_MODE_DEFAULT);
        subject_draw(s, 0);
        assert_int_equal(stats_of(s).impostors_late, 1);
        bytes_playing(s, "leap", 20);
        assert_int_equal(stats_of(s).impostors_late, 0);

        subject_play(s, "swing", THRONG_MODE_DEFAULT);
        subject_draw(s, THRONG_SECOND / 2);
        assert_int_equal(stats_of(s).impostors_late, 0);
        assert_alike(s, THRONG_SECOND / 2, 0.85, 4);
        subject_close(s);
    }
}

TEST(baking_ahead_says_what_is_wrong) {
    subject *s = subject_open(save_figure().text, NULL);
    assert_int_equal(throng_bake_impostors(s->context, s->crowd, NULL, 0, 0, 0), THRONG_ERROR_ARGUMENT);
    with_impostors(s, &(throng_impostor_desc){.gpu_bytes = 300000});
    assert_int_equal(throng_bake_impostors(s->context, s->crowd, NULL, 0, 0, NAN), THRONG_ERROR_ARGUMENT);
    const throng_clip missing = throng_find_clip(s->context, throng_model_sheet(s->model), "fly");
    assert_int_equal(throng_bake_impostors(s->context, s->crowd, &missing, 1, 0, 0), THRONG_ERROR_NOT_FOUND);
    assert_int_equal(throng_bake_impostors(s->context, s->crowd, NULL, 0, -INFINITY, INFINITY), THRONG_ERROR_LIMIT);
    assert_contains(scene_take_log(s->scene).text, "fewer clips or heights");
    require(seen_at(subject_draw(s, 0), 0, 0.5F).a == 255 && s->drawn == THRONG_OK);
    subject_close(s);
}

TEST(any_failed_allocation_is_reported_and_the_next_draw_recovers) {
    subject *s = subject_open_in(&(throng_desc){.jobs.workers = THRONG_NO_THREADS}, save_figure().text, NULL);
    const throng_impostor_desc tiny = {.size = 16, .directions = 4, .fps = 1};
    subject_play(with_impostors(s, &tiny), "swing", THRONG_MODE_DEFAULT);
    picture expected = subject_draw(s, 0);
    allocation_counts *counts = &s->scene->allocations;
    size_t skipped = 0;
    do {
        with_impostors(s, &tiny);
        counts->fail_at = counts->calls + ++skipped;
        subject_draw_over(s, 0);
        require(s->drawn == THRONG_OK || s->drawn == THRONG_ERROR_MEMORY);
        skipped = counts->calls < counts->fail_at ? 0 : skipped;
        counts->fail_at = 0;
        assert_picture(subject_draw(s, 0), expected);
    } while (skipped);
    assert_contains(scene_take_log(s->scene).text, "out of memory");
    subject_close(s);
}

/* Counts, and fills new memory with bytes that make no valid index. For one thread. */
static void *reallocate_dirty(void *user, void *block, size_t size) {
    allocation_counts *counts = user;
    const size_t before = counts->live_bytes;
    uint8_t *bytes = counting_allocator(counts).reallocate(counts, block, size);
    if (counts->live_bytes > before) {
        memset(bytes + size - (counts->live_bytes - before), 0x7F, counts->live_bytes - before);
    }
    return bytes;
}

static void add_far_apart(subject *s, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        throng_individual one = throng_individual_at(20 * (float)i, 0, 0);
        one.outfit.hidden_meshes = i % 2;
        require(throng_add_member(s->context, s->crowd, &one).id);
    }
}

/* Each member has a chunk of its own, and the list of chunks grows at the 57th. */
TEST(a_failed_allocation_as_members_join_leaves_nothing_unset) {
    static allocation_counts counts;
    const throng_desc desc = {.allocator = {reallocate_dirty, &counts}, .jobs.workers = THRONG_NO_THREADS};
    const throng_impostor_desc tiny = {.size = 8, .directions = 4, .fps = 1};
    subject *s = subject_open_in(&desc, save_figure().text, NULL);
    s->scene->view.no_culling = true;
    for (size_t nth = 1, refused = 1; refused; nth++) {
        s->crowd = throng_create_crowd(s->context, s->model);
        with_impostors(s, &tiny);
        add_far_apart(s, 0, 55);
        throng_draw_crowd(s->context, s->crowd, &s->scene->view, &s->pass);
        add_far_apart(s, 55, 58);
        counts.fail_at = counts.calls + nth;
        throng_draw_crowd(s->context, s->crowd, &s->scene->view, &s->pass);
        refused = counts.calls >= counts.fail_at;
        counts.fail_at = 0;
        assert_int_equal(throng_draw_crowd(s->context, s->crowd, &s->scene->view, &s->pass), THRONG_OK);
        assert_int_equal(stats_of(s).impostors, 58);
        throng_destroy_crowd(s->context, s->crowd);
    }
    scene_take_log(s->scene);
    subject_close(s);
}

TEST(members_fade_out_at_the_far_cut_off) {
    subject *s = subject_open(save_ball("").text, NULL);
    s->camera = look_at((throng_vec3){0, 0, 4}, (throng_vec3){0, 0, 0}, 1, 1);
    int whole = SUBJECT_SIDE * SUBJECT_SIDE - count_color(subject_draw(s, 0), CLEAR);
    for (int impostors = 0; impostors < 2; impostors++) {
        const float limits[] = {4.5F, 4 / 0.95F, 3.99F, 2};
        const double shares[] = {1, 0.5, 0, 0};
        for (size_t i = 0; i < COUNT(limits); i++) {
            s->pass.max_distance = limits[i];
            int covered = SUBJECT_SIDE * SUBJECT_SIDE - count_color(subject_draw(s, 0), CLEAR);
            assert_near((double)covered / whole, shares[i], 0.1);
            assert_int_equal(stats_of(s).impostors, impostors && limits[i] > 3);
        }
        assert_int_equal(stats_of(s).triangles, 0);
        with_impostors(s, NULL);
    }
    subject_close(s);
}

TEST(bad_requests_are_refused) {
    subject *s = subject_open(save_figure().text, NULL);
    assert_int_equal(throng_enable_impostors(s->context, s->crowd, &(throng_impostor_desc){.size = 5000}),
                     THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_enable_impostors(s->context, throng_create_props(s->context, s->model, s->crowd), NULL),
                     THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_disable_impostors(s->context, (throng_crowd){0}), THRONG_ERROR_HANDLE);
    s->pass.max_distance = NAN;
    subject_draw(s, 0);
    assert_int_equal(s->drawn, THRONG_ERROR_ARGUMENT);
    assert_contains(scene_take_log(s->scene).text, "from 8 to 256");
    subject_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_impostor_keeps_the_clock_and_the_transform),
        cmocka_unit_test(a_fade_shows_its_heaviest_clip),
        cmocka_unit_test(light_tint_and_materials_are_the_meshes),
        cmocka_unit_test(each_pixel_has_its_own_depth),
        cmocka_unit_test(a_depth_pass_casts_the_silhouette_from_its_own_side),
        cmocka_unit_test(the_change_is_dithered_and_leaves_no_holes),
        cmocka_unit_test(outfits_have_pictures_of_their_own_up_to_a_limit),
        cmocka_unit_test(only_the_clips_in_use_take_memory),
        cmocka_unit_test(members_whose_pictures_do_not_fit_stay_meshes),
        cmocka_unit_test(where_room_is_short_the_rate_is_lowered_first),
        cmocka_unit_test(earlier_clips_give_way_so_that_none_stays_a_mesh),
        cmocka_unit_test(when_streaming_the_pictures_arrive_over_several_frames),
        cmocka_unit_test(pictures_baked_ahead_are_there_at_once_and_are_kept),
        cmocka_unit_test(baking_ahead_says_what_is_wrong),
        cmocka_unit_test(any_failed_allocation_is_reported_and_the_next_draw_recovers),
        cmocka_unit_test(a_failed_allocation_as_members_join_leaves_nothing_unset),
        cmocka_unit_test(members_fade_out_at_the_far_cut_off),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
