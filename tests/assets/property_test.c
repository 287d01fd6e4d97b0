/* Two contexts play the same random game from the same files. One has tiny budgets, and its frames must not show it. */
#include "assets/disk.h"
#include "assets/game.h"

#include <stdlib.h>

enum { SHEETS = 8, CELLS = 6, LARGE = 2, ACTORS = 10, FRAMES = 70, SIDE = 96 };

typedef struct player {
    scene *s;
    throng_sheet sheets[SHEETS + LARGE];
    throng_material material;
    throng_stage stage;
    throng_actor actors[ACTORS];
    throng_stats total;
    bool streams;
} player;

static const char material_text[] = "uniform sampler2D veil;\n"
                                    "vec4 pixel(ThrongPixel p) { return vec4(mix(p.color.rgb, texture(veil, "
                                    "vec2(0.371, 0.613)).rgb, 0.5), p.color.a); }";

/* Smooth, so that where a sample falls matters little; but no two are alike. */
static picture random_art(uint64_t *seed, int width, int height) {
    picture art = solid_picture(width, height, CLEAR);
    int red = random_between(seed, 0, 255);
    int alpha = random_between(seed, 0, 1) ? 255 : 160;
    int margin = random_between(seed, 0, 3);
    for (int y = margin; y < height; y++) {
        for (int x = margin; x < width; x++) {
            *pixel_at(art, x, y) = throng_rgba((uint8_t)red, (uint8_t)abs(x * 4 % 510 - 255),
                                               (uint8_t)abs((y * 4 + red) % 510 - 255), (uint8_t)alpha);
        }
    }
    return art;
}

static test_path file_of(int sheet) {
    return path_of(sheet < SHEETS ? "%d.sheet.json" : "%d.png", sheet);
}

static void save(disk *d, uint64_t *seed, int sheet) {
    int width = sheet < SHEETS ? random_between(seed, 10, 44) : random_between(seed, 70, 190);
    int height = sheet < SHEETS ? random_between(seed, 10, 44) : random_between(seed, 40, 140);
    picture art = random_art(seed, sheet < SHEETS ? width * CELLS : width, height);
    disk_write_png(d, path_of("%d.png", sheet).text, art);
    picture_free(art);
    if (sheet < SHEETS) {
        disk_write_text(
            d, file_of(sheet).text,
            path_of("{'throng_sheet':1,'sources':[{'path':'%d.png','slice':{'grid':[%d,%d]}}],"
                    "'images':{'5':{'borders':[4,4,4,4],'tiled':%s}},"
                    "'clips':{'flip':{'frames':[{'from':0,'to':%d}]},"
                    "'parts':{'frames':[{'parts':[{'image':0},{'image':3,'position':[9,4],'rotation':90}]},2,{},"
                    "{'parts':[{'image':4,'add':[0.2,0,0,0]},{'image':1,'position':[-7,3]},{'image':2}]}]}}}",
                    sheet, width, height, width % 2 ? "true" : "false", random_between(seed, 1, 4))
                .text);
    }
}

static throng_image random_image(const player *p, uint64_t *seed, int sheet) {
    test_path name = path_of("%d", random_between(seed, 0, CELLS - 1));
    return throng_find_image(p->s->context, p->sheets[sheet], sheet < SHEETS ? name.text : NULL);
}

static throng_sprite random_sprite(const player *p, uint64_t *seed) {
    static const throng_shape box = {.fill = THRONG_FILL_ART, .size = {50, 30}};
    int kind = random_between(seed, 0, 19);
    int sheet = kind == 0 ? random_between(seed, SHEETS, SHEETS + LARGE - 1) : random_between(seed, 0, SHEETS - 1);
    throng_sprite sprite = image_sprite(random_image(p, seed, sheet), 0, 0);
    sprite.x = (float)random_between(seed, -20, SIDE + 20);
    sprite.y = (float)random_between(seed, -20, SIDE + 20);
    sprite.flags = (uint32_t)random_between(seed, 0, 7);
    if (kind >= 12) {
        sprite.playback = throng_play(throng_find_clip(p->s->context, p->sheets[sheet], kind % 2 ? "flip" : "parts"),
                                      -kind * THRONG_SECOND / 7);
    } else if (kind >= 10) {
        sprite.image = throng_find_image(p->s->context, p->sheets[sheet], "5");
        sprite.shape = &box;
    } else if (kind >= 8) {
        sprite.material = p->material;
    } else if (random_between(seed, 0, 2) == 0) {
        sprite.scale_x = sprite.scale_y = 0.25F;
        sprite.flags |= THRONG_LINEAR;
    }
    return sprite;
}

static void meddle(player *p, uint64_t *seed) {
    throng_context *context = p->s->context;
    int sheet = random_between(seed, 0, SHEETS + LARGE - 1);
    throng_sprite sprite = random_sprite(p, seed);
    switch (random_between(seed, 0, 6)) {
    case 0:
        throng_unload_sheet(context, p->sheets[sheet]);
        break;
    case 1:
        throng_prefetch_sheet(context, p->sheets[sheet], sheet);
        break;
    case 2:
        throng_pin_image(context, random_image(p, seed, sheet), sheet % 2);
        break;
    case 3:
        throng_cancel_load(context, p->sheets[sheet]);
        break;
    case 4:
        throng_set_texture(context, p->material, "veil", random_image(p, seed, sheet % SHEETS), 0);
        break;
    default:
        throng_set_actor(context, p->actors[sheet % ACTORS], &sprite);
    }
}

