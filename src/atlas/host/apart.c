#include "atlas/host/apart.h"

static bool add_page(tg_atlas *atlas, tg_error *error) {
    uint32_t side = (uint32_t)atlas->page_size;
    tg_texture texture = {.format = TG_RGBA8, .width = side, .height = side};
    if (!TG_RESERVE(atlas->gpu->allocator, &atlas->pages, atlas->pages.count + 1)) {
        return TG_FAIL_MEMORY(error);
    }
    if (!tg_gpu_create_texture(atlas->gpu, &texture, error)) {
        return false;
    }
    tg_page *page = &atlas->pages.items[atlas->pages.count++];
    tg_page_init(atlas, page);
    page->texture = texture;
    return true;
}

bool tg_pages_resize_apart(tg_atlas *atlas, uint32_t count, tg_error *error) {
    for (uint32_t page = atlas->pages.count; page-- > 0 && atlas->pages.count > count;) {
        if (atlas->pages.items[page].shelves.cells_taken) {
            continue;
        }
        tg_gpu_destroy_texture(atlas->gpu, &atlas->pages.items[page].texture);
        if (page != --atlas->pages.count) {
            tg_page_renumber(atlas, atlas->pages.count, page);
        }
    }
    atlas->roomy_frames = 0;
    while (atlas->pages.count < count) {
        if (!add_page(atlas, error)) {
            return false;
        }
    }
    return true;
}
