/* Masks, filters and blend modes, on pixels. Expected values come from the formulas of the SWF specification. */
#include "exports.h"

#include "assets/game.h"
#include "cli/run.h"
#include "formats/pack/entries.h"

#include <math.h>

enum { SIDE = 32 };

/* The sprites "a" to "d" are red, green, blue and white. */
#define RECT(name, x, y, w, h) "{'ASI':{'N':'" name "','MX':[" #w ",0,0," #h "," #x "," #y "]}}"
#define AT(x, y) "'MX':[1,0,0,1," #x "," #y "]"
#define MASK(name, keys) "{'LN':'" name "','LT':'Clp','FR':[" keys "]}"
#define UNDER(name, keys) "{'Clpb':'" name "','FR':[" keys "]}"
#define SQUARE SYMBOL("square", STILL(RECT("b", 12, 12, 8, 8)))
#define PAIR SYMBOL("pair", STILL(RECT("a", 0, 0, 8, 8) "," RECT("b", 4, 0, 8, 8)))
#define HALF "'C':{'M':'CA','AM':0.5}"

static scene *s;

static int start(void **state) {
    s = scene_open(NULL, SIDE, SIDE);
    return start_reading(state);
}

static int finish(void **state) {
    scene_close(s);
    return finish_reading(state);
}

#define DRAWING_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

static picture draw_frame(const char *path, int frame) {
    throng_sprite sprite = throng_sprite_at(0, 0);
    sprite.playback = throng_play(throng_find_clip(s->context, throng_load_sheet(s->context, path), "main"), 0);
    s->view.now = THRONG_MILLISECOND * 40 * frame;
    return scene_draw(s, &sprite, 1);
}

static picture draw(const char *layers, const char *symbols) {
    return draw_frame(write_export(layers, symbols).text, 0);
}

static picture with_rect(picture onto, int x, int y, int width, int height, throng_color color) {
    picture_fill(onto, x, y, width, height, color);
    return onto;
}

static picture rect(int x, int y, int width, int height, throng_color color) {
    return with_rect(solid_picture(SIDE, SIDE, CLEAR), x, y, width, height, color);
}

static throng_color color_of(double red, double green, double blue, double alpha) {
    return throng_rgba((uint8_t)lround(red * 255), (uint8_t)lround(green * 255), (uint8_t)lround(blue * 255),
                       (uint8_t)lround(alpha * 255));
}

static double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

/* ---- Masks ---- */

TEST(a_mask_moves_nests_and_covers_only_its_own_layers) {
    test_path folder = write_export(
        MASK("m", KEY(0, 1, RECT("a", 2, 2, 4, 4)) "," KEY(1, 1, RECT("a", 6, 0, 20, 5)) "," KEY(2, 1, "")) "," UNDER(
            "m", KEY(0, 3, RECT("b", 0, 0, 10, 10))) "," LAYER(KEY(0, 3, RECT("c", 0, 20, 3, 3))),
        "");
    assert_picture(draw_frame(folder.text, 0), with_rect(rect(2, 2, 4, 4, GREEN), 0, 20, 3, 3, BLUE));
    assert_picture(draw_frame(folder.text, 1), with_rect(rect(6, 0, 4, 5, GREEN), 0, 20, 3, 3, BLUE));
    assert_picture(draw_frame(folder.text, 2), with_rect(rect(0, 0, 10, 10, GREEN), 0, 20, 3, 3, BLUE));

    /* The inner mask shows 4 to 12, turned a quarter and moved, and the outer one cuts that at x = 20. */
    assert_picture(
        draw("{'Layer_name':'m','Layer_type':'Clipper','FR':[" KEY(
                 0, 1, RECT("a", 0, 0, 20, 32)) "]},{'Clipped_by':'m',"
                                                "'FR':[" KEY(0, 1, INSTANCE("in", "'MX':[0,1,-1,0,26,1]")) "]}",
             SYMBOL("in",
                    MASK("m", KEY(0, 1, RECT("a", 4, 4, 8, 8))) "," UNDER("m", KEY(0, 1, RECT("c", 0, 0, 30, 30))))),
        rect(14, 5, 6, 8, BLUE));
}

