/* Bad descriptors, a lost GPU and a lack of memory. */
#include "assets/disk.h"
#include "assets/game.h"

#include <math.h>

static void *load_nothing(const char *name) {
    (void)name;
    return NULL;
}

TEST(a_bad_descriptor_is_refused_by_name) {
    const struct {
        throng_desc desc;
        const char *words;
    } cases[] = {{{.page_size = 32}, "page_size is 32"},
                 {{.page_size = 1000}, "power of two"},
                 {{.page_size = 16384}, "to 8192"},
                 {{.mip_levels = 5}, "mip_levels is 5"},
                 {{.max_texture_size = 63}, "max_texture_size"},
                 {{.budgets.gpu_bytes = 512}, "gpu_bytes"},
                 {{.max_reach = -1}, "max_reach"},
                 {{.max_reach = NAN}, "max_reach"},
                 {{.jobs.workers = -2}, "jobs.workers is -2"},
                 {{.gl_loader = load_nothing}, "gl"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_log log = {0};
        allocation_counts counts = {0};
        throng_desc desc = cases[i].desc;
        desc.logger = collecting_logger(&log);
        desc.allocator = counting_allocator(&counts);
        assert_null(throng_create(&desc));
        assert_int_equal(log.errors, 1);
        assert_contains(log.text, "throng_create: ");
        assert_contains(log.text, cases[i].words);
        assert_int_equal(counts.live_bytes, 0);
    }
    throng_context *plain = throng_create(NULL);
    assert_non_null(plain);
    throng_destroy(plain);
    throng_destroy(NULL);
}

static bool fetch_blue(void *user, void *pixels) {
    (void)user;
    picture_fill((picture){8, 8, pixels}, 0, 0, 8, 8, BLUE);
    return true;
}

static void save_art(disk *d, uint64_t seed) {
    picture art = patterned_picture(16, 8, seed);
    disk_write_png(d, "art.png", art);
    picture_free(art);
}

static disk *open_disk_of_art(void) {
    disk *d = disk_open();
    save_art(d, 1);
    disk_write_text(d, "art.sheet.json",
                    "{'throng_sheet':1,'sources':[{'path':'art.png','slice':{'grid':[8,8]}}],"
                    "'clips':{'pose':{'frames':[{'parts':[{'image':0},{'image':1,'position':[8,0]}]}]}}}");
    disk_write_text(d, "veil.glsl",
                    "uniform sampler2D veil; vec4 pixel(ThrongPixel p) { return texture(veil, p.uv); }");
    return d;
}

/* Something from a file, from memory and from a callback; something large; a material; and an actor. */
typedef struct cast {
    throng_sprite sprites[5];
    throng_stage stage;
    throng_image pinned;
} cast;

static cast assemble(throng_context *context, disk *d, picture large) {
    disk_mount(d, context);
    throng_sheet sheet = throng_load_sheet(context, "art.sheet.json");
    throng_image small =
        throng_create_image(context, &(throng_image_desc){.width = 8, .height = 8, .pixels = large.pixels});
    throng_image_desc descs[] = {{.width = large.width, .height = large.height, .pixels = large.pixels},
                                 {.width = 8, .height = 8, .fetch = fetch_blue}};
    cast all = {{corner_sprite(throng_create_image(context, &descs[0]), 0, 16),
                 corner_sprite(throng_create_image(context, &descs[1]), 16, 0), corner_sprite(small, 24, 0),
                 corner_sprite(small, 32, 0), clip_sprite(throng_find_clip(context, sheet, "pose"), 0, 0)},
                throng_create_stage(context, NULL),
                throng_create_image(context, &descs[1])};
    all.sprites[3].material = throng_load_material(context, "veil.glsl");
    throng_set_texture(context, all.sprites[3].material, "veil", throng_find_image(context, sheet, "1"), 0);
    throng_sprite actor = clip_sprite(all.sprites[4].playback.clip, 0, 8);
    throng_add_actor(context, all.stage, &actor);
    throng_pin_image(context, all.pinned, true);
    return all;
}

static void submit(throng_list *list, const cast *all) {
    throng_draw_stage(list, all->stage);
    for (size_t i = 0; i < COUNT(all->sprites); i++) {
        throng_draw(list, &all->sprites[i]);
    }
}

TEST(three_lost_contexts_restore_the_same_picture) {
    disk *d = open_disk_of_art();
    scene *s = scene_open(&(throng_desc){.page_size = 64, .mip_levels = 1, .budgets.ram_bytes = 1}, 80, 24);
    picture large = patterned_picture(80, 8, 2);
    picture art = patterned_picture(16, 8, 1);
    picture wanted = solid_picture(80, 24, CLEAR);
    picture_paste(wanted, 24, 0, art);
    picture_paste(wanted, 24, 0, (picture){8, 8, large.pixels});
    picture_paste(wanted, 0, 0, art);
    picture_paste(wanted, 0, 8, art);
    picture_paste(wanted, 0, 16, large);
    picture_fill(wanted, 16, 0, 8, 8, BLUE);
    cast all = assemble(s->context, d, large);
    throng_image target = throng_create_target(s->context, 80, 24);
    uint64_t gpu_bytes = 0;
    for (int losses = 0; losses <= 3; losses++) {
        for (int into_target = 0; into_target < 2; into_target++) {
            s->view.target = into_target ? target : (throng_image){0};
            submit(scene_begin(s), &all);
            assert_picture_near(scene_finish(s), wanted, 0, "after %d losses", losses);
        }
        require(throng_is_resident(s->context, all.pinned));
        gpu_bytes = losses ? gpu_bytes : stats_of(s).gpu_bytes;
        require(stats_of(s).gpu_bytes < gpu_bytes + KIB);
        tg_error error;
        require(headless_lose_context(scene_gl(), &error));
        assert_int_equal(throng_restore_gpu(s->context), THRONG_OK);
    }
    scene_close(s);
    disk_close(d);
}

static void play_cast(throng_context *context, throng_list *list, const cast *all) {
    throng_begin(list, &(throng_view){.width = 80, .height = 24});
    submit(list, all);
    throng_flush(list);
    throng_end_frame(context);
}

static void live_briefly(throng_desc desc, disk *d, picture large) {
    throng_context *context = throng_create(&desc);
    throng_list *list = context ? throng_create_list(context) : NULL;
    if (list) {
        cast all = assemble(context, d, large);
        for (int frame = 0; frame < 9; frame++) {
            play_cast(context, list, &all);
            if (frame == 2) {
                save_art(d, 3);
                disk_mount(d, context);
            } else if (frame == 5) {
                throng_unload_sheet(context, throng_load_sheet(context, "art.sheet.json"));
                throng_restore_gpu(context);
            }
        }
    }
    throng_destroy(context);
}

TEST(each_allocation_may_fail) {
    disk *d = open_disk_of_art();
    picture large = patterned_picture(80, 8, 2);
    for (int streaming = 0; streaming < 2; streaming++) {
        for (size_t fail_at = 1;; fail_at++) {
            allocation_counts counts = {.fail_at = fail_at};
            test_log log = {0};
            live_briefly((throng_desc){.streaming = streaming,
                                       .no_hot_reload = true,
                                       .max_texture_size = 64,
                                       .budgets.ram_bytes = 1,
                                       .allocator = counting_allocator(&counts),
                                       .logger = collecting_logger(&log),
                                       .jobs.workers = THRONG_NO_THREADS},
                         d, large);
            require_that(counts.live_bytes == 0, "failing allocation %zu leaks", fail_at);
            if (counts.calls < fail_at) {
                require_that(fail_at > 100 && log.errors == 0, "%s", log.text);
                break;
            }
        }
    }
    disk_close(d);
}

/* Each allocation of loading a file, of reading it again for its pixels, and of calling a callback. */
TEST(the_picture_recovers_from_a_lack_of_memory) {
    disk *d = open_disk_of_art();
    throng_desc desc = {
        .no_hot_reload = true, .page_size = 64, .budgets.ram_bytes = 1, .jobs.workers = THRONG_NO_THREADS};
    scene *s = scene_open(&desc, 24, 8);
    picture wanted = solid_picture(24, 8, BLUE);
    picture_paste(wanted, 0, 0, patterned_picture(16, 8, 1));
    disk_mount(d, s->context);
    throng_sheet sheet = throng_load_sheet(s->context, "art.sheet.json");
    throng_sprite sprites[] = {corner_sprite(throng_find_image(s->context, sheet, "0"), 0, 0),
                               corner_sprite(throng_find_image(s->context, sheet, "1"), 8, 0), throng_sprite_at(0, 0)};
    for (size_t nth = 1;; nth++) {
        throng_image blue =
            throng_create_image(s->context, &(throng_image_desc){.width = 8, .height = 8, .fetch = fetch_blue});
        sprites[2] = corner_sprite(blue, 16, 0);
        s->allocations.fail_at = s->allocations.calls + nth;
        play(s, sprites, 1);
        play(s, sprites, 3);
        bool failed = s->allocations.calls >= s->allocations.fail_at;
        s->allocations.fail_at = 0;
        idle(s, 66);
        assert_picture_near(scene_draw(s, sprites, 3), wanted, 0, "after allocation %zu failed", nth);
        scene_take_log(s);
        throng_unload_sheet(s->context, sheet);
        throng_destroy_image(s->context, blue);
        if (!failed) {
            break;
        }
    }
    scene_close(s);
    disk_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bad_descriptor_is_refused_by_name),
                                       cmocka_unit_test(three_lost_contexts_restore_the_same_picture),
                                       cmocka_unit_test(each_allocation_may_fail),
                                       cmocka_unit_test(the_picture_recovers_from_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
