/* Reading and changing a playback, given the timings of its clip and that clip's siblings. */
#ifndef TG_CONTENT_PLAYBACK_H
#define TG_CONTENT_PLAYBACK_H

#include "content/clock.h"

/* Leaves `clip` of the result null, and sets *shown to the index of the current clip. */
throng_playback_state tg_playback_state(const tg_timing *timings, uint32_t clip, const throng_playback *playback,
                                        throng_time now, uint32_t *shown);

/* Moves the anchor to `now` without changing what is shown. `timings` may be NULL while the clip is not loaded. */
void tg_reanchor(const tg_timing *timings, uint32_t clip, throng_playback *playback, throng_time now);

void tg_playback_set_speed(const tg_timing *timings, uint32_t clip, throng_playback *playback, double speed,
                           throng_time now);
void tg_playback_set_progress(const tg_timing *timings, uint32_t clip, throng_playback *playback, double progress,
                              throng_time now);

/* Anchors the playback at `now` and counts its position from the start of the current clip, which it returns. */
uint32_t tg_playback_catch_up(const tg_timing *timings, uint32_t clip, throng_playback *playback, throng_time now);

/* The position at which the playback, if it had `own` for its clip, would first come to one that follows. */
bool tg_start_in_chain(const tg_timing *timings, uint32_t clip_count, uint32_t own, const throng_playback *playback,
                       uint32_t wanted, throng_time *start);

/* Gives the playback the same progress through another clip as it had, at its anchor, through its own. */
void tg_playback_rescale(const tg_timing *from, const tg_timing *to, throng_playback *playback);

/* One event of a playback. For THRONG_EVENT_NAMED, `ordinal` counts among the frame's own. */
typedef struct tg_event {
    throng_event_kind kind;
    uint32_t clip, frame, ordinal;
    throng_time time;
} tg_event;

/* How many named events a frame has. */
typedef uint32_t tg_event_counter(const void *user, uint32_t clip, uint32_t frame);

/* `counter` may be NULL. */
bool tg_next_event(const tg_timing *timings, uint32_t clip_count, uint32_t clip, throng_events *events,
                   tg_event_counter *counter, const void *user, tg_event *event);

#endif
