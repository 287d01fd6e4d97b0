/* Playing with no player, for tests and pictures. */
#ifndef GAME_SCRIPT_H
#define GAME_SCRIPT_H

#include "game.h"

/* A script is words such as "90rs": for 90 steps, hold right and swing. The letters are l, r, u, d, s (swing),
 * f (flare) and e (Enter). Writes a PNG of the end, and prints how things stand. Returns false after saying why. */
bool play_script(game *g, const char *script, const char *picture_path);

#endif
