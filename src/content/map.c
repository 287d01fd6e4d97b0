#include "content/areas.h"
#include "content/map_grid.h"

#include <stdio.h>

/* About what an allocation and an entry in a table cost, beyond their content. */
enum { OVERHEAD = 64 };

void tg_tilemap_init(tg_tilemap *map, const throng_allocator *allocator, const throng_limits *limits) {
    *map = (tg_tilemap){.allocator = allocator, .limits = *limits, .class_name = ""};
}

static void release_plane(const throng_allocator *allocator, tg_cell_plane *plane) {
    for (uint32_t i = 0; i < plane->chunks.count; i++) {
        tg_free(allocator, plane->chunks.items[i]);
    }
    TG_RELEASE(allocator, &plane->chunks);
    tg_map_release(allocator, &plane->by_place);
}

void tg_tilemap_release(tg_tilemap *map) {
    const throng_allocator *allocator = map->allocator;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        tg_map_layer *layer = &map->layers.items[i];
        for (uint32_t plane = 0; plane < layer->planes.count; plane++) {
            release_plane(allocator, &layer->planes.items[plane]);
        }
        release_plane(allocator, &layer->values);
        TG_RELEASE(allocator, &layer->planes);
    }
    tg_free_all(allocator, map->blocks.items, map->blocks.count);
    TG_FREE_ALL(allocator, map->blocks.items, map->layers.items, map->tilesets.items, map->tiles.items,
                map->objects.items, map->levels.items);
    tg_names_release(allocator, &map->texts);
    tg_map_release(allocator, &map->layers_by_name);
    tg_map_release(allocator, &map->repeats);
    *map = (tg_tilemap){.allocator = allocator};
}

tg_area tg_tilemap_cells(const tg_tilemap *map) {
    tg_area cells = map->cells;
    for (uint32_t i = 0; map->endless && i < map->layers.count; i++) {
        cells = tg_area_around(cells, map->layers.items[i].cells);
    }
    return cells;
}

throng_rect tg_tilemap_bounds(const tg_tilemap *map) {
    return map->endless ? tg_rect_of_box(tg_box_of_cells(&map->grid, tg_tilemap_cells(map))) : map->bounds;
}

const char *tg_tile_name(char name[TG_TILE_NAME_SIZE], const char *prefix, uint32_t id) {
    if (snprintf(name, TG_TILE_NAME_SIZE, "%s%u", prefix, id) >= TG_TILE_NAME_SIZE) {
        snprintf(name, TG_TILE_NAME_SIZE, "%llx/%u", (unsigned long long)tg_hash(prefix, strlen(prefix), 0), id);
    }
    return name;
}

static uint32_t find_layer(const tg_tilemap *map, const char *name) {
    return tg_map_get(&map->layers_by_name, tg_names_find(&map->texts, name));
}

throng_tile tg_tileset_find(const tg_tilemap *map, uint32_t tileset, uint32_t id) {
    tg_span span = map->tilesets.items[tileset].tiles;
    if (id < span.count && map->tiles.items[span.first + id].id == id) {
        return span.first + id + 1;
    }
    for (uint32_t low = span.first, high = span.first + span.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (map->tiles.items[middle].id == id) {
            return middle + 1;
        }
        *(map->tiles.items[middle].id < id ? &low : &high) = middle + (map->tiles.items[middle].id < id);
    }
    return 0;
}

