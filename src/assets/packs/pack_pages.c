/* The ready-made pages of packs. Each is one tile, so the atlas budgets, evicts, moves and loses it like any other.
 * They take only spare room, and whatever stands in their way leaves the images to come one by one. */
#include "assets/image_rows.h"
#include "assets/packs/state.h"
#include "assets/pixels.h"
#include "atlas/fill.h"

enum { SHY_FRAMES = 1800, PATIENCE_FRAMES = 30 };

static tg_packs *packs_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_PACKS].state;
}

static tg_pack_page *pack_page_of(const throng_context *context, uint32_t slot) {
    return packs_of(context)->pack_pages.items[context->art.images.items[slot].pack_page - 1];
}

static const tg_packed *packed_of(const throng_context *context, uint32_t slot) {
    return context->art.images.items[slot].named.sheet->content->packed;
}

/* NULL for an image that is on no page. */
static const tg_pixel_ref *place_of(const throng_context *context, uint32_t slot) {
    const tg_packed *packed = packed_of(context, slot);
    const tg_pixel_ref *ref = packed ? &packed->refs[context->art.images.items[slot].named.index] : NULL;
    return ref && ref->page ? ref : NULL;
}

static size_t bytes_of(const tg_pixel_ref *page) {
    return (size_t)page->page_width * page->page_height * 4;
}

static bool is_whole(const throng_context *context, const tg_pack_page *pack_page) {
    return pack_page->tile && tg_tile_is_filled(&context->atlas.tiles.items[pack_page->tile]);
}

/* Where the image's GPU area lies on its page. */
static tg_area area_on_page(const throng_context *context, uint32_t slot) {
    const tg_pixel_ref *ref = &packed_of(context, slot)->refs[context->art.images.items[slot].named.index];
    tg_area stored = tg_slot_image(&context->art, slot)->stored;
    tg_area area = tg_gpu_area(context, slot);
    return (tg_area){(int32_t)ref->x + area.x - stored.x, (int32_t)ref->y + area.y - stored.y, area.width, area.height};
}

/* A page that was laid out for more mips has all that fewer need. Where pages lie apart, images come one by one: each
 * needs a gutter, and must be free to move to what it is drawn with. */
static bool suits(const throng_context *context, uint32_t slot, const tg_pixel_ref *ref) {
    if (TG_HOSTED(&context->gpu) || TG_MAX(ref->page_width, ref->page_height) > (uint32_t)context->atlas.page_size ||
        bytes_of(ref) > context->desc.budgets.ram_bytes) {
        return false;
    }
    uint32_t mask = (1U << context->atlas.mips) - 1;
    tg_area area = area_on_page(context, slot);
    return ((ref->alignment | (uint32_t)area.x | (uint32_t)area.y | ref->page_width | ref->page_height) & mask) == 0 &&
           area.x >= 0 && area.y >= 0 && area.x + area.width <= (int32_t)ref->page_width &&
           area.y + area.height <= (int32_t)ref->page_height;
}

/* The size is part of the key, so that no image can lie outside the pack page that it finds. */
static uint64_t key_of(throng_mount mount, const tg_pixel_ref *ref) {
    return tg_hash((uint32_t[]){mount.id, ref->page, ref->page_width, ref->page_height}, 4 * sizeof(uint32_t), 0);
}

static tg_pack_page *find(const throng_context *context, throng_mount mount, const tg_pixel_ref *ref) {
    const tg_packs *packs = packs_of(context);
    uint32_t number = packs ? tg_map_get(&packs->pack_pages_by_key, key_of(mount, ref)) : TG_NONE;
    return number == TG_NONE ? NULL : packs->pack_pages.items[number];
}

static tg_pack_page *add(tg_packs *packs, throng_mount mount, const tg_pixel_ref *ref) {
    const throng_allocator *allocator = &packs->context->allocator;
    tg_pack_page *pack_page = tg_alloc(allocator, 1, sizeof *pack_page);
    if (!pack_page || !TG_RESERVE(allocator, &packs->pack_pages, packs->pack_pages.count + 1) ||
        !tg_map_put(allocator, &packs->pack_pages_by_key, key_of(mount, ref), packs->pack_pages.count)) {
        tg_free(allocator, pack_page);
        return NULL;
    }
    *pack_page = (tg_pack_page){.number = packs->pack_pages.count, .mount = mount, .page = *ref};
    return packs->pack_pages.items[packs->pack_pages.count++] = pack_page;
}

/* ---- Leaving ---- */

static void drop_pixels(tg_packs *packs, tg_pack_page *pack_page) {
    if (pack_page->pixels) {
        tg_free(&packs->context->allocator, pack_page->pixels);
        pack_page->pixels = NULL;
        packs->context->art.ram_bytes -= bytes_of(&pack_page->page);
        packs->pack_pages_in_ram--;
    }
}

