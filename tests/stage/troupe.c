#include "troupe.h"

#include <stdlib.h>

enum { BULK = 6 };

troupe *troupe_open(throng_desc desc, unsigned with, uint64_t seed) {
    troupe *t = calloc(1, sizeof *t);
    require(t);
    desc.page_size = 64;
    t->plain = scene_open(&(throng_desc){.page_size = 64}, TROUPE_SIDE, TROUPE_SIDE);
    t->staged = scene_open(&desc, TROUPE_SIDE, TROUPE_SIDE);
    t->staged->view.camera.origin = (throng_vec2){0.5F, 0.5F};
    t->art = make_repertoire(t->staged);
    repertoire twin = make_repertoire(t->plain);
    assert_memory_equal(&twin, &t->art, sizeof twin);
    t->stages[0] = throng_create_stage(t->staged->context, &(throng_stage_desc){.chunk_size = 16});
    t->stages[1] = throng_create_stage(t->staged->context, &(throng_stage_desc){.chunk_size = 70});
    t->seed = seed;
    t->with = with;
    t->spread = 140;
    return t;
}

void troupe_close(troupe *t) {
    scene_close(t->staged);
    scene_close(t->plain);
    free(t);
}

static void wear(costume *to, const costume *from) {
    *to = *from;
    to->sprite.shape = from->sprite.shape ? &to->shape : NULL;
    to->sprite.custom = from->sprite.custom ? &to->custom : NULL;
    to->sprite.transform = from->sprite.transform ? &to->transform : NULL;
}

static void invent(troupe *t, costume *out) {
    random_costume(out, &t->art, &t->seed, t->with, t->spread);
}

static member *recruit(troupe *t, int stage) {
    require(t->count < MOST_MEMBERS);
    member *fresh = &t->members[t->count++];
    *fresh = (member){.stage = stage};
    invent(t, &fresh->worn);
    return fresh;
}

void troupe_add(troupe *t, int count) {
    for (int i = 0; i < count; i++) {
        member *fresh = recruit(t, random_between(&t->seed, 0, 1));
        fresh->actor = throng_add_actor(t->staged->context, t->stages[fresh->stage], &fresh->worn.sprite);
    }
}

static void add_in_bulk(troupe *t) {
    int stage = random_between(&t->seed, 0, 1);
    member *first = recruit(t, stage);
    for (int i = 1; i < BULK; i++) {
        member *fresh = recruit(t, stage);
        throng_sprite own = fresh->worn.sprite;
        wear(&fresh->worn, &first->worn);
        fresh->worn.sprite.x = own.x;
        fresh->worn.sprite.y = own.y;
        fresh->worn.sprite.rotation = own.rotation;
    }
    throng_sprites sprites = {.count = BULK,
                              .base = &first->worn.sprite,
                              .positions = {&first->worn.sprite.x, sizeof *first},
                              .rotations = {&first->worn.sprite.rotation, sizeof *first}};
    throng_add_actors(t->staged->context, t->stages[stage], &sprites, &first->actor, sizeof *first);
}

/* Usually a small step, as in a game. */
static throng_vec2 destination(troupe *t, const throng_sprite *sprite) {
    int most = random_next(&t->seed) % 4 ? 1 : 20;
    float x = sprite->x + 3.3F * (float)random_between(&t->seed, -most, most);
    return (throng_vec2){x, sprite->y + 4 * (float)random_between(&t->seed, -most, most)};
}

static void edit_one(troupe *t, member *one, int kind) {
    throng_context *context = t->staged->context;
    costume next;
    wear(&next, &one->worn);
    throng_result result = THRONG_OK;
    if (kind == 0) {
        invent(t, &next);
        result = throng_set_actor(context, one->actor, &next.sprite);
    } else if (kind == 1) {
        throng_sprite read;
        assert_int_equal(throng_get_actor(context, one->actor, &read), THRONG_OK);
        read.tint.r = next.sprite.tint.r = (uint8_t)random_next(&t->seed);
        read.scale_y = next.sprite.scale_y = random_float(&t->seed, -3, 3);
        read.playback.anchor = next.sprite.playback.anchor = t->staged->view.now;
        result = throng_set_actor(context, one->actor, &read);
    } else if (kind == 2) {
        one->hidden = !one->hidden && random_next(&t->seed) % 2;
        assert_int_equal(throng_hide_actor(context, one->actor, one->hidden), THRONG_OK);
    } else if (kind == 3) {
        assert_int_equal(throng_remove_actor(context, one->actor), THRONG_OK);
        one->actor.id = 0;
    } else {
        throng_vec2 to = destination(t, &next.sprite);
        next.sprite.x = to.x;
        next.sprite.y = to.y;
        result = throng_move_actor(context, one->actor, to.x, to.y);
    }
    if (result == THRONG_OK) {
        wear(&one->worn, &next);
    }
}

