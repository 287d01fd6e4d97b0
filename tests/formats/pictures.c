/* PNG, JPEG, GIF and nine-patches. */
#include "formats/reading.h"

#include <gif_lib.h>
#include <jpeglib.h>

static void sweep(const char *name, const buffer *file) {
    test_path path = path_of("%s/%s", scratch_folder().text, name);
    write_file(path.text, file->bytes, file->size);
    sweep_truncation(path.text, false);
    sweep_corruption(path.text, 500);
    sweep_allocations(path.text);
}

/* ---- PNG ---- */

enum { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGBA = 6, WIDTH = 11, HEIGHT = 9 };

typedef struct png_kind {
    int color_type, channels, depth;
    bool interlaced, keyed;
} png_kind;

static int sample(png_kind kind, int x, int y, int channel) {
    uint64_t seed = (uint64_t)x << 16 | (uint64_t)y << 8 | (uint64_t)channel;
    int value = random_between(&seed, 0, (1 << TG_MIN(kind.depth, 8)) - 1);
    return kind.depth == 16 ? value * 257 : value;
}

static throng_color palette_color(int index, bool keyed) {
    return throng_rgba((uint8_t)index, (uint8_t)(255 - index), 7, keyed && index < 2 ? (uint8_t)(index * 100) : 255);
}

/* The transparent colour is that of the first pixel. */
static throng_color expected_color(png_kind kind, int x, int y) {
    if (kind.color_type == INDEXED) {
        return palette_color(sample(kind, x, y, 0), kind.keyed);
    }
    uint8_t levels[4] = {0};
    bool clear = kind.keyed;
    for (int channel = 0; channel < kind.channels; channel++) {
        levels[channel] = (uint8_t)(sample(kind, x, y, channel) * 255 / ((1 << kind.depth) - 1));
        clear = clear && sample(kind, x, y, channel) == sample(kind, 0, 0, channel);
    }
    uint8_t alpha = kind.channels % 2 == 0 ? levels[kind.channels - 1] : clear ? 0 : 255;
    return kind.channels < 3 ? throng_rgba(levels[0], levels[0], levels[0], alpha)
                             : throng_rgba(levels[0], levels[1], levels[2], alpha);
}

static void put_pass(buffer *rows, png_kind kind, const int pass[4]) {
    for (int y = pass[1]; y < HEIGHT; y += pass[3]) {
        size_t bit = ++rows->size * 8;
        for (int x = pass[0]; x < WIDTH; x += pass[2]) {
            for (int i = 0; i < kind.channels * kind.depth; i++, bit++) {
                int set = sample(kind, x, y, i / kind.depth) >> (kind.depth - 1 - i % kind.depth) & 1;
                rows->bytes[bit / 8] |= (uint8_t)(set << (7 - bit % 8));
            }
        }
        rows->size = (bit + 7) / 8;
    }
}

