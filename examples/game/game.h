/* Last Light: a knight holds a clearing against a horde. Its time step is fixed, so the same keys give the same game.
 */
#ifndef GAME_H
#define GAME_H

#include <throng/throng.h>

#include <math.h>

#define STEP (THRONG_SECOND / 60)
#define FLARE_LIGHT (THRONG_SECOND * 3 / 4) /* how long it lasts */
#define TAU 6.2831853F

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 };
enum { CLEARING_X = 460, CLEARING_Y = 300 }; /* the radii of an ellipse around the origin */
enum { MOST_MONSTERS = 6000, MOST_PUFFS = 8, MOST_HITS = 96, HEARTS = 5, KILLS_PER_FLARE = 120 };
enum { FLARE_DAMAGE = 30 }; /* at least, which kills any monster */
enum { LAYER_GROUND = -1, LAYER_STANDING, LAYER_FIRE };

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4, KEY_DOWN = 8, KEY_SWING = 16, KEY_FLARE = 32, KEY_START = 64 };

typedef enum species { SLIME, BAT, SKELETON, SPECIES_COUNT } species;

/* Handles outlast reloads, so they are found once. */
typedef struct art {
    throng_clip idle, walk, held, swing, flare, puff, full_heart, empty_heart;
    struct {
        throng_clip walk, bite, die;
    } monsters[SPECIES_COUNT];
    throng_map level;
    throng_layer trees;
    throng_font font;
    throng_image panel;
    throng_material night;
    throng_name hand, blade, blast, body, jaws; /* markers */
    throng_name step, cut, bite;                /* events */
} art;

/* The first four fields are what the horde is drawn from. */
typedef struct monster {
    throng_vec2 position;
    throng_playback playback;
    uint32_t flags;
    throng_custom flash;
    species species;
    int health;
    throng_vec2 recoil;
} monster;

typedef struct hero {
    throng_sprite body, sword, flare, puffs[MOST_PUFFS];
    int hearts, charge, steps_taken;
    throng_time safe_until, lit_until;
} hero;

/* A number that rises from a wound. */
typedef struct hit {
    throng_vec2 position;
    throng_time time;
    int damage;
    bool on_hero;
} hit;

typedef enum phase { TITLE, PLAYING, FALLEN } phase;

typedef struct game {
    throng_context *throng;
    throng_list *world, *hud;
    art art;
    throng_vec2 start; /* where in the map the game's origin is */

    phase phase;
    throng_time now, phase_start;
    uint32_t random;
    int score, best;
    hero hero;
    hit hits[MOST_HITS]; /* the latest */
    unsigned hit_count;
    int monster_count;
    monster monsters[MOST_MONSTERS];
} game;

/* game.c */
bool open_game(game *g, throng_context *throng);
void step_game(game *g, unsigned keys);
float random_between(game *g, float low, float high);
void add_hit(game *g, throng_vec2 position, int damage, bool on_hero);

/* art.c */
art find_art(throng_context *throng);

/* hero.c */
void reset_hero(game *g);
void step_hero(game *g, unsigned keys);
void bite_hero(game *g, throng_rect jaws);

/* horde.c */
void reset_horde(game *g);
void step_horde(game *g);
void cut_horde(game *g, const throng_marker *blades, size_t count);
void burn_horde(game *g, throng_vec2 centre, float radius);

/* world.c and hud.c. The view gives the time and the place on the screen. */
void draw_world(const game *g, throng_view view);
void draw_hud(const game *g, throng_view view);

static inline bool overlap(throng_rect a, throng_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* The point in the middle of the screen. */
static inline throng_vec2 focus_of(const game *g) {
    return (throng_vec2){g->hero.body.x, g->hero.body.y - 12};
}

/* `reach` is 1 at the clearing's edge. */
static inline throng_vec2 in_clearing(float angle, float reach) {
    return (throng_vec2){CLEARING_X * reach * cosf(angle), CLEARING_Y * reach * sinf(angle)};
}

#endif