void tg_pack_page_evicted(throng_context *context, uint32_t owner) {
    tg_pack_page *pack_page = packs_of(context)->pack_pages.items[owner & ~TG_PACK_PAGE_OWNER];
    for (uint32_t i = 0; i < pack_page->shown.count; i++) {
        uint32_t slot = pack_page->shown.items[i];
        context->art.images.items[slot].pack_page = 0;
        context->prefetcher.pins_missing |= tg_is_pinned(&context->art.images.items[slot]);
        tg_image_rows_hide(context, slot);
    }
    pack_page->shown.count = 0;
    pack_page->tile = 0;
}

static void take_off(tg_packs *packs, tg_pack_page *pack_page) {
    tg_atlas_remove(&packs->context->atlas, pack_page->tile);
    tg_pack_page_evicted(packs->context, pack_page->number);
    drop_pixels(packs, pack_page);
}

static void repin(throng_context *context, const tg_pack_page *pack_page) {
    bool pinned = false;
    for (uint32_t i = 0; !pinned && i < pack_page->shown.count; i++) {
        pinned = tg_is_pinned(&context->art.images.items[pack_page->shown.items[i]]);
    }
    context->atlas.tiles.items[pack_page->tile].pinned = pinned;
}

void tg_pack_page_repin(throng_context *context, uint32_t slot) {
    repin(context, pack_page_of(context, slot));
}

void tg_pack_page_leave(throng_context *context, uint32_t slot) {
    tg_pack_page *pack_page = pack_page_of(context, slot);
    uint32_t position = 0;
    while (pack_page->shown.items[position] != slot) {
        position++;
    }
    pack_page->shown.items[position] = pack_page->shown.items[--pack_page->shown.count];
    context->art.images.items[slot].pack_page = 0;
    if (pack_page->shown.count == 0) {
        take_off(packs_of(context), pack_page);
    } else if (context->atlas.tiles.items[pack_page->tile].pinned) {
        repin(context, pack_page);
    }
}

bool tg_pack_pages_give_way(throng_context *context) {
    tg_packs *packs = packs_of(context);
    bool any = false;
    for (uint32_t i = 0; packs && i < packs->pack_pages.count; i++) {
        any = any || packs->pack_pages.items[i]->tile;
        take_off(packs, packs->pack_pages.items[i]);
    }
    if (packs) {
        packs->shy_frames = SHY_FRAMES;
    }
    return any;
}

void tg_pack_pages_end_frame(tg_packs *packs) {
    packs->shy_frames -= packs->shy_frames > 0;
    for (uint32_t i = 0; packs->pack_pages_in_ram && i < packs->pack_pages.count; i++) {
        tg_pack_page *pack_page = packs->pack_pages.items[i];
        if (pack_page->pixels && packs->context->frame - pack_page->last_wanted > PATIENCE_FRAMES) {
            take_off(packs, pack_page);
        }
    }
}

void tg_pack_pages_release(tg_packs *packs) {
    const throng_allocator *allocator = &packs->context->allocator;
    tg_pack_pages_give_way(packs->context);
    for (uint32_t i = 0; i < packs->pack_pages.count; i++) {
        TG_RELEASE(allocator, &packs->pack_pages.items[i]->shown);
        tg_free(allocator, packs->pack_pages.items[i]);
    }
    TG_RELEASE(allocator, &packs->pack_pages);
    tg_map_release(allocator, &packs->pack_pages_by_key);
}

/* ---- Arriving ---- */

/* Each image reports its own damage, when it comes by itself. */
void tg_deliver_pack_page(tg_packs *packs, const tg_fetch *fetch) {
    tg_pack_page *pack_page = fetch->pack_page;
    pack_page->state = fetch->pixels ? TG_FETCH_IDLE : TG_FETCH_FAILED;
    if (fetch->pixels && pack_page->tile && !pack_page->pixels && !is_whole(packs->context, pack_page)) {
        pack_page->pixels = fetch->pixels;
        packs->context->art.ram_bytes += bytes_of(&pack_page->page);
        packs->pack_pages_in_ram++;
    } else if (fetch->pixels) {
        tg_free(&packs->context->allocator, fetch->pixels);
    } else if (!is_whole(packs->context, pack_page)) {
        take_off(packs, pack_page);
    }
}

