#include "formats/codecs.h"
#include "formats/pack/mount.h"
#include "formats/strangers.h"

const char *const tg_picture_extensions[] = {".png", ".jpg", ".jpeg", ".gif", NULL};

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

tg_picture_kind tg_picture_kind_of(const uint8_t *bytes, size_t size) {
    return starts_with(bytes, size, "\x89PNG")                                        ? TG_PICTURE_PNG
           : starts_with(bytes, size, "\xFF\xD8\xFF")                                 ? TG_PICTURE_JPEG
           : starts_with(bytes, size, "GIF87a") || starts_with(bytes, size, "GIF89a") ? TG_PICTURE_GIF
                                                                                      : TG_PICTURE_NONE;
}

bool tg_check_is_picture(const uint8_t *bytes, size_t size, tg_error *error) {
    if (tg_picture_kind_of(bytes, size) != TG_PICTURE_NONE) {
        return true;
    }
    return !tg_explain_stranger(bytes, size, error) &&
           TG_FAIL(error, THRONG_ERROR_FORMAT, "%s",
                   size ? "it is not a PNG, JPEG or GIF picture" : "the file is empty");
}

/* Each is NULL where it is switched off. */
static bool (*const decoders[TG_PICTURE_GIF + 1])(const tg_input *input, tg_picture *picture, tg_error *error) = {
    [TG_PICTURE_NONE] = NULL,
#if THRONG_WITH_PNG
    [TG_PICTURE_PNG] = tg_decode_png,
#endif
#if THRONG_WITH_JPEG
    [TG_PICTURE_JPEG] = tg_decode_jpeg,
#endif
#if THRONG_WITH_GIF
    [TG_PICTURE_GIF] = tg_decode_gif,
#endif
};

static bool decode(const tg_input *input, tg_picture *picture, tg_error *error) {
    if (!tg_check_is_picture(input->bytes, input->size, error)) {
        return false;
    }
    tg_picture_kind kind = tg_picture_kind_of(input->bytes, input->size);
    const char *name = kind == TG_PICTURE_PNG ? "PNG" : kind == TG_PICTURE_JPEG ? "JPEG" : "GIF";
    return decoders[kind] ? decoders[kind](input, picture, error)
                          : TG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                                    "it is a %s picture, and this build has switched off THRONG_WITH_%s", name, name);
}

bool tg_decode_picture(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size,
                       tg_picture *picture, tg_error *error) {
    *picture = (tg_picture){0};
    if (decode(&(tg_input){.reader = reader, .path = path, .bytes = bytes, .size = size}, picture, error)) {
        return true;
    }
    tg_picture_release(reader->allocator, picture);
    return TG_FAIL_IN(error, "%s", path);
}

/* For a loose file that refers to a picture in a pack. */
static bool unpack_picture(const tg_reader *reader, const tg_sheet *sheet, tg_picture *picture, tg_error *error) {
    const tg_image *image = sheet->images.items;
    if (sheet->images.count == 0 || image->nine_slice) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "it was not packed as a plain picture; pack it with --copy");
    }
    if (!tg_picture_create(reader, image->width, image->height, picture, error)) {
        return false;
    }
    tg_image_untrim(image, picture->pixels);
    return true;
}

bool tg_read_picture(const tg_reader *reader, const char *path, tg_picture *picture, tg_error *error) {
    *picture = (tg_picture){0};
    throng_mount pack;
    tg_flat_sheet flat;
    if (!tg_read_packed_sheet(reader, path, true, &pack, &flat, error)) {
        return false;
    }
    if (pack.id) {
        bool unpacked = unpack_picture(reader, &flat.sheet, picture, error);
        tg_flat_sheet_release(&flat);
        return unpacked || TG_FAIL_IN(error, "%s", path);
    }
    tg_bytes bytes;
    if (!tg_files_read(reader->files, path, reader->trail, &bytes, error)) {
        return false;
    }
    bool read = tg_decode_picture(reader, path, bytes.data, bytes.size, picture, error);
    tg_free(reader->allocator, bytes.data);
    return read;
}

bool tg_picture_create(const tg_reader *reader, int64_t width, int64_t height, tg_picture *picture, tg_error *error) {
    if (!tg_check_picture_size(&reader->limits, width, height, error)) {
        return false;
    }
    *picture = (tg_picture){(int32_t)width, (int32_t)height, tg_alloc(reader->allocator, (size_t)(width * height), 4)};
    return picture->pixels || TG_FAIL_MEMORY(error);
}

void tg_picture_release(const throng_allocator *allocator, tg_picture *picture) {
    tg_free(allocator, picture->pixels);
    *picture = (tg_picture){0};
}

bool tg_view_of_region(const tg_picture *picture, tg_area region, tg_turn turn, tg_pixel_view *view, tg_error *error) {
    bool sideways = turn == TG_TURN_CLOCKWISE || turn == TG_TURN_ANTICLOCKWISE;
    *view = (tg_pixel_view){
        .area = {0, 0, sideways ? region.height : region.width, sideways ? region.width : region.height}};
    if (region.width >= 0 && region.height >= 0 && (region.width == 0 || region.height == 0)) {
        return true;
    }
    if (region.x < 0 || region.y < 0 || region.width < 0 || region.height < 0 ||
        region.width > picture->width - region.x || region.height > picture->height - region.y) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its %d x %d pixels at %d, %d lie outside the %d x %d picture",
                       region.width, region.height, region.x, region.y, picture->width, picture->height);
    }
    ptrdiff_t row = (ptrdiff_t)picture->width * 4;
    const ptrdiff_t steps[] = {4, row, -4, -row};
    bool from_right = turn == TG_TURN_CLOCKWISE || turn == TG_TURN_HALF;
    bool from_bottom = turn == TG_TURN_HALF || turn == TG_TURN_ANTICLOCKWISE;
    view->first = tg_picture_at(picture, region.x + (from_right ? region.width - 1 : 0),
                                region.y + (from_bottom ? region.height - 1 : 0));
    view->x_step = steps[turn];
    view->y_step = steps[(turn + 1) % 4];
    return true;
}

tg_image *tg_add_picture_image(tg_sheet *sheet, const char *path, size_t ending_length, const tg_picture *picture,
                               tg_area area, tg_error *error) {
    char *name = tg_copy_stem(sheet->allocator, path);
    if (!name) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    name[strlen(name) - ending_length] = 0;
    tg_pixel_view view;
    tg_image *image = tg_view_of_region(picture, area, TG_TURN_NONE, &view, error)
                          ? tg_sheet_add_image(sheet, name, area.width, area.height, view, error)
                          : NULL;
    if (image) {
        image->source = area;
        image->has_source = true;
    }
    tg_free(sheet->allocator, name);
    return image;
}