static void join(player *p, disk *d, throng_desc desc, uint64_t seed) {
    desc.jobs.workers = THRONG_NO_THREADS;
    desc.no_hot_reload = true;
    *p = (player){.s = scene_open(&desc, SIDE, SIDE), .streams = desc.streaming};
    throng_context *context = p->s->context;
    disk_mount(d, context);
    for (int i = 0; i < SHEETS + LARGE; i++) {
        p->sheets[i] = throng_load_sheet(context, file_of(i).text);
    }
    p->material = throng_create_material(context, "veil", material_text);
    throng_set_texture(context, p->material, "veil", random_image(p, &seed, 0), 0);
    p->stage = throng_create_stage(context, NULL);
    for (int i = 0; i < ACTORS; i++) {
        throng_sprite sprite = random_sprite(p, &seed);
        p->actors[i] = throng_add_actor(context, p->stage, &sprite);
    }
}

/* A change of mounts has the files compared at once, with no wait for a save to settle. */
static void notice_saves(player *p) {
    throng_remove_mount(p->s->context, throng_add_mount(p->s->context, &(throng_mount_desc){.path = ".", .at = "x"}));
    idle(p->s, 2);
    UNTIL(throng_get_progress(p->s->context).sheets_waiting == 0, idle(p->s, 1));
}

static picture draw_frame(player *p, uint64_t seed) {
    throng_list *list = scene_begin(p->s);
    if (random_between(&seed, 0, 2)) {
        throng_draw_stage(list, p->stage);
    }
    for (int i = random_between(&seed, 0, 1) ? 3 : 40; i > 0; i--) {
        throng_sprite sprite = random_sprite(p, &seed);
        throng_draw(list, &sprite);
    }
    picture drawn = scene_finish(p->s);
    require_that(p->s->flushed == THRONG_OK, "%s", p->s->log.text);
    p->total.extra_passes += stats_of(p->s).extra_passes;
    p->total.images_evicted += stats_of(p->s).images_evicted;
    return drawn;
}

static picture take_turn(player *p, uint64_t seed) {
    for (int i = random_between(&seed, 0, 3); i > 0; i--) {
        meddle(p, &seed);
    }
    p->s->view.now += THRONG_SECOND / 17;
    picture drawn = draw_frame(p, seed);
    /* A streamed frame must be right once nothing is late, loading or still being replaced. */
    for (int tries = 0; p->streams && (stats_of(p->s).images_late || stats_of(p->s).pixel_bytes_uploaded ||
                                       stats_of(p->s).files_read || throng_get_progress(p->s->context).sheets_waiting);
         tries++) {
        require(tries < 300);
        picture_free(drawn);
        drawn = draw_frame(p, seed);
    }
    return drawn;
}

static void play_both(uint64_t first_seed, throng_desc tight) {
    uint64_t seed = first_seed;
    disk *d = disk_open();
    for (int i = 0; i < SHEETS + LARGE; i++) {
        save(d, &seed, i);
    }
    player unlimited;
    player limited;
    join(&unlimited, d, (throng_desc){.mip_levels = tight.mip_levels}, seed);
    join(&limited, d, tight, seed);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (random_between(&seed, 0, 5) == 0) {
            save(d, &seed, random_between(&seed, 0, SHEETS + LARGE - 1));
            notice_saves(&unlimited);
            notice_saves(&limited);
        }
        uint64_t turn = random_next(&seed);
        picture wanted = take_turn(&unlimited, turn);
        picture drawn = take_turn(&limited, turn);
        /* Filtering rounds by where in its texture an image lies. */
        assert_picture_near(drawn, wanted, 1, "seed %d, frame %d", (int)first_seed, frame);
        picture_free(drawn);
        picture_free(wanted);
    }
    require((tight.streaming || limited.total.extra_passes > 0) && limited.total.images_evicted > 0 &&
            unlimited.total.extra_passes == 0);
    require(stats_of(limited.s).peak_gpu_bytes <= tight.budgets.gpu_bytes);
    scene_close(limited.s);
    scene_close(unlimited.s);
    disk_close(d);
}

TEST(tiny_budgets_change_no_frame) {
    play_both(1, (throng_desc){.budgets = {96 * KIB, 40 * KIB, 8 * KIB, 6, 9}});
}

TEST(tiny_budgets_change_no_frame_with_mips) {
    play_both(2, (throng_desc){.mip_levels = 2, .budgets = {200 * KIB, 40 * KIB, 8 * KIB, 6, 9}});
}

TEST(a_streamed_frame_ends_up_the_same) {
    play_both(3, (throng_desc){.streaming = true, .page_size = 128, .budgets = {1024 * KIB, 40 * KIB, 48 * KIB, 6, 9}});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tiny_budgets_change_no_frame),
                                       cmocka_unit_test(tiny_budgets_change_no_frame_with_mips),
                                       cmocka_unit_test(a_streamed_frame_ends_up_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
