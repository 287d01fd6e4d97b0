/* A small game's art, in a folder and in a pack. */
#ifndef TEST_PACKS_SHOP_H
#define TEST_PACKS_SHOP_H

#include "cli/run.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

enum { TILES = 24, TILE_ROOM = 16, TILES_ACROSS = 6 };
enum { TILES_WIDTH = TILES_ACROSS * TILE_ROOM, TILES_HEIGHT = TILES / TILES_ACROSS * TILE_ROOM };

typedef struct shop {
    test_path folder; /* holds the rest */
    test_path art, pack, log;
} shop;

/* Writes tiles/t0.png on, people/hero.json with the clip "walk" over people/strip.png, twin.png, which is tile 0
 * again, and invert.glsl. Makes no pack. */
shop open_shop(void);

picture tile_art(int tile);
picture hero_art(int frame);

void mount_path(scene *s, const char *path);

/* With its top left at the point. */
throng_sprite sprite_of(throng_image image, int x, int y);
throng_image tile_image(const scene *s, int tile);

/* Draws a run of tiles on their grid, and gives what was drawn, or what should have been. */
picture draw_tiles(scene *s, int first, int end);
picture expected_tiles(int first, int end);

/* Logs the first 10 tiles in "forest" and the next 10 in "cave", with pages of 64 pixels. */
void log_a_run(const shop *made, uint32_t mip_levels);

bool same_bytes(const char *path, const char *other);

#endif