TEST(a_mask_counts_for_its_shape_alone) {
    test_path folder =
        write_export(MASK("m", KEY(0, 1, INSTANCE("in", HALF ",'F':{'BLF':{'BLX':9,'BLY':9}}"))) "," UNDER(
                         "m", KEY(0, 1, RECT("b", 0, 0, 30, 30))),
                     SYMBOL("in", STILL(RECT("a", 1, 1, 4, 4) "," RECT("a", 9, 1, 2, 2))));
    write_art(path_of("%s/spritemap1.png", folder.text).text, "hGBW");
    assert_picture(draw_frame(folder.text, 0), with_rect(rect(1, 1, 4, 4, GREEN), 9, 1, 2, 2, GREEN));
}

TEST(masked_parts_keep_their_colours_and_blend_modes) {
    picture drawn = draw(MASK("m", KEY(0, 1, RECT("a", 0, 0, 14, 32))) "," UNDER(
                             "m", KEY(0, 1, INSTANCE("square", "'B':0," HALF))) "," STILL(RECT("a", 0, 0, 32, 32)),
                         SQUARE);
    assert_picture_near(drawn, with_rect(rect(0, 0, 32, 32, RED), 12, 12, 2, 8, color_of(1, 0.5, 0, 1)), 1, "added");
}

/* ---- Filters ---- */

/* One axis of the square from 12 to 20 after so many passes of a box of that size. */
static double blurred(int at, double size, int passes) {
    if (passes == 0 || size <= 1) {
        return at >= 12 && at < 20;
    }
    double sum = 0;
    for (int i = -(int)size; i <= (int)size; i++) {
        sum += saturate(size / 2 + 0.5 - abs(i)) * blurred(at + i, size, passes - 1);
    }
    return sum / size;
}

static picture draw_filtered(const char *filters) {
    return draw(path_of(STILL(INSTANCE("square", "'ST':'MC',%s")), filters).text, SQUARE);
}

