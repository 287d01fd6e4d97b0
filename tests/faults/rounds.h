/* Rounds that several scenarios play. Each mounts the scenario's `mount`, if nothing is mounted. */
#ifndef TEST_FAULTS_ROUNDS_H
#define TEST_FAULTS_ROUNDS_H

#include "faults/sweep.h"

/* Draws the first image of the scenario's `path`, and answers with the sheet's counts. */
void play_sheet(game *g);

/* Draws a crowd of one of the model at `path`, which covers 64 pixels. */
void play_model(game *g);

/* Draws "page.png" through "veil.glsl" on 4 pixels. */
void play_material(game *g);

void show_sprite(game *g, const throng_sprite *sprite);

/* Mounts the scenario's `mount`. */
void mount_art(game *g);

/* For a view, in which the world's x and y from -1 to 1 are 8 pixels each way; and a light that changes no colour. */
extern const throng_scene flat_camera;
extern const throng_light flat_light;

#endif
