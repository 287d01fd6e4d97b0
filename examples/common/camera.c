#include "state.h"

#include <math.h>

enum { PAN_POINTS_A_SECOND = 700 };

static void zoom_about_pointer(host *app, float zoom) {
    throng_vec2 before = throng_screen_to_world(&app->view, app->pointer);
    app->view.camera.zoom = zoom;
    throng_vec2 after = throng_screen_to_world(&app->view, app->pointer);
    app->view.camera.x += before.x - after.x;
    app->view.camera.y += before.y - after.y;
}

bool host_steer_camera(host *app, float least_zoom, float most_zoom) {
    host_state *state = app->state;
    throng_camera *camera = &app->view.camera;
    bool zoom_given = state->zoom > 0;
    if (zoom_given) {
        camera->zoom = fminf(fmaxf((float)state->zoom, least_zoom), most_zoom);
        state->zoom = 0;
    }
    if (app->wheel != 0) {
        /* Two notches double it, and land on a whole power of two, where pixel art is at its best. */
        float notches = 2 * log2f(state->goal_zoom > 0 ? state->goal_zoom : camera->zoom) + app->wheel;
        notches = fabsf(app->wheel) >= 1 ? roundf(notches) : notches;
        state->goal_zoom = fminf(fmaxf(exp2f(notches / 2), least_zoom), most_zoom);
    }
    if (state->goal_zoom > 0) {
        float left = powf(camera->zoom / state->goal_zoom, expf(-16 * state->real_step));
        bool arrived = fabsf(left - 1) < 0.002F;
        zoom_about_pointer(app, arrived ? state->goal_zoom : state->goal_zoom * left);
        state->goal_zoom = arrived ? 0 : state->goal_zoom;
    }
    float pan_x = app->push.x * PAN_POINTS_A_SECOND * state->real_step - app->drag.x;
    float pan_y = app->push.y * PAN_POINTS_A_SECOND * state->real_step - app->drag.y;
    camera->x += pan_x / camera->zoom;
    camera->y += pan_y / camera->zoom;
    return zoom_given || app->wheel != 0 || pan_x != 0 || pan_y != 0;
}

throng_rect host_visible_world(const host *app) {
    throng_vec2 low = throng_screen_to_world(&app->view, (throng_vec2){0, 0});
    throng_vec2 high = throng_screen_to_world(&app->view, (throng_vec2){app->width, app->height});
    return (throng_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}
