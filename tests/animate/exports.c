#include "exports.h"

void write_json(test_path folder, const char *name, const char *text) {
    char *json = strdup(text);
    require(json);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path_of("%s/%s", folder.text, name).text, json);
    free(json);
}

#define PIXEL(name, x) "{'SPRITE':{'name':'" name "','x':" #x ",'y':0,'w':1,'h':1}}"

test_path write_export(const char *main_layers, const char *symbols) {
    test_path folder = scratch_folder();
    write_art(path_of("%s/spritemap1.png", folder.text).text, "RGBW");
    write_json(folder, "spritemap1.json",
               "{'ATLAS':{'SPRITES':[" PIXEL("a", 0) "," PIXEL("b", 1) "," PIXEL("c", 2) "," PIXEL(
                   "d", 3) "]},\n"
                           "'meta':{'image':'spritemap1.png','resolution':'1'}}");
    static char text[1 << 16];
    require(snprintf(text, sizeof text, "{'AN':{'SN':'main','TL':{'L':[%s]}},\n'SD':{'S':[%s]},\n'MD':{'FRT':25}}",
                     main_layers, symbols) < (int)sizeof text);
    write_json(folder, "Animation.json", text);
    return folder;
}

void check_frames(const tg_sheet *sheet, const char *clip, const char *frames) {
    test_path shown = {""};
    for (uint32_t index = 0; index < clip_named(sheet, clip)->frames.count; index++) {
        tg_span parts = frame_of(sheet, clip, index)->parts;
        shown = path_of("%s%s%s", shown.text, index ? " " : "", parts.count ? "" : "-");
        for (uint32_t i = 0; i < parts.count; i++) {
            shown = path_of("%s%s", shown.text, sheet->images.items[sheet->parts.items[parts.first + i].image].name);
        }
    }
    assert_string_equal(shown.text, frames);
}

void check_clips(const tg_sheet *sheet, const char *clips) {
    test_path found = {""};
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        found = path_of("%s%s/%u ", found.text, sheet->clips.items[i].name, sheet->clips.items[i].frames.count);
    }
    assert_string_equal(found.text, clips);
}
