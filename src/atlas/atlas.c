/* Placing tiles, and choosing which to evict. */
#include "atlas/pages.h"

static void unlink_tile(tg_atlas *atlas, const tg_tile *tile) {
    atlas->tiles.items[tile->newer].older = tile->older;
    atlas->tiles.items[tile->older].newer = tile->newer;
}

static void link_as_newest(tg_atlas *atlas, uint32_t number) {
    tg_tile *tiles = atlas->tiles.items;
    tiles[number].newer = 0;
    tiles[number].older = tiles[0].older;
    tiles[tiles[0].older].newer = number;
    tiles[0].older = number;
}

void tg_atlas_use(tg_atlas *atlas, uint32_t number) {
    tg_tile *tile = &atlas->tiles.items[number];
    tile->last_pass = atlas->pass;
    if (tile->last_frame == atlas->frame) {
        return;
    }
    tile->last_frame = atlas->frame;
    unlink_tile(atlas, tile);
    link_as_newest(atlas, number);
    if (tile->page != TG_NONE) {
        atlas->pages.items[tile->page].cells_drawn += tile->cells;
    }
}

void tg_atlas_remove(tg_atlas *atlas, uint32_t number) {
    if (!number) {
        return;
    }
    tg_tile *tile = &atlas->tiles.items[number];
    if (tile->page == TG_NONE) {
        atlas->own_bytes -= tile->texture.object.bytes;
        tg_gpu_destroy_texture(atlas->gpu, &tile->texture);
    } else {
        tg_page_give_back(atlas, tile->page, tile->area);
    }
    unlink_tile(atlas, tile);
    tile->newer = atlas->first_free;
    atlas->first_free = number;
    atlas->tile_count--;
}

void tg_atlas_evict(tg_atlas *atlas, uint32_t number) {
    uint32_t owner = atlas->tiles.items[number].owner;
    tg_atlas_remove(atlas, number);
    atlas->evicted++;
    atlas->listener.evicted(atlas->listener.user, owner, number);
}

void tg_pages_drop(tg_atlas *atlas) {
    for (uint32_t number = atlas->tiles.items[0].older, older = 0; number; number = older) {
        older = atlas->tiles.items[number].older;
        if (atlas->tiles.items[number].page != TG_NONE) {
            tg_atlas_evict(atlas, number);
        }
    }
    tg_gpu_destroy_texture(atlas->gpu, &atlas->array);
    while (atlas->pages.count > 0) {
        tg_gpu_destroy_texture(atlas->gpu, &atlas->pages.items[--atlas->pages.count].texture);
    }
}

void tg_atlas_evict_all(tg_atlas *atlas) {
    while (atlas->tile_count) {
        tg_atlas_evict(atlas, atlas->tiles.items[0].newer);
    }
    tg_pages_drop(atlas);
}

static bool may_evict(const tg_atlas *atlas, const tg_tile *tile, tg_urgency urgency) {
    return tile->last_pass != atlas->pass && (!tile->pinned || urgency == TG_DESPERATE) &&
           (urgency != TG_IF_SPARE || atlas->frame - tile->last_frame > TG_LATELY_FRAMES);
}

/* The least recently used tile of one kind that may go, from `from` on; what is pinned goes last. */
static uint32_t find_victim(const tg_atlas *atlas, uint32_t from, bool own_texture, tg_urgency urgency) {
    for (uint32_t number = from; number; number = atlas->tiles.items[number].newer) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if ((tile->page == TG_NONE) == own_texture && may_evict(atlas, tile, TG_MIN(urgency, TG_NEEDED))) {
            return number;
        }
    }
    for (uint32_t number = atlas->tiles.items[0].newer; number && urgency == TG_DESPERATE;
         number = atlas->tiles.items[number].newer) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if ((tile->page == TG_NONE) == own_texture && may_evict(atlas, tile, urgency)) {
            return number;
        }
    }
    return 0;
}

static bool evict_own_texture(tg_atlas *atlas, tg_urgency urgency) {
    uint32_t victim = atlas->own_bytes ? find_victim(atlas, atlas->tiles.items[0].newer, true, urgency) : 0;
    if (victim) {
        tg_atlas_evict(atlas, victim);
    }
    return victim != 0;
}

static bool pages_are_in_use(const tg_atlas *atlas) {
    TG_EACH_TILE(number, atlas) {
        if (atlas->tiles.items[number].page != TG_NONE && atlas->tiles.items[number].last_pass == atlas->pass) {
            return true;
        }
    }
    return false;
}

