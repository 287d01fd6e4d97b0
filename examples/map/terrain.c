#include "terrain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES_A_SIDE = 256 };

static bool is_tall(throng_context *throng, throng_layer layer, throng_tile tile, float cell_height) {
    throng_tile_info about;
    throng_image_info image;
    return throng_get_tile_info(throng, layer.map, tile, &about) == THRONG_OK && about.image.id &&
           throng_get_image_info(throng, about.image, &image) == THRONG_OK && (float)image.height > 1.25F * cell_height;
}

/* Trees and walls are taller than their cells, and unlike a thick floor they leave room between them. */
static bool has_standing_tiles(const terrain *t, throng_layer layer, const throng_layer_info *info) {
    const throng_cell_rect cells = t->info.cells;
    int sampled = 0, filled = 0, tall = 0;
    for (int y = 0; y < cells.height; y += 1 + cells.height / SAMPLES_A_SIDE) {
        for (int x = 0; x < cells.width; x += 1 + cells.width / SAMPLES_A_SIDE) {
            const throng_tile tile = throng_get_tile(t->throng, layer, (throng_cell){cells.x + x, cells.y + y});
            sampled++;
            filled += tile != 0;
            tall += tile && is_tall(t->throng, layer, tile, info->grid.cell_height);
        }
    }
    return tall > 0 && (t->has_floor || filled < sampled / 2);
}

static bool has_tile_objects(const terrain *t, throng_layer layer, const throng_layer_info *info) {
    throng_object object = {0};
    for (uint32_t i = 0; i < info->object_count && !object.tile; i++) {
        throng_get_object(t->throng, layer, i, &object);
    }
    return object.tile != 0;
}

static bool is_named(const throng_layer_info *info, const char *const *words) {
    char name[64] = "";
    for (size_t i = 0; info->name[i] && i + 1 < sizeof name; i++) {
        name[i] = (char)tolower((unsigned char)info->name[i]);
    }
    while (*words && !strstr(name, *words)) {
        words++;
    }
    return *words != NULL;
}

static int place_of(const terrain *t, throng_layer layer, const throng_layer_info *info, int last) {
    static const char *const overhead[] = {"above", "canopy", "foreground", "fringe", "overhead", "roof", NULL};
    static const char *const flat[] = {"background", "floor", "ground", "litter", "shadow", NULL};
    if (last == IN_FRONT || is_named(info, overhead)) {
        return IN_FRONT;
    }
    const bool stands = !is_named(info, flat) && info->parallax.x == 1 && info->parallax.y == 1 &&
                        (info->kind == THRONG_LAYER_TILES
                             ? has_standing_tiles(t, layer, info)
                             : info->kind == THRONG_LAYER_OBJECTS && t->has_floor && has_tile_objects(t, layer, info));
    return stands ? AMONG : last == AMONG && info->kind != THRONG_LAYER_OBJECTS ? IN_FRONT : last;
}

bool survey_terrain(terrain *t, throng_context *throng, throng_map map) {
    free(t->layers);
    *t = (terrain){.throng = throng};
    if (throng_get_map_info(throng, map, &t->info) != THRONG_OK) {
        return false;
    }
    for (int place = BEHIND; place <= IN_FRONT; place++) {
        throng_sprite *sprite = &t->places[place - BEHIND];
        *sprite = throng_sprite_at(0, 0);
        sprite->layer = (int16_t)place;
        sprite->flags = place == AMONG ? THRONG_SORT_BY_Y : 0;
    }
    t->layers = calloc(t->info.layer_count + 1, sizeof *t->layers);
    int place = BEHIND;
    for (uint32_t i = 0; t->layers && i < t->info.layer_count; i++) {
        const throng_layer layer = throng_find_layer_by_index(throng, map, i);
        throng_layer_info info;
        if (throng_get_layer_info(throng, layer, &info) == THRONG_OK && info.visible &&
            info.kind != THRONG_LAYER_GROUP) {
            place = place_of(t, layer, &info, place);
            t->has_floor |= place == BEHIND && info.kind == THRONG_LAYER_TILES && info.cells.width > 0;
            t->layers[t->layer_count++] = (throng_layer_style){.layer = layer, .place = &t->places[place - BEHIND]};
        }
    }
    return t->layers != NULL;
}

bool is_open(const terrain *t, throng_vec2 point) {
    const throng_rect bounds = t->info.bounds;
    bool on_floor = !t->has_floor;
    for (const throng_layer_style *each = t->layers; each < t->layers + t->layer_count; each++) {
        throng_layer_info info;
        if (each->place->layer == IN_FRONT || throng_get_layer_info(t->throng, each->layer, &info) != THRONG_OK ||
            info.kind != THRONG_LAYER_TILES) {
            continue;
        }
        const throng_cell cell = throng_get_cell_at(t->throng, each->layer, point);
        const bool has_tile = throng_get_tile(t->throng, each->layer, cell) != 0;
        /* By custom, the first value of an LDtk integer grid is a wall. */
        if ((has_tile && each->place->layer == AMONG) || throng_get_cell_value(t->throng, each->layer, cell) == 1) {
            return false;
        }
        on_floor |= has_tile;
    }
    return on_floor && point.x >= bounds.x && point.x < bounds.x + bounds.width && point.y >= bounds.y &&
           point.y < bounds.y + bounds.height;
}
