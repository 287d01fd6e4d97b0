/* One seeded run of calls gives the same frames and answers from loose files, a zip and a pack, with and without
 * streaming, and with and without a mod that comes and goes. */
#include "shop.h"

#include "assets/game.h"
#include "base/maths.h"
#include "files/zip_writer.h"

#include <stdio.h>

enum { SEEDS = 2, STEPS = 120, ACTORS = 6, SIDE = 4, FRAMES = 3 };

static const char *const sheet_paths[] = {"hero.json", "door.sheet.json", "rival.sheet.json", "bats", "rock.png"};
static const char *const clip_names[] = {"walk", "open", "dance", "fly", NULL};

/* ---- The art ---- */

typedef struct art_files {
    zip_entry entries[12];
    size_t count;
    test_path loose, zip, pack;
} art_files;

static void add_bytes(art_files *art, const char *name, const void *bytes, size_t size) {
    art->entries[art->count++] = (zip_entry){name, memcpy(malloc(size), bytes, size), size, .method = 8};
    write_file(path_of("%s/%s", art->loose.text, name).text, bytes, size);
}

static void add_text(art_files *art, const char *name, const char *text) {
    add_bytes(art, name, with_double_quotes(text).text, strlen(text));
}

/* Each seed has other clear edges, so that a replacement is trimmed differently. */
static void add_picture(art_files *art, const char *name, int frames, int seed) {
    picture strip = patterned_picture(frames * SIDE, SIDE, (uint64_t)seed);
    picture_fill(strip, 0, seed % 2 * (SIDE - 1), frames * SIDE, 1, CLEAR);
    picture_fill(strip, 0, 0, seed % 3, SIDE, CLEAR);
    tg_bytes png = encode_png(strip);
    add_bytes(art, name, png.data, png.size);
    free(png.data);
}

static void begin_art(art_files *art) {
    test_path folder = scratch_folder();
    *art = (art_files){.loose = path_of("%s/art", folder.text),
                       .zip = path_of("%s/art.zip", folder.text),
                       .pack = path_of("%s/art.throng", folder.text)};
}

static void end_art(art_files *art) {
    write_zip(art->zip.text, art->entries);
    while (art->count) {
        char *bytes;
        memcpy((void *)&bytes, (const void *)&art->entries[--art->count].text, sizeof bytes);
        free(bytes);
    }
}

static void write_art(art_files *game, art_files *mod) {
    begin_art(game);
    add_picture(game, "hero.png", FRAMES, 1);
    add_picture(game, "door.png", FRAMES, 2);
    add_picture(game, "rock.png", 1, 3);
    add_picture(game, "bats/fly_1.png", 1, 4);
    add_picture(game, "bats/fly_2.png", 1, 5);
    add_text(game, "hero.json",
             "{'frames':{'a':{'frame':{'x':0,'y':0,'w':4,'h':4}},'b':{'frame':{'x':4,'y':0,'w':4,'h':4}}},"
             "'animations':{'walk':['a','b']},'meta':{'image':'hero.png'}}");
    add_text(game, "door.sheet.json",
             "{'throng_sheet':1,'sources':[{'path':'door.png','slice':{'grid':[4,4]}}],'clips':{"
             "'open':{'mode':'once','ms':300,'frames':[0,1,2]},'walk':{'mode':'pingpong','ms':170,'frames':[2,1,0]}}}");
    add_text(game, "rival.sheet.json",
             "{'throng_sheet':1,'sources':[{'path':'hero.json'}],'clips':{"
             "'open':{'mode':'once','ms':700,'frames':['b','a'],'next':'walk'}}}");
    end_art(game);
    throng_succeeds("pack", game->loose.text, "-o", game->pack.text);

    begin_art(mod);
    add_picture(mod, "hero.png", FRAMES, 6);
    add_picture(mod, "bats/fly_2.png", 1, 8);
    add_picture(mod, "bats/fly_3.png", 1, 9);
    add_text(mod, "door.sheet.json",
             "{'throng_sheet':1,'sources':[{'path':'door.png','slice':{'grid':[4,4]}}],'clips':{"
             "'open':{'mode':'once','ms':500,'frames':[2,0,1]},'dance':{'ms':90,'frames':[1,2]}}}");
    end_art(mod);
}