/* Stale textures and models go first, then the pages, and only then textures that are drawn every frame. */
bool tg_atlas_make_room(tg_atlas *atlas, size_t bytes, tg_urgency urgency) {
    const tg_gpu *gpu = atlas->gpu;
    while (tg_gpu_room(gpu) < bytes && evict_own_texture(atlas, TG_IF_SPARE)) {
    }
    if (tg_gpu_room(gpu) < bytes) {
        tg_gpu_shed(atlas->gpu, urgency);
    }
    if (tg_gpu_room(gpu) < bytes && urgency != TG_IF_SPARE && atlas->pages.count > 1 && !pages_are_in_use(atlas)) {
        tg_pages_drop(atlas);
    }
    while (tg_gpu_room(gpu) < bytes && evict_own_texture(atlas, urgency)) {
    }
    if (tg_gpu_room(gpu) < bytes && urgency == TG_DESPERATE && !pages_are_in_use(atlas)) {
        tg_pages_drop(atlas);
    }
    return tg_gpu_room(gpu) >= bytes;
}

static void reclaim(void *user, size_t bytes) {
    tg_atlas *atlas = user;
    if (bytes <= tg_atlas_bytes(atlas)) {
        tg_atlas_make_room(atlas, tg_gpu_room(atlas->gpu) + bytes, TG_DESPERATE);
    }
}

size_t tg_atlas_bytes(const tg_atlas *atlas) {
    return atlas->own_bytes + tg_pages_bytes(atlas);
}

static bool fail_for_room(const tg_atlas *atlas, tg_error *error) {
    return TG_FAIL(error, THRONG_ERROR_LIMIT,
                   "there is no room for it in the GPU budget of %zu bytes (the limit is throng_budgets.gpu_bytes)",
                   atlas->gpu->budget);
}

static bool place_alone(tg_atlas *atlas, tg_tile *tile, const tg_tile_request *request, tg_error *error) {
    tile->page = TG_NONE;
    tile->texture = (tg_texture){.format = tg_gpu_color_format(atlas->gpu),
                                 .width = (uint32_t)tile->area.width,
                                 .height = (uint32_t)tile->area.height,
                                 .mips = request->no_mips ? 0 : atlas->mips};
    if (!tg_atlas_make_room(atlas, tg_texture_bytes(&tile->texture), request->urgency)) {
        return fail_for_room(atlas, error);
    }
    if (!tg_gpu_create_texture(atlas->gpu, &tile->texture, error)) {
        return false;
    }
    atlas->own_bytes += tile->texture.object.bytes;
    return true;
}

/* Starts with the page that took the last tile, so that what arrives together stays together. */
static bool find_place(tg_atlas *atlas, tg_tile *tile, bool snug) {
    for (int want_empty = 0; want_empty < 2; want_empty++) {
        for (uint32_t i = 0; i < atlas->pages.count; i++) {
            uint32_t page = (atlas->favourite_page + i) % atlas->pages.count;
            bool empty = atlas->pages.items[page].shelves.cells_taken == 0;
            if (empty == want_empty && tg_page_take(atlas, page, &tile->area, snug)) {
                tile->page = atlas->favourite_page = page;
                return true;
            }
        }
    }
    return false;
}

/* How many pages a copy could grow the array to. */
static uint32_t pages_after_growing(tg_atlas *atlas, tg_urgency urgency) {
    uint32_t count = atlas->pages.count;
    while (count == 0 && tg_pages_limit(atlas) == 0 && evict_own_texture(atlas, urgency)) {
    }
    if (TG_HOSTED(atlas->gpu)) {
        return count + (count < tg_pages_limit(atlas));
    }
    uint32_t more = TG_MAX(count / 2, tg_pages_for(atlas, atlas->cells_expected));
    uint32_t planned = tg_pages_plan(atlas, count + more, count);
    return tg_pages_can_copy(atlas, planned) ? planned : count;
}

static bool evict_for(tg_atlas *atlas, tg_tile *tile, tg_urgency urgency) {
    uint32_t count = atlas->pages.count;
    bool could_be_larger = urgency == TG_NEEDED && tg_pages_limit(atlas) > count + count / 4;
    for (uint32_t from = atlas->tiles.items[0].newer;;) {
        uint32_t victim = find_victim(atlas, from, false, urgency);
        const tg_tile *old = &atlas->tiles.items[victim];
        if (!victim || (could_be_larger && atlas->frame - old->last_frame < 2)) {
            return false;
        }
        tile->page = old->page;
        from = old->newer;
        tg_atlas_evict(atlas, victim);
        if (tg_page_take(atlas, tile->page, &tile->area, true)) {
            return true;
        }
    }
}

static bool place_on_page(tg_atlas *atlas, tg_tile *tile, tg_urgency urgency, tg_error *error) {
    if (find_place(atlas, tile, true)) {
        return true;
    }
    uint32_t grown = pages_after_growing(atlas, urgency);
    if (grown == atlas->pages.count && tg_gpu_shed(atlas->gpu, urgency)) {
        grown = pages_after_growing(atlas, urgency);
    }
    if (grown > atlas->pages.count && !tg_pages_resize(atlas, grown, error)) {
        return false;
    }
    return find_place(atlas, tile, true) || find_place(atlas, tile, false) || evict_for(atlas, tile, urgency) ||
           find_place(atlas, tile, false) || fail_for_room(atlas, error);
}

