/* Every format streams and reloads, from a folder and from a zip. Each file here shows one pixel. */
#include "formats/reading.h"

#include "assets/game.h"
#include "files/zip_writer.h"

#include <unistd.h>

static const char *const paths[] = {"page.png", "panel.9.png", "a.gif",        "a.aseprite", "packer.json", "ase.json",
                                    "a.xml",    "a.atlas",     "a.sheet.json", "frames",     "animate"};

static zip_entry entries[20];
static char contents[COUNT(entries)][512];
static size_t entry_count;

static void add(const char *name, const void *bytes, size_t size) {
    require(size <= sizeof contents[0] && entry_count + 1 < COUNT(entries));
    memcpy(contents[entry_count], bytes, size);
    entries[entry_count] = (zip_entry){name, contents[entry_count], size, .method = entry_count % 2 ? 8 : 0};
    entries[++entry_count] = (zip_entry){0};
}

static void add_text(const char *name, const char *text) {
    add(name, with_double_quotes(text).text, strlen(text));
}

static void add_art(const char *name, const char *art) {
    buffer file = {0};
    put_art(&file, art);
    add(name, file.bytes, file.size);
}

static void add_gif(throng_color color) {
    buffer file = {.bytes = "GIF89a", .size = 6};
    put(&file, "221..111...", 1, 1, 0x80, color.r, color.g, color.b);
    put(&file, "1....22.1111.1", 0x2C, 1, 1, 2, 2, 0x44, 0x01, 0x3B);
    add("a.gif", file.bytes, file.size);
}

static void add_aseprite(throng_color color) {
    buffer file = {0};
    put(&file, "42222242", 199, 0xA5E0, 1, 1, 1, 32, 1, 100);
    file.size = 128;
    put(&file, "4222......", 71, 0xF1FA, 2, 100);
    put(&file, "42222....21...s", 25, 0x2004, 1, 0, 0, 0, 255, "a");
    put(&file, "4222212.......22", 30, 0x2005, 0, 0, 0, 255, 0, 1, 1);
    put_bytes(&file, &color, 4);
    add("a.aseprite", file.bytes, file.size);
}

/* Only the pictures depend on the letter, so an atlas reloads because of a file that it refers to. */
static void make_files(char letter) {
    const char art[] = {letter, 0};
    entry_count = 0;
    add_art("page.png", art);
    add_art("panel.9.png", path_of(".K./K%c./...", letter).text);
    add_gif(color_of_letter(letter));
    add_aseprite(color_of_letter(letter));
    add_text("packer.json", "{'meta':{'image':'page.png'},'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}}}");
    add_text("ase.json", "{'frames':[{'filename':'a','frame':{'x':0,'y':0,'w':1,'h':1},'duration':100}],"
                         "'meta':{'app':'https://www.aseprite.org/','image':'page.png','frameTags':[]}}");
    add_text("a.xml", "<TextureAtlas imagePath='page.png'><SubTexture name='a' x='0' y='0' width='1' height='1'/>"
                      "</TextureAtlas>");
    add_text("a.atlas", "page.png\nsize:1,1\na\nbounds:0,0,1,1\n");
    add_text("a.sheet.json", "{'throng_sheet':1,'sources':[{'path':'a.xml'}]}");
    add_art("frames/a.png", art);
    add_art("animate/spritemap1.png", art);
    add_text("animate/spritemap1.json", "{'ATLAS':{'SPRITES':[{'SPRITE':{'name':'a','x':0,'y':0,'w':1,'h':1}}]},"
                                        "'meta':{'image':'spritemap1.png','resolution':'1'}}");
    add_text("animate/Animation.json",
             "{'AN':{'SN':'main','TL':{'L':[{'FR':[{'I':0,'DU':1,'E':[{'ASI':{'N':'a'}}]}]}]}},"
             "'SD':{'S':[]},'MD':{'FRT':25}}");
}

/* By renaming, so that no reader meets half a file. */
static void replace_file(const char *path, const void *bytes, size_t size) {
    write_file("next", bytes, size);
    require(rename("next", path) == 0);
}

