#include "shop.h"

picture tile_art(int tile) {
    return patterned_picture(9 + tile % 7, 15 - tile % 5, (uint64_t)tile + 1);
}

picture hero_art(int frame) {
    picture art = solid_picture(8, 8, CLEAR);
    picture_paste(art, 2, 3, patterned_picture(4, 3, (uint64_t)frame + 100));
    return art;
}

shop open_shop(void) {
    shop made = {.folder = scratch_folder()};
    made.art = path_of("%s/my art", made.folder.text);
    made.pack = path_of("%s/game.throng", made.folder.text);
    made.log = path_of("%s/play.usage", made.folder.text);
    for (int i = 0; i < TILES; i++) {
        write_png(path_of("%s/tiles/t%d.png", made.art.text, i).text, tile_art(i));
    }
    picture strip = solid_picture(24, 8, CLEAR);
    for (int i = 0; i < 3; i++) {
        picture_paste(strip, 8 * i, 0, hero_art(i));
    }
    write_png(path_of("%s/people/strip.png", made.art.text).text, strip);
    write_png(path_of("%s/twin.png", made.art.text).text, tile_art(0));
    write_text(path_of("%s/people/hero.json", made.art.text).text,
               "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}},\n"
               "            \"b\": {\"frame\": {\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 8}},\n"
               "            \"c\": {\"frame\": {\"x\": 16, \"y\": 0, \"w\": 8, \"h\": 8}}},\n"
               " \"animations\": {\"walk\": [\"a\", \"b\", \"c\"]}, \"meta\": {\"image\": \"strip.png\"}}\n");
    write_text(path_of("%s/invert.glsl", made.art.text).text,
               "vec4 pixel(ThrongPixel p) {\n    return vec4(1.0 - p.color.rgb, p.color.a);\n}\n");
    return made;
}

void mount_path(scene *s, const char *path) {
    require_that(throng_add_mount(s->context, &(throng_mount_desc){.path = path}).id, "%s", s->log.text);
}

throng_sprite sprite_of(throng_image image, int x, int y) {
    throng_sprite sprite = image_sprite(image, (float)x, (float)y);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    return sprite;
}

throng_image tile_image(const scene *s, int tile) {
    return throng_load_image(s->context, path_of("tiles/t%d.png", tile).text);
}

static void submit_tiles(scene *s, int first, int end) {
    throng_list *list = scene_begin(s);
    for (int i = first; i < end; i++) {
        throng_sprite sprite = sprite_of(tile_image(s, i), i % TILES_ACROSS * TILE_ROOM, i / TILES_ACROSS * TILE_ROOM);
        throng_draw(list, &sprite);
    }
}

picture draw_tiles(scene *s, int first, int end) {
    submit_tiles(s, first, end);
    return scene_finish(s);
}

picture expected_tiles(int first, int end) {
    picture canvas = solid_picture(TILES_WIDTH, TILES_HEIGHT, CLEAR);
    for (int i = first; i < end; i++) {
        picture_paste(canvas, i % TILES_ACROSS * TILE_ROOM, i / TILES_ACROSS * TILE_ROOM, tile_art(i));
    }
    return canvas;
}

void log_a_run(const shop *made, uint32_t mip_levels) {
    scene *s = scene_open_null(&(throng_desc){.page_size = 64, .mip_levels = mip_levels}, TILES_WIDTH, TILES_HEIGHT);
    mount_path(s, made->art.text);
    assert_int_equal(throng_start_usage_log(s->context, made->log.text), THRONG_OK);
    for (int frame = 0; frame < 200; frame++) {
        throng_begin_section(s->context, frame < 100 ? "forest" : "cave");
        submit_tiles(s, frame / 100 * 10, frame / 100 * 10 + 10);
        throng_flush(s->list);
        throng_end_frame(s->context);
    }
    scene_close(s);
}

bool same_bytes(const char *path, const char *other) {
    size_t sizes[2];
    uint8_t *files[] = {read_file(path, &sizes[0]), read_file(other, &sizes[1])};
    bool same = sizes[0] == sizes[1] && memcmp(files[0], files[1], sizes[0]) == 0;
    free(files[0]);
    free(files[1]);
    return same;
}
