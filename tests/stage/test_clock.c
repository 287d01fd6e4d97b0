/* The frame that the GPU picks. Each actor is one pixel, whose colour names its clip and frame. The expected frame
 * comes from spelling the clip out hold by hold, in 128-bit arithmetic. */
#include "repertoire.h"

__extension__ typedef __int128 wide;

#define DAY (86400 * THRONG_SECOND)
#define MS THRONG_MILLISECOND
#define FARTHEST ((wide)1 << 62)

enum { SIDE = 64, ACTORS = SIDE * SIDE, MOST_FRAMES = 7, MOST_REPEATS = 5, NO_FRAME = -1 };

static const struct plot {
    int count;
    throng_mode mode;
    int repeat;
    bool reverse;
    const char *next;
    throng_time holds[MOST_FRAMES];
} plots[] = {
    {4, THRONG_MODE_LOOP, 0, false, NULL, {100 * MS, 100 * MS, 100 * MS, 100 * MS}},
    {7, THRONG_MODE_PINGPONG, 0, false, NULL, {1, 2, 3, 5, 7, 11, 13}},
    {3, THRONG_MODE_PINGPONG, 3, true, NULL, {30 * MS, 1, 7 * MS}},
    {2, THRONG_MODE_PINGPONG, 2, false, NULL, {THRONG_SECOND / 144, THRONG_SECOND / 24}},
    {6, THRONG_MODE_LOOP, 2, false, NULL, {0, 5 * MS, 0, 0, 9 * MS, 0}},
    {3, THRONG_MODE_LOOP, 0, true, NULL, {(INT64_C(1) << 32) + 1, (INT64_C(1) << 43) - 7, UINT32_MAX}},
    {1, THRONG_MODE_ONCE, 0, false, NULL, {40 * MS}},
    {0, THRONG_MODE_LOOP, 0, false, NULL, {0}},
    {3, THRONG_MODE_ONCE, 0, false, NULL, {0, 0, 0}},
    {5, THRONG_MODE_MANUAL, 0, false, NULL, {10 * MS, 20 * MS, 0, 30 * MS, 10 * THRONG_SECOND}},
    {2, THRONG_MODE_ONCE, 0, false, "11", {70 * MS, 11 * MS}},
    {3, THRONG_MODE_PINGPONG, 2, false, "1", {3 * MS, 4 * MS, 5 * MS}},
    {2, THRONG_MODE_LOOP, 2, false, "2", {DAY / 24, 1}},
    {2, THRONG_MODE_ONCE, 0, true, "14", {13 * MS, 17 * MS}},
    {3, THRONG_MODE_LOOP, 2, false, "13", {19 * MS, 0, 23}},
    {2, THRONG_MODE_ONCE, 0, false, "9", {MS, MS}},
    {1, THRONG_MODE_LOOP, 0, false, NULL, {1}},
};

/* The frames of one run through a clip, or of one cycle where it is endless. */
typedef struct script {
    int count, frames[MOST_FRAMES * MOST_REPEATS];
    wide ends[MOST_FRAMES * MOST_REPEATS], length;
    bool endless, manual;
} script;

/* `playback` is NULL for a clip that follows another. */
static script spell_out(const struct plot *plot, const throng_playback *playback) {
    bool own = !playback || playback->mode == THRONG_MODE_DEFAULT;
    throng_mode mode = own ? plot->mode : (throng_mode)playback->mode;
    int repeat = mode == THRONG_MODE_ONCE ? 1 : mode == THRONG_MODE_MANUAL ? 0 : own ? plot->repeat : playback->repeat;
    bool reverse = plot->reverse != (playback && playback->reverse);
    bool bounces = mode == THRONG_MODE_PINGPONG && plot->count > 1;
    script out = {.endless = repeat == 0, .manual = mode == THRONG_MODE_MANUAL};
    for (int pass = 0; pass < (repeat ? repeat : bounces ? 2 : 1); pass++) {
        for (int i = bounces && pass; i < plot->count - (out.endless && pass); i++) {
            int frame = reverse != (bounces && pass % 2) ? plot->count - 1 - i : i;
            out.length += plot->holds[frame];
            out.frames[out.count] = frame;
            out.ends[out.count++] = out.length;
        }
    }
    return out;
}

static wide clamp(wide value, wide low, wide high) {
    return value < low ? low : value > high ? high : value;
}

static wide played_by(const throng_playback *playback, throng_time now) {
    wide elapsed = playback->paused || now < playback->anchor ? 0 : (wide)now - playback->anchor;
    return clamp(elapsed * playback->speed / THRONG_SPEED_ONE, -FARTHEST, FARTHEST);
}