static void save_files(char letter, bool zipped, bool first_time) {
    make_files(letter);
    zip_bytes zip = make_zip(entries, letter == 'G');
    if (zipped) {
        replace_file("game", zip.data, zip.size);
    }
    for (size_t i = 0; !zipped && i < entry_count; i++) {
        if (first_time || !strpbrk((char[]){entries[i].text[0], 0}, "{<p")) {
            (first_time ? write_file : replace_file)(path_of("game/%s", entries[i].name).text, entries[i].text,
                                                     entries[i].size);
        }
    }
}

static int count_shown(scene *s, throng_color color) {
    throng_sprite sprites[COUNT(paths)];
    for (size_t i = 0; i < COUNT(paths); i++) {
        sprites[i] = corner_sprite(throng_load_image(s->context, paths[i]), (int)i, 0);
    }
    int count = count_color(scene_draw(s, sprites, COUNT(paths)), color);
    require(stats_of(s).game_thread_reads == 0 || stats_of(s).frame == 1);
    return count;
}

static scene *open_game(bool zipped, bool streaming) {
    scene *s = scene_open(&(throng_desc){.streaming = streaming}, COUNT(paths), 1);
    require(chdir(scratch_folder().text) == 0);
    save_files('R', zipped, true);
    require(throng_add_mount(s->context, &(throng_mount_desc){.path = "game"}).id);
    return s;
}

TEST(each_format_is_there_on_first_use) {
    for (int zipped = 0; zipped < 2; zipped++) {
        scene *s = open_game(zipped, false);
        require_that(count_shown(s, RED) == COUNT(paths), "%s", s->log.text);
        scene_close(s);
    }
}

TEST(each_format_streams_and_reloads) {
    for (int zipped = 0; zipped < 2; zipped++) {
        scene *s = open_game(zipped, true);
        assert_int_equal(count_shown(s, RED), 0);
        assert_int_equal(stats_of(s).game_thread_reads, 0);
        UNTIL(count_shown(s, RED) == COUNT(paths), require_that(!s->log.errors, "%s", s->log.text));
        save_files('G', zipped, false);
        UNTIL(count_shown(s, GREEN) == COUNT(paths), assert_int_equal(count_shown(s, CLEAR), 0));
        scene_close(s);
    }
}

TEST(an_atlas_and_a_folder_gain_images) {
    scene *s = open_game(false, false);
    count_shown(s, RED);
    throng_sheet_info atlas = {0};
    throng_sheet_info folder = {0};
    static const char more[] = "page.png\nsize:1,1\na\nbounds:0,0,1,1\nb\nbounds:0,0,1,1\n";
    replace_file("game/a.atlas", more, strlen(more));
    write_png("game/frames/b.png", solid_picture(1, 1, BLUE));
    UNTIL(atlas.image_count == 2 && folder.image_count == 2, {
        idle(s, 1);
        throng_get_sheet_info(s->context, throng_load_sheet(s->context, "a.atlas"), &atlas);
        throng_get_sheet_info(s->context, throng_load_sheet(s->context, "frames"), &folder);
    });
    throng_image added = throng_find_image(s->context, throng_load_sheet(s->context, "frames"), "b");
    require(shows(s, corner_sprite(added, 0, 0), solid_picture(1, 1, BLUE)));
    scene_close(s);
}

TEST(a_damaged_zip_is_reported_once_and_its_assets_stay) {
    scene *s = open_game(true, false);
    count_shown(s, RED);
    make_files('G');
    zip_bytes zip = make_zip(entries, false);
    replace_file("game", zip.data, zip.size / 2);
    UNTIL(s->log.errors, assert_int_equal(count_shown(s, RED), COUNT(paths)));
    replace_file("game", zip.data, zip.size);
    UNTIL(count_shown(s, GREEN) == COUNT(paths), assert_int_equal(count_shown(s, CLEAR), 0));
    expect_one_error(s, "game: ");
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_format_is_there_on_first_use),
                                       cmocka_unit_test(each_format_streams_and_reloads),
                                       cmocka_unit_test(an_atlas_and_a_folder_gain_images),
                                       cmocka_unit_test(a_damaged_zip_is_reported_once_and_its_assets_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