/* ---- A run ---- */

typedef struct step_result {
    char answers[512];
    throng_color pixels[ACTORS * SIDE * SIDE];
} step_result;

typedef struct run {
    scene *s;
    uint64_t seed;
    const char *mod_path; /* or NULL */
    throng_mount mod;
    throng_sheet sheets[COUNT(sheet_paths)];
    throng_sprite actors[ACTORS];
    step_result *result;
} run;

#define ANSWER(r, ...) \
    snprintf((r)->result->answers + strlen((r)->result->answers), \
             sizeof(r)->result->answers - strlen((r)->result->answers), __VA_ARGS__)

static throng_sheet any_sheet(run *r) {
    return r->sheets[random_next(&r->seed) % COUNT(sheet_paths)];
}

static throng_clip any_clip(run *r, throng_sheet sheet) {
    return throng_find_clip(r->s->context, sheet, clip_names[random_next(&r->seed) % COUNT(clip_names)]);
}

/* A game that changes its mounts waits for its sheets, as on a loading screen. */
static void toggle_mod(run *r) {
    throng_context *context = r->s->context;
    if (r->mod.id) {
        assert_int_equal(throng_remove_mount(context, r->mod), THRONG_OK);
        r->mod.id = 0;
    } else if (r->mod_path) {
        r->mod = throng_add_mount(context, &(throng_mount_desc){.path = r->mod_path, .priority = 1});
    }
    for (size_t i = 0; i < COUNT(sheet_paths); i++) {
        ANSWER(r, "waited %d; ", throng_wait_for_sheet(context, r->sheets[i]));
    }
}

static void ask(run *r, throng_sheet sheet) {
    throng_context *context = r->s->context;
    throng_sheet_info whole;
    throng_clip_info clip;
    throng_image_info image;
    ANSWER(r, "waited %d; ", throng_wait_for_sheet(context, sheet));
    throng_get_sheet_info(context, sheet, &whole);
    ANSWER(r, "%s has %u images and %u clips; ", whole.path, whole.image_count, whole.clip_count);
    throng_result result = throng_get_clip_info(context, any_clip(r, sheet), &clip);
    ANSWER(r, "clip %d %s %u %lld %g; ", result, TG_OR(clip.name, ""), clip.frame_count, (long long)clip.length,
           (double)clip.bounds.width);
    throng_get_image_info(context, throng_find_image_by_index(context, sheet, whole.image_count - 1), &image);
    ANSWER(r, "image %s %d %g; ", image.name, image.width, (double)image.pivot.x);
}

/* Playbacks are changed with no waiting, so often while their sheets are unloaded or streaming. */
static void make_a_call(run *r) {
    static const double speeds[] = {1, -1, 0, 0.5, -3};
    throng_context *context = r->s->context;
    throng_playback *playback = &r->actors[random_next(&r->seed) % ACTORS].playback;
    throng_sheet sheet = any_sheet(r);
    throng_time now = r->s->view.now += random_between(&r->seed, 0, 5) ? THRONG_SECOND / 7 : 200 * THRONG_SECOND;
    int call = random_between(&r->seed, 0, 11);
    for (size_t i = 0; call <= 6 && i < COUNT(sheet_paths); i++) {
        if (random_between(&r->seed, 0, 1)) {
            throng_unload_sheet(context, r->sheets[i]);
        }
    }
    switch (call) {
    case 0:
        throng_switch_clip(playback, any_clip(r, sheet), now);
        break;
    case 1:
        /* Long after a door has opened, it is closed. */
        *playback = throng_play(throng_find_clip(context, sheet, "open"), now - 200 * THRONG_SECOND);
        throng_set_speed(context, playback, -1, now);
        break;
    case 2:
        throng_set_speed(context, playback, speeds[random_next(&r->seed) % COUNT(speeds)], now);
        break;
    case 3:
        throng_set_paused(context, playback, !playback->paused, now);
        break;
    case 4:
        throng_seek(playback, random_between(&r->seed, -3, 9) * THRONG_SECOND / 4, now);
        break;
    case 5:
        ANSWER(r, "progress %d; ", throng_set_progress(context, playback, random_between(&r->seed, 0, 4) / 4.0, now));
        break;
    case 6:
        ANSWER(r, "swap %d; ", throng_swap_sheet(context, playback, sheet, now));
        break;
    case 7:
        throng_prefetch_sheet(context, sheet, random_between(&r->seed, 0, 3));
        break;
    case 8:
        throng_pin_sheet(context, sheet, random_between(&r->seed, 0, 1));
        break;
    case 9:
        toggle_mod(r);
        break;
    default:
        ask(r, sheet);
    }
}

