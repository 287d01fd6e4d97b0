/* Ready-made pages. A bundle is one tile, so the atlas budgets, evicts, moves and loses it like any other. Bundles take
 * only spare room, and whatever stands in their way leaves the images to come one by one. */
#include "assets/image_rows.h"
#include "assets/packs/state.h"
#include "assets/pixels.h"
#include "atlas/fill.h"

enum { SHY_FRAMES = 1800, PATIENCE_FRAMES = 30 };

static tg_packs *packs_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_PACKS].state;
}

static tg_bundle *bundle_of(const throng_context *context, uint32_t slot) {
    return packs_of(context)->bundles.items[context->art.images.items[slot].bundle - 1];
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

static bool is_whole(const throng_context *context, const tg_bundle *bundle) {
    return bundle->tile && tg_tile_is_filled(&context->atlas.tiles.items[bundle->tile]);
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

/* The size is part of the key, so that no image can lie outside the bundle that it finds. */
static uint64_t key_of(throng_mount mount, const tg_pixel_ref *ref) {
    return tg_hash((uint32_t[]){mount.id, ref->page, ref->page_width, ref->page_height}, 4 * sizeof(uint32_t), 0);
}

static tg_bundle *find(const throng_context *context, throng_mount mount, const tg_pixel_ref *ref) {
    const tg_packs *packs = packs_of(context);
    uint32_t number = packs ? tg_map_get(&packs->bundles_by_page, key_of(mount, ref)) : TG_NONE;
    return number == TG_NONE ? NULL : packs->bundles.items[number];
}

static tg_bundle *add(tg_packs *packs, throng_mount mount, const tg_pixel_ref *ref) {
    const throng_allocator *allocator = &packs->context->allocator;
    tg_bundle *bundle = tg_alloc(allocator, 1, sizeof *bundle);
    if (!bundle || !TG_RESERVE(allocator, &packs->bundles, packs->bundles.count + 1) ||
        !tg_map_put(allocator, &packs->bundles_by_page, key_of(mount, ref), packs->bundles.count)) {
        tg_free(allocator, bundle);
        return NULL;
    }
    *bundle = (tg_bundle){.number = packs->bundles.count, .mount = mount, .page = *ref};
    return packs->bundles.items[packs->bundles.count++] = bundle;
}

/* ---- Leaving ---- */

static void drop_pixels(tg_packs *packs, tg_bundle *bundle) {
    if (bundle->pixels) {
        tg_free(&packs->context->allocator, bundle->pixels);
        bundle->pixels = NULL;
        packs->context->art.ram_bytes -= bytes_of(&bundle->page);
        packs->bundles_in_ram--;
    }
}

void tg_bundle_evicted(throng_context *context, uint32_t owner) {
    tg_bundle *bundle = packs_of(context)->bundles.items[owner & ~TG_BUNDLE_OWNER];
    for (uint32_t i = 0; i < bundle->shown.count; i++) {
        uint32_t slot = bundle->shown.items[i];
        context->art.images.items[slot].bundle = 0;
        context->prefetcher.pins_missing |= tg_is_pinned(&context->art.images.items[slot]);
        tg_image_rows_hide(context, slot);
    }
    bundle->shown.count = 0;
    bundle->tile = 0;
}

static void take_off(tg_packs *packs, tg_bundle *bundle) {
    tg_atlas_remove(&packs->context->atlas, bundle->tile);
    tg_bundle_evicted(packs->context, bundle->number);
    drop_pixels(packs, bundle);
}

static void repin(throng_context *context, const tg_bundle *bundle) {
    bool pinned = false;
    for (uint32_t i = 0; !pinned && i < bundle->shown.count; i++) {
        pinned = tg_is_pinned(&context->art.images.items[bundle->shown.items[i]]);
    }
    context->atlas.tiles.items[bundle->tile].pinned = pinned;
}

void tg_bundle_repin(throng_context *context, uint32_t slot) {
    repin(context, bundle_of(context, slot));
}

void tg_bundle_leave(throng_context *context, uint32_t slot) {
    tg_bundle *bundle = bundle_of(context, slot);
    uint32_t position = 0;
    while (bundle->shown.items[position] != slot) {
        position++;
    }
    bundle->shown.items[position] = bundle->shown.items[--bundle->shown.count];
    context->art.images.items[slot].bundle = 0;
    if (bundle->shown.count == 0) {
        take_off(packs_of(context), bundle);
    } else if (context->atlas.tiles.items[bundle->tile].pinned) {
        repin(context, bundle);
    }
}

bool tg_pack_pages_give_way(throng_context *context) {
    tg_packs *packs = packs_of(context);
    bool any = false;
    for (uint32_t i = 0; packs && i < packs->bundles.count; i++) {
        any = any || packs->bundles.items[i]->tile;
        take_off(packs, packs->bundles.items[i]);
    }
    if (packs) {
        packs->shy_frames = SHY_FRAMES;
    }
    return any;
}

void tg_bundles_end_frame(tg_packs *packs) {
    packs->shy_frames -= packs->shy_frames > 0;
    for (uint32_t i = 0; packs->bundles_in_ram && i < packs->bundles.count; i++) {
        tg_bundle *bundle = packs->bundles.items[i];
        if (bundle->pixels && packs->context->frame - bundle->last_wanted > PATIENCE_FRAMES) {
            take_off(packs, bundle);
        }
    }
}

void tg_bundles_release(tg_packs *packs) {
    const throng_allocator *allocator = &packs->context->allocator;
    tg_pack_pages_give_way(packs->context);
    for (uint32_t i = 0; i < packs->bundles.count; i++) {
        TG_RELEASE(allocator, &packs->bundles.items[i]->shown);
        tg_free(allocator, packs->bundles.items[i]);
    }
    TG_RELEASE(allocator, &packs->bundles);
    tg_map_release(allocator, &packs->bundles_by_page);
}

/* ---- Arriving ---- */

/* Each image reports its own damage, when it comes by itself. */
void tg_deliver_bundle(tg_packs *packs, const tg_fetch *fetch) {
    tg_bundle *bundle = fetch->bundle;
    bundle->state = fetch->pixels ? TG_FETCH_IDLE : TG_FETCH_FAILED;
    if (fetch->pixels && bundle->tile && !bundle->pixels && !is_whole(packs->context, bundle)) {
        bundle->pixels = fetch->pixels;
        packs->context->art.ram_bytes += bytes_of(&bundle->page);
        packs->bundles_in_ram++;
    } else if (fetch->pixels) {
        tg_free(&packs->context->allocator, fetch->pixels);
    } else if (!is_whole(packs->context, bundle)) {
        take_off(packs, bundle);
    }
}

/* TG_NO_ROOM for any failure. */
static tg_presence bring(tg_packs *packs, tg_bundle *bundle, const tg_upload_rules *rules) {
    throng_context *context = packs->context;
    tg_area size = {0, 0, (int32_t)bundle->page.page_width, (int32_t)bundle->page.page_height};
    tg_tile_request request = {
        .owner = TG_BUNDLE_OWNER | bundle->number, .width = size.width, .height = size.height, .urgency = TG_IF_SPARE};
    tg_error ignored;
    if (!bundle->tile && (bundle->tile = tg_atlas_place(&context->atlas, &request, &ignored)) == 0) {
        packs->shy_frames = PATIENCE_FRAMES;
        return TG_NO_ROOM;
    }
    tg_atlas_use(&context->atlas, bundle->tile);
    if (!bundle->pixels && (bundle->state == TG_FETCH_IDLE || !rules->in_background)) {
        tg_fetch fetch = {.mount = bundle->mount, .ref = bundle->page, .size = size, .bundle = bundle};
        if (tg_fetch_start(context, &fetch, rules->in_background) && rules->in_background) {
            bundle->state = TG_FETCH_UNDER_WAY;
        }
    }
    size_t spent = (size_t)context->counts.pixel_bytes_uploaded;
    if (!bundle->pixels || spent >= rules->allowance) {
        return bundle->pixels || (rules->in_background && bundle->tile) ? TG_LATE : TG_NO_ROOM;
    }
    tg_tile_pixels pixels = {.picture = bundle->pixels, .width = size.width, .height = size.height, .at_once = true};
    size_t sent = 0;
    if (!tg_atlas_fill(&context->atlas, bundle->tile, &pixels, rules->allowance - spent, spent == 0, &sent, &ignored)) {
        take_off(packs, bundle);
        packs->shy_frames = PATIENCE_FRAMES;
        return TG_NO_ROOM;
    }
    context->counts.pixel_bytes_uploaded += sent;
    if (!is_whole(context, bundle)) {
        return TG_LATE;
    }
    context->counts.images_uploaded++;
    drop_pixels(packs, bundle);
    return TG_PRESENT;
}

static tg_tile window_on(const throng_context *context, const tg_bundle *bundle, uint32_t slot) {
    const tg_tile *tile = &context->atlas.tiles.items[bundle->tile];
    tg_area area = area_on_page(context, slot);
    return (tg_tile){.page = tile->page, .area = {tile->area.x + area.x, tile->area.y + area.y, 0, 0}};
}

static bool show(throng_context *context, tg_bundle *bundle, uint32_t slot) {
    tg_image_slot *image = &context->art.images.items[slot];
    if (!image->bundle) {
        if (!TG_PUSH(&context->allocator, &bundle->shown, slot)) {
            return false;
        }
        image->bundle = bundle->number + 1;
        tg_tile window = window_on(context, bundle, slot);
        tg_image_rows_show(context, slot, &window);
        context->atlas.tiles.items[bundle->tile].pinned |= tg_is_pinned(image);
    }
    tg_atlas_use(&context->atlas, bundle->tile);
    return true;
}

bool tg_bundle_serve(throng_context *context, uint32_t slot, const tg_upload_rules *rules, tg_presence *presence) {
    const tg_pixel_ref *ref = place_of(context, slot);
    tg_packs *packs = ref && suits(context, slot, ref) ? tg_packs_of(context) : NULL;
    if (!packs) {
        return false;
    }
    throng_mount mount = packed_of(context, slot)->mount;
    tg_bundle *bundle = find(context, mount, ref);
    bundle = bundle ? bundle : add(packs, mount, ref);
    if (!bundle || (!bundle->tile && (bundle->state == TG_FETCH_FAILED || packs->shy_frames))) {
        return false;
    }
    bundle->last_wanted = context->frame;
    *presence = is_whole(context, bundle) ? TG_PRESENT : bring(packs, bundle, rules);
    return *presence == TG_LATE || (*presence == TG_PRESENT && show(context, bundle, slot));
}

bool tg_bundle_holds(const throng_context *context, uint32_t slot) {
    const tg_pixel_ref *ref = place_of(context, slot);
    const tg_bundle *bundle =
        ref && suits(context, slot, ref) ? find(context, packed_of(context, slot)->mount, ref) : NULL;
    return bundle && is_whole(context, bundle);
}

uint32_t tg_bundle_use(throng_context *context, uint32_t slot) {
    uint32_t number = bundle_of(context, slot)->tile;
    const tg_tile *tile = &context->atlas.tiles.items[number];
    uint32_t cells = tile->last_pass == context->atlas.pass ? 1 : tile->cells;
    tg_atlas_use(&context->atlas, number);
    return cells;
}

void tg_bundle_moved(throng_context *context, uint32_t owner) {
    const tg_bundle *bundle = packs_of(context)->bundles.items[owner & ~TG_BUNDLE_OWNER];
    for (uint32_t i = 0; i < bundle->shown.count; i++) {
        tg_tile window = window_on(context, bundle, bundle->shown.items[i]);
        tg_image_rows_move(context, bundle->shown.items[i], &window);
    }
}
