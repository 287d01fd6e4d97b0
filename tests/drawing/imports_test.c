/* Art from files, on pixels: packed atlases, Aseprite slices and nine-patches. */
#include "formats/reading.h"

#include "drawing/bleeding.h"

/* TexturePacker turns a frame a quarter clockwise. */
static void pack(picture page, int left, int top, picture source, throng_rect kept, bool rotated) {
    for (int y = 0; y < (int)kept.height; y++) {
        for (int x = 0; x < (int)kept.width; x++) {
            *pixel_at(page, left + (rotated ? (int)kept.height - 1 - y : x), top + (rotated ? x : y)) =
                *pixel_at(source, (int)kept.x + x, (int)kept.y + y);
        }
    }
}

static throng_sheet load_atlas(scene *s, picture page, const char *frames) {
    test_path folder = scratch_folder();
    char text[2048];
    snprintf(text, sizeof text, "{\"frames\": {%s}, \"meta\": {\"image\": \"page.png\"}}", frames);
    write_png(path_of("%s/page.png", folder.text).text, page);
    write_text(path_of("%s/page.json", folder.text).text, text);
    return throng_load_sheet(s->context, path_of("%s/page.json", folder.text).text);
}

TEST(neighbours_in_an_imported_sheet_never_show) {
    picture page = solid_picture(32, 32, MAGENTA);
    picture_fill(page, 9, 7, 11, 9, GREEN);
    for (uint32_t mips = 0; mips <= 3; mips += 3) {
        scene *s = scene_open(&(throng_desc){.mip_levels = mips}, 8, 8);
        throng_sheet sheet = load_atlas(s, page,
                                        "\"left\": {\"frame\": {\"x\": 0, \"y\": 7, \"w\": 9, \"h\": 9}},"
                                        "\"green\": {\"frame\": {\"x\": 9, \"y\": 7, \"w\": 11, \"h\": 9}},"
                                        "\"right\": {\"frame\": {\"x\": 20, \"y\": 7, \"w\": 12, \"h\": 9}}");
        throng_sprite sprites[3];
        for (uint32_t i = 0; i < 3; i++) {
            sprites[i] = image_sprite(throng_find_image_by_index(s->context, sheet, i), 4, 4);
        }
        scene_draw(s, sprites, 3);
        sweep_for_bleeding(s, sprites[1], path_of("%u mips", mips).text);
        scene_close(s);
    }
}

#define WHOLE "\"pivot\": {\"x\": 0.5, \"y\": 1}"
#define TRIMMED \
    WHOLE ", \"trimmed\": true, \"sourceSize\": {\"w\": 14, \"h\": 11}," \
          "\"spriteSourceSize\": {\"x\": 2, \"y\": 3, \"w\": 7, \"h\": 5}"

TEST(trimmed_and_rotated_frames_equal_the_upright_whole) {
    scene *s = scene_open(NULL, 48, 48);
    art figure = make_art(s, figure_picture(1), (throng_vec2){7, 11});
    picture page = solid_picture(40, 16, MAGENTA);
    pack(page, 1, 1, figure.pixels, (throng_rect){0, 0, 14, 11}, true);
    pack(page, 14, 1, figure.pixels, (throng_rect){2, 3, 7, 5}, false);
    pack(page, 21, 1, figure.pixels, (throng_rect){2, 3, 7, 5}, true);
    throng_sheet sheet =
        load_atlas(s, page,
                   "\"a\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 14, \"h\": 11}, \"rotated\": true, " WHOLE "},"
                   "\"b\": {\"frame\": {\"x\": 14, \"y\": 1, \"w\": 7, \"h\": 5}, " TRIMMED "},"
                   "\"c\": {\"frame\": {\"x\": 21, \"y\": 1, \"w\": 7, \"h\": 5}, \"rotated\": true, " TRIMMED "}");
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        throng_sprite sprite = image_sprite(figure.image, 24.5F, 24);
        pose_at_random(&sprite, &seed);
        sprite.pivot = (uint8_t)(round % 10);
        sprite.flags |= round / 10 % 2 ? THRONG_LINEAR : 0;
        picture whole = scene_draw(s, &sprite, 1);
        for (uint32_t i = 0; i < 3; i++) {
            sprite.image = throng_find_image_by_index(s->context, sheet, i);
            assert_picture_near(scene_draw(s, &sprite, 1), whole, 0, "round %d, image %u", round, i);
        }
        assert_draws(s, &sprite, &figure, "round %d", round);
    }
    scene_close(s);
}