TEST(a_blur_is_a_box_for_each_level_of_quality_in_every_spelling) {
    static const struct {
        const char *text;
        double x, y;
        int passes;
    } cases[] = {
        {"'F':{'BLF':{'BLX':4.0,'BLY':7.0,'Q':1}}", 4, 7, 1},
        {"'filters':{'BlurFilter':{'blurX':5.5,'blurY':0,'quality':2}}", 5.5, 0, 2},
        {"'F':[{'N':'BLF','BLX':3,'BLY':6,'Q':3}]", 3, 6, 3},
        {"'F':[{'N':'BF','BLX':9,'BLY':2,'Q':1}]", 9, 2, 1},
        {"'filters':[{'name':'blurFilter','blurX':5,'blurY':5},{'name':'blurFilter','blurX':5,'blurY':5}]", 5, 5, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        picture expected = solid_picture(SIDE, SIDE, CLEAR);
        for (int p = 0; p < SIDE * SIDE; p++) {
            double alpha =
                blurred(p % SIDE, cases[i].x, cases[i].passes) * blurred(p / SIDE, cases[i].y, cases[i].passes);
            expected.pixels[p] = color_of(0, alpha, 0, alpha);
        }
        assert_picture_near(draw_filtered(cases[i].text), expected, 1, "%s", cases[i].text);
    }
}

TEST(filters_are_not_scaled_or_turned_with_their_parents_but_take_their_colour) {
    picture upright = draw_filtered("'F':{'DSF':{'BLX':5,'BLY':2,'DST':3,'AL':0,'C':'#FF0000'}}");
    const char *symbols = SYMBOL("dot", STILL(SPRITE("b"))) "," SYMBOL(
        "in", STILL(INSTANCE("dot", "'F':{'DSF':{'BLX':5,'BLY':2,'DST':3,'AL':0,'C':'#FF0000'}}")));
    assert_picture_near(draw(STILL(INSTANCE("in", "'MX':[0,8,-8,0,20,12]")), symbols), upright, 1, "turned");
    for (int p = 0; p < SIDE * SIDE; p++) {
        upright.pixels[p] = color_of(0, 0, upright.pixels[p].a / 510.0, upright.pixels[p].a / 510.0);
    }
    assert_picture_near(
        draw(STILL(INSTANCE("in", "'MX':[8,0,0,8,12,12],'C':{'M':'AD','RM':0,'GM':0,'BO':255,'AM':0.5}")), symbols),
        upright, 1, "tinted");
}

#define GLOW "'BLX':5,'BLY':4,'Q':2,'C':'#FF0000'"

TEST(glows_and_shadows_follow_their_switches) {
    static const struct {
        const char *text;
        int x, y;
        double strength, alpha;
        bool inner, knockout, hidden;
    } cases[] = {
        {"{'GF':{" GLOW ",'A':1.0,'STR':100.0,'KK':false,'IN':false}}", 0, 0, 1, 1, false, false, false},
        {"{'GlowFilter':{" GLOW ",'alpha':0.5,'strength':300,'knockout':true}}", 0, 0, 3, 0.5, false, true, false},
        {"[{'N':'GF'," GLOW ",'STR':150,'IN':true}]", 0, 0, 1.5, 1, true, false, false},
        {"{'DSF':{" GLOW ",'A':0.6,'AL':90,'DST':4}}", 0, 4, 1, 0.6, false, false, false},
        {"[{'N':'DSF'," GLOW ",'A':180,'D':3,'HO':true}]", -3, 0, 1, 1, false, false, true},
        {"[{'name':'dropShadowFilter'," GLOW ",'angle':0,'distance':2,'inner':true,'knockout':true}]", 2, 0, 1, 1, true,
         true, false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        picture expected = solid_picture(SIDE, SIDE, CLEAR);
        for (int p = 0; p < SIDE * SIDE; p++) {
            double object = blurred(p % SIDE, 0, 0) * blurred(p / SIDE, 0, 0);
            double cast = blurred(p % SIDE - cases[i].x, 5, 2) * blurred(p / SIDE - cases[i].y, 4, 2);
            double glow = cases[i].alpha * saturate((cases[i].inner ? 1 - cast : cast) * cases[i].strength);
            glow *= cases[i].inner ? object : cases[i].hidden ? 1 : 1 - object;
            object *= cases[i].knockout || cases[i].hidden ? 0 : 1 - glow;
            expected.pixels[p] = color_of(glow, object, 0, glow + object);
        }
        assert_picture_near(draw_filtered(path_of("'F':%s", cases[i].text).text), expected, 2, "%s", cases[i].text);
    }
}

TEST(bevels_and_gradients_colour_their_edges) {
    picture inner = with_rect(with_rect(rect(12, 12, 8, 8, GREEN), 12, 12, 2, 8, WHITE), 18, 12, 2, 8, BLUE);
    assert_picture(draw_filtered("'F':[{'N':'BF','D':2,'A':0,'TP':'inner','HC':'#FFFFFF','SC':'#0000FF'}]"), inner);
    picture outer = with_rect(rect(12, 10, 8, 2, RED), 12, 20, 8, 2, BLUE);
    assert_picture(draw_filtered("'F':{'GBF':{'DST':2,'AL':90,'TP':'outer','KK':true,'GE':[{'R':0,'C':'#0000FF'},"
                                 "{'R':0.5,'C':'#000000','A':0},{'R':1,'C':'#FF0000'}]}}"),
                   outer);
    /* Beside the square, a box of 5 holds two fifths of it, and then one. */
    picture glow = draw_filtered("'F':[{'N':'GGF','BLX':5,'TP':'outer','GE':[{'R':0,'C':'#FF0000','A':0},"
                                 "{'R':0.2,'C':'#FF0000','A':1},{'R':0.6,'C':'#0000FF','A':1}]}]");
    assert_pixel_near(glow, 11, 15, color_of(0.5, 0, 0.5, 1), 1);
    assert_pixel_near(glow, 10, 15, RED, 1);
    assert_pixel(glow, 9, 15, CLEAR);
}

TEST(adjust_color_follows_its_four_sliders) {
    /* From (51, 102, 153), which the inner tint gives before the filter. */
    static const struct {
        const char *sliders;
        throng_color color;
    } cases[] = {{"'BRT':20", {71, 122, 173, 255}},
                 {"'CT':50", {39, 141, 243, 255}},                      /* 2 x - 63.5 */
                 {"'brightness':-40,'contrast':50", {0, 61, 163, 255}}, /* brightness comes first */
                 {"'SAT':-100", {90, 90, 90, 255}},                     /* 0.3086, 0.6094 and 0.082 */
                 {"'H':180", {139, 88, 37, 255}}};                      /* twice the luma of 94.8, less x */
    for (size_t i = 0; i < COUNT(cases); i++) {
        picture drawn = draw(path_of(STILL(INSTANCE("in", "'F':{'ACF':{%s}}")), cases[i].sliders).text,
                             SQUARE "," SYMBOL("in", STILL(INSTANCE("square", "'C':{'M':'T','TC':'#336699','TM':1}"))));
        assert_picture_near(drawn, rect(12, 12, 8, 8, cases[i].color), 1, "%s", cases[i].sliders);
    }
}

TEST(a_layer_has_effects_on_all_its_elements_together) {
    picture drawn =
        draw("{'FR':[{'I':0,'B':7," HALF ",'E':[" RECT("a", 0, 0, 8, 8) "," RECT("b", 4, 0, 8, 8) "]}]}", "");
    assert_picture_near(
        drawn, with_rect(rect(0, 0, 4, 8, color_of(0.5, 0, 0, 0.5)), 4, 0, 8, 8, color_of(0, 0.5, 0, 0.5)), 1, "faded");
    assert_picture(draw("{'FR':[{'I':0,'F':[{'N':'BLF','BLX':4,'BLY':4}],'E':[" GRAPHIC("square") "]}]}", SQUARE),
                   draw_filtered("'F':[{'N':'BLF','BLX':4,'BLY':4}]"));
}

/* ---- Blend modes ---- */

static const char *const modes[] = {"add",    "multiply", "screen",    "subtract", "lighten",
                                    "darken", "invert",   "hardlight", "overlay",  "difference"};

static double mixed(size_t mode, double behind, double source) {
    double multiply = behind * source, screen = 1 - (1 - behind) * (1 - source);
    return saturate((double[]){behind + source, multiply, screen, behind - source, fmax(behind, source),
                               fmin(behind, source), 1 - behind, source < 0.5 ? 2 * multiply : 2 * screen - 1,
                               behind < 0.5 ? 2 * multiply : 2 * screen - 1, fabs(behind - source)}[mode]);
}

#define SOURCE(rest) INSTANCE("square", "'C':{'M':'T','TC':'#CC3399','TM':1}," rest)
#define GROUND INSTANCE("square", "'MX':[4,0,0,4,-48,-48],'C':{'M':'T','TC':'#33CC66','TM':1}")

TEST(blend_modes_meet_the_game_and_the_art_behind_them) {
    const throng_color ground = {0x33, 0xCC, 0x66, 255};
    for (size_t mode = 0; mode < COUNT(modes); mode++) {
        picture expected = with_rect(solid_picture(SIDE, SIDE, ground), 12, 12, 8, 8,
                                     color_of(mixed(mode, 0.2, 0.8), mixed(mode, 0.8, 0.2), mixed(mode, 0.4, 0.6), 1));
        test_path source = path_of(SOURCE("'blend':'%s'"), modes[mode]);
        test_path both = path_of(STILL(GROUND ",%s"), source.text);
        s->view.clear_color = CLEAR;
        assert_picture_near(draw(both.text, SQUARE), expected, 2, "%s over art", modes[mode]);
        assert_picture_near(
            draw(STILL(INSTANCE("in", "'B':7")), path_of(SQUARE "," SYMBOL("in", "%s"), both.text).text), expected, 2,
            "%s in a layer", modes[mode]);
        s->view.clear_color = ground;
        picture live = draw(path_of(STILL("%s"), source.text).text, SQUARE);
        assert_picture_near(live, expected, 2, "%s over the game", modes[mode]);
    }
}

TEST(a_blended_symbol_is_composed_first) {
    s->view.clear_color = BLUE;
    picture expected =
        with_rect(with_rect(solid_picture(SIDE, SIDE, BLUE), 0, 0, 4, 8, MAGENTA), 4, 0, 8, 8, color_of(0, 1, 1, 1));
    assert_picture(draw(STILL(INSTANCE("pair", "'B':0")), PAIR), expected);
    assert_picture(draw(STILL(INSTANCE("pair", "'IN':'_bl0_light'")), PAIR), expected);
    assert_picture(draw(STILL(INSTANCE("pair", "'IN':'eye_blink'")), PAIR), draw(STILL(GRAPHIC("pair")), PAIR));
}

TEST(erase_and_alpha_cut_the_layer_around_them) {
    const char *symbols =
        SQUARE "," SYMBOL("erased", STILL(RECT("a", 0, 0, 32, 32) "," INSTANCE("square", "'B':4"))) "," SYMBOL(
            "thinned", STILL(RECT("a", 0, 0, 32, 32) "," INSTANCE("square", "'B':1,'C':{'M':'CA','AM':0.2}")));
    assert_picture(draw(STILL(INSTANCE("erased", "'B':7")), symbols),
                   with_rect(rect(0, 0, 32, 32, RED), 12, 12, 8, 8, CLEAR));
    assert_picture(draw(STILL(INSTANCE("thinned", "'B':7")), symbols),
                   with_rect(rect(0, 0, 32, 32, RED), 12, 12, 8, 8, color_of(0.2, 0, 0, 0.2)));
    assert_picture(draw(STILL(GRAPHIC("erased")), symbols), rect(0, 0, 32, 32, RED));
}

/* ---- What is stored ---- */

#define BLURRED(rest) INSTANCE("abcd", "'ST':'MC','F':{'BLF':{'BLX':3,'BLY':3}}," rest)

TEST(equal_renders_are_stored_once) {
    /* Four sprites, and a blur of each, however the movie clip moves and fades. */
    test_path folder =
        write_export(LAYER(KEY(0, 3, BLURRED(AT(4, 4))) "," KEY(3, 9, BLURRED(AT(9, 7.5) "," HALF))), ABCD);
    assert_int_equal(load(folder.text)->images.count, 8);
    assert_pixel_near(draw_frame(folder.text, 2), 3, 3, color_of(0, 0, 1 / 9.0, 1 / 9.0), 1);
    /* A mask makes no image for what is wholly inside or outside it, and one for two cuts that come out alike. */
    const tg_sheet *sheet = load(
        write_export(MASK("m", KEY(0, 1, RECT("d", 0, 0, 4, 9)) "," KEY(1, 1, RECT("d", -5, -5, 9, 20))) "," UNDER(
                         "m", KEY(0, 2, RECT("a", 1, 1, 2, 2) "," RECT("b", 9, 0, 2, 2) "," RECT("c", 2, 5, 4, 2))),
                     "")
            .text);
    check_frames(sheet, "main", "amain (rendered) amain (rendered)");
    assert_int_equal(sheet->images.count, 5);
}

TEST(renders_shrink_to_fit_the_limits_or_are_refused_unmade) {
    test_path folder = write_export(STILL(BLURRED("'MX':[400,0,0,400,0,0]")), ABCD);
    reader.limits.decoded_bytes = 64 << 10;
    check_refused(folder.text, THRONG_ERROR_LIMIT, "symbol 'abcd': rendering needs more than 65536 bytes");
    require(memory.peak_bytes < 256 << 10);
    reader.limits.decoded_bytes = TG_MIB;
    const tg_sheet *sheet = load(folder.text);
    assert_contains(warnings.text, "1/4 of their resolution");
    assert_in_range(sheet->images.items[4].width, 100, 104);
    assert_near(sheet->clips.items[0].bounds.right, 404, 4);
}

#define EVERYTHING \
    MASK("m", KEY(0, 1, RECT("a", 0, 0, 16, 32))) \
    "," UNDER("m", KEY(0, 1, \
                       SOURCE("'B':9,'F':{'GF':{'BLX':4}}") "," INSTANCE("pair", "'B':11") "," INSTANCE( \
                           "pair", "'B':0," AT(0, 20)))) "," STILL(GROUND)

TEST(effects_survive_packs_exports_eviction_and_reloading) {
    test_path folder = write_export(EVERYTHING, SQUARE "," PAIR), out = scratch_folder();
    test_path file = path_of("%s/Animation.json", folder.text), pack = path_of("%s/a.pack", out.text);
    picture expected = draw_frame(file.text, 0);
    assert_pixel_near(expected, 13, 15, color_of(0.16, 0.16, 0.24, 1), 1);
    sweep_allocations(file.text);
    assert_contains(throng_succeeds("info", file.text, "--json").out, "\"blend\": \"multiply\"");
    throng_succeeds("export", file.text, "-o", path_of("%s/flat", out.text).text);
    assert_picture(draw_frame(path_of("%s/flat/Animation.json", out.text).text, 0), expected);
    throng_succeeds("pack", folder.text, "-o", pack.text);

    scene_close(s);
    s = scene_open(&(throng_desc){.budgets = {.ram_bytes = 1, .decay_frames = 2}}, SIDE, SIDE);
    for (int round = 0; round < 2; round++) {
        assert_picture(draw_frame(file.text, 0), expected);
        require(throng_get_stats(s->context).files_read > 0);
        for (int idle = 0; idle < 5; idle++) {
            scene_draw(s, NULL, 0);
        }
    }
    write_json(folder, "Animation.json",
               "{'AN':" SYMBOL("main", STILL(INSTANCE("square", "'F':{'ACF':{'BRT':51}}"))) ",'SD':{'S':[" SQUARE
                                                                                            "]},'MD':{'FRT':25}}");
    UNTIL(pixel_at(draw_frame(file.text, 0), 0, 0)->a == 0, (void)0);
    assert_picture(draw_frame(file.text, 0), rect(12, 12, 8, 8, color_of(0.2, 1, 0.2, 1)));
    scene_close(s);
    s = scene_open(NULL, SIDE, SIDE);
    throng_add_mount(s->context, &(throng_mount_desc){.path = pack.text});
    assert_picture(draw_frame("Animation.json", 0), expected);
}

static uint32_t packed_version(const char *layers) {
    test_path path = path_of("%s/a.pack", scratch_folder().text);
    throng_succeeds("pack", write_export(layers, SQUARE).text, "-o", path.text);
    size_t size;
    uint8_t *bytes = read_file(path.text, &size);
    tg_pack pack;
    tg_error error;
    require(tg_pack_open(&pack, reader.allocator, &(tg_pack_input){.user = bytes, .size = size}, &error));
    uint32_t version = tg_pack_find(&pack, "Animation.json", TG_PACK_SHEET)->version;
    tg_pack_close(&pack);
    free(bytes);
    return version;
}

TEST(only_a_sheet_with_blend_modes_is_too_new_for_the_first_release) {
    assert_int_equal(packed_version(STILL(INSTANCE("square", "'F':{'BLF':{'BLX':3}}"))), 1);
    assert_int_equal(packed_version(STILL(INSTANCE("square", "'B':0"))), 2);
}

TEST(a_sheet_file_gives_parts_and_poses_blend_modes) {
    test_path folder = write_export(STILL(SPRITE("a")), "");
    write_json(folder, "a.sheet.json",
               "{'throng_sheet':1,'sources':[{'path':'spritemap1.json'}],'poses':{'p':[{'image':'a','blend':'add'}]},"
               "'clips':{'main':{'frames':[{'parts':[{'pose':'p'},{'pose':'p','blend':'darken'},{'image':'b'}]}]}}}");
    const tg_sheet *sheet = load(path_of("%s/a.sheet.json", folder.text).text);
    const tg_part *parts = sheet->parts.items + frame_of(sheet, "main", 0)->parts.first;
    assert_int_equal(parts[0].blend, THRONG_BLEND_ADD);
    assert_int_equal(parts[1].blend, THRONG_BLEND_DARKEN);
    assert_int_equal(parts[2].blend, THRONG_BLEND_NORMAL);
}

TEST(the_shared_cases_are_right) {
    assert_pixel(draw_frame(case_path("animate-blend/a").text, 0), 0, 0, YELLOW);
    assert_picture(draw_frame(case_path("animate-mask/a").text, 0), rect(0, 0, 1, 1, RED));
    assert_pixel_near(draw_frame(case_path("animate-filter/a").text, 0), 1, 1, color_of(0, 0.0625, 0, 0.0625), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAWING_TEST(a_mask_moves_nests_and_covers_only_its_own_layers),
        DRAWING_TEST(a_mask_counts_for_its_shape_alone),
        DRAWING_TEST(masked_parts_keep_their_colours_and_blend_modes),
        DRAWING_TEST(a_blur_is_a_box_for_each_level_of_quality_in_every_spelling),
        DRAWING_TEST(filters_are_not_scaled_or_turned_with_their_parents_but_take_their_colour),
        DRAWING_TEST(glows_and_shadows_follow_their_switches),
        DRAWING_TEST(bevels_and_gradients_colour_their_edges),
        DRAWING_TEST(adjust_color_follows_its_four_sliders),
        DRAWING_TEST(a_layer_has_effects_on_all_its_elements_together),
        DRAWING_TEST(blend_modes_meet_the_game_and_the_art_behind_them),
        DRAWING_TEST(a_blended_symbol_is_composed_first),
        DRAWING_TEST(erase_and_alpha_cut_the_layer_around_them),
        DRAWING_TEST(equal_renders_are_stored_once),
        DRAWING_TEST(renders_shrink_to_fit_the_limits_or_are_refused_unmade),
        DRAWING_TEST(effects_survive_packs_exports_eviction_and_reloading),
        DRAWING_TEST(only_a_sheet_with_blend_modes_is_too_new_for_the_first_release),
        DRAWING_TEST(a_sheet_file_gives_parts_and_poses_blend_modes),
        DRAWING_TEST(the_shared_cases_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
