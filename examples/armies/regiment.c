#include "regiment.h"

/* How far the front rank and the cannons stand from the middle of the field. */
enum { FIRING_LINE = 80, REAR_LINE = 150, CANNON_LINE = 570 };

static const throng_time order_lengths[ORDERS] = {4000 * THRONG_MILLISECOND, 6400 * THRONG_MILLISECOND,
                                                  3000 * THRONG_MILLISECOND};

war declare_war(const host *app) {
    throng_context *throng = app->throng;
    const throng_sheet effects = host_load(app, "armies/effects.sheet.json");
    war all = {
        throng,
        throng_create_stage(throng, &(throng_stage_desc){.chunk_size = 512, .tweened = true, .depth_sorted = true}),
        .cannon = throng_find_clip(throng, host_load(app, "armies/cannon.aseprite"), "fire"),
        .dust = throng_find_effect(throng, effects, "dust"),
        .volley = throng_find_effect(throng, effects, "volley"),
        .muzzle_blast = throng_find_effect(throng, effects, "cannon"),
        .shell = throng_find_effect(throng, effects, "shell")};
    for (int side = 0; side < 2; side++) {
        const throng_sheet soldier = host_load(app, "armies/%s.aseprite", side ? "blue" : "red");
        all.march[side] = throng_find_clip(throng, soldier, "march");
        all.shoot[side] = throng_find_clip(throng, soldier, "shoot");
    }
    return all;
}

static float behind(const regiment *r, float distance) {
    return r->middle.x + (r->side ? distance : -distance);
}

/* Four battalions of six ranks, none of them quite straight. */
static throng_vec2 post_of(const regiment *r, int soldier, float line) {
    const int rank = soldier / FILES;
    const int file = soldier % FILES - FILES / 2;
    const int battalion = rank / 6;
    uint32_t seed = r->seed + (uint32_t)soldier * 2654435761U;
    const float x = behind(r, line + (float)(rank * 15 + battalion * 14) + host_random(&seed, -1.5F, 1.5F));
    return (throng_vec2){x, r->middle.y + (float)(file * 16 + rank % 2 * 8) + host_random(&seed, -1, 1)};
}

static throng_sprite soldier_sprite(const regiment *r, float x, float y) {
    throng_sprite sprite = throng_sprite_at(x, y);
    sprite.flags = THRONG_SORT_BY_Y | (r->side ? THRONG_FLIP_X : 0);
    sprite.blend = THRONG_BLEND_OPAQUE;
    return sprite;
}

void raise_regiment(const war *all, regiment *r, int side, throng_vec2 middle, throng_time now, throng_time lead) {
    static throng_vec2 posts[SOLDIERS];
    *r = (regiment){side, (uint32_t)(middle.x * 7 + middle.y * 3) * 2 + (uint32_t)side, middle,
                    .next_order = now - lead};
    for (int i = 0; i < SOLDIERS; i++) {
        posts[i] = post_of(r, i, REAR_LINE);
    }
    throng_sprite base = soldier_sprite(r, 0, 0);
    /* The tint tells the sides apart from afar. */
    base.tint = side ? throng_rgba(175, 205, 255, 255) : throng_rgba(255, 190, 175, 255);
    base.playback = throng_play(all->march[side], 0);
    throng_add_actors(all->throng, all->stage, &(throng_sprites){SOLDIERS, &base, .positions = {posts, 0}}, r->soldiers,
                      0);
    uint32_t seed = r->seed;
    for (int i = 0; i < CANNONS; i++) {
        r->cannons[i] =
            soldier_sprite(r, behind(r, CANNON_LINE), middle.y + (i ? 150.0F : -150.0F) + (side ? 60.0F : -60.0F));
        r->cannons[i].playback = throng_play(all->cannon, -throng_seconds((double)host_random(&seed, 5, 10)));
        throng_add_actor(all->throng, all->stage, &r->cannons[i]);
    }
}

static void give_order(const war *all, regiment *r, int order, throng_time start) {
    static throng_playback playbacks[SOLDIERS];
    static throng_tween tweens[SOLDIERS];
    static uint32_t all_flags[SOLDIERS];
    const throng_time length = order_lengths[order];
    const float line = order == FALL_BACK ? REAR_LINE : FIRING_LINE;
    const uint32_t flags = THRONG_SORT_BY_Y | (r->side != (order == FALL_BACK) ? THRONG_FLIP_X : 0);
    uint32_t seed = r->seed;
    for (int i = 0; i < SOLDIERS; i++) {
        /* The ranks behind follow a moment later. */
        const throng_time late =
            throng_seconds((double)host_random(&seed, 0, 0.08F)) + i / FILES * (THRONG_SECOND / 100);
        const throng_vec2 post = post_of(r, i, line);
        playbacks[i] = throng_play(order == FIRE ? all->shoot[r->side] : all->march[r->side], start + late);
        tweens[i] = throng_move_to(post.x, post.y, start + late, length - late);
        all_flags[i] = flags;
    }
    const throng_column soldiers = {r->soldiers, 0};
    throng_set_actors(all->throng, soldiers,
                      &(throng_sprites){SOLDIERS, .playbacks = {playbacks, 0}, .flags = {all_flags, 0}});
    if (order != FIRE) {
        throng_tween_actors(all->throng, soldiers, (throng_column){tweens, 0}, SOLDIERS);
    }
    r->effects[order] = throng_emit(order == FIRE ? all->volley : all->dust, start);
    r->effects[order].stop = start + length;
    r->effects[order].seed = r->seed + (uint32_t)start;
    r->effects[order].tweens = &r->strides[order];
    r->effects[order].tween_count = order != FIRE;
    r->strides[order] = throng_move_to(behind(r, line), r->middle.y, start, length);
}

void command_regiment(const war *all, regiment *r, throng_time now) {
    for (; r->next_order <= now; r->order = (r->order + 1) % ORDERS) {
        give_order(all, r, r->order, r->next_order);
        r->next_order += order_lengths[r->order];
    }
}

void draw_regiment_effects(const war *all, const regiment *r, throng_list *list) {
    for (int order = 0; order < ORDERS; order++) {
        throng_sprite place = throng_sprite_at(behind(r, order == ADVANCE ? REAR_LINE : FIRING_LINE), r->middle.y);
        place.flags = r->side ? THRONG_FLIP_X : 0;
        place.layer = 1;
        if (r->effects[order].effect.id) {
            throng_draw_emitter(list, &r->effects[order], &place);
        }
    }

    /* These start at the event "fire" of the cannon's own clip, and the first hangs on its muzzle. */
    for (int i = 0; i < 2 * CANNONS; i++) {
        throng_emitter emitter = throng_emit(i % 2 ? all->shell : all->muzzle_blast, -60 * THRONG_SECOND);
        emitter.seed = r->seed + (uint32_t)i;
        throng_sprite place = r->cannons[i / 2];
        place.blend = THRONG_BLEND_NORMAL;
        place.layer = 1;
        throng_draw_emitter(list, &emitter, &place);
    }
}
