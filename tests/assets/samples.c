#include "assets/samples.h"

#include "formats/reading.h"

#include "assets/game.h"

const char *const sample_paths[SAMPLES] = {"page.png",     "panel.9.png", "a.gif",  "a.aseprite",
                                           "packer.json",  "ase.json",    "a.xml",  "a.atlas",
                                           "a.sheet.json", "frames",      "animate"};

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

const zip_entry *make_samples(char letter) {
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
    return entries;
}
