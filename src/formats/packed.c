#include "formats/packed.h"

bool tg_unpacker_open_page(tg_unpacker *unpacker, tg_page_desc desc, tg_error *error) {
    const tg_reader *reader = unpacker->input->reader;
    tg_picture *page = &unpacker->page;
    tg_picture_release(reader->allocator, page);
    if (!(desc.one_of_several ? tg_read_one_of_pages : tg_read_page)(reader, desc.file, desc.reference, page, error)) {
        return false;
    }
    if (desc.width && desc.height && (desc.width != page->width || desc.height != page->height)) {
        tg_warn(reader, "%s: it was packed for a picture of %d x %d, but this one is %d x %d", desc.file, desc.width,
                desc.height, page->width, page->height);
    }
    return tg_spend(&unpacker->budget, &reader->limits, page->width, page->height, error);
}

static void place_view(tg_pixel_view *view, const tg_packed_region *region) {
    tg_area *area = &view->area;
    area->x = region->flip_x ? region->canvas.width - region->canvas.x - area->width : region->canvas.x;
    area->y = region->flip_y ? region->canvas.height - region->canvas.y - area->height : region->canvas.y;
    if (view->first && region->flip_x) {
        view->first += (area->width - 1) * view->x_step;
        view->x_step = -view->x_step;
    }
    if (view->first && region->flip_y) {
        view->first += (area->height - 1) * view->y_step;
        view->y_step = -view->y_step;
    }
}

static bool add_region(tg_unpacker *unpacker, tg_packed_region region, tg_error *error) {
    tg_sheet *sheet = unpacker->sheet;
    tg_pixel_view view;
    if (!tg_view_of_region(&unpacker->page, region.source, region.turn, &view, error) ||
        !tg_spend(&unpacker->budget, &sheet->limits, view.area.width, view.area.height, error)) {
        return false;
    }
    tg_area *canvas = &region.canvas;
    canvas->width = TG_OR(canvas->width, view.area.width);
    canvas->height = TG_OR(canvas->height, view.area.height);
    place_view(&view, &region);
    tg_image *image = tg_sheet_add_image(sheet, region.name, canvas->width, canvas->height, view, error);
    if (!image) {
        return false;
    }
    image->source = region.source;
    image->has_source = true;
    const tg_input *input = unpacker->input;
    if (view.first && (canvas->x < 0 || canvas->y < 0 || canvas->x + view.area.width > canvas->width ||
                       canvas->y + view.area.height > canvas->height)) {
        tg_warn(input->reader, "%s: '%s' hangs over its untrimmed %d x %d pixels, and is cut to them", input->path,
                image->name, canvas->width, canvas->height);
    }
    if (input->reader->pedantic && *region.name && strcmp(region.name, image->name) != 0) {
        tg_warn(input->reader, "%s: the name '%s' is repeated, and becomes '%s'", input->path, region.name,
                image->name);
    }
    return tg_sequences_note(&unpacker->sequences, sheet, region.name, error);
}

tg_image *tg_unpacker_add(tg_unpacker *unpacker, tg_packed_region region, tg_error *error) {
    if (!add_region(unpacker, region, error)) {
        tg_prefix_error(error, "'%s'", region.name);
        return NULL;
    }
    return &unpacker->sheet->images.items[unpacker->sheet->images.count - 1];
}

void tg_unpacker_release(tg_unpacker *unpacker) {
    tg_picture_release(unpacker->sheet->allocator, &unpacker->page);
    TG_RELEASE(unpacker->sheet->allocator, &unpacker->sequences.images);
}

bool tg_round_to_pixel(double number, int32_t *pixel) {
    if (!(fabs(number) <= TG_FARTHEST_PIXEL)) {
        return false;
    }
    *pixel = (int32_t)lround(number);
    return true;
}