uint32_t tg_atlas_place(tg_atlas *atlas, const tg_tile_request *request, tg_error *error) {
    if (!atlas->first_free && !TG_RESERVE(atlas->gpu->allocator, &atlas->tiles, atlas->tiles.count + 1)) {
        (void)TG_FAIL_MEMORY(error);
        return 0;
    }
    int32_t padding = request->no_mips ? 0 : (1 << atlas->mips) - 1;
    int32_t growth = padding + (request->own_texture ? 0 : 2 * atlas->gutter);
    tg_tile tile = {.owner = request->owner,
                    .last_frame = atlas->frame - 1,
                    .area = {0, 0, (request->width + growth) & ~padding, (request->height + growth) & ~padding},
                    .pinned = request->pinned};
    if (request->own_texture ? !place_alone(atlas, &tile, request, error)
                             : !place_on_page(atlas, &tile, request->urgency, error)) {
        return 0;
    }
    tile.cells = request->own_texture ? 0 : (uint32_t)tg_atlas_cells(atlas, tile.area.width, tile.area.height);
    atlas->cells_expected -= TG_MIN(atlas->cells_expected, tile.cells);

    uint32_t number = atlas->first_free;
    if (number) {
        atlas->first_free = atlas->tiles.items[number].newer;
    } else {
        number = atlas->tiles.count++;
    }
    atlas->tiles.items[number] = tile;
    atlas->tile_count++;
    link_as_newest(atlas, number);
    tg_atlas_use(atlas, number);
    return number;
}

bool tg_atlas_could_hold(const tg_atlas *atlas, uint64_t cells) {
    return cells <= (uint64_t)TG_MAX(tg_pages_limit(atlas), atlas->pages.count) * tg_page_cells(atlas);
}

static bool could_repack(const tg_atlas *atlas, uint64_t cells, uint32_t pages) {
    return cells <= (uint64_t)pages * tg_page_cells(atlas) * 9 / 10;
}

bool tg_atlas_thin_out(tg_atlas *atlas, uint64_t cells, int32_t height) {
    if (tg_pages_limit(atlas) > atlas->pages.count || !could_repack(atlas, cells, atlas->pages.count)) {
        return false;
    }
    int32_t cell = atlas->cell_size;
    int32_t rows = (TG_MAX(height, 1) + 2 * atlas->gutter + cell - 1) / cell;
    tg_shelf_band sparsest = {0};
    uint32_t its_page = 0;
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        tg_shelf_band band = tg_sparsest_band(&atlas->pages.items[page].shelves, rows);
        if (tg_is_sparser(band, sparsest)) {
            sparsest = band;
            its_page = page;
        }
    }
    for (uint32_t number = atlas->tiles.items[0].older, older = 0; number; number = older) {
        const tg_tile *tile = &atlas->tiles.items[number];
        int32_t row = tile->area.y / cell - sparsest.top;
        older = tile->older;
        if (tile->page == its_page && row >= 0 && row < sparsest.height) {
            tg_atlas_evict(atlas, number);
        }
    }
    return sparsest.cells_taken > 0;
}

bool tg_atlas_start_over(tg_atlas *atlas, uint64_t cells) {
    while (evict_own_texture(atlas, TG_IF_SPARE)) {
    }
    tg_gpu_shed(atlas->gpu, TG_IF_SPARE);
    /* The pages that there are fit, even where tables have since grown into the room that the limit leaves them. */
    uint32_t limit = TG_MAX(tg_pages_limit(atlas), atlas->pages.count);
    if (limit == 0 || (limit <= atlas->pages.count && !could_repack(atlas, cells, limit))) {
        return false;
    }
    tg_error ignored;
    tg_pages_drop(atlas);
    atlas->cells_expected = cells;
    return TG_HOSTED(atlas->gpu) || tg_pages_resize(atlas, limit, &ignored);
}

bool tg_atlas_init(tg_atlas *atlas, tg_gpu *gpu, const throng_desc *desc, tg_atlas_listener listener, tg_error *error) {
    *atlas = (tg_atlas){.gpu = gpu,
                        .listener = listener,
                        .page_size = (int32_t)desc->page_size,
                        .cell_size = TG_MAX((int32_t)desc->page_size / TG_MOST_CELLS, 1 << desc->mip_levels),
                        .gutter = TG_HOSTED(gpu),
                        .mips = desc->mip_levels,
                        .decay_frames = desc->budgets.decay_frames,
                        .pass = 1};
    gpu->reclaim = reclaim;
    gpu->reclaim_user = atlas;
    return TG_PUSH(gpu->allocator, &atlas->tiles, (tg_tile){0}) || TG_FAIL_MEMORY(error);
}

void tg_atlas_release(tg_atlas *atlas) {
    if (!atlas->tiles.count) {
        return;
    }
    while (atlas->tile_count) {
        tg_atlas_remove(atlas, atlas->tiles.items[0].newer);
    }
    tg_pages_drop(atlas);
    TG_RELEASE(atlas->gpu->allocator, &atlas->pages);
    TG_RELEASE(atlas->gpu->allocator, &atlas->tiles);
    TG_RELEASE(atlas->gpu->allocator, &atlas->scratch);
}
