/* Playing clips. The frame shown is a pure function of (clip, playback, now): nothing is updated each frame, and a
 * playback can be copied, saved and rolled back like any other value. None of this needs a GPU. */
#ifndef THRONG_PLAYBACK_H
#define THRONG_PLAYBACK_H

#include "sheet.h"

#include <string.h>

/* Normal speed in throng_playback.speed, and the largest multiple of it that throng_set_speed takes. */
#define THRONG_SPEED_ONE 65536
#define THRONG_SPEED_MAX 1024

/* Start from throng_play. `mode`, `reverse` and `repeat` may be set straight after; change the rest through the
 * functions below, which keep the picture from jumping. */
typedef struct throng_playback {
    throng_time anchor;   /* the time of the last change; until then the playback stands at `position` */
    throng_time position; /* how far it had played by then; when manual, its progress in 65,536ths */
    throng_clip clip;
    int32_t speed;   /* THRONG_SPEED_ONE is normal */
    uint16_t repeat; /* with `mode`, how many passes to play; 0 is endless */
    uint8_t mode;    /* a throng_mode to use in place of the clip's mode and repeat count */
    bool reverse;    /* turns the clip's own direction round */
    bool paused;
    bool fresh;          /* private: the events at `position` have yet to be reported */
    uint8_t reserved[2]; /* private */
} throng_playback;

/* A playback at the start of a clip. A time in the future holds the first frame until then. */
THRONG_INLINE throng_playback throng_play(throng_clip clip, throng_time start) {
    throng_playback playback;
    memset(&playback, 0, sizeof playback);
    playback.anchor = start;
    playback.clip = clip;
    playback.speed = THRONG_SPEED_ONE;
    playback.fresh = true;
    return playback;
}

/* Starts a clip from its beginning, in its own mode, unless the playback already has that clip. So it is safe to
 * call every frame. Speed and pause carry over; a zeroed playback gets normal speed. Returns whether it started. */
THRONG_API bool throng_switch_clip(throng_playback *playback, throng_clip clip, throng_time now);

/* Goes back to the beginning, keeping speed and pause. */
THRONG_API void throng_restart(throng_playback *playback, throng_time now);

/* Goes to a time since the beginning, counted through repeats. */
THRONG_API void throng_seek(throng_playback *playback, throng_time position, throng_time now);

/* 1 is normal, and negative plays backwards from where it stands. Clamped to THRONG_SPEED_MAX either way; NaN is taken
 * as 0. It is safe to call every frame. Turning a playback round needs the clip's length, so that waits for a sheet
 * that is still streaming. A missing clip counts as endless. */
THRONG_API void throng_set_speed(throng_context *context, throng_playback *playback, double speed, throng_time now);

/* Stops or resumes where it stands. It takes effect even while the clip is missing or still streaming. */
THRONG_API void throng_set_paused(throng_context *context, throng_playback *playback, bool paused, throng_time now);

/* Goes to a fraction from 0 to 1 of the playback's own clip, measured as throng_playback_state.progress is, even while
 * one that follows it is playing. This is what drives a manual clip. It needs the clip's length, so it waits for a
 * sheet that is still streaming, and fails for a missing clip. */
THRONG_API throng_result throng_set_progress(throng_context *context, throng_playback *playback, double progress,
                                             throng_time now);

/* Carries on with the clip of the same name in another sheet, at the same phase even where the lengths differ. It waits
 * for either sheet if that is still streaming. A first clip, found with no name, goes to the other's first. Where a
 * clip that follows is playing, that one becomes the playback's own, unless the other sheet has it follow too. */
THRONG_API throng_result throng_swap_sheet(throng_context *context, throng_playback *playback, throng_sheet sheet,
                                           throng_time now);

typedef struct throng_playback_state {
    throng_clip clip; /* the one that is playing, which may be one that follows the playback's own */
    uint32_t frame;   /* index among the clip's stored frames */
    double progress;  /* 0 to 1: through one cycle of an endless clip, or through the whole of one that ends */
    int64_t loops;    /* cycles completed */
    bool finished;    /* at the end, or played backwards to the start, with nothing to follow */
} throng_playback_state;

/* How the playback stands at a time. All zero while the clip is null, missing or still streaming. */
THRONG_API throng_playback_state throng_get_playback_state(throng_context *context, const throng_playback *playback,
                                                           throng_time now);

/* ---- Events ----
 *
 *     throng_events events = throng_events_between(&playback, previous, now);
 *     throng_event event;
 *     while (throng_next_event(context, &events, &event)) { ... }
 *
 * Every event after `from` and up to `to` comes in order, however long the step. Those of the first frame come with
 * the first step past the start. Read events before changing the playback, which forgets what lay before. */

typedef enum throng_event_kind {
    THRONG_EVENT_FRAME, /* a new frame is shown */
    THRONG_EVENT_NAMED, /* one that the artist put on the frame; follows its THRONG_EVENT_FRAME */
    THRONG_EVENT_LOOP,  /* a new cycle began; comes before the event of its first frame */
    THRONG_EVENT_FINISH
} throng_event_kind;

typedef struct throng_event {
    throng_event_kind kind;
    throng_clip clip;
    uint32_t frame;
    throng_name name; /* of a THRONG_EVENT_NAMED, and null for the other kinds */
    throng_time time; /* when it happened, exactly: start an effect from here */
} throng_event;

/* Start from throng_events_between. */
typedef struct throng_events {
    throng_playback playback; /* private */
    throng_time from, to;     /* private */
    int64_t cursor[8];        /* private */
} throng_events;

/* Starts going through a playback's events. The result has its own copy of the playback, and needs no freeing. */
THRONG_API throng_events throng_events_between(const throng_playback *playback, throng_time from, throng_time to);

/* Gives the next event, or false when there are no more. There are none while the clip is null, missing or still
 * streaming. */
THRONG_API bool throng_next_event(throng_context *context, throng_events *events, throng_event *event);

#endif
