#include "assets/game.h"

#include "common/png.h"

#include <unistd.h>

tg_bytes encode_png(picture art) {
    tg_bytes png;
    tg_error error;
    require(png_encode((const uint8_t *)art.pixels, art.width, art.height, &png, &error));
    return png;
}

test_path with_double_quotes(const char *text) {
    test_path result = path_of("%s", text);
    for (char *at = result.text; *at; at++) {
        *at = (char)(*at == '\'' ? '"' : *at);
    }
    return result;
}

void mount_scratch_folder(scene *s) {
    require(chdir(scratch_folder().text) == 0);
    require(throng_add_mount(s->context, &(throng_mount_desc){.path = "."}).id);
}

throng_sprite corner_sprite(throng_image image, int x, int y) {
    throng_sprite sprite = image_sprite(image, (float)x, (float)y);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    return sprite;
}

throng_sprite clip_sprite(throng_clip clip, int x, int y) {
    throng_sprite sprite = corner_sprite((throng_image){0}, x, y);
    sprite.playback = throng_play(clip, 0);
    return sprite;
}

void play(scene *s, const throng_sprite *sprites, size_t count) {
    throng_list *list = scene_begin(s);
    while (count--) {
        throng_draw(list, sprites++);
    }
    s->flushed = throng_flush(list);
    throng_end_frame(s->context);
}

void idle(scene *s, int frames) {
    while (frames--) {
        throng_end_frame(s->context);
    }
}

bool shows(scene *s, throng_sprite sprite, picture art) {
    picture drawn = scene_draw(s, &sprite, 1);
    picture wanted = solid_picture(drawn.width, drawn.height, CLEAR);
    picture_paste(wanted, 0, 0, art);
    bool same = memcmp(drawn.pixels, wanted.pixels, (size_t)drawn.width * (size_t)drawn.height * 4) == 0;
    picture_free(wanted);
    picture_free(drawn);
    return same;
}

void be_patient(int tries, const char *what, const char *file, int line) {
    if (tries > 10000) {
        fail_test(file, line, "this never came true: %s", what);
    }
    usleep(2000);
}

void expect_one_error(scene *s, const char *words) {
    test_log log = scene_take_log(s);
    require_that(log.errors == 1 && log.warnings == 0, "one error was expected, not this: %s", log.text);
    assert_contains(log.text, words);
}

void make_tiles(tiles *set, scene *s, int count, int side) {
    set->s = s;
    set->side = side;
    for (int i = 0; i < count; i++) {
        set->art[i] = patterned_picture(side, side, (uint64_t)i + 1);
        set->images[i] = scene_image(s, set->art[i]);
    }
}

throng_stats show_tiles(const tiles *set, int first, int end, int step) {
    scene *s = set->s;
    picture wanted = solid_picture(s->view.width, s->view.height, CLEAR);
    int across = s->view.width / set->side;
    scene_begin(s);
    for (int i = first, place = 0; i < end; i += step, place++) {
        int x = place % across * set->side;
        int y = place / across * set->side;
        throng_sprite sprite = image_sprite(set->images[i], (float)x, (float)y);
        require(y < s->view.height);
        throng_draw(s->list, &sprite);
        picture_paste(wanted, x, y, set->art[i]);
    }
    picture drawn = scene_finish(s);
    assert_picture_near(drawn, wanted, 0, "tiles %d to %d, in frame %d", first, end, (int)stats_of(s).frame);
    picture_free(drawn);
    picture_free(wanted);
    return stats_of(s);
}
