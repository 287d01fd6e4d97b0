#include "atlas/pages.h"

#include "atlas/host/apart.h"

static tg_texture array_of(const tg_atlas *atlas, uint32_t count) {
    uint32_t side = (uint32_t)atlas->page_size;
    return (tg_texture){
        .format = tg_gpu_color_format(atlas->gpu), .width = side, .height = side, .layers = count, .mips = atlas->mips};
}

static size_t page_bytes(const tg_atlas *atlas) {
    tg_texture page = array_of(atlas, 1);
    return tg_texture_bytes(&page);
}

size_t tg_pages_bytes(const tg_atlas *atlas) {
    return TG_HOSTED(atlas->gpu) ? atlas->pages.count * page_bytes(atlas)
                                 : tg_gpu_bytes_of(atlas->gpu, &atlas->array.object);
}

uint32_t tg_pages_limit(const tg_atlas *atlas) {
    const tg_gpu *gpu = atlas->gpu;
    size_t room = tg_gpu_room(gpu) + tg_pages_bytes(atlas);
    /* Some is left for tables to grow into, or each time that they did the whole array would have to go. */
    size_t spare = room - TG_MIN(room, gpu->budget / 16);
    size_t pages = TG_MAX(spare / page_bytes(atlas), (size_t)(room >= page_bytes(atlas)));
    return (uint32_t)TG_MIN(pages, gpu->caps.max_layers);
}

bool tg_pages_can_copy(const tg_atlas *atlas, uint32_t count) {
    return count <= tg_gpu_room(atlas->gpu) / page_bytes(atlas);
}

uint32_t tg_pages_plan(const tg_atlas *atlas, uint32_t needed, uint32_t beside) {
    uint32_t limit = tg_pages_limit(atlas);
    /* Past a third of the budget, the next copy would gain little or not fit. So this one takes all that it can. */
    return needed > limit / 3 ? limit - TG_MIN(limit, beside) : needed;
}

void tg_pages_copy(const tg_atlas *atlas, const tg_texture *from, tg_texture_region source, tg_texture_region place) {
    for (uint32_t level = 0; level <= atlas->mips; level++) {
        tg_area a = source.area;
        tg_texture_region small_source = {
            {a.x >> level, a.y >> level, a.width >> level, a.height >> level}, source.layer, level};
        tg_texture_region small_place = {{place.area.x >> level, place.area.y >> level, 0, 0}, place.layer, level};
        tg_gpu_copy_texture(atlas->gpu, from, small_source, &atlas->array, small_place);
    }
}

bool tg_pages_resize(tg_atlas *atlas, uint32_t count, tg_error *error) {
    if (TG_HOSTED(atlas->gpu)) {
        return tg_pages_resize_apart(atlas, count, error);
    }
    tg_texture old = atlas->array;
    tg_texture array = array_of(atlas, count);
    if (!TG_RESERVE(atlas->gpu->allocator, &atlas->pages, count)) {
        return TG_FAIL_MEMORY(error);
    }
    if (count > 0 && !tg_gpu_create_texture(atlas->gpu, &array, error)) {
        return false;
    }
    atlas->array = array;
    uint32_t kept = 0;
    tg_area whole = {0, 0, atlas->page_size, atlas->page_size};
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        if (atlas->pages.items[page].shelves.cells_taken) {
            tg_pages_copy(atlas, &old, (tg_texture_region){whole, page, 0}, (tg_texture_region){whole, kept, 0});
            if (kept != page) {
                tg_page_renumber(atlas, page, kept);
            }
            kept++;
        }
    }
    for (uint32_t page = kept; page < count; page++) {
        tg_page_init(atlas, &atlas->pages.items[page]);
    }
    tg_gpu_destroy_texture(atlas->gpu, &old);
    atlas->pages.count = count;
    atlas->favourite_page = 0;
    atlas->roomy_frames = 0;
    return true;
}