static int frame_in(const script *run, wide position) {
    if (run->count == 0) {
        return NO_FRAME;
    }
    if (!run->endless && position >= run->length) {
        return run->frames[run->count - 1];
    }
    if (run->length == 0) {
        return run->frames[0];
    }
    position = run->endless ? (position % run->length + run->length) % run->length : clamp(position, 0, FARTHEST);
    int step = 0;
    while (run->ends[step] <= position) {
        step++;
    }
    return run->frames[step];
}

static int next_of(int clip) {
    const char *name = plots[clip].next;
    return name[1] ? 10 + name[1] - '0' : name[0] - '0';
}

/* Moves `clip` on to the one on show. */
static int expected_frame(int *clip, const throng_playback *playback, throng_time now) {
    wide position = clamp(playback->position + played_by(playback, now), 1 - FARTHEST, FARTHEST - 1);
    wide fraction = clamp(playback->position, 0, THRONG_SPEED_ONE);
    wide left_at[COUNT(plots)] = {0};
    script run = spell_out(&plots[*clip], playback);
    while (!run.endless && position >= run.length && plots[*clip].next) {
        position -= run.length;
        *clip = next_of(*clip);
        position %= left_at[*clip] > position ? left_at[*clip] - position : FARTHEST;
        left_at[*clip] = position;
        run = spell_out(&plots[*clip], NULL);
        fraction = 0;
    }
    if (run.manual && run.length) {
        position = clamp(run.length * fraction / THRONG_SPEED_ONE, 0, run.length - 1);
    }
    return frame_in(&run, position);
}

static throng_color color_of(int clip, int frame) {
    return frame == NO_FRAME ? CLEAR : throng_rgba((uint8_t)clip, (uint8_t)frame, 200, 255);
}

static throng_sheet make_sheet(scene *s) {
    static throng_color colors[COUNT(plots) * MOST_FRAMES];
    static throng_image_desc images[COUNT(colors)];
    static throng_frame_desc frames[COUNT(colors)];
    throng_clip_desc clips[COUNT(plots)];
    for (uint32_t i = 0; i < COUNT(colors); i++) {
        const struct plot *plot = &plots[i / MOST_FRAMES];
        colors[i] = color_of((int)i / MOST_FRAMES, (int)i % MOST_FRAMES);
        images[i] = (throng_image_desc){.width = 1, .height = 1, .pixels = &colors[i]};
        frames[i] = (throng_frame_desc){.hold = plot->holds[i % MOST_FRAMES], .image = i};
        clips[i / MOST_FRAMES] = (throng_clip_desc){NULL,
                                                    &frames[i - i % MOST_FRAMES],
                                                    (uint32_t)plot->count,
                                                    plot->mode,
                                                    plot->reverse,
                                                    (uint32_t)plot->repeat,
                                                    plot->next};
    }
    throng_sheet sheet =
        throng_create_sheet(s->context, &(throng_sheet_desc){"plots", images, COUNT(images), clips, COUNT(clips)});
    require_that(sheet.id, "%s", s->log.text);
    return sheet;
}

static wide random_wide(uint64_t *seed, int most_bits) {
    uint64_t bits = (uint64_t)random_next(seed) << 32;
    bits |= random_next(seed);
    return bits >> random_between(seed, 64 - most_bits, 63);
}

/* One that stands on a frame's boundary at `now`, or a flick to one side of it. */
static throng_playback poised_playback(uint64_t *seed, throng_clip handle, int clip, throng_time now) {
    static const int32_t speeds[] = {THRONG_SPEED_ONE,
                                     -THRONG_SPEED_ONE,
                                     1,
                                     -1,
                                     0,
                                     21845,
                                     -98303,
                                     65537,
                                     THRONG_SPEED_MAX * THRONG_SPEED_ONE,
                                     -THRONG_SPEED_MAX * THRONG_SPEED_ONE};
    wide anchor = random_next(seed) % 3 ? now - random_wide(seed, 52) : 0;
    throng_playback playback = throng_play(handle, (throng_time)clamp(anchor, INT64_MIN, INT64_MAX));
    playback.speed = speeds[random_next(seed) % 3 ? random_next(seed) % COUNT(speeds) : 0];
    playback.mode = random_next(seed) % 2 ? (uint8_t)random_between(seed, 1, THRONG_MODE_MANUAL) : 0;
    playback.repeat = (uint16_t)(random_next(seed) % 2 ? random_between(seed, 1, MOST_REPEATS) : 0);
    playback.reverse = random_next(seed) % 2;
    playback.paused = random_next(seed) % 10 == 0;
    script run = spell_out(&plots[clip], &playback);
    wide boundary = 0;
    for (int links = random_between(seed, 0, 4); links && !run.endless && plots[clip].next; links--) {
        boundary += run.length;
        clip = next_of(clip);
        run = spell_out(&plots[clip], NULL);
    }
    if (run.count && random_next(seed) % 6) {
        boundary += run.ends[random_between(seed, 0, run.count - 1)];
    }
    if (run.endless && run.length) {
        boundary += random_wide(seed, 61) / run.length * run.length * (random_next(seed) % 4 ? 1 : -1);
    }
    wide position = boundary + random_between(seed, -1, 1) - played_by(&playback, now);
    playback.position = run.manual ? random_between(seed, -9, 700) * INT64_C(99)
                                   : (throng_time)clamp(position, -FARTHEST + 1, FARTHEST - 1);
    return playback;
}