throng_sprite tg_object_sprite(const tg_tilemap *map, const tg_map_object *object) {
    const tg_map_layer *layer = &map->layers.items[object->layer];
    const throng_tile bits = object->object.tile;
    const tg_map_tile *tile = tg_tilemap_tile(map, bits);
    throng_sprite sprite = throng_sprite_at(object->object.position.x, object->object.position.y);
    sprite.image = tile->image;
    sprite.playback = throng_play(tile->clip, 0);
    sprite.rotation = object->object.rotation;
    sprite.shape = &object->shape;
    sprite.blend = (uint8_t)layer->blend;
    sprite.tint = layer->tint;
    sprite.tint.a = (uint8_t)((float)layer->tint.a * layer->opacity * object->opacity + 0.5F);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    sprite.flags = (bits & THRONG_TILE_FLIP_X ? THRONG_FLIP_X : 0) | (bits & THRONG_TILE_FLIP_Y ? THRONG_FLIP_Y : 0);
    /* A flip is about the pivot, and must leave the art in its box. */
    throng_vec2 at = object->art_offset, size = object->shape.size;
    sprite.pivot_offset.x = bits & THRONG_TILE_FLIP_X ? at.x + size.x : -at.x;
    sprite.pivot_offset.y = bits & THRONG_TILE_FLIP_Y ? at.y + size.y : -at.y;
    return sprite;
}

bool tg_tilemap_charge(tg_tilemap *map, size_t count, size_t size, tg_error *error) {
    if (count > (map->limits.decoded_bytes - map->bytes) / size) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT,
                       "the map would take more than %zu bytes (the limit is throng_limits.decoded_bytes)",
                       map->limits.decoded_bytes);
    }
    map->bytes += count * size;
    return true;
}

/* The number in `texts`, or TG_NONE. */
static uint32_t add_text(tg_tilemap *map, const char *text, tg_error *error) {
    uint32_t number = tg_names_find(&map->texts, text);
    if (number == TG_NONE && tg_tilemap_charge(map, strlen(text) + OVERHEAD, 1, error)) {
        number = tg_names_add(map->allocator, &map->texts, text);
        (void)(number != TG_NONE || TG_FAIL_MEMORY(error));
    }
    return number;
}

bool tg_tilemap_text(tg_tilemap *map, const char *text, const char **copy, tg_error *error) {
    *copy = "";
    if (!text || !*text) {
        return true;
    }
    uint32_t number = add_text(map, text, error);
    if (number != TG_NONE) {
        *copy = map->texts.texts.items[number];
    }
    return number != TG_NONE;
}

void *tg_tilemap_block(tg_tilemap *map, size_t count, size_t size, tg_error *error) {
    if (!tg_tilemap_charge(map, count, size, error) || !tg_tilemap_charge(map, 1, OVERHEAD, error)) {
        return NULL;
    }
    void *block = tg_alloc_zeroed(map->allocator, TG_MAX(count, 1), size);
    if (!block || !TG_PUSH(map->allocator, &map->blocks, block)) {
        tg_free(map->allocator, block);
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    return block;
}

bool tg_check_grid(const throng_grid *grid, tg_error *error) {
    const float most = 65536;
    if ((uint32_t)grid->kind > THRONG_GRID_HEXAGONAL) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the grid is of no known kind");
    }
    if (!(grid->cell_width > 0 && grid->cell_width <= most && grid->cell_height > 0 && grid->cell_height <= most)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "a cell is %g by %g, but each side must be over 0 and at most %g",
                       (double)grid->cell_width, (double)grid->cell_height, (double)most);
    }
    if (!(grid->hex_side >= 0 && grid->hex_side <= most) || !isfinite(grid->origin.x) || !isfinite(grid->origin.y)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the grid's hexagon side or origin is out of range");
    }
    return true;
}

bool tg_check_cells(int64_t x, int64_t y, int64_t width, int64_t height, tg_error *error) {
    if (width < 0 || height < 0) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "a size of %lld by %lld cells is negative", (long long)width,
                       (long long)height);
    }
    return (x >= -TG_MAX_CELL && y >= -TG_MAX_CELL && x + width <= TG_MAX_CELL && y + height <= TG_MAX_CELL) ||
           TG_FAIL(error, THRONG_ERROR_LIMIT, "%lld by %lld cells from (%lld, %lld) reach further than %d from zero",
                   (long long)width, (long long)height, (long long)x, (long long)y, TG_MAX_CELL);
}

/* Makes room for one more in an array, which may double. */
#define GROW(map, array, error) \
    (tg_tilemap_charge(map, 2, sizeof *(array)->items, error) && \
     (TG_RESERVE((map)->allocator, array, (size_t)(array)->count + 1) || TG_FAIL_MEMORY(error)))

