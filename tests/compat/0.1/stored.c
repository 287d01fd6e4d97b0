/* The files that this release stored open whole. What is expected is worked out from their sources, in "art":
 *
 *     strip.png    (12 x, 50 y, 200) in cells of 4 by 4 at x = 1, 6 and 11 and y = 1; the third lacks its top row
 *     props.png    (90, 15 x, 30 y) in squares of 6 at (1, 1) and of 4 at (10, 2)
 *     figure.gltf  a white quad from (-0.5, 0) to (0.5, 2), with its foot on the bone "hip" and its top on "hand", at
 *                  (0, 1, 0); and a still triangle. "walk" takes the hip 2 along z in 1 s, and "wave" the hand 1 along
 *                  x in 2 s
 *
 *     throng pack art -o game.throng --usage tour.usage
 *     throng bake art/figure.gltf -o figure.throng --mode vertex --root-motion hip --play wave=once */
#include "window.h"

static canvas c;
static throng_sheet hero;

static throng_image image(const char *name) {
    return throng_find_image(c.throng, hero, name);
}

static throng_sprite showing(const char *clip, throng_time now) {
    throng_sprite sprite = throng_sprite_at(8, 8);
    sprite.playback = throng_play(throng_find_clip(c.throng, hero, clip), -now);
    return sprite;
}

static void check_images(void) {
    throng_sheet_info sheet;
    SUCCEEDS(throng_get_sheet_info(c.throng, hero, &sheet));
    CHECK(is_text(sheet.path, "hero.sheet.json") && sheet.image_count == 6 && sheet.clip_count == 4);
    throng_image_info info;
    SUCCEEDS(throng_get_image_info(c.throng, image("prop/crate"), &info));
    CHECK(info.sheet.id == hero.id && is_text(info.name, "prop/crate") && info.width == 6 && info.height == 6);
    CHECK(info.density == 2 && is_point(info.pivot, 1, 3) && !info.nine_slice);
    SUCCEEDS(throng_get_image_info(c.throng, image("panel"), &info));
    CHECK(info.nine_slice && is_inset(info.borders, 1, 1, 1, 2) && is_inset(info.padding, 2, 1, 0, 1));

    for (int cell = 0; cell < 4; cell++) {
        throng_sprite sprite = throng_sprite_at(2, 4);
        sprite.image = image((char[]){(char)('0' + cell), 0});
        show_sprite(&c, &sprite);
        for (int i = 0; i < 16; i++) {
            throng_color pixel = c.pixels[i / 4][i % 4];
            bool clear = cell == 3 || (cell == 2 && i < 4);
            CHECK(clear ? !pixel.a : is_color(pixel, 12 * (1 + 5 * cell + i % 4), 50 * (1 + i / 4), 200, 255));
        }
    }

    /* At twice its size a pixel is a unit. Its middle two columns repeat. */
    throng_sprite panel = throng_sprite_at(0, 0);
    panel.image = image("panel");
    panel.scale_x = panel.scale_y = 2;
    panel.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {3, 2}};
    show_sprite(&c, &panel);
    const int columns[] = {10, 11, 12, 11, 12, 13};
    for (int x = 0; x < 6; x++) {
        CHECK(covers(&c, 0, 0, 6, 4) && is_color(c.pixels[3][x], 90, 15 * columns[x], 30 * 5, 255));
    }
    panel.material = throng_load_material(c.throng, "invert.glsl");
    show_sprite(&c, &panel);
    CHECK(is_color(c.pixels[0][0], 255 - 90, 255 - 150, 255 - 60, 255));
}

static throng_clip_info clip_info(throng_sheet sheet, const char *name) {
    throng_clip_info info;
    SUCCEEDS(throng_get_clip_info(c.throng, throng_find_clip(c.throng, sheet, name), &info));
    CHECK(info.sheet.id == sheet.id && is_text(info.name, name));
    return info;
}

static bool has_event(const char *clip, const char *name, throng_time when) {
    throng_sprite sprite = showing(clip, 0);
    throng_events events = throng_events_between(&sprite.playback, 0, when + 1);
    bool found = false;
    for (throng_event event; throng_next_event(c.throng, &events, &event);) {
        found |= event.name.id == throng_intern(c.throng, name).id && event.time == when;
    }
    return found;
}

static void check_clips(void) {
    throng_clip walk = throng_find_clip_anywhere(c.throng, "walk");
    throng_clip_info info = clip_info(hero, "walk");
    CHECK(info.frame_count == 3 && info.length == 500 * MS && info.mode == THRONG_MODE_LOOP && !info.next.id);
    CHECK(is_rect(info.bounds, -2, -4, 4, 4));
    throng_frame_info frame;
    SUCCEEDS(throng_get_frame_info(c.throng, walk, 1, &frame));
    CHECK(frame.start == 125 * MS && frame.hold == 250 * MS && frame.part_count == 1 &&
          frame.image.id == image("1").id);
    info = clip_info(hero, "back");
    throng_mode mode = info.mode;
    CHECK(mode == THRONG_MODE_PINGPONG && info.reverse && info.repeat == 3);
    info = clip_info(hero, "hit");
    CHECK(info.mode == THRONG_MODE_ONCE && info.next.id == walk.id && 2 * info.length == 325 * MS);
    CHECK(clip_info(hero, "wave").mode == THRONG_MODE_MANUAL);
    CHECK(has_event("walk", "step", 125 * MS) && has_event("hit", "ouch", 0));

    throng_marker markers[2];
    throng_sprite sprite = showing("walk", 0);
    CHECK(throng_get_markers(c.throng, &sprite, 0, throng_intern(c.throng, "hand"), markers, 2) == 1);
    CHECK(is_point(markers[0].position, 9, 5));
    sprite = showing("hit", 0);
    CHECK(throng_get_markers(c.throng, &sprite, 0, throng_intern(c.throng, "hurt"), markers, 2) == 2);
    CHECK(is_rect(markers[0].bounds, 7, 6, 3, 2) && is_rect(markers[1].bounds, 13, 14, 0, 0));

    /* The arm is twice as long, turned a quarter, and 10 to the right. The part before it is sheared and all green. */
    sprite = showing("wave", 0);
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 18, 4, 4, 8) && is_color(c.pixels[4][21], 72, 50, 200, 255));
    SUCCEEDS(throng_set_progress(c.throng, &sprite.playback, 1, 0));
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 7, 4, 15, 8) && is_color(c.pixels[8][7], 72, 255, 200, 255));
}