static void edit_in_bulk(troupe *t, int first, int kind) {
    struct {
        throng_actor actor;
        throng_vec2 to;
        float depth;
    } rows[BULK];
    size_t count = 0;
    for (member *one = &t->members[first]; one < t->members + t->count && count < BULK; one++) {
        throng_sprite *sprite = &one->worn.sprite;
        if (!one->actor.id) {
            continue;
        }
        throng_vec2 to = kind < 2 ? destination(t, sprite) : (throng_vec2){sprite->x, sprite->y};
        sprite->x = to.x;
        sprite->y = to.y;
        sprite->depth = kind == 1 ? 4 * (float)random_between(&t->seed, -1, 1) : sprite->depth;
        rows[count].actor = one->actor;
        rows[count].to = to;
        rows[count++].depth = sprite->depth;
        one->hidden = kind == 2 ? first % 2 : one->hidden;
        one->actor.id = kind == 3 ? 0 : one->actor.id;
    }
    throng_context *context = t->staged->context;
    throng_column actors = {&rows->actor, sizeof *rows};
    throng_sprites sprites = {.count = count,
                              .positions = {&rows->to, sizeof *rows},
                              .depths = {kind == 1 ? &rows->depth : NULL, sizeof *rows}};
    throng_result result = kind < 2    ? throng_set_actors(context, actors, &sprites)
                           : kind == 2 ? throng_hide_actors(context, actors, count, first % 2)
                                       : throng_remove_actors(context, actors, count);
    assert_int_equal(result, THRONG_OK);
}

void troupe_edit(troupe *t, int count) {
    for (int i = 0; i < count; i++) {
        int kind = random_between(&t->seed, 0, 39);
        int chosen = random_between(&t->seed, 0, t->count - 1);
        if (kind < 32 && t->members[chosen].actor.id) {
            edit_one(t, &t->members[chosen], kind % 8);
        } else if (kind < 32 && kind % 4 == 0) {
            troupe_add(t, 1);
        } else if (kind >= 32 && kind < 36 && !t->staged->allocations.fail_at) {
            edit_in_bulk(t, chosen, kind - 32);
        } else if (kind == 36) {
            add_in_bulk(t);
        }
    }
}

void troupe_cast_walk_ons(troupe *t, int count) {
    for (t->walk_on_count = 0; t->walk_on_count < count; t->walk_on_count++) {
        random_costume(&t->walk_ons[t->walk_on_count], &t->art, &t->seed, t->with, 40);
    }
}

static void draw_walk_ons(const troupe *t, throng_list *list) {
    throng_set_scissor(list, NULL);
    for (int i = 0; i < t->walk_on_count; i++) {
        throng_draw(list, &t->walk_ons[i].sprite);
    }
}

picture troupe_draw_stages(troupe *t) {
    throng_list *list = scene_begin(t->staged);
    draw_walk_ons(t, list);
    for (int stage = 1; stage >= 0; stage--) {
        if (!t->left_out[stage]) {
            throng_set_scissor(list, t->scissors[stage]);
            throng_draw_stage(list, t->stages[stage]);
        }
    }
    return scene_finish(t->staged);
}

picture troupe_draw_plainly(troupe *t) {
    t->plain->view = t->staged->view;
    t->plain->view.no_culling = true;
    throng_list *list = scene_begin(t->plain);
    for (const member *one = t->members; one < t->members + t->count; one++) {
        if (one->actor.id && !one->hidden && !t->left_out[one->stage]) {
            throng_set_scissor(list, t->scissors[one->stage]);
            throng_draw(list, &one->worn.sprite);
        }
    }
    draw_walk_ons(t, list);
    return scene_finish(t->plain);
}

throng_stats troupe_check(troupe *t, const char *what, int step) {
    picture staged = troupe_draw_stages(t);
    picture plain = troupe_draw_plainly(t);
    /* Shader variants round colours differently. */
    assert_picture_near(staged, plain, 2, "%s, step %d", what, step);
    picture_free(staged);
    picture_free(plain);
    return throng_get_stats(t->staged->context);
}
