/* Sheets made by code, playbacks, events and queries, with no GPU. */
#include "check.h"

static throng_context *throng;

static bool fetch_white(void *user, void *pixels) {
    memset(pixels, 255, *(const size_t *)user);
    return true;
}

/* "walk" is three frames of `hold` each. "open" plays it once, backwards, and then walks. */
static throng_sheet make_sheet(throng_sheet to_update, throng_time hold) {
    static size_t fetched_bytes = (size_t)4 * 4 * 4;
    static const throng_color corner[2][3] = {{{255, 0, 0, 255}}}; /* 2 by 2, in rows of 3 */
    const throng_image_desc images[] = {
        {.name = "corner",
         .width = 2,
         .height = 2,
         .pixels = corner,
         .stride = sizeof corner[0],
         .pivot = &(throng_vec2){0, 0}},
        {.name = "box",
         .width = 4,
         .height = 4,
         .fetch = fetch_white,
         .user = &fetched_bytes,
         .borders = {1, 1, 1, 1},
         .tiled = true},
    };
    throng_part_desc parts[] = {throng_part_of(0), throng_part_of(1)};
    parts[1].transform = (throng_affine){.a = 2, .b = 0, .c = 0, .d = 1, .tx = 10, .ty = 0};
    CHECK(parts[1].image == 1 && parts[1].multiply[3] == 1 && parts[1].add[0] == 0);
    const throng_marker_desc hand = {.name = "hand", .box = {1, 2, 3, 4}};
    const throng_frame_desc frames[] = {
        {.hold = hold, .image = 0, .markers = &hand, .marker_count = 1},
        {.hold = hold, .image = 1, .events = (const char *const[]){"step"}, .event_count = 1},
        {.hold = hold, .parts = parts, .part_count = 2},
    };
    const throng_clip_desc clips[] = {
        {.name = "walk", .frames = frames, .frame_count = 3, .mode = THRONG_MODE_DEFAULT},
        {.name = "open",
         .frames = frames,
         .frame_count = 3,
         .mode = THRONG_MODE_LOOP,
         .reverse = true,
         .repeat = 1,
         .next = "walk"},
    };
    throng_sheet_desc desc = {.name = "made", .images = images, .image_count = 2, .clips = clips, .clip_count = 2};
    if (to_update.id) {
        SUCCEEDS(throng_update_sheet(throng, to_update, &desc));
        return to_update;
    }
    return throng_create_sheet(throng, &desc);
}

static void check_finding(throng_sheet sheet) {
    throng_name run = throng_intern(throng, "run");
    CHECK(run.id == throng_intern(throng, "run").id && is_text(throng_name_text(throng, run), "run"));
    CHECK(throng_find_clip_by_index(throng, sheet, 1).id == throng_find_clip(throng, sheet, "open").id);
    CHECK(throng_find_image_by_index(throng, sheet, 1).id == throng_find_image(throng, sheet, "box").id);
    SUCCEEDS(throng_set_fallback(throng, run, throng_intern(throng, "walk")));
    throng_clip_info info;
    SUCCEEDS(throng_get_clip_info(throng, throng_find_clip_interned(throng, sheet, run), &info));
    CHECK(is_text(info.name, "walk") && info.length == 300 * MS);

    const char text[] = "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"strip.png\"}],"
                        " \"clips\": {\"wait\": {\"frames\": [{}]}}}";
    throng_sheet decoded = throng_decode_sheet(throng, "art/wait.json", text, strlen(text));
    throng_clip wait = throng_find_clip(throng, decoded, NULL);
    CHECK(throng_get_clip_info(throng, wait, &info) == THRONG_OK && is_text(info.name, "wait"));
    SUCCEEDS(throng_destroy_sheet(throng, decoded));
    CHECK(throng_get_clip_info(throng, wait, &info) == THRONG_ERROR_HANDLE);

    throng_image_info image;
    CHECK(throng_get_image_info(throng, throng_load_image(throng, "art/strip.png"), &image) == THRONG_OK &&
          image.width == 20);
}

static uint32_t frame_at(const throng_playback *playback, throng_time now) {
    return throng_get_playback_state(throng, playback, now).frame;
}

