/* A regiment marches up, fires its volleys and falls back. Its soldiers cost the CPU nothing between those orders. */
#ifndef ARMIES_REGIMENT_H
#define ARMIES_REGIMENT_H

#include "host.h"

enum { FILES = 41, RANKS = 24, SOLDIERS = FILES * RANKS, CANNONS = 2 };

enum { ADVANCE, FIRE, FALL_BACK, ORDERS };

/* The ground that two regiments fight over. */
enum { FIELD_WIDTH = 1200, FIELD_HEIGHT = 720 };

/* What all the regiments share. */
typedef struct war {
    throng_context *throng;
    throng_stage stage;
    throng_clip march[2], shoot[2], cannon;
    throng_effect dust, volley, muzzle_blast, shell;
} war;

typedef struct regiment {
    int side; /* 0 faces right, and 1 left */
    uint32_t seed;
    throng_vec2 middle;             /* of its field */
    int order;                      /* the next */
    throng_time next_order;         /* when that is due */
    throng_emitter effects[ORDERS]; /* of the last order of each kind */
    throng_tween strides[ORDERS];   /* of its front rank */
    throng_sprite cannons[CANNONS];
    throng_actor soldiers[SOLDIERS];
} regiment;

war declare_war(const host *app);

/* `lead` is how far through its manoeuvres it is at `now`. */
void raise_regiment(const war *all, regiment *r, int side, throng_vec2 middle, throng_time now, throng_time lead);

/* Gives any orders that are due. */
void command_regiment(const war *all, regiment *r, throng_time now);

void draw_regiment_effects(const war *all, const regiment *r, throng_list *list);

#endif
