/* WebP pictures and animations. libwebp encodes the pixels, and animations are put together here from the container's
 * specification. */
#include "formats/reading.h"

#include <webp/encode.h>

enum { RIFF_HEADER_SIZE = 12, DISPOSE = 1, NO_BLEND = 2 };

/* One row of letters. */
static buffer encode(const char *art, bool lossless) {
    throng_color pixels[32];
    int width = (int)strlen(art);
    for (int x = 0; x < width; x++) {
        pixels[x] = color_of_letter(art[x]);
    }
    uint8_t *bytes = NULL;
    size_t size = lossless ? WebPEncodeLosslessRGBA((const uint8_t *)pixels, width, 1, width * 4, &bytes)
                           : WebPEncodeRGBA((const uint8_t *)pixels, width, 1, width * 4, 100, &bytes);
    require(size > 0);
    buffer file = {0};
    put_bytes(&file, bytes, size);
    WebPFree(bytes);
    return file;
}

static void put_24(buffer *to, int value) {
    put(to, "21", value & 0xFFFF, value >> 16);
}

static void start_animation(buffer *file, int width, int height, int loops) {
    *file = (buffer){.bytes = "RIFF....WEBPVP8X", .size = 16};
    put(file, "44", 10, 0x12); /* with alpha, and animated */
    put_24(file, width - 1);
    put_24(file, height - 1);
    put_bytes(file, "ANIM", 4);
    put(file, "442", 6, 0, loops);
}

/* `x` is even. */
static void put_frame(buffer *file, int x, const char *art, int milliseconds, int flags) {
    buffer still = encode(art, true);
    put_bytes(file, "ANMF", 4);
    put(file, "4", (int)(16 + still.size - RIFF_HEADER_SIZE));
    const int fields[] = {x / 2, 0, (int)strlen(art) - 1, 0, milliseconds};
    for (size_t i = 0; i < COUNT(fields); i++) {
        put_24(file, fields[i]);
    }
    put(file, "1", flags);
    put_bytes(file, still.bytes + RIFF_HEADER_SIZE, still.size - RIFF_HEADER_SIZE);
    size_t end = file->size;
    file->size = 4;
    put(file, "4", (int)end - 8);
    file->size = end;
}

static void put_animation(buffer *file, int loops) {
    start_animation(file, 4, 1, loops);
    put_frame(file, 0, "RRRR", 40, NO_BLEND);
    put_frame(file, 2, "G.", 0, DISPOSE);
    put_frame(file, 0, "B", 2500, 0);
}

static test_path save(test_path folder, const char *name, const buffer *file) {
    test_path path = path_of("%s/%s", folder.text, name);
    write_file(path.text, file->bytes, file->size);
    return path;
}

static void sweep(const buffer *file) {
    test_path path = save(scratch_folder(), "a.webp", file);
    sweep_truncation(path.text, false);
    sweep_corruption(path.text, 500);
    sweep_allocations(path.text);
}

TEST(a_lossless_picture_is_exact) {
    buffer file = encode("RG.hB", true);
    const tg_sheet *sheet = load_buffer("hero.webp", &file);
    check_art(sheet, "hero", "RG.hB");
    assert_int_equal(sheet->clips.count, 0);
    sweep(&file);
}

TEST(a_lossy_picture_keeps_its_alpha) {
    buffer file = encode("hhhhhhhhhhhhhhhh", false);
    throng_color found = pixel_of(load_buffer("a.webp", &file)->images.items, 8, 0);
    require(abs(found.r - 128) + abs(found.g - 64) + found.b <= 8 && found.a == 128);
    sweep(&file);
}

TEST(an_animation_is_a_clip) {
    buffer file;
    put_animation(&file, 0);
    const tg_sheet *sheet = load_buffer("spark.webp", &file);
    static const char *const wanted[] = {"RRRR", "RRGR", "BR.."};
    static const int milliseconds[] = {40, 100, 2500};
    for (uint32_t i = 0; i < COUNT(wanted); i++) {
        check_art(sheet, path_of("%u", i).text, wanted[i]);
        assert_int_equal(frame_of(sheet, "spark", i)->hold, milliseconds[i] * THRONG_MILLISECOND);
    }
    check_play(clip_named(sheet, "spark"), THRONG_MODE_LOOP, false, 0);
    sweep(&file);
    put_animation(&file, 1);
    check_play(clip_named(load_buffer("spark.webp", &file), "spark"), THRONG_MODE_ONCE, false, 1);
    put_animation(&file, 3);
    check_play(clip_named(load_buffer("spark.webp", &file), "spark"), THRONG_MODE_LOOP, false, 3);
}

TEST(an_atlas_takes_a_webp_page) {
    test_path folder = scratch_folder();
    buffer file;
    put_animation(&file, 0);
    save(folder, "a.webp", &file);
    test_path atlas = path_of("%s/a.xml", folder.text);
    write_text(atlas.text, "<TextureAtlas><SubTexture name='r' x='1' y='0' width='2' height='1'/></TextureAtlas>");
    check_art(load(atlas.text), "r", "RR");
    assert_contains(warnings.text, "only the first of its 3 frames");
}

TEST(a_folder_takes_a_webp_that_has_no_copy) {
    test_path folder = scratch_folder();
    buffer file = encode("G", true);
    write_art(path_of("%s/a1.png", folder.text).text, "R");
    save(folder, "a1.webp", &file);
    save(folder, "a2.WEBP", &file);
    const tg_sheet *sheet = load(folder.text);
    check_clip(sheet, "a", "a1 a2");
    check_art(sheet, "a1", "R");
    check_art(sheet, "a2", "G");
    assert_string_equal(warnings.text, "");
}

TEST(sizes_past_the_limits_are_refused_without_allocating) {
    buffer file;
    start_animation(&file, 60000, 60000, 0);
    put_frame(&file, 0, "R", 0, 0);
    check_buffer_refused("a.webp", &file, THRONG_ERROR_LIMIT, "throng_limits.image_side");
    reader.limits.decoded_bytes = 40;
    put_animation(&file, 0);
    check_buffer_refused("a.webp", &file, THRONG_ERROR_LIMIT, "its 3 frames need more than 40 bytes");
    require(memory.peak_bytes < TG_MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(a_lossless_picture_is_exact),
                                       READING_TEST(a_lossy_picture_keeps_its_alpha),
                                       READING_TEST(an_animation_is_a_clip),
                                       READING_TEST(an_atlas_takes_a_webp_page),
                                       READING_TEST(a_folder_takes_a_webp_that_has_no_copy),
                                       READING_TEST(sizes_past_the_limits_are_refused_without_allocating)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