static void put_png(buffer *file, png_kind kind) {
    static const int passes[][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                    {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    put_png_header(file, WIDTH, HEIGHT, kind.depth, kind.color_type, kind.interlaced);
    buffer body = {0};
    if (kind.color_type == INDEXED) {
        for (int i = 0; i < 1 << kind.depth; i++) {
            put(&body, "111", palette_color(i, false).r, palette_color(i, false).g, palette_color(i, false).b);
        }
        put_png_chunk(file, "PLTE", body.bytes, body.size);
    }
    if (kind.keyed) {
        body.size = 0;
        for (int channel = 0; channel < kind.channels; channel++) {
            int key = kind.color_type == INDEXED ? palette_color(1, true).a : sample(kind, 0, 0, channel);
            put(&body, "11", key >> 8, key);
        }
        put_png_chunk(file, "tRNS", body.bytes, body.size);
    }
    buffer rows = {0};
    for (int pass = kind.interlaced; pass < (kind.interlaced ? 8 : 1); pass++) {
        put_pass(&rows, kind, passes[pass]);
    }
    put_png_rows(file, rows.bytes, rows.size);
}

TEST(every_kind_of_png_decodes_exactly) {
    static const int kinds[][3] = {{GREY, 1, 1},        {GREY, 1, 2},    {GREY, 1, 4},    {GREY, 1, 8},
                                   {GREY, 1, 16},       {RGB, 3, 8},     {RGB, 3, 16},    {INDEXED, 1, 1},
                                   {INDEXED, 1, 2},     {INDEXED, 1, 4}, {INDEXED, 1, 8}, {GREY_ALPHA, 2, 8},
                                   {GREY_ALPHA, 2, 16}, {RGBA, 4, 8},    {RGBA, 4, 16}};
    for (size_t i = 0; i < COUNT(kinds) * 4; i++) {
        png_kind kind = {kinds[i / 4][0], kinds[i / 4][1], kinds[i / 4][2], i & 1, (i & 2) && kinds[i / 4][1] % 2};
        buffer file = {0};
        put_png(&file, kind);
        const tg_image *image = load_buffer("a.png", &file)->images.items;
        for (int p = 0; p < WIDTH * HEIGHT; p++) {
            require_that(same_color(pixel_of(image, p % WIDTH, p / WIDTH), expected_color(kind, p % WIDTH, p / WIDTH)),
                         "pixel %d differs in type %d, depth %d, interlaced %d, keyed %d", p, kind.color_type,
                         kind.depth, kind.interlaced, kind.keyed);
        }
    }
}

TEST(a_picture_is_one_image_whatever_its_extension) {
    buffer file = {0};
    put_art(&file, "..../.Rh.");
    const tg_sheet *sheet = load_buffer("h\xC3\xA9ros 1.JPG", &file);
    check_art(sheet, "h\xC3\xA9ros 1", "..../.Rh.");
    require(sheet->images.count == 1 && sheet->clips.count == 0 && sheet->images.items[0].has_source);
    check_area(sheet->images.items[0].source, 0, 0, 4, 2);
}

TEST(no_damage_to_a_png_goes_unnoticed) {
    buffer file = {0};
    put_png(&file, (png_kind){INDEXED, 1, 2, true, true});
    sweep("a.png", &file);
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 4;
        tg_picture picture;
        tg_error error;
        warnings = (test_log){0};
        bool decoded = tg_decode_picture(&reader, "a.png", file.bytes, file.size, &picture, &error);
        tg_picture_release(reader.allocator, &picture);
        require_that(!decoded || warnings.warnings > 0, "byte %zu", i);
        file.bytes[i] ^= 4;
    }
}

TEST(optional_chunks_of_any_number_are_passed_over) {
    buffer file = {0};
    put_png_header(&file, 1, 1, 8, RGB, false);
    for (int i = 0; i < 3000; i++) {
        put_png_chunk(&file, i ? "tEXt" : "iCCP", "k\0v", 3);
    }
    put_png_rows(&file, "\0\xFF\0\0", 4);
    check_art(load_buffer("a.png", &file), "a", "R");
    assert_string_equal(warnings.text, "");
}

TEST(a_png_cannot_claim_more_than_it_holds) {
    static const struct {
        int side;
        throng_result code;
        const char *wanted;
    } cases[] = {{100000, THRONG_ERROR_LIMIT, "throng_limits.image_side"},
                 {30000, THRONG_ERROR_LIMIT, "throng_limits.decoded_bytes"},
                 {16000, THRONG_ERROR_FORMAT, "cannot hold 16000 x 16000 pixels"},
                 {4, THRONG_ERROR_FORMAT, "the PNG is damaged"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        buffer file = {0};
        put_png_header(&file, cases[i].side, cases[i].side, 8, RGBA, false);
        put_png_rows(&file, "\0\0\0\0", 5);
        check_buffer_refused("a.png", &file, cases[i].code, cases[i].wanted);
    }
    require(memory.peak_bytes < TG_MIB);
}

/* ---- JPEG ---- */

/* Flat blocks of 8 x 8: red and blue, over two rows of black. */
static void put_jpeg(buffer *file, J_COLOR_SPACE space, bool progressive, const buffer *exif) {
    static const uint8_t rgb[2][4] = {{255, 0, 0}, {0, 0, 255}};
    static const uint8_t inverted_inks[2][4] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    uint8_t *bytes = file->bytes;
    unsigned long size = sizeof file->bytes;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = 16;
    jpeg.image_height = 24;
    jpeg.in_color_space = space;
    size_t channels = space == JCS_CMYK ? 4 : space == JCS_RGB ? 3 : 1;
    jpeg.input_components = (int)channels;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    if (exif) {
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif->bytes, (unsigned)exif->size);
    }
    while (jpeg.next_scanline < jpeg.image_height) {
        uint8_t row[16 * 4] = {0};
        for (size_t x = 0; x < 16 && jpeg.next_scanline < 8; x++) {
            memcpy(row + x * channels, (space == JCS_CMYK ? inverted_inks : rgb)[x / 8], channels);
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file->size = size;
}

/* A letter for each block. */
static void check_blocks(const buffer *file, const char *art) {
    const tg_image *image = load_buffer("photo.jpeg", file)->images.items;
    int stride = (int)strcspn(art, "/") + 1;
    assert_int_equal(image->width, (stride - 1) * 8);
    for (int i = 0; art[i]; i++) {
        if (art[i] != '/') {
            throng_color found = pixel_of(image, i % stride * 8 + 4, i / stride * 8 + 4);
            throng_color wanted = color_of_letter(art[i]);
            int distance = abs(found.r - wanted.r) + abs(found.g - wanted.g) + abs(found.b - wanted.b);
            require_that(distance <= 4 && found.a == 255, "block %d differs from %s", i, art);
        }
    }
}

TEST(jpegs_of_each_kind_decode) {
    for (int i = 0; i < 6; i++) {
        buffer file = {0};
        put_jpeg(&file, i < 2 ? JCS_RGB : i < 4 ? JCS_CMYK : JCS_GRAYSCALE, i % 2, NULL);
        check_blocks(&file, i < 4 ? "RB/KK/KK" : "WK/KK/KK");
        if (i < 2) {
            sweep("photo.jpg", &file);
        }
    }
}

TEST(exif_orientation_turns_a_jpeg_upright) {
    static const char *const upright[] = {"RB/KK/KK", "BR/KK/KK", "KK/KK/BR", "KK/KK/RB",
                                          "RKK/BKK",  "KKR/KKB",  "KKB/KKR",  "BKK/RKK"};
    for (int orientation = 1; orientation <= 8; orientation++) {
        buffer exif = {.bytes = "Exif", .size = 6};
        if (orientation % 2) {
            put(&exif, "112422242......", 'I', 'I', 42, 8, 1, 0x0112, 3, 1, orientation);
        } else {
            put(&exif, "11.1B.111.1B.1......", 'M', 'M', 42, 8, 1, 0x01, 0x12, 3, 1, orientation);
        }
        buffer file = {0};
        put_jpeg(&file, JCS_RGB, false, &exif);
        check_blocks(&file, upright[orientation - 1]);
    }
}

TEST(a_jpeg_cannot_claim_more_than_it_holds) {
    buffer file = {0};
    put_jpeg(&file, JCS_RGB, false, NULL);
    size_t at = 0;
    while (memcmp(file.bytes + at, "\xFF\xC0", 2) != 0) {
        at++;
    }
    file.bytes[at + 5] = file.bytes[at + 7] = 0x30;
    check_buffer_refused("photo.jpg", &file, THRONG_ERROR_FORMAT, "cannot hold 12304 x 12312 pixels");
    require(memory.peak_bytes < TG_MIB);
}

/* ---- GIF ---- */

/* The palette is red, green, blue and white. A negative count of loops writes none. */
static void start_gif(buffer *file, int width, int height, int loops) {
    *file = (buffer){.bytes = "GIF89a", .size = 6};
    put(file, "221..1...1...1111", width, height, 0x81, 255, 255, 255, 255, 255, 255);
    if (loops >= 0) {
        put_bytes(file, "\x21\xFF\x0BNETSCAPE2.0\x03\x01", 16);
        put(file, "2.", loops);
    }
}

/* A reset before each pixel keeps the codes of the 7-bit alphabet one byte wide. White is transparent. */
static void put_gif_frame(buffer *file, tg_area area, int disposal, int delay, bool interlaced, const char *letters) {
    put(file, "111121.", 0x21, 0xF9, 4, disposal << 2 | 1, delay, 3);
    put(file, "122221", 0x2C, area.x, area.y, area.width, area.height, interlaced ? 0x40 : 0);
    put(file, "11", 7, (int)strlen(letters) * 2 + 1);
    for (; *letters; letters++) {
        put(file, "11", 128, *letters == 'R' ? 0 : *letters == 'G' ? 1 : *letters == 'B' ? 2 : 3);
    }
    put(file, "1.", 129);
}

static void put_animation(buffer *file, int loops) {
    start_gif(file, 4, 1, loops);
    put_gif_frame(file, (tg_area){0, 0, 3, 1}, DISPOSE_DO_NOT, 0, false, "RRR");
    put_gif_frame(file, (tg_area){1, 0, 4, 1}, DISPOSE_PREVIOUS, 1, false, "G.GG");
    put_gif_frame(file, (tg_area){0, 0, 2, 1}, DISPOSE_BACKGROUND, 2, false, "B.");
    put_gif_frame(file, (tg_area){9, 0, 1, 1}, DISPOSAL_UNSPECIFIED, 250, false, "G");
    put(file, "1", 0x3B);
}

TEST(gif_frames_are_composed_as_browsers_do) {
    buffer file;
    put_animation(&file, 0);
    const tg_sheet *sheet = load_buffer("spark.gif", &file);
    static const char *const wanted[] = {"RRR.", "RGRG", "BRR.", "..R."};
    static const int milliseconds[] = {100, 100, 20, 2500};
    for (uint32_t i = 0; i < COUNT(wanted); i++) {
        check_art(sheet, path_of("%u", i).text, wanted[i]);
        assert_int_equal(frame_of(sheet, "spark", i)->hold, milliseconds[i] * THRONG_MILLISECOND);
    }
    check_play(clip_named(sheet, "spark"), THRONG_MODE_LOOP, false, 0);
    sweep("spark.gif", &file);
    put_animation(&file, -1);
    check_play(clip_named(load_buffer("spark.gif", &file), "spark"), THRONG_MODE_ONCE, false, 1);
    put_animation(&file, 2);
    check_play(clip_named(load_buffer("spark.gif", &file), "spark"), THRONG_MODE_LOOP, false, 3);
}

TEST(a_gif_in_a_folder_keeps_its_timing) {
    buffer file;
    put_animation(&file, 2);
    test_path folder = scratch_folder();
    write_art(path_of("%s/ash.png", folder.text).text, "G");
    write_file(path_of("%s/fire/spark.gif", folder.text).text, file.bytes, file.size);
    const tg_sheet *sheet = load(folder.text);
    check_clip(sheet, "fire/spark", "fire/spark/0 fire/spark/1 fire/spark/2 fire/spark/3");
    check_art(sheet, "fire/spark/2", "BRR.");
    assert_int_equal(frame_of(sheet, "fire/spark", 3)->hold, 2500 * THRONG_MILLISECOND);
    check_play(clip_named(sheet, "fire/spark"), THRONG_MODE_LOOP, false, 3);
    sweep_allocations(folder.text);
}

TEST(a_gif_of_one_frame_is_a_picture) {
    buffer file;
    start_gif(&file, 1, 6, -1);
    put_gif_frame(&file, (tg_area){0, 0, 1, 6}, 0, 0, true, "RGB.RG");
    put(&file, "1", 0x3B);
    const tg_sheet *sheet = load_buffer("pole.gif", &file);
    check_art(sheet, "pole", "R/./B/R/G/G");
    assert_int_equal(sheet->clips.count, 0);
}

TEST(a_gif_screen_grows_to_hold_the_first_frame) {
    for (int side = 0; side < 2; side++) {
        buffer file;
        start_gif(&file, side, side, 0);
        put_gif_frame(&file, (tg_area){1, 0, 2, 2}, 0, 0, false, "RGBR");
        put_gif_frame(&file, (tg_area){2, 1, 2, 1}, 0, 0, false, "GG");
        put(&file, "1", 0x3B);
        const tg_sheet *sheet = load_buffer("a.gif", &file);
        check_art(sheet, "0", ".RG/.BR");
        check_art(sheet, "1", ".RG/.BG");
    }
}

TEST(gif_bombs_are_refused_without_allocating) {
    buffer file;
    start_gif(&file, 16000, 16000, 0);
    put_gif_frame(&file, (tg_area){0, 0, 16000, 16000}, 0, 0, false, "R");
    check_buffer_refused("a.gif", &file, THRONG_ERROR_FORMAT, "cannot hold 16000 x 16000 pixels");
    start_gif(&file, 16000, 16000, 0);
    put_gif_frame(&file, (tg_area){0, 0, 1, 1}, 0, 0, false, "R");
    put_gif_frame(&file, (tg_area){15999, 15999, 1, 1}, 0, 0, false, "R");
    put(&file, "1", 0x3B);
    check_buffer_refused("a.gif", &file, THRONG_ERROR_LIMIT, "throng_limits.decoded_bytes");
    require(memory.peak_bytes < TG_MIB);
}

TEST(corpus_gifs_match_two_other_decoders) {
    static const char *const names[] = {"fx/5",           "fx/14",         "monster/bat/idle", "monster/bat/attack",
                                        "char/mage/idle", "char/mage/hit", "char/mage/attack"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const tg_sheet *sheet = load_corpus(path_of("gif/superpowers/%s.gif", names[i]).text);
        const tg_picture *stack = load_corpus_picture(path_of("gif/superpowers/%s.frames.png", names[i]).text);
        size_t size;
        char *facts =
            (char *)read_file(corpus_path(path_of("2d/gif/superpowers/%s.frames.json", names[i]).text).text, &size);
        char *delay = strchr(facts, '[');
        assert_int_equal(sheet->images.count * (uint32_t)sheet->images.items[0].height, stack->height);
        for (uint32_t frame = 0; frame < sheet->images.count; frame++) {
            check_matches_picture(&sheet->images.items[frame], stack, (int)frame * sheet->images.items[0].height);
            assert_int_equal(sheet->frames.items[frame].hold, strtol(delay + 1, &delay, 10) * THRONG_MILLISECOND);
        }
        free(facts);
    }
}

/* ---- Nine-patches ---- */

static void check_runs(const tg_sheet *sheet, tg_span runs, const char *wanted) {
    test_path text = {""};
    for (uint32_t i = 0; i < runs.count; i++) {
        tg_stretch run = sheet->stretches.items[runs.first + i];
        text = path_of("%s%d+%d ", text.text, run.start, run.length);
    }
    assert_string_equal(text.text, wanted);
}

TEST(a_ring_of_guides_gives_cuts_and_padding) {
    buffer file = {0};
    put_art(&file, "hK.KKWh/.RGBRG./KGBRGB./.BRGBR./hR.K..h");
    const tg_sheet *sheet = load_buffer("Panel.9.PNG", &file);
    const tg_image *image = image_named(sheet, "Panel");
    check_art(sheet, "Panel", "RGBRG/GBRGB/BRGBR");
    check_area(image->source, 1, 1, 5, 3);
    check_runs(sheet, image->stretch_x, "0+1 2+2 ");
    check_runs(sheet, image->stretch_y, "1+1 ");
    require(image->nine_slice && image->has_padding);
    check_insets(image->padding, 2, 1, 2, 1);
    sweep("panel.9.png", &file);
}

TEST(a_bad_ring_is_reported_by_pixel) {
    buffer file = {0};
    put_art(&file, ".K../KRRG/....");
    check_buffer_refused("a.9.png", &file, THRONG_ERROR_FORMAT, "pixel 3, 1: it is #00FF00FF");
    file.size = 0;
    put_art(&file, "KK/KK");
    check_buffer_refused("a.9.png", &file, THRONG_ERROR_FORMAT, "2 x 2 pixels leave nothing inside");
}

TEST(a_soft_guide_is_read_with_a_warning) {
    static const uint8_t rows[3][1 + 5 * 4] = {{[8] = 249, [12] = 40, [13] = 9, [14] = 9, [15] = 9, [16] = 255},
                                               {[6] = 255, [8] = 255}};
    buffer file = {0};
    put_png_header(&file, 5, 3, 8, RGBA, false);
    put_png_rows(&file, rows, sizeof rows);
    const tg_sheet *sheet = load_buffer("p.9.png", &file);
    check_art(sheet, "p", "G..");
    check_runs(sheet, sheet->images.items->stretch_x, "0+1 2+1 ");
    assert_int_equal(warnings.warnings, 1);
    assert_contains(warnings.text, "pixel 1, 0: it is #000000F9 and not opaque black, and is taken as a mark");
}

TEST(a_compiled_nine_patch_has_no_ring) {
    buffer cuts = {0};
    put(&cuts, ".11.........BBBB....BBBB", 2, 2, 1, 2, 0, 1, 1, 3, 0, 1);
    buffer file = {0};
    put_art(&file, "RGGB/KWWK");
    file.size -= 12;
    put_png_chunk(&file, "npTc", cuts.bytes, cuts.size);
    put_png_chunk(&file, "IEND", "", 0);
    const tg_sheet *sheet = load_buffer("built.9.png", &file);
    check_art(sheet, "built", "RGGB/KWWK");
    check_insets(tg_image_borders(sheet, sheet->images.items), 1, 0, 1, 1);
    check_insets(sheet->images.items[0].padding, 1, 0, 2, 1);
}

/* The four numbers of a region's line in the packer's atlas, as left, right, top and bottom. */
static bool find_numbers(const char *atlas, const char *name, const char *key, int numbers[4]) {
    const char *region = strstr(atlas, path_of("\n%s\n", name).text);
    require(region);
    char *at = strstr(region, key);
    if (!at || at > strstr(region, "index:")) {
        return false;
    }
    at += strlen(key) - 1;
    for (int i = 0; i < 4; i++) {
        numbers[i] = (int)strtol(at + 1, &at, 10);
    }
    return true;
}

TEST(corpus_nine_patches_match_the_libgdx_packer) {
    size_t size;
    char *atlas = (char *)read_file(corpus_path("2d/ninepatch/visui/uiskin.atlas").text, &size);
    const tg_sheet *sheet = load_corpus("ninepatch/visui");
    assert_int_equal(sheet->images.count, 11);
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        const tg_image *image = &sheet->images.items[i];
        int sides[4];
        require(find_numbers(atlas, image->name, "split:", sides));
        bool unguided = sides[2] == 0 && sides[3] == image->height;
        assert_int_equal(image->stretch_y.count, !unguided);
        check_insets(tg_image_borders(sheet, image), sides[0], sides[2], sides[1], unguided ? 0 : sides[3]);
        if (find_numbers(atlas, image->name, "pad:", sides) || image->has_padding) {
            check_insets(image->padding, sides[0], sides[2], sides[1], sides[3]);
        }
    }
    free(atlas);
}

TEST(corpus_nine_patches_keep_every_run) {
    const tg_sheet *several = load_corpus("ninepatch/multi-stretch/test_ninepatch.9.png");
    check_runs(several, several->images.items->stretch_x, "49+1 81+29 200+57 ");
    check_runs(several, several->images.items->stretch_y, "47+5 69+4 ");
    const tg_sheet *at_edges = load_corpus("ninepatch/multi-stretch/test_zero_size_tiles.9.png");
    check_runs(at_edges, at_edges->images.items->stretch_y, "0+1 239+1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(every_kind_of_png_decodes_exactly),
                                       READING_TEST(a_picture_is_one_image_whatever_its_extension),
                                       READING_TEST(no_damage_to_a_png_goes_unnoticed),
                                       READING_TEST(optional_chunks_of_any_number_are_passed_over),
                                       READING_TEST(a_png_cannot_claim_more_than_it_holds),
                                       READING_TEST(jpegs_of_each_kind_decode),
                                       READING_TEST(exif_orientation_turns_a_jpeg_upright),
                                       READING_TEST(a_jpeg_cannot_claim_more_than_it_holds),
                                       READING_TEST(gif_frames_are_composed_as_browsers_do),
                                       READING_TEST(a_gif_in_a_folder_keeps_its_timing),
                                       READING_TEST(a_gif_of_one_frame_is_a_picture),
                                       READING_TEST(a_gif_screen_grows_to_hold_the_first_frame),
                                       READING_TEST(gif_bombs_are_refused_without_allocating),
                                       READING_TEST(corpus_gifs_match_two_other_decoders),
                                       READING_TEST(a_ring_of_guides_gives_cuts_and_padding),
                                       READING_TEST(a_bad_ring_is_reported_by_pixel),
                                       READING_TEST(a_soft_guide_is_read_with_a_warning),
                                       READING_TEST(a_compiled_nine_patch_has_no_ring),
                                       READING_TEST(corpus_nine_patches_match_the_libgdx_packer),
                                       READING_TEST(corpus_nine_patches_keep_every_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
