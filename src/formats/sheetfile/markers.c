/* Carries markers from one space to another, and replaces them by name. */
#include "formats/sheetfile/loader.h"

throng_affine tg_pivot_change(throng_affine old_matrix, const tg_image *image) {
    throng_affine now = tg_image_matrix(image);
    float scale = now.a / old_matrix.a;
    return (throng_affine){scale, 0, 0, scale, now.tx - old_matrix.tx * scale, now.ty - old_matrix.ty * scale};
}

static bool is_replaced(const tg_marker_merge *merge, uint32_t first_edit, const char *name) {
    for (uint32_t i = first_edit; i < merge->edit_count; i++) {
        if (json_object_get(merge->edits[i].value, name)) {
            return true;
        }
    }
    return false;
}

static bool add_marker(tg_sheet_loader *loader, tg_span *markers, tg_marker marker, throng_affine through) {
    throng_rect box = tg_rect_of_box(tg_affine_box(through, tg_box_of_rect(marker.box)));
    return tg_sheet_add_marker(loader->sheet, markers, marker.name, box, loader->error);
}

static bool add_place(tg_sheet_loader *loader, tg_span *markers, const char *name, tg_node place,
                      throng_affine through) {
    size_t count = json_array_size(place.value);
    throng_rect box = {tg_number_at(place, 0), tg_number_at(place, 1), tg_number_at(place, 2), tg_number_at(place, 3)};
    if ((count != 2 && count != 4) || box.width < 0 || box.height < 0) {
        return TG_JSON_FAIL(place, loader->error, THRONG_ERROR_FORMAT,
                            "expected [x, y], or [x, y, width, height] with no negative size");
    }
    return add_marker(loader, markers, (tg_marker){name, box}, through) || TG_JSON_FAIL_AT(place, loader->error);
}

static bool add_places(tg_sheet_loader *loader, tg_span *markers, tg_node marker, throng_affine through) {
    if (json_is_number(json_array_get(marker.value, 0))) {
        return add_place(loader, markers, marker.key, marker, through);
    }
    for (size_t i = 0; i < json_array_size(marker.value); i++) {
        if (!add_place(loader, markers, marker.key, tg_json_item(marker, i), through)) {
            return false;
        }
    }
    return true;
}

bool tg_merge_markers(tg_sheet_loader *loader, const tg_marker_merge *merge, tg_span *markers) {
    for (uint32_t i = 0; i < merge->markers.count; i++) {
        tg_marker marker = merge->from->markers.items[merge->markers.first + i];
        if (!is_replaced(merge, 0, marker.name) && !add_marker(loader, markers, marker, merge->carry)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < merge->edit_count; i++) {
        for (tg_node marker = tg_json_first(merge->edits[i]); marker.value; marker = tg_json_next(marker)) {
            if (!is_replaced(merge, i + 1, marker.key) && !add_places(loader, markers, marker, merge->place)) {
                return false;
            }
        }
    }
    return true;
}