/* Repeats the frame until nothing is on its way. A replaced image is still shown until its upload, a frame later. */
static void draw(run *r) {
    int settled = 0;
    UNTIL(settled == 3, {
        play(r->s, r->actors, ACTORS);
        settled = throng_get_progress(r->s->context).fraction == 1 ? settled + 1 : 0;
    });
    picture drawn = scene_draw(r->s, r->actors, ACTORS);
    memcpy(r->result->pixels, drawn.pixels, sizeof r->result->pixels);
    picture_free(drawn);
    for (int i = 0; i < ACTORS; i++) {
        throng_playback_state state = throng_get_playback_state(r->s->context, &r->actors[i].playback, r->s->view.now);
        ANSWER(r, "%u %.6f %d; ", state.frame, state.progress, state.finished);
    }
}

static void play_run(const char *game, const char *mod, bool streaming, uint64_t seed, step_result *results) {
    run r = {scene_open(&(throng_desc){.streaming = streaming}, ACTORS * SIDE, SIDE), seed, .mod_path = mod};
    throng_context *context = r.s->context;
    mount_path(r.s, game);
    throng_set_fallback(context, (throng_name){0}, throng_intern(context, "walk"));
    for (size_t i = 0; i < COUNT(sheet_paths); i++) {
        r.sheets[i] = throng_load_sheet(context, sheet_paths[i]);
    }
    for (int i = 0; i < ACTORS; i++) {
        r.actors[i] = clip_sprite(throng_find_clip(context, r.sheets[i % 4], i % 4 == 3 ? "fly" : "open"), i * SIDE, 0);
    }
    for (int step = 0; step < STEPS; step++) {
        r.result = memset(&results[step], 0, sizeof *results);
        make_a_call(&r);
        if (step % 2) {
            draw(&r);
        }
        test_log log = scene_take_log(r.s);
        require_that(log.errors == 0 || strstr(log.text, "it has no clip"), "%s", log.text);
    }
    scene_close(r.s);
}

TEST(the_source_of_the_art_and_streaming_make_no_difference) {
    static art_files game, mod;
    static step_result wanted[2][STEPS], got[STEPS];
    write_art(&game, &mod);
    const char *const sources[] = {game.loose.text, game.zip.text, game.pack.text};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        for (int modded = 0; modded < 2; modded++) {
            play_run(sources[0], modded ? mod.loose.text : NULL, false, seed, wanted[modded]);
            for (int way = 1; way < 6; way++) {
                const char *mod_path = seed % 2 ? mod.zip.text : mod.loose.text;
                play_run(sources[way / 2], modded ? mod_path : NULL, way % 2, seed, got);
                for (int step = 0; step < STEPS; step++) {
                    const step_result *right = &wanted[modded][step];
                    test_path which = path_of("seed %d, step %d, from %s, streaming %d, mod %d", (int)seed, step,
                                              sources[way / 2], way % 2, modded);
                    require_that(strcmp(got[step].answers, right->answers) == 0, "%s:\n%s\nnot\n%s", which.text,
                                 got[step].answers, right->answers);
                    require_that(memcmp(got[step].pixels, right->pixels, sizeof right->pixels) == 0,
                                 "%s: the frame differs", which.text);
                }
            }
        }
        require_that(memcmp(wanted[0], wanted[1], sizeof wanted[0]) != 0, "the mod made no difference to seed %d",
                     (int)seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_source_of_the_art_and_streaming_make_no_difference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