static void check_playback(throng_sheet sheet) {
    throng_clip walk = throng_find_clip(throng, sheet, "walk");
    throng_playback playback = throng_play(walk, 1000 * MS);
    CHECK(playback.clip.id == walk.id && playback.anchor == 1000 * MS && playback.position == 0);
    CHECK(playback.speed == THRONG_SPEED_ONE && !playback.paused);
    throng_playback_state state = throng_get_playback_state(throng, &playback, 1750 * MS);
    CHECK(state.clip.id == walk.id && state.frame == 1 && state.loops == 2 && state.progress == 0.5 && !state.finished);

    playback.mode = THRONG_MODE_PINGPONG;
    playback.repeat = 2;
    playback.reverse = true;
    CHECK(frame_at(&playback, 1250 * MS) == 0 && throng_get_playback_state(throng, &playback, 1500 * MS).finished);

    playback = throng_play(walk, 0);
    throng_set_speed(throng, &playback, 2, 100 * MS);
    CHECK(frame_at(&playback, 160 * MS) == 2);
    throng_set_paused(throng, &playback, true, 160 * MS);
    CHECK(frame_at(&playback, 9000 * MS) == 2);
    throng_seek(&playback, 150 * MS, 0);
    CHECK(frame_at(&playback, 0) == 1);
    throng_restart(&playback, 0);
    CHECK(frame_at(&playback, 0) == 0);
    throng_set_speed(throng, &playback, 1e9, 0);
    CHECK(playback.speed == THRONG_SPEED_MAX * THRONG_SPEED_ONE);

    playback = throng_play(walk, 0);
    playback.mode = THRONG_MODE_MANUAL;
    SUCCEEDS(throng_set_progress(throng, &playback, 0.9, 0));
    CHECK(frame_at(&playback, 5000 * MS) == 2);

    playback = throng_play(walk, 0);
    throng_sheet slower = make_sheet(make_sheet((throng_sheet){0}, MS), 200 * MS);
    SUCCEEDS(throng_swap_sheet(throng, &playback, slower, 150 * MS));
    CHECK(frame_at(&playback, 240 * MS) == 1 && frame_at(&playback, 260 * MS) == 2);
    CHECK(throng_switch_clip(&playback, walk, 0) && !throng_switch_clip(&playback, walk, 0));
}

static void check_events(throng_sheet sheet) {
    throng_clip open = throng_find_clip(throng, sheet, "open");
    throng_playback playback = throng_play(open, 0);
    const struct {
        throng_event_kind kind;
        int milliseconds;
    } expected[] = {{THRONG_EVENT_FRAME, 0},   {THRONG_EVENT_FRAME, 100},  {THRONG_EVENT_NAMED, 100},
                    {THRONG_EVENT_FRAME, 200}, {THRONG_EVENT_FINISH, 300}, {THRONG_EVENT_FRAME, 300},
                    {THRONG_EVENT_FRAME, 400}, {THRONG_EVENT_NAMED, 400},  {THRONG_EVENT_FRAME, 500},
                    {THRONG_EVENT_LOOP, 600},  {THRONG_EVENT_FRAME, 600}};
    throng_events events = throng_events_between(&playback, 0, 650 * MS);
    throng_event event;
    for (int i = 0; i < 11; i++) {
        CHECK(throng_next_event(throng, &events, &event));
        CHECK(event.kind == expected[i].kind && event.time == expected[i].milliseconds * MS);
        CHECK((event.clip.id == open.id) == (i < 5));
        CHECK(event.kind == THRONG_EVENT_NAMED ? event.frame == 1 && event.name.id == throng_intern(throng, "step").id
                                               : !event.name.id);
    }
    CHECK(!throng_next_event(throng, &events, &event));
}

static void check_queries(throng_sheet sheet) {
    throng_sprite sprite = throng_sprite_at(100, 50);
    sprite.playback = throng_play(throng_find_clip(throng, sheet, "walk"), 0);
    sprite.flags = THRONG_FLIP_Y;
    throng_marker hand;
    CHECK(throng_get_markers(throng, &sprite, 0, throng_intern(throng, "hand"), &hand, 1) == 1);
    CHECK(is_point(hand.position, 101, 48) && is_point(hand.corners[2], 104, 44) &&
          is_rect(hand.bounds, 101, 44, 3, 4));
    CHECK(is_near(hand.rotation, 0) && hand.mirrored);

    sprite.flags = 0;
    throng_rect bounds;
    CHECK(throng_get_bounds(throng, &sprite, 200 * MS, &bounds) && is_rect(bounds, 100, 48, 14, 4));
    throng_hit_test exact = THRONG_HIT_PIXELS;
    CHECK(throng_hit(throng, &sprite, 0, (throng_vec2){100.5F, 50.5F}, exact));
    CHECK(!throng_hit(throng, &sprite, 0, (throng_vec2){101.5F, 51.5F}, exact));
    CHECK(throng_hit(throng, &sprite, 100 * MS, (throng_vec2){98.5F, 48.5F}, THRONG_HIT_BOUNDS));
}

static void check_views(void) {
    throng_camera camera = {.x = 10, .y = 20, .origin = {0.5F, 0.5F}, .zoom = 2, .rotation = 0, .snap = false};
    throng_view view = {.width = 400, .height = 200, .display_scale = 2, .camera = camera};
    CHECK(is_point(throng_world_to_screen(&view, (throng_vec2){15, 20}), 110, 50));
    CHECK(is_point(throng_screen_to_world(&view, (throng_vec2){100, 60}), 10, 25));
    throng_fit_pixels(&view, 100, 60);
    CHECK(is_rect(view.viewport, 25, 5, 150, 90) && view.camera.zoom == 1.5F && view.camera.snap);
}

int main(void) {
    throng = throng_create(NULL);
    throng_sheet sheet = make_sheet((throng_sheet){0}, 100 * MS);
    CHECK(sheet.id != 0);
    check_finding(sheet);
    check_playback(sheet);
    check_events(sheet);
    check_queries(sheet);
    check_views();
    throng_destroy(throng);
    return 0;
}