static void check_frames(scene *s, throng_stage stage, const throng_playback *playbacks, throng_time now) {
    s->view.now = now;
    picture drawn = draw_stage(s, stage);
    for (int i = 0; i < ACTORS; i++) {
        const throng_playback *playback = &playbacks[i];
        int clip = i % (int)COUNT(plots);
        int frame = expected_frame(&clip, playback, now);
        uint32_t on_cpu = throng_get_playback_state(s->context, playback, now).frame;
        require_that(colors_near(drawn.pixels[i], color_of(clip, frame), 0) && (frame < 0 || on_cpu == (uint32_t)frame),
                     "clip %d at %lld (anchor %lld, position %lld, speed %d, mode %d, repeat %d, reverse %d): wanted "
                     "%d/%d, the GPU shows %d/%d and the CPU frame %u",
                     i % (int)COUNT(plots), (long long)now, (long long)playback->anchor, (long long)playback->position,
                     playback->speed, playback->mode, playback->repeat, playback->reverse, clip, frame,
                     drawn.pixels[i].r, drawn.pixels[i].g, on_cpu);
    }
    picture_free(drawn);
}

TEST(the_gpu_picks_the_right_frame_on_and_beside_boundaries) {
    static const throng_time times[] = {30 * DAY,      INT64_C(1) << 32,   0, -30 * DAY, 36500 * DAY,
                                        INT64_MAX - 1, INT64_MIN + 2 * DAY};
    static throng_playback playbacks[ACTORS];
    scene *s = scene_open(NULL, SIDE, SIDE);
    throng_sheet sheet = make_sheet(s);
    uint64_t seed = 1;
    for (const throng_time *now = times; now < times + COUNT(times); now++) {
        throng_stage stage = throng_create_stage(s->context, NULL);
        for (int i = 0; i < ACTORS; i++) {
            int clip = i % (int)COUNT(plots);
            int row = i / SIDE;
            throng_sprite sprite = throng_sprite_at((float)(i % SIDE), (float)row);
            sprite.playback = playbacks[i] =
                poised_playback(&seed, throng_find_clip_by_index(s->context, sheet, (uint32_t)clip), clip, *now);
            add_actor(s, stage, sprite);
        }
        /* Backwards too, and with no actor touched. */
        const throng_time visits[] = {*now, *now + 1, *now - 1, *now - 37 * MS, INT64_MAX, *now - DAY, *now};
        for (size_t i = 0; i < COUNT(visits); i++) {
            check_frames(s, stage, playbacks, visits[i]);
        }
        throng_destroy_stage(s->context, stage);
    }
    scene_close(s);
}

TEST(a_clip_started_at_zero_turns_over_exactly_at_30_days) {
    scene *s = scene_open(NULL, 8, 8);
    throng_stage stage = throng_create_stage(s->context, NULL);
    add_actor(s, stage, clip_sprite(color_clip(s, (throng_color[]){RED, GREEN, BLUE}, 3), 0, 0));
    s->view.now = 30 * DAY - 1;
    assert_pixel(draw_stage(s, stage), 4, 4, BLUE);
    s->view.now = 30 * DAY;
    assert_pixel(draw_stage(s, stage), 4, 4, RED);
    s->view.now = 30 * DAY + THRONG_SECOND;
    assert_pixel(draw_stage(s, stage), 4, 4, GREEN);
    assert_int_equal(throng_get_stats(s->context).bytes_uploaded, 0);
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_picks_the_right_frame_on_and_beside_boundaries),
        cmocka_unit_test(a_clip_started_at_zero_turns_over_exactly_at_30_days),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
