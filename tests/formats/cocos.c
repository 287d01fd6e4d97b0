/* Cocos plist atlases. */
#include "formats/reading.h"

/* The left half is the picture "RGB/W.K" turned clockwise. */
#define PAGE "WRh./.G../KB.G"

#define DOT "dot[ frame={{1,0},{1,1}} ] "

static void put_text(buffer *to, const char *text) {
    put_bytes(to, text, strlen(text));
}

/* A line of the plist: "key[" opens a dict and "]" ends one, "key=text" is a string, and "key<xml>" is as written. */
static void put_word(buffer *to, const char *word) {
    int length = (int)strcspn(word, "[]=<");
    const char *rest = word + length;
    if (length > 0) {
        put_text(to, path_of("<key>%.*s</key>", length, word).text);
    }
    test_path string = path_of("<string>%s</string>", rest + 1);
    put_text(to, *rest == '[' ? "<dict>" : *rest == ']' ? "</dict>" : *rest == '=' ? string.text : rest);
    put_text(to, "\n");
}

/* The first of the words is on line 4. */
static test_path write_plist(const char *words) {
    test_path folder = scratch_folder();
    write_art(path_of("%s/a.png", folder.text).text, PAGE);
    write_art(path_of("%s/other-hd.png", folder.text).text, "Kh");
    buffer file = {0};
    put_text(&file, "<?xml version='1.0' encoding='UTF-8'?>\n"
                    "<!DOCTYPE plist PUBLIC '-//Apple//DTD PLIST 1.0//EN' 'PropertyList-1.0.dtd'>\n"
                    "<plist version='1.0'><dict>\n");
    while (*words) {
        int length = (int)strcspn(words, " ");
        put_word(&file, path_of("%.*s", length, words).text);
        words += length + (words[length] == ' ');
    }
    put_text(&file, "</dict></plist>");
    test_path path = path_of("%s/a.plist", folder.text);
    write_file(path.text, file.bytes, file.size);
    return path;
}

/* Cocos puts a frame's centre at the untrimmed centre plus the offset, with y upward. Here that puts the 1 x 2 pixels
 * at 2, 0 of 3 x 3. */
TEST(each_format_places_a_trimmed_frame) {
    static const char *const frames[] = {
        ("x<integer>1</integer> y=0 width=1 height=2 offsetX=1 offsetY<real>0.5</real> originalWidth=-3 "
         "originalHeight=3"),
        "frame={{1,\t0},\t{1,\t2}} offset={1,0.5} sourceSize={3,3}",
        "frame={{1,0},{1,2}} offset={1,0} rotated<false/> sourceColorRect={{2,0},{1,2}} sourceSize={3,3}",
        "textureRect={{1,0},{1,2}} spriteSize={1,2} spriteOffset={1,0.5} spriteSourceSize={3,3}"};
    for (size_t i = 0; i < COUNT(frames); i++) {
        test_path words = path_of("frames[ a.png[ %s ] ] metadata[ format<integer>%zu</integer> ]", frames[i], i);
        check_art(load(write_plist(words.text).text), "a.png", "..R/..G/...");
    }
    assert_string_equal(warnings.text, "");
}

TEST(frames_are_turned_anchored_and_aliased) {
    test_path path = write_plist("frames[ run_1.png[ aliases<array> =run_3.png =run_2.png </array> "
                                 "textureRect={{0,0},{2,3}} spriteSize={3,2} textureRotated<true/> "
                                 "spriteOffset={0.5,-0.5} spriteSourceSize={4,3} anchor={0.25,0} ] "
                                 "run_2.png[ frame={{0,0},{3,2}} rotated<true/> ] ]");
    const tg_sheet *sheet = load(path.text);
    assert_int_equal(sheet->images.count, 3);
    check_art(sheet, "run_1.png", "..../.RGB/.W.K");
    check_art(sheet, "run_2.png", "RGB/W.K");
    check_art(sheet, "run_3.png", "..../.RGB/.W.K");
    check_pivot(image_named(sheet, "run_1.png"), 1, 3);
    check_pivot(image_named(sheet, "run_3.png"), 1, 3);
    check_clip(sheet, "run", "run_1.png run_2.png run_3.png");
    sweep_encodings(path.text);
    sweep_truncation(path.text, false);
    sweep_corruption(path.text, 1000);
    sweep_allocations(path.text);
}

TEST(the_metadata_names_the_picture_and_its_alpha) {
    test_path path = write_plist("frames[ " DOT "] metadata[ textureFileName=other.png size={2,1} "
                                 "realTextureFileName=other-hd.png premultiplyAlpha<true/> ]");
    require(same_color(pixel_of(image_named(load(path.text), "dot"), 0, 0), throng_rgba(255, 128, 0, 128)));
    assert_string_equal(warnings.text, "");
}

TEST(a_bad_frame_costs_only_itself) {
    test_path path = write_plist("frames[ b&w[ frame={{1,0},{1}} ] " DOT "edge[ frame={{3,2},{2,1}} ] ]");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, "dot", "R");
    check_art(sheet, "edge", "G");
    assert_int_equal(image_named(sheet, "b&w")->width, 0);
    assert_contains(warnings.text, "frame: expected 4 numbers with commas between them, but it is '{{1,0},{1}}'");
    assert_contains(warnings.text, "'edge': its 2 x 1 pixels at 3, 2 lie outside");
}

TEST(faults_are_placed) {
    static const struct {
        const char *words, *wanted;
        throng_result code;
    } faults[] = {
        {"metadata[ format=4 ] frames[ " DOT "]", "a.plist:5:18: it is format 4", THRONG_ERROR_UNSUPPORTED},
        {"frames[ a[ frame={{0,0},{1,1}} vertices=0 ] ]", "a.plist:5:13: polygon packing", THRONG_ERROR_UNSUPPORTED},
        {"frames[ ] metadata[ textureFileName=a.png ]", "at least one frame", THRONG_ERROR_FORMAT},
        {"frames[ a[ frame={{0,0},{1,1}} rotated=maybe ] ]", "a.plist:7:19: rotated: it is neither true nor false",
         THRONG_ERROR_FORMAT},
        {"animations[ run[ frames<array/> ] ]", "it is text, but not", THRONG_ERROR_FORMAT},
        {"textureFileName=a.png maxParticles=9", "it is text, but not", THRONG_ERROR_FORMAT}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        check_refused(write_plist(faults[i].words).text, faults[i].code, faults[i].wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(each_format_places_a_trimmed_frame),
                                       READING_TEST(frames_are_turned_anchored_and_aliased),
                                       READING_TEST(the_metadata_names_the_picture_and_its_alpha),
                                       READING_TEST(a_bad_frame_costs_only_itself), READING_TEST(faults_are_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
