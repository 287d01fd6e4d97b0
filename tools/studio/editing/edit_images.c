/* Pivots, borders and markers. */
#include "formats/sheetfile/sheet_file.h"
#include "tree.h"

/* Takes `value` over. */
static bool set_on_images(document *doc, const uint32_t *images, uint32_t count, const char *key, json_t *value,
                          const char *label) {
    json_t *root = check_images(doc, images, count) ? document_begin(doc) : NULL;
    json_t *renamed = index_renamed_images(root);
    bool ok = root != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        const char *name = doc->now.sheet.images.items[images[i]].name;
        ok = json_object_set(need_indexed_image_entry(root, renamed, name), key, value) == 0;
    }
    json_decref(renamed);
    json_decref(value);
    return document_commit(doc, root, ok, label);
}

bool edit_set_pivot(document *doc, uint32_t image, throng_vec2 pivot) {
    return set_on_images(doc, &image, 1, "pivot", floats_json((float[]){pivot.x, pivot.y}, 2), "Move pivot");
}

bool edit_apply_pivot_preset(document *doc, const uint32_t *images, uint32_t count, int preset) {
    if (preset < 0 || preset > 8) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is no pivot preset %d", preset);
    }
    return set_on_images(doc, images, count, "pivot", json_string(tg_pivot_presets[preset]), "Set pivots");
}

bool edit_set_borders(document *doc, uint32_t image, const throng_insets *borders) {
    json_t *value =
        borders ? floats_json((float[]){borders->left, borders->top, borders->right, borders->bottom}, 4) : json_null();
    return set_on_images(doc, &image, 1, "borders", value, "Change borders");
}

bool edit_set_tiled(document *doc, uint32_t image, bool tiled) {
    return set_on_images(doc, &image, 1, "tiled", json_boolean(tiled), "Change tiling");
}

/* ---- Markers ---- */

static const tg_frame *frame_of(const tg_sheet *sheet, marker_owner owner) {
    return &sheet->frames.items[sheet->clips.items[owner.clip].frames.first + owner.frame];
}

tg_span markers_of(const tg_sheet *sheet, marker_owner owner) {
    return owner.clip == TG_NONE ? sheet->images.items[owner.image].markers : frame_of(sheet, owner)->markers;
}

static bool check_owner(document *doc, marker_owner owner) {
    return owner.clip == TG_NONE ? check_images(doc, &owner.image, 1) : check_frame(doc, owner.clip, owner.frame);
}

/* The file gives an image's markers in its pixels. */
static throng_rect as_in_file(const tg_sheet *sheet, marker_owner owner, throng_rect box) {
    if (owner.clip != TG_NONE) {
        return box;
    }
    const tg_image *image = &sheet->images.items[owner.image];
    return (throng_rect){box.x * image->density + image->pivot.x, box.y * image->density + image->pivot.y,
                         box.width * image->density, box.height * image->density};
}

/* The file replaces markers by name, so all of that name are written. With an `index` of TG_NONE the box is one more,
 * and with no box the marker goes. `span` holds them as they are now. */
static bool write_markers(document *doc, marker_owner owner, tg_span span, const char *name, uint32_t index,
                          const throng_rect *box, const char *label) {
    const tg_sheet *sheet = &doc->now.sheet;
    json_t *root = document_begin(doc);
    json_t *entry = owner.clip == TG_NONE ? need_image_entry(root, sheet->images.items[owner.image].name)
                                          : need_frame_entry(doc, root, owner.clip, owner.frame, "markers");
    json_t *markers = need_member(entry, "markers", json_object);
    bool ok = set_member(markers, name, json_null());
    for (uint32_t i = 0; ok && sheet->markers.items && i < span.count; i++) {
        const tg_marker *marker = &sheet->markers.items[span.first + i];
        if ((i != index || box) && strcmp(marker->name, name) == 0) {
            ok = add_place(markers, name, as_in_file(sheet, owner, i == index ? *box : marker->box));
        }
    }
    ok = ok && (index != TG_NONE || !box || add_place(markers, name, as_in_file(sheet, owner, *box)));
    return document_commit(doc, root, ok, label);
}

bool edit_add_marker(document *doc, marker_owner owner, const char *name, throng_rect box) {
    return check_owner(doc, owner) && check_name(doc, name) &&
           write_markers(doc, owner, markers_of(&doc->now.sheet, owner), name, TG_NONE, &box, "Add marker");
}

static bool change_marker(document *doc, marker_owner owner, uint32_t index, const throng_rect *box,
                          const char *label) {
    const tg_sheet *sheet = &doc->now.sheet;
    if (!check_owner(doc, owner)) {
        return false;
    }
    tg_span span = markers_of(sheet, owner);
    if (index >= span.count) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is no marker %u", index);
    }
    const char *name = sheet->markers.items[span.first + index].name;
    uint32_t image = owner.clip == TG_NONE ? TG_NONE : tg_frame_image(sheet, frame_of(sheet, owner));
    if (image != TG_NONE && have_same_markers(sheet, span, sheet->images.items[image].markers, name)) {
        owner = (marker_owner){image, TG_NONE, 0};
    }
    return write_markers(doc, owner, span, name, index, box, label);
}

bool edit_move_marker(document *doc, marker_owner owner, uint32_t index, throng_rect box) {
    return change_marker(doc, owner, index, &box, "Move marker");
}

bool edit_remove_marker(document *doc, marker_owner owner, uint32_t index) {
    return change_marker(doc, owner, index, NULL, "Delete marker");
}
