/* A single picture as a sheet of one image. */
#include "formats/format.h"
#include "formats/picture.h"

static bool recognize(const tg_input *input) {
    return tg_picture_kind_of(input->bytes, input->size) != TG_PICTURE_NONE;
}

static bool read_still(const tg_input *input, tg_sheet *sheet, tg_error *error) {
    tg_picture picture;
    if (!tg_decode_picture(input->reader, input->path, input->bytes, input->size, &picture, error)) {
        return false;
    }
    char *name = tg_copy_stem(sheet->allocator, input->path);
    tg_pixel_view view = tg_view_of_pixels(picture.pixels, picture.width, picture.height);
    tg_image *image = name ? tg_sheet_add_image(sheet, name, picture.width, picture.height, view, error) : NULL;
    if (image) {
        image->source = view.area;
        image->has_source = true;
    }
    bool read = name ? image != NULL : TG_FAIL_MEMORY(error);
    tg_free(sheet->allocator, name);
    tg_picture_release(sheet->allocator, &picture);
    return read;
}

const tg_format tg_still_format = {TG_INPUT_BINARY, recognize, read_still};
