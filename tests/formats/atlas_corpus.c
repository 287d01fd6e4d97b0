/* Real packed atlases, against the pictures that were packed. */
#include "formats/reading.h"

TEST(aseprite_exports_equal_their_sources) {
    static const char *const pairs[][2] = {
        {"kenney-player/player.json", "kenney-player/player.ase"},
        {"deliveryman/16x16Deliveryman.json", "deliveryman/16x16Deliveryman.aseprite"},
        {"boonga/boonga.json", "boonga/boonga.ase"},
        {"kayahr/kayahr.aseprite.json", "kayahr/kayahr.aseprite"}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        check_same_sheet(load_corpus(path_of("aseprite-json/%s", pairs[i][0]).text),
                         load_corpus(path_of("aseprite-json/%s", pairs[i][1]).text));
    }
    assert_string_equal(warnings.text, "");
}

TEST(aseprite_exports_keep_holds_and_hit_boxes) {
    const tg_sheet *digits = load_corpus("aseprite-json/digits/0123456789.json");
    assert_int_equal(clip_named(digits, "0")->frames.count, 10);
    assert_int_equal(frame_of(digits, "0", 0)->hold, 500 * THRONG_MILLISECOND);
    const tg_sheet *player = load_corpus("aseprite-json/hitboxes/playerAnimation.json");
    check_clip(player, "walk down", "player 1.aseprite player 2.aseprite");
    const tg_marker *body = &player->markers.items[frame_of(player, "idle down", 0)->markers.first];
    assert_string_equal(body->name, "body-hit-box");
    assert_near(body->box.x, 12 - 32, 0);
    assert_string_equal(warnings.text, "");
}

static void check_against_originals(const char *atlas, const char *folder, uint32_t count) {
    const tg_sheet *sheet = load_corpus(atlas);
    assert_int_equal(sheet->images.count, count);
    for (uint32_t i = 0; i < count; i++) {
        const tg_image *image = &sheet->images.items[i];
        const tg_picture *original = load_corpus_picture(path_of("%s/%s", folder, image->name).text);
        assert_int_equal(image->height, original->height);
        check_matches_picture(image, original, 0);
        check_pivot(image, original->width / 2.0, original->height / 2.0);
    }
}

TEST(texturepacker_frames_equal_what_was_packed) {
    check_against_originals("texturepacker/boy/boy_atlas.json", "texturepacker/boy", 6);
    check_against_originals("texturepacker/scene/atlas.json", "texturepacker/scene/atlas", 17);
    assert_string_equal(warnings.text, "");
}

static void check_same_images(const tg_sheet *a, const tg_sheet *b) {
    assert_int_equal(a->images.count, b->images.count);
    for (uint32_t i = 0; i < a->images.count; i++) {
        check_same_pixels(&a->images.items[i], image_named(b, a->images.items[i].name));
    }
}

TEST(a_pixi_multipack_is_whole_from_either_page) {
    const tg_sheet *doubled = load_corpus("texturepacker/pixi/building1@2x.json");
    assert_near(doubled->images.items[0].density, 2, 0);
    assert_near(load_corpus("texturepacker/pixi/building1.json")->images.items[0].density, 0.5, 0);
    for (int page = 0; page < 2; page++) {
        const tg_sheet *sheet = load_corpus(path_of("texturepacker/pixi/building1-%d.json", page).text);
        check_same_images(sheet, doubled);
        assert_int_equal(sheet->clips.count, 1);
        check_clip(sheet, "star", "star1.png star2.png star3.png star4.png");
    }
}

TEST(sparrow_atlases_load) {
    const tg_sheet *demo = load_corpus("sparrow-xml/starling-demo/atlas.xml");
    assert_int_equal(clip_named(demo, "flight")->frames.count, 14);
    const tg_image *turned = image_named(demo, "flight_02");
    require(turned->width == 220 && turned->height == 220);
    check_area(turned->source, 362, 312, 151, 167);
    /* The packer kept a clear pixel on each side. */
    check_area(turned->opaque, 41 + 1, 32 + 1, 167 - 2, 151 - 2);
    const tg_sheet *stone = load_corpus("sparrow-xml/kenney-stone/spritesheet_stone.xml");
    check_area(image_named(stone, "elementStone000.png")->source, 220, 720, 140, 70);
    assert_string_equal(warnings.text, "");
}

TEST(libgdx_atlases_equal_the_untrimmed_one) {
    static const char *const others[] = {
        "newFormat/singlePage/SingleTrimmedPageAtlasMap", "newFormat/multiplePages/MultiplePageAtlasMap",
        "legacy/singlePage/SingleTrimmedPageAtlasMap", "legacy/multiplePages/MultipleTrimmedPageAtlasMap"};
    const tg_sheet *whole = load_corpus("libgdx-atlas/robot/newFormat/singlePage/SinglePageAtlasMap.atlas");
    for (size_t i = 0; i < COUNT(others); i++) {
        const tg_sheet *sheet = load_corpus(path_of("libgdx-atlas/robot/%s.atlas", others[i]).text);
        check_same_images(sheet, whole);
        check_clip(
            sheet, "robot_walk",
            "robot_walk_0 robot_walk_1 robot_walk_2 robot_walk_3 robot_walk_4 robot_walk_5 robot_walk_6 robot_walk_7");
    }
    check_refused(corpus_path("2d/ninepatch/visui/uiskin.atlas").text, THRONG_ERROR_NOT_FOUND,
                  "its picture 'uiskin.png' does not exist");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(aseprite_exports_equal_their_sources),
                                       READING_TEST(aseprite_exports_keep_holds_and_hit_boxes),
                                       READING_TEST(texturepacker_frames_equal_what_was_packed),
                                       READING_TEST(a_pixi_multipack_is_whole_from_either_page),
                                       READING_TEST(sparrow_atlases_load),
                                       READING_TEST(libgdx_atlases_equal_the_untrimmed_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