/* TG_NO_ROOM for any failure. */
static tg_presence bring(tg_packs *packs, tg_pack_page *pack_page, const tg_upload_rules *rules) {
    throng_context *context = packs->context;
    tg_area size = {0, 0, (int32_t)pack_page->page.page_width, (int32_t)pack_page->page.page_height};
    tg_tile_request request = {.owner = TG_PACK_PAGE_OWNER | pack_page->number,
                               .width = size.width,
                               .height = size.height,
                               .urgency = TG_IF_SPARE};
    tg_error ignored;
    if (!pack_page->tile && (pack_page->tile = tg_atlas_place(&context->atlas, &request, &ignored)) == 0) {
        packs->shy_frames = PATIENCE_FRAMES;
        return TG_NO_ROOM;
    }
    tg_atlas_use(&context->atlas, pack_page->tile);
    if (!pack_page->pixels && (pack_page->state == TG_FETCH_IDLE || !rules->in_background)) {
        tg_fetch fetch = {.mount = pack_page->mount, .ref = pack_page->page, .size = size, .pack_page = pack_page};
        if (tg_fetch_start(context, &fetch, rules->in_background) && rules->in_background) {
            pack_page->state = TG_FETCH_UNDER_WAY;
        }
    }
    size_t spent = (size_t)context->counts.pixel_bytes_uploaded;
    if (!pack_page->pixels || spent >= rules->allowance) {
        return pack_page->pixels || (rules->in_background && pack_page->tile) ? TG_LATE : TG_NO_ROOM;
    }
    tg_tile_pixels pixels = {.picture = pack_page->pixels, .width = size.width, .height = size.height, .at_once = true};
    size_t sent = 0;
    if (!tg_atlas_fill(&context->atlas, pack_page->tile, &pixels, rules->allowance - spent, spent == 0, &sent,
                       &ignored)) {
        take_off(packs, pack_page);
        packs->shy_frames = PATIENCE_FRAMES;
        return TG_NO_ROOM;
    }
    context->counts.pixel_bytes_uploaded += sent;
    if (!is_whole(context, pack_page)) {
        return TG_LATE;
    }
    context->counts.images_uploaded++;
    drop_pixels(packs, pack_page);
    return TG_PRESENT;
}

static tg_tile window_on(const throng_context *context, const tg_pack_page *pack_page, uint32_t slot) {
    const tg_tile *tile = &context->atlas.tiles.items[pack_page->tile];
    tg_area area = area_on_page(context, slot);
    return (tg_tile){.page = tile->page, .area = {tile->area.x + area.x, tile->area.y + area.y, 0, 0}};
}

static bool show(throng_context *context, tg_pack_page *pack_page, uint32_t slot) {
    tg_image_slot *image = &context->art.images.items[slot];
    if (!image->pack_page) {
        if (!TG_PUSH(&context->allocator, &pack_page->shown, slot)) {
            return false;
        }
        image->pack_page = pack_page->number + 1;
        tg_tile window = window_on(context, pack_page, slot);
        tg_image_rows_show(context, slot, &window);
        context->atlas.tiles.items[pack_page->tile].pinned |= tg_is_pinned(image);
    }
    tg_atlas_use(&context->atlas, pack_page->tile);
    return true;
}

bool tg_pack_page_serve(throng_context *context, uint32_t slot, const tg_upload_rules *rules, tg_presence *presence) {
    const tg_pixel_ref *ref = place_of(context, slot);
    tg_packs *packs = ref && suits(context, slot, ref) ? tg_packs_of(context) : NULL;
    if (!packs) {
        return false;
    }
    throng_mount mount = packed_of(context, slot)->mount;
    tg_pack_page *pack_page = find(context, mount, ref);
    pack_page = pack_page ? pack_page : add(packs, mount, ref);
    if (!pack_page || (!pack_page->tile && (pack_page->state == TG_FETCH_FAILED || packs->shy_frames))) {
        return false;
    }
    pack_page->last_wanted = context->frame;
    *presence = is_whole(context, pack_page) ? TG_PRESENT : bring(packs, pack_page, rules);
    return *presence == TG_LATE || (*presence == TG_PRESENT && show(context, pack_page, slot));
}

bool tg_pack_page_holds(const throng_context *context, uint32_t slot) {
    const tg_pixel_ref *ref = place_of(context, slot);
    const tg_pack_page *pack_page =
        ref && suits(context, slot, ref) ? find(context, packed_of(context, slot)->mount, ref) : NULL;
    return pack_page && is_whole(context, pack_page);
}

uint32_t tg_pack_page_use(throng_context *context, uint32_t slot) {
    uint32_t number = pack_page_of(context, slot)->tile;
    const tg_tile *tile = &context->atlas.tiles.items[number];
    uint32_t cells = tile->last_pass == context->atlas.pass ? 1 : tile->cells;
    tg_atlas_use(&context->atlas, number);
    return cells;
}

void tg_pack_page_moved(throng_context *context, uint32_t owner) {
    const tg_pack_page *pack_page = packs_of(context)->pack_pages.items[owner & ~TG_PACK_PAGE_OWNER];
    for (uint32_t i = 0; i < pack_page->shown.count; i++) {
        tg_tile window = window_on(context, pack_page, pack_page->shown.items[i]);
        tg_image_rows_move(context, pack_page->shown.items[i], &window);
    }
}