/* The number in `texts` of a name that no layer has. */
static uint32_t unique_name(tg_tilemap *map, const char *title, tg_error *error) {
    const uint32_t first = add_text(map, title, error);
    if (first == TG_NONE || tg_map_get(&map->layers_by_name, first) == TG_NONE) {
        return first;
    }
    size_t size = strlen(title) + 16;
    char *name = tg_alloc(map->allocator, size, 1);
    uint32_t suffix = tg_map_get(&map->repeats, first), number = TG_NONE;
    suffix = suffix == TG_NONE ? 1 : suffix;
    do {
        snprintf(name, name ? size : 0, "%s_%u", title, ++suffix);
    } while (name && find_layer(map, name) != TG_NONE);
    if ((name && tg_map_put(map->allocator, &map->repeats, first, suffix)) || TG_FAIL_MEMORY(error)) {
        number = add_text(map, name, error);
    }
    tg_free(map->allocator, name);
    return number;
}

tg_map_layer *tg_tilemap_add_layer(tg_tilemap *map, const char *name, throng_layer_kind kind, tg_error *error) {
    tg_map_layer layer = {.class_name = "",
                          .kind = kind,
                          .group = TG_NONE,
                          .visible = true,
                          .opacity = 1,
                          .tint = {255, 255, 255, 255},
                          .parallax = {1, 1},
                          .grid = map->grid};
    if (!tg_tilemap_text(map, name, &layer.title, error) || !GROW(map, &map->layers, error)) {
        return NULL;
    }
    uint32_t number = unique_name(map, layer.title, error);
    if (number == TG_NONE ||
        !(tg_map_put(map->allocator, &map->layers_by_name, number, map->layers.count) || TG_FAIL_MEMORY(error))) {
        return NULL;
    }
    layer.name = map->texts.texts.items[number];
    layer.revision = ++map->revision;
    map->layers.items[map->layers.count] = layer;
    return &map->layers.items[map->layers.count++];
}

tg_tileset *tg_tilemap_add_tileset(tg_tilemap *map, const char *name, const char *sheet, const char *prefix,
                                   tg_error *error) {
    tg_tileset tileset = {.tiles.first = map->tiles.count};
    if (!tg_tilemap_text(map, name, &tileset.name, error) || !tg_tilemap_text(map, sheet, &tileset.sheet, error) ||
        (prefix && !tg_tilemap_text(map, prefix, &tileset.prefix, error)) || !GROW(map, &map->tilesets, error)) {
        return NULL;
    }
    map->tilesets.items[map->tilesets.count] = tileset;
    return &map->tilesets.items[map->tilesets.count++];
}

tg_map_tile *tg_tilemap_add_tile(tg_tilemap *map, bool in_tileset, uint32_t id, tg_error *error) {
    if (map->tiles.count >= TG_MIN(map->limits.frames, THRONG_TILE_NUMBER)) {
        tg_set_error(error, THRONG_ERROR_LIMIT, "the map has more than %u tiles (the limit is throng_limits.frames)",
                     map->tiles.count);
        return NULL;
    }
    if (!GROW(map, &map->tiles, error)) {
        return NULL;
    }
    tg_map_tile *tile = &map->tiles.items[map->tiles.count++];
    *tile = (tg_map_tile){.tileset = TG_NONE, .id = id, .base = map->tiles.count, .alpha = 255, .class_name = ""};
    if (in_tileset) {
        tile->tileset = map->tilesets.count - 1;
        map->tilesets.items[tile->tileset].tiles.count++;
    }
    map->revision++;
    return tile;
}

throng_tile tg_tilemap_add_picture(tg_tilemap *map, const char *sheet, const char *prefix, tg_error *error) {
    return tg_tilemap_add_tileset(map, "", sheet, prefix, error) && tg_tilemap_add_tile(map, true, 0, error)
               ? map->tiles.count
               : 0;
}

