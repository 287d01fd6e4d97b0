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
    bool read =
        tg_add_picture_image(sheet, input->path, 0, &picture, (tg_area){0, 0, picture.width, picture.height}, error);
    tg_picture_release(sheet->allocator, &picture);
    return read;
}

const tg_format tg_still_format = {TG_INPUT_BINARY, recognize, read_still};