/* How many pixels the figure's body covers, at 8 to a unit, to the right of x = 1, where only a wave takes it. */
static int count_waving_pixels(throng_model model, const throng_individual *one, throng_time now) {
    typedef void clear_function(unsigned);
    typedef void read_function(int, int, int, int, unsigned, unsigned, void *);
    enum { COLOR_AND_DEPTH = 0x4100, RGBA = 0x1908, BYTES = 0x1401 };
    void *addresses[] = {SDL_GL_GetProcAddress("glClear"), SDL_GL_GetProcAddress("glReadPixels")};
    clear_function *clear;
    read_function *read;
    memcpy(&clear, &addresses[0], sizeof clear);
    memcpy(&read, &addresses[1], sizeof read);

    throng_crowd crowd = throng_create_crowd(c.throng, model);
    throng_add_member(c.throng, crowd, one);
    throng_scene scene = {.view_projection = {0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, -0.1F, 0, 0, -0.5F, 0, 1}};
    clear(COLOR_AND_DEPTH);
    SUCCEEDS(throng_draw_crowd(c.throng, crowd,
                               &(throng_view){.now = now, .width = SIDE, .height = SIDE, .scene = &scene}, NULL));
    read(0, 0, SIDE, SIDE, RGBA, BYTES, c.pixels);
    SUCCEEDS(throng_destroy_crowd(c.throng, crowd));
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += i % SIDE >= 24 && c.pixels[i / SIDE][i % SIDE].r > 0;
    }
    return count;
}

static void check_figure(const char *path, bool baked_apart) {
    throng_model model = throng_load_model(c.throng, path, NULL);
    throng_sheet clips = throng_model_sheet(model);
    throng_model_info info;
    SUCCEEDS(throng_get_model_info(c.throng, model, &info));
    throng_encoding encoding = baked_apart ? THRONG_ENCODING_VERTEX : THRONG_ENCODING_BONE;
    CHECK(info.encoding == encoding && info.root_motion == baked_apart && info.vertex_count == 7 &&
          info.triangles[0] == 3);
    CHECK(clip_info(clips, "walk").length == THRONG_SECOND && clip_info(clips, "wave").length == 2 * THRONG_SECOND);
    CHECK(clip_info(clips, "wave").mode == (baked_apart ? THRONG_MODE_ONCE : THRONG_MODE_LOOP));

    throng_individual one = throng_individual_at(0, 0, 0);
    one.motion.playbacks[0] = throng_play(throng_find_clip(c.throng, clips, "walk"), 0);
    throng_transform hand;
    throng_vec3 travel;
    SUCCEEDS(throng_get_individual_marker(c.throng, model, &one, 750 * MS, throng_intern(c.throng, "hand"), &hand));
    SUCCEEDS(throng_get_root_motion(c.throng, model, &one.motion, 0, 750 * MS, &travel));
    CHECK(is_place(hand.position, 0, 1, baked_apart ? 0 : 1.5F) && is_place(travel, 0, 0, baked_apart ? 1.5F : 0));

    /* At the end, a triangle of 4 by 8 pixels is over the line. */
    one.motion.playbacks[0] = throng_play(throng_find_clip(c.throng, clips, "wave"), 0);
    CHECK(count_waving_pixels(model, &one, 900 * MS) == 0 && count_waving_pixels(model, &one, 1999 * MS) == 16);
}

static void check_sections(void) {
    SUCCEEDS(throng_prefetch_section(c.throng, "cave", 0));
    while (throng_get_progress(c.throng).fraction < 1) {
        throng_end_frame(c.throng);
    }
    CHECK(throng_is_resident(c.throng, image("1")) && throng_is_resident(c.throng, image("prop/crate")));
    CHECK(!throng_is_resident(c.throng, image("panel")));
}

/* stored FOLDER|PACK: all but a folder must have the sections of tour.usage. */
int main(int argc, char **argv) {
    CHECK(argc == 2);
    open_window();
    open_canvas(&c, (throng_desc){.gl_loader = SDL_GL_GetProcAddress});
    check_figure("figure.throng", true);
    SUCCEEDS(throng_destroy_model(c.throng, throng_load_model(c.throng, "figure.throng", NULL)));
    CHECK(throng_add_mount(c.throng, &(throng_mount_desc){.path = argv[1]}).id != 0);
    hero = throng_find_sheet(c.throng, "hero");
    if (!is_text(argv[1], "art")) {
        check_sections();
    }
    check_images();
    check_clips();
    check_figure("figure.gltf", false);
    CHECK(throng_last_error(c.throng).code == THRONG_OK);
    throng_destroy(c.throng);
    SDL_Quit();
    return 0;
}