tg_map_object *tg_tilemap_add_object(tg_tilemap *map, tg_span *span, uint32_t layer, tg_error *error) {
    if (!GROW(map, &map->objects, error)) {
        return NULL;
    }
    uint32_t index = map->objects.count++;
    span->first = index - span->count++;
    map->objects.items[index] =
        (tg_map_object){.object = {.name = "", .class_name = "", .id = "", .text = "", .visible = true, .index = index},
                        .layer = layer,
                        .opacity = 1};
    return &map->objects.items[index];
}

bool tg_tilemap_add_level(tg_tilemap *map, const throng_level_info *level, tg_error *error) {
    throng_level_info copy = *level;
    if (!tg_tilemap_text(map, level->name, &copy.name, error) || !tg_tilemap_text(map, level->iid, &copy.iid, error) ||
        !tg_tilemap_text(map, level->world, &copy.world, error) || !GROW(map, &map->levels, error)) {
        return false;
    }
    map->levels.items[map->levels.count++] = copy;
    return true;
}

bool tg_tilemap_choose_level(tg_tilemap *map, const char *level, tg_error *error) {
    map->level = 0;
    if (!level) {
        return true;
    }
    tg_suggestion suggestion = {.wanted = level};
    for (; map->level < map->levels.count; map->level++) {
        const throng_level_info *info = &map->levels.items[map->level];
        size_t length = strlen(info->world);
        bool in_world = strncmp(level, info->world, length) == 0 && level[length] == '/';
        if (strcmp(level + (in_world ? length + 1 : 0), info->name) == 0 || strcmp(level, info->iid) == 0) {
            return true;
        }
        tg_suggest(&suggestion, info->name);
    }
    return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "it has no level '%s'" TG_SUGGESTION_FORMAT, level,
                   TG_SUGGESTION_ARGUMENTS(suggestion));
}

void tg_center_art(tg_map_object *object, throng_rect box, throng_vec2 art, float scale) {
    throng_vec2 size = {art.x * scale, art.y * scale};
    object->shape.size = size;
    object->art_offset = (throng_vec2){box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2};
}

void tg_measure_object(throng_object *object) {
    throng_affine m = object->transform;
    throng_vec2 half = {object->size.x / 2, object->size.y / 2};
    tg_box box = object->point_count ? tg_empty_box() : tg_affine_box(m, (tg_box){0, 0, 2 * half.x, 2 * half.y});
    for (uint32_t i = 0; i < object->point_count; i++) {
        box = tg_box_with(box, tg_affine_apply(m, object->points[i]));
    }
    if (object->kind == THRONG_OBJECT_ELLIPSE || object->kind == THRONG_OBJECT_CAPSULE) {
        /* A capsule is a circle that is swept along a line. */
        const float radius = TG_MIN(half.x, half.y);
        const throng_vec2 radii = object->kind == THRONG_OBJECT_CAPSULE ? (throng_vec2){radius, radius} : half;
        const throng_vec2 sweep = {half.x - radii.x, half.y - radii.y}, centre = tg_affine_apply(m, half);
        const float x = hypotf(m.a * radii.x, m.c * radii.y) + fabsf(m.a * sweep.x + m.c * sweep.y);
        const float y = hypotf(m.b * radii.x, m.d * radii.y) + fabsf(m.b * sweep.x + m.d * sweep.y);
        box = (tg_box){centre.x - x, centre.y - y, centre.x + x, centre.y + y};
    }
    object->bounds = tg_rect_of_box(box);
}

tg_cell_plane *tg_layer_plane(tg_tilemap *map, tg_map_layer *layer, uint32_t index, tg_error *error) {
    if (index >= TG_MAX_PLANES) {
        tg_set_error(error, THRONG_ERROR_LIMIT, "tiles are stacked more than %d deep", TG_MAX_PLANES);
        return NULL;
    }
    while (layer->planes.count <= index) {
        if (!GROW(map, &layer->planes, error)) {
            return NULL;
        }
        layer->planes.items[layer->planes.count++] = (tg_cell_plane){0};
    }
    return &layer->planes.items[index];
}
