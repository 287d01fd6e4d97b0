/* Hearts, the flare's gauge, the score, and the panels before and after play. All is in the order of drawing. */
#include "game.h"

#include <stdio.h>

static const throng_color CREAM = {246, 232, 200, 255}, GOLD = {245, 187, 60, 255}, RED = {210, 67, 63, 255};
static const throng_color SLATE = {86, 96, 138, 255}, NIGHT = {36, 26, 58, 255};
static const float MIDDLE = SCREEN_WIDTH / 2.0F;

static void draw_panel(const game *g, throng_rect box) {
    throng_sprite panel = throng_sprite_at(box.x, box.y);
    panel.image = g->art.panel;
    panel.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {box.width, box.height}};
    throng_draw(g->hud, &panel);
}

static void draw_box(const game *g, throng_rect box, throng_color color) {
    throng_sprite sprite = throng_rect_sprite(box, color);
    throng_draw(g->hud, &sprite);
}

static void draw_centred(const game *g, float x, float y, float scale, throng_color color, const char *text) {
    throng_sprite style = throng_sprite_at(x, y);
    style.pivot = THRONG_PIVOT_TOP;
    style.scale_x = style.scale_y = scale;
    style.tint = color;
    throng_draw_debug_text(g->hud, &style, text);
}

static void draw_status(const game *g) {
    draw_panel(g, (throng_rect){6, 6, 86, 36});
    for (int i = 0; i < HEARTS; i++) {
        throng_sprite heart = throng_sprite_at(14 + 14 * (float)i, 13);
        heart.playback = throng_play(i < g->hero.hearts ? g->art.full_heart : g->art.empty_heart, 0);
        throng_draw(g->hud, &heart);
    }
    float charge = (float)g->hero.charge / KILLS_PER_FLARE;
    draw_box(g, (throng_rect){14, 27, 69, 7}, NIGHT);
    draw_box(g, (throng_rect){15, 28, roundf(67 * charge), 5}, charge < 1 ? SLATE : GOLD);

    char text[32];
    draw_panel(g, (throng_rect){SCREEN_WIDTH - 106, 6, 100, 44});
    snprintf(text, sizeof text, "%d", g->score);
    draw_centred(g, SCREEN_WIDTH - 56, 12, 2, GOLD, text);
    snprintf(text, sizeof text, "%d monsters", g->monster_count);
    draw_centred(g, SCREEN_WIDTH - 56, 33, 1, CREAM, text);
}

static void draw_notice(const game *g, throng_color color, const char *heading, const char *text, const char *prompt) {
    draw_panel(g, (throng_rect){MIDDLE - 160, 250, 320, 90});
    draw_centred(g, MIDDLE, 260, 3, color, heading);
    draw_centred(g, MIDDLE, 298, 1, CREAM, text);
    draw_centred(g, MIDDLE, 316, 1, g->now / (THRONG_SECOND / 2) % 2 ? CREAM : GOLD, prompt);
}

void draw_hud(const game *g, throng_view view) {
    throng_begin(g->hud, &view);
    if (g->phase == TITLE) {
        draw_notice(g, GOLD, "LAST LIGHT", "Arrows walk. Space swings. F lights a flare.", "Press Enter");
    } else {
        draw_status(g);
    }
    if (g->phase == FALLEN) {
        char text[64];
        snprintf(text, sizeof text, "You slew %d. Your best is %d.", g->score, g->best);
        draw_notice(g, RED, "NIGHT FALLS", text, "Press Enter to rise again");
    }
    throng_flush(g->hud);
}
