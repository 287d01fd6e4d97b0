/* A model whose poses can be worked out by hand, and a crowd of it. */
#ifndef TEST_SOLDIERS_DOLL_H
#define TEST_SOLDIERS_DOLL_H

#include "models/subject.h"

/* "hips", at (0, 0.8, 0), carry "leg" and, 0.2 up, "spine". That carries "arm" 0.4 up, whose "hand" is 0.6 along x. All
 * but the hand have a box. Each clip lasts 1 s, and goes evenly from the rest pose to:
 *
 *     walk   the hips 0.3 along x, turned 40 degrees about z and scaled by 1.2; the leg turned -50, and the arm -30
 *     wave   the hips turned 80 about y and 0.5 lower; the spine turned -25 about z, the arm 80, and the leg 70
 *     both   walk's hips and leg, with wave's spine and arm */
test_path save_doll(void);

/* Where the hand is in "both", with the lower and upper body each so far through it. */
throng_vec3 doll_hand(float lower, float upper);

/* A model of one box, from its origin to (0.1, 0.7, 0.1). Its clip "thrust" takes it 1 along y. */
test_path save_stick(void);

/* Bakes either of them to well within the tests' tolerances. */
extern const throng_bake_desc exact_bones;

/* The doll plays "walk" once, with "wave" as an overlay from that bone. */
void wave_over_walk(subject *s, const char *bone);

throng_name name_of(const subject *s, const char *text);

/* Clears, draws each crowd up to a null one, and ends the frame. */
picture draw_crowds(subject *s, throng_time now, const throng_crowd *crowds);
#define DRAW(s, now, ...) draw_crowds(s, now, (throng_crowd[]){__VA_ARGS__, {0}})

int count_covered(picture drawn);

/* Pixels of which some channel is out by more than 2. */
int count_differences(picture a, picture b);

uint32_t count_drawn(const subject *s, throng_crowd crowd);

/* With any rotation, an uneven scale that may mirror, and a bright tint. */
throng_individual random_individual(uint64_t *seed, float spread);

#endif