TEST(art_of_double_density_draws_at_half_size) {
    scene *s = scene_open(NULL, 32, 32);
    art figure = {.pixels = figure_picture(2), .pivot = {7, 11}};
    picture page = solid_picture(16, 16, MAGENTA);
    pack(page, 1, 1, figure.pixels, (throng_rect){2, 3, 7, 5}, false);
    test_path folder = scratch_folder();
    write_png(path_of("%s/page.png", folder.text).text, page);
    test_path path = path_of("%s/page.json", folder.text);
    write_text(path.text, "{\"frames\": {\"a\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 7, \"h\": 5}, " TRIMMED
                          "}}, \"meta\": {\"image\": \"page.png\", \"scale\": \"2\"}}");
    s->view.camera.zoom = 2;
    for (int fill = THRONG_FILL_NONE; fill <= THRONG_FILL_TILE; fill++) {
        throng_sprite dense = image_sprite(throng_load_image(s->context, path.text), 8, 14);
        throng_sprite plain = dense;
        dense.shape = &(throng_shape){(throng_fill)fill, {14, 11}, {1.5F, 1}, {0, 0, 0, 0}};
        plain.shape = &(throng_shape){(throng_fill)fill, {28, 22}, {3, 2}, {0, 0, 0, 0}};
        plain.scale_x = plain.scale_y = 0.5F;
        canvas expected = start_canvas(&s->view);
        paint(&expected, &plain, &figure);
        assert_painted(scene_draw(s, &dense, 1), &expected, "fill %d", fill);
    }
    scene_close(s);
}

static void put_chunk(buffer *to, int type, const buffer *body) {
    put(to, "42", (int)body->size + 6, type);
    put_bytes(to, body->bytes, body->size);
}

/* Five frames of 100 ms that all show `pixels`, with the slices "pivot" and "hand" keyed at frames 0 and 3. */
static throng_sheet decode_keyed_sprite(scene *s, picture pixels) {
    static buffer file, chunks, body;
    file.size = 0;
    put(&file, "422222", 0, 0xA5E0, 5, pixels.width, pixels.height, 32);
    file.size = 128;
    for (int frame = 0; frame < 5; frame++) {
        chunks.size = body.size = 0;
        if (frame == 0) {
            put(&body, "222....21...s", 1, 0, 0, 0, 255, "layer");
            put_chunk(&chunks, 0x2004, &body);
            body.size = 0;
            put(&body, "44....s4444444444", 2, 0, "pivot", 0, 1, 2, 1, 1, 3, 4, 3, 1, 1);
            put_chunk(&chunks, 0x2022, &body);
            body.size = 0;
            put(&body, "44....s4444444444", 2, 0, "hand", 0, 3, 0, 2, 1, 3, 0, 1, 1, 3);
            put_chunk(&chunks, 0x2022, &body);
            body.size = 0;
        }
        put(&body, "222122.....22", 0, 0, 0, 255, 2, 0, pixels.width, pixels.height);
        put_deflated(&body, pixels.pixels, (size_t)pixels.width * (size_t)pixels.height * 4);
        put_chunk(&chunks, 0x2005, &body);
        put(&file, "4222......", (int)chunks.size + 16, 0xF1FA, frame == 0 ? 4 : 1, 100);
        put_bytes(&file, chunks.bytes, chunks.size);
    }
    body.size = 0;
    put(&body, "4", (int)file.size);
    memcpy(file.bytes, body.bytes, 4);
    return throng_decode_sheet(s->context, "keyed.aseprite", file.bytes, file.size);
}

