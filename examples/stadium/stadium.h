/* The parts of the stadium demo. Units are metres, with y up and the centre spot at the origin. */
#ifndef STADIUM_STADIUM_H
#define STADIUM_STADIUM_H

#include "host.h"
#include "lens.h"

#include <throng/crowd.h>

#define ROW_DEPTH 0.9F
#define ROW_RISE 0.5F
#define WALL_HEIGHT 1.2F

/* Rows run round a rectangle, at a distance that grows by ROW_DEPTH each. */
typedef struct bowl {
    float half_length, half_width; /* of that rectangle, along x and z */
    float first_radius;
    int rows;
} bowl;

typedef struct seat {
    throng_vec3 position;
    float facing; /* about y, from z */
    float round;  /* how far round the bowl it is, from 0 to 1 */
} seat;

/* ---- ground.c ---- */

/* One with at least this many seats. */
bowl plan_bowl(int seats);

/* Fills up to `capacity`, front rows first, and returns how many there are. */
int list_seats(const bowl *plan, seat *seats, int capacity);

/* The stands, the pitch and the goals, each piece a member of a crowd of blocks. */
void build_ground(throng_context *throng, throng_crowd blocks, const bowl *plan);

/* ---- cast.c ---- */

enum { MOST_IDLES = 16 };

/* A model, and how to use it. */
typedef struct cast {
    throng_model model;
    bool own;
    uint32_t triangles;
    throng_transform upright; /* stands it on the origin, at a person's size */
    throng_clip idles[MOST_IDLES], wave, run;
    uint32_t idle_count;
    throng_time wave_length;
    throng_material material;
} cast;

/* The fan, or the user's model. False after a failure, which has been logged. */
bool load_cast(host *app, cast *who);

throng_transform place_cast(const cast *who, throng_vec3 position, float facing, float size);

#endif
