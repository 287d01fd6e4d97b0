/* The parts of the battle demo. Units are metres, with y up. The front runs along x, through the origin. */
#ifndef BATTLE_BATTLE_H
#define BATTLE_BATTLE_H

#include "host.h"
#include "lens.h"

#include <throng/crowd.h>

/* From one company to the next: along the front, and back from it. Lanes lie between them. */
#define COMPANY_WIDTH 20.0F
#define COMPANY_DEPTH 14.0F

/* ---- renderer.c: the game's own renderer ---- */

/* Declares `shadow_map` and `to_shadow`, and float sunlight(vec3 world, vec3 normal), for scenery and crowds. */
extern const char shadow_glsl[];

typedef struct scenery scenery;

typedef struct renderer {
    const host *app;
    throng_light light;
    throng_scene sun; /* the shadow map's view */
    int shadow_side;
    throng_host_sampler shadow_map;
    bool top_row_first;  /* of the shadow map, which GL draws from the bottom */
    float to_shadow[16]; /* the sun's matrix, turned over to suit that */
    scenery *scenery;
} renderer;

/* False where a shader does not link. Close it either way. */
bool open_renderer(renderer *r, const host *app);

/* Fits the shadow map round a point, draws the scenery into it, and leaves it bound. */
void begin_shadows(renderer *r, throng_vec3 focus, float radius);

/* ---- renderer_gl.c or renderer_sdl_gpu.c ---- */

enum { STONES = 36, BOX_CORNERS = 36 };
#define SHADOW_BIAS 4.0F
#define SHADOW_SLOPE_BIAS 1.5F

bool open_scenery(renderer *r);
void close_renderer(const renderer *r);
void begin_shadow_pass(const renderer *r);

/* Binds the screen again, and draws the ground and the scenery there. */
void begin_picture_pass(const renderer *r, const throng_scene *camera);

/* ---- armies.c ---- */

enum { SOLDIERS, SWORDS, SPEARS, BANNERS, CROWDS, MOST_MARCHERS = 160 };

typedef struct armies {
    throng_crowd crowds[CROWDS];
    throng_member marchers[MOST_MARCHERS];
    int marcher_count;
    throng_clip cheer;
} armies;

/* False after a failure, which has been logged. */
bool raise_armies(host *app, armies *all, int count);

/* Moves the two columns that march behind the front. Everyone else costs the CPU nothing. */
void march_columns(const host *app, const armies *all);

#endif
