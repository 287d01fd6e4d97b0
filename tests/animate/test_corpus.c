/* Real exports. The four ninjas are one character from three versions of two exporters, so they check each other. */
#include "exports.h"

TEST(every_sample_has_its_clips_and_no_warning) {
    const char *adobe = "idle/20 walk/18 crouch/34 attack/27 ", *others = "idle/20 walk/20 crouch/34 attack/27 ";
    check_clips(load_corpus("animate/ninja-short-keys"), adobe);
    check_clips(load_corpus("animate/ninja-long-keys"), adobe);
    check_clips(load_corpus("animate/ninja-2018"), others);
    const tg_sheet *better = load_corpus("animate/ninja-bta");
    check_clips(better, others);
    assert_int_equal(frame_of(better, "walk", 7)->hold, THRONG_SECOND / 30);
    const tg_sheet *simple = load_corpus("animate/simple-2018");
    check_clips(simple, "simple-animation/7 pacman-animation/5 star-animation/5 parent-graphic-child-movieclip/50 "
                        "star-animation-longer/50 ");
    assert_int_equal(frame_of(simple, "simple-animation", 0)->hold, THRONG_SECOND / 24);
    assert_string_equal(warnings.text, "");
}

TEST(long_keys_short_keys_folder_and_file_agree) {
    const tg_sheet *sheet = load_corpus("animate/ninja-short-keys");
    check_same_sheet(sheet, load_corpus("animate/ninja-long-keys"));
    check_same_sheet(sheet, load_corpus("animate/ninja-short-keys/Animation.json"));
}

/* The middle of a part's paint, in the frame. It moves if a sprite is turned the wrong way. */
static throng_vec2 centre_of_paint(const tg_sheet *sheet, const tg_part *part) {
    const tg_image *image = &sheet->images.items[part->image];
    double sum = 0, sum_x = 0, sum_y = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            double alpha = pixel_of(image, x, y).a;
            sum += alpha;
            sum_x += alpha * (x + 0.5);
            sum_y += alpha * (y + 0.5);
        }
    }
    return tg_affine_apply(part->matrix, (throng_vec2){(float)(sum_x / sum), (float)(sum_y / sum)});
}

/* Each exporter rasterises the art afresh, so they differ by a few pixels. */
static void check_same_pose(const tg_sheet *a, const tg_sheet *b, const char *clip, uint32_t index) {
    tg_span in_a = frame_of(a, clip, index)->parts, in_b = frame_of(b, clip, index)->parts;
    require(in_a.count >= 10);
    assert_int_equal(in_a.count, in_b.count);
    for (uint32_t i = 0; i < in_a.count; i++) {
        throng_vec2 p = centre_of_paint(a, &a->parts.items[in_a.first + i]);
        throng_vec2 q = centre_of_paint(b, &b->parts.items[in_b.first + i]);
        require_that(hypotf(p.x - q.x, p.y - q.y) < 4, "%s %u: part %u is %g pixels off", clip, index, i,
                     (double)hypotf(p.x - q.x, p.y - q.y));
    }
}

TEST(every_layout_poses_the_ninja_alike) {
    const tg_sheet *usual = load_corpus("animate/ninja-short-keys");
    const tg_sheet *others[] = {load_corpus("animate/ninja-2018"), load_corpus("animate/ninja-bta")};
    const char *clips[] = {"idle", "walk", "crouch", "attack"};
    for (size_t i = 0; i < COUNT(others) * COUNT(clips); i++) {
        for (uint32_t index = 0; index < 18; index += 4) {
            check_same_pose(usual, others[i % 2], clips[i / 2], index);
        }
    }
}

TEST(one_pacman_of_the_simple_sample_is_faint) {
    const tg_sheet *sheet = load_corpus("animate/simple-2018");
    tg_span parts = frame_of(sheet, "simple-animation", 0)->parts;
    double lost = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        lost += 1 - (double)sheet->parts.items[parts.first + i].multiply[3];
    }
    assert_near(lost, 1 - 0.210938, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        READING_TEST(every_sample_has_its_clips_and_no_warning),
        READING_TEST(long_keys_short_keys_folder_and_file_agree),
        READING_TEST(every_layout_poses_the_ninja_alike),
        READING_TEST(one_pacman_of_the_simple_sample_is_faint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
