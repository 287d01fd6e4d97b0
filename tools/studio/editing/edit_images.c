/* Pivots, borders and markers. */
#include "formats/sheetfile/sheet_file.h"
#include "loading.h"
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
    return document_commit(doc, root, ok && (strcmp(key, "pivot") != 0 || keep_markers_on_art(doc, root)), label);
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

/* ---- Markers under a moved pivot ----
 * The file measures a frame's own markers from the pivot. The loader moves all others along with the art. */

static bool has_own_markers(const tg_sheet *sheet, const tg_frame *frame) {
    uint32_t image = tg_frame_image(sheet, frame);
    tg_span shared = image == TG_NONE ? frame->markers : sheet->images.items[image].markers;
    return frame->markers.count && (frame->markers.first != shared.first || frame->markers.count != shared.count);
}

static const tg_marker *first_named(const tg_sheet *sheet, tg_span span, const char *name) {
    for (uint32_t i = 0; i < span.count; i++) {
        if (strcmp(sheet->markers.items[span.first + i].name, name) == 0) {
            return &sheet->markers.items[span.first + i];
        }
    }
    return NULL;
}

/* `after` has the same frame under the new pivots. */
static bool put_markers_back(document *doc, json_t *root, marker_owner owner, const tg_sheet *after,
                             const tg_frame *moved) {
    const tg_sheet *sheet = &doc->now.sheet;
    const tg_frame *frame = frame_of(sheet, owner);
    if (!has_own_markers(sheet, frame) || tg_frame_image(after, moved) == TG_NONE) {
        return true;
    }
    const tg_image *old = &sheet->images.items[tg_frame_image(sheet, frame)];
    const tg_image *image = &after->images.items[tg_frame_image(after, moved)];
    throng_vec2 by = {(old->pivot.x - image->pivot.x + (float)(old->source.x - image->source.x)) / image->density,
                      (old->pivot.y - image->pivot.y + (float)(old->source.y - image->source.y)) / image->density};
    bool ok = true;
    for (uint32_t i = 0; ok && (by.x != 0 || by.y != 0) && i < frame->markers.count; i++) {
        const tg_marker *marker = &sheet->markers.items[frame->markers.first + i];
        const tg_marker *was = first_named(sheet, frame->markers, marker->name);
        const tg_marker *is = first_named(after, moved->markers, marker->name);
        if (!is || is->box.x != was->box.x || is->box.y != was->box.y) {
            continue;
        }
        json_t *markers =
            need_member(need_frame_entry(doc, root, owner.clip, owner.frame, "markers"), "markers", json_object);
        throng_rect box = {marker->box.x + by.x, marker->box.y + by.y, marker->box.width, marker->box.height};
        ok = (marker != was || set_member(markers, marker->name, json_null())) && add_place(markers, marker->name, box);
    }
    return ok;
}

/* Clips with "like" come in a second pass, so that they go on inheriting the markers that the first has moved. */
static bool keep_markers_of(document *doc, json_t *root, bool of_like_clips) {
    const tg_sheet *sheet = &doc->now.sheet;
    loaded_sheet after = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < sheet->clips.count; i++) {
        const tg_clip *clip = &sheet->clips.items[i];
        const json_t *entry = json_object_get(json_object_get(root, "clips"), clip->name);
        for (uint32_t frame = 0; ok && !json_object_get(entry, "like") != of_like_clips && frame < clip->frames.count;
             frame++) {
            if (!has_own_markers(sheet, &sheet->frames.items[clip->frames.first + frame])) {
                continue;
            }
            ok = after.tree || load_tree(doc, root, &after);
            uint32_t same = ok ? tg_sheet_find_clip(&after.sheet, clip->name) : TG_NONE;
            if (same != TG_NONE && after.sheet.clips.items[same].frames.count == clip->frames.count) {
                ok = put_markers_back(doc, root, (marker_owner){TG_NONE, i, frame}, &after.sheet,
                                      frame_of(&after.sheet, (marker_owner){TG_NONE, same, frame}));
            }
        }
    }
    release_loaded(doc->reader->allocator, &after);
    return ok;
}

bool keep_markers_on_art(document *doc, json_t *root) {
    return keep_markers_of(doc, root, false) && keep_markers_of(doc, root, true);
}

/* ---- Changing markers ---- */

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
