#include "state.h"

#include <stdarg.h>

host_path host_art_path(const host *app, const char *name) {
    host_path path;
    snprintf(path.text, sizeof path.text, "%s%s", app->state->art, name);
    return path;
}

throng_sheet host_load(const host *app, const char *format, ...) {
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return throng_load_sheet(app->throng, host_art_path(app, name).text);
}

throng_sprite host_picture(const host *app, const char *path, float x, float y) {
    throng_sprite sprite = throng_sprite_at(x, y);
    sprite.image = throng_find_image(app->throng, host_load(app, "%s", path), NULL);
    return sprite;
}

throng_sprite host_person(const host *app, const char *name, const char *clip, float x, float y) {
    throng_sprite sprite = throng_sprite_at(x, y);
    sprite.playback = throng_play(throng_find_clip(app->throng, host_load(app, "people/%s.aseprite", name), clip), 0);
    return sprite;
}

void host_label(throng_list *list, float x, float y, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    throng_sprite style = throng_sprite_at(x - 3 * (float)strlen(text), y);
    style.tint = throng_rgba(190, 198, 220, 255);
    style.layer = INT16_MAX;
    throng_draw_debug_text(list, &style, text);
}

float host_random(uint32_t *seed, float low, float high) {
    *seed = *seed * 747796405U + 2891336453U;
    uint32_t bits = (*seed ^ (*seed >> 16)) * 0x45D9F3BU;
    return low + (high - low) * (float)(bits >> 9) / (float)(1 << 23);
}

int host_random_below(uint32_t *seed, int count) {
    return (int)host_random(seed, 0, (float)count) % count;
}
