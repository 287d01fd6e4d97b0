/* Scenes with time in them, or with something that lasts from frame to frame. */
#include "parity/run.h"

#include <math.h>

static throng_sprite any_player(parity_run *run, int index) {
    throng_sprite sprite = any_badge(run);
    throng_time start = (throng_time)parity_between(run, 0, 5000) * THRONG_MILLISECOND;
    sprite.playback = throng_play(index % 2 ? run->art.flip_book : run->art.cut_out, start);
    sprite.playback.reverse = index % 5 == 0;
    throng_set_speed(run->context, &sprite.playback, index % 3 ? 1 : 1.75, start);
    sprite.flags = THRONG_SORT_BY_Y | (index % 4 ? 0 : THRONG_FLIP_X);
    return sprite;
}

void draw_timelines(parity_run *run) {
    for (int i = 0; i < 50; i++) {
        throng_sprite sprite = any_player(run, i);
        sprite.rotation = i % 3 ? 0 : parity_between(run, -1, 1);
        sprite.tint = i % 7 ? sprite.tint : any_tint(run);
        sprite.flags |= i % 6 ? 0 : THRONG_LINEAR;
        throng_draw(run->list, &sprite);
    }
}

static void change_actor(parity_run *run, int index) {
    throng_actor *actor = &run->actors[index];
    throng_sprite sprite = any_player(run, index + run->frame);
    switch (run->frame ? index % 12 : 0) {
    case 0:
        if (actor->id) {
            throng_remove_actor(run->context, *actor);
        }
        sprite.x += floorf(sprite.x) - 100;
        *actor = throng_add_actor(run->context, run->stage, &sprite);
        break;
    case 1:
        throng_move_actor(run->context, *actor, sprite.x, sprite.y);
        break;
    case 2:
        throng_hide_actor(run->context, *actor, run->frame % 2);
        break;
    case 3:
        sprite.tint = throng_rgba(255, 140, 140, 255);
        throng_set_actor(run->context, *actor, &sprite);
        break;
    default:
        break;
    }
}

void draw_stage(parity_run *run) {
    if (run->frame == 0) {
        run->stage = throng_create_stage(run->context, &(throng_stage_desc){.chunk_size = 64});
    }
    for (int i = 0; i < ACTORS; i++) {
        change_actor(run, i);
    }
    run->view.camera.x = 30 * (float)run->frame - 40;
    throng_begin(run->list, &run->view);
    throng_draw_stage(run->list, run->stage);
    for (int i = 0; i < 20; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.flags = THRONG_SORT_BY_Y;
        throng_draw(run->list, &sprite);
    }
}

/* So many scattered changes in a frame that the GPU is left to put them in their places. */
void draw_shuffled_stage(parity_run *run) {
    enum { MANY = 4000, GAP = 10 };
    static throng_actor actors[MANY];
    if (run->frame == 0) {
        run->stage = throng_create_stage(run->context, NULL);
    }
    for (int i = 0; i < MANY; i++) {
        throng_sprite sprite = any_badge(run);
        sprite.tint.a = i % GAP == 0 ? 255 : 0;
        if (run->frame == 0) {
            actors[i] = throng_add_actor(run->context, run->stage, &sprite);
        } else if (i % GAP == 0) {
            throng_move_actor(run->context, actors[i], sprite.x, sprite.y);
        }
    }
    throng_draw_stage(run->list, run->stage);
}

static void draw_corner_at(parity_run *run, throng_image image, throng_vec2 at, float rotation, uint32_t flags) {
    throng_sprite sprite = throng_sprite_at(at.x, at.y);
    sprite.image = image;
    sprite.rotation = rotation;
    sprite.flags = flags;
    throng_draw(run->list, &sprite);
}

/* Each target is drawn into in one flush and drawn from in the next, and so is still bound when its turn comes round.
 */
void draw_targets(parity_run *run) {
    throng_image *targets = run->images;
    if (run->frame == 0) {
        targets[0] = throng_create_target(run->context, 90, 70);
        targets[1] = throng_create_target(run->context, 128, 100);
    }
    throng_begin(run->list, &(throng_view){.target = targets[0], .clear = true});
    for (int i = 0; i < 150; i++) {
        throng_sprite sprite = any_badge(run);
        throng_draw(run->list, &sprite);
    }
    throng_flush(run->list);

    throng_begin(run->list, &(throng_view){.target = targets[1], .clear = true, .clear_color = {200, 80, 0, 90}});
    throng_set_scissor(run->list, &(throng_rect){0, 0, 110, 60});
    draw_corner_at(run, targets[0], (throng_vec2){30, 10}, 0, 0);
    throng_flush(run->list);

    throng_begin(run->list, &run->view);
    draw_corner_at(run, targets[0], (throng_vec2){6, 6}, 0, 0);
    draw_corner_at(run, run->art.badges[9], (throng_vec2){100, 50}, 0, 0);
    draw_corner_at(run, targets[1], (throng_vec2){110, 4}, 0, 0);
    draw_corner_at(run, targets[0], (throng_vec2){30, 90}, 0.25F, THRONG_LINEAR);
    draw_corner_at(run, targets[0], (throng_vec2){240, 115}, 0, THRONG_FLIP_X);
}

/* On small pages, images come, decay and come back, and the atlas grows and is tidied. Some are larger than a page. */
void draw_churn(parity_run *run) {
    static const int shown[PARITY_FRAMES][2] = {{0, 40}, {20, ACTORS}, {70, 110}, {0, 60}};
    for (int i = 0; i < ACTORS; i++) {
        if (run->frame == 0 || i % 10 == run->frame) {
            if (run->images[i].id) {
                throng_destroy_image(run->context, run->images[i]);
            }
            run->images[i] = make_badge(run->context, i + 7 * run->frame, i % 40 == 35 ? 80 : 14 + i * 7 % 19);
        }
    }
    for (int pass = 0; pass < 4; pass++) {
        if (pass > 0) {
            throng_flush(run->list);
            throng_end_frame(run->context);
            throng_begin(run->list, &run->view);
        }
        for (int i = shown[run->frame][0]; i < shown[run->frame][1]; i++) {
            int cell = i * 37 % ACTORS;
            int row = cell / 12;
            draw_corner_at(run, run->images[i], (throng_vec2){(float)(12 + cell % 12 * 21), (float)(10 + row * 19)}, 0,
                           i % 2 ? THRONG_LINEAR : 0);
        }
    }
}