TEST(a_slice_holds_until_its_next_key_and_the_pivot_lands_on_the_position) {
    scene *s = scene_open(NULL, 20, 20);
    picture pixels = patterned_picture(6, 5, 3);
    throng_sprite sprite = clip_sprite(throng_find_clip(s->context, decode_keyed_sprite(s, pixels), NULL), 10, 10);
    for (int half = 0; half < 10; half++) {
        bool later = half >= 6;
        int frame = half / 2;
        s->view.now = (frame + half % 2) * (100 * THRONG_MILLISECOND) - half % 2;
        picture expected = solid_picture(20, 20, CLEAR);
        picture_paste(expected, later ? 6 : 9, later ? 7 : 8, pixels);
        assert_picture_near(scene_draw(s, &sprite, 1), expected, 0, "frame %d", frame);
        throng_marker hand;
        require(throng_get_markers(s->context, &sprite, s->view.now, throng_intern(s->context, "hand"), &hand, 1) == 1);
        assert_near(hand.position.x, later ? 6 : 12, 0);
        assert_near(hand.position.y, 8, 0);
        assert_near(hand.bounds.height, later ? 3 : 1, 0);
    }
    scene_close(s);
}

TEST(several_runs_of_a_nine_patch_share_the_room) {
    scene *s = scene_open(NULL, 48, 40);
    art patch = {.pixels = patterned_picture(12, 9, 4), .cuts = {{4, {2, 3, 6, 9}}, {4, {0, 2, 5, 7}}}};
    picture ringed = solid_picture(14, 11, CLEAR);
    picture_paste(ringed, 1, 1, patch.pixels);
    for (int i = 0; i < 4; i += 2) {
        picture_fill(ringed, 1 + patch.cuts[0].at[i], 0, patch.cuts[0].at[i + 1] - patch.cuts[0].at[i], 1, BLACK);
        picture_fill(ringed, 0, 1 + patch.cuts[1].at[i], 1, patch.cuts[1].at[i + 1] - patch.cuts[1].at[i], BLACK);
    }
    test_path path = path_of("%s/bubble.9.png", scratch_folder().text);
    write_png(path.text, ringed);
    throng_sprite sprite = image_sprite(throng_load_image(s->context, path.text), 2, 1);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    uint64_t seed = 2;
    for (int round = 0; round < 40; round++) {
        sprite.shape = &(throng_shape){.fill = round % 2 ? THRONG_FILL_TILE : THRONG_FILL_ART,
                                       .size = {random_float(&seed, 0, 44), random_float(&seed, 0, 38)}};
        assert_draws(s, &sprite, &patch, "round %d", round);
    }
    scene_close(s);
}

TEST(a_file_has_the_same_mips_as_an_image_from_memory) {
    scene *s = scene_open(&(throng_desc){.mip_levels = 3}, 16, 16);
    picture pixels = solid_picture(48, 48, CLEAR);
    picture_paste(pixels, 21, 11, figure_picture(5));
    test_path path = path_of("%s/figure.png", scratch_folder().text);
    write_png(path.text, pixels);
    throng_sprite sprites[] = {image_sprite(throng_load_image(s->context, path.text), 24, 24),
                               image_sprite(scene_image(s, pixels), 0, 0)};
    sprites[0].flags = sprites[1].flags = THRONG_LINEAR;
    s->view.camera.zoom = 0.3F;
    assert_picture(scene_draw(s, &sprites[0], 1), scene_draw(s, &sprites[1], 1));
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_in_an_imported_sheet_never_show),
        cmocka_unit_test(trimmed_and_rotated_frames_equal_the_upright_whole),
        cmocka_unit_test(art_of_double_density_draws_at_half_size),
        cmocka_unit_test(a_slice_holds_until_its_next_key_and_the_pivot_lands_on_the_position),
        cmocka_unit_test(several_runs_of_a_nine_patch_share_the_room),
        cmocka_unit_test(a_file_has_the_same_mips_as_an_image_from_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
