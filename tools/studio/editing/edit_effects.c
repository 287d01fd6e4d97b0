/* Whole effects and their layers. A layer's own values go through edit_set_value. */
#include "clip_entries.h"
#include "content/effects.h"

static bool check_free(document *doc, const char *name) {
    return check_name(doc, name) &&
           (tg_sheet_find_effect(&doc->now.sheet, name) == TG_NONE ||
            TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is already an effect called '%s'", name));
}

static json_t *own_effect(document *doc, json_t *root, const char *name) {
    json_t *effect = json_object_get(json_object_get(root, "effects"), name);
    if (root && (!effect || json_is_null(effect))) {
        tg_set_error(&doc->failure, THRONG_ERROR_ARGUMENT, "'%s' comes from another sheet file; change it there", name);
    }
    return json_is_null(effect) ? NULL : effect;
}

/* A small fountain, so that there is something to see at once. */
static json_t *new_layer(document *doc, particle_art art) {
    const tg_sheet *sheet = &doc->now.sheet;
    if (art.clip == TG_NONE ? !check_images(doc, &art.image, 1) : !check_clip(doc, art.clip)) {
        return NULL;
    }
    throng_rect box = tg_rect_of_box(art.clip == TG_NONE ? tg_image_box(&sheet->images.items[art.image])
                                                         : sheet->clips.items[art.clip].bounds);
    int side = (int)TG_CLAMP(TG_MAX(box.width, box.height), 4, 1000);
    return json_pack("{ss si s[ii] si si s[ii] s[ss]}", art.clip == TG_NONE ? "image" : "clip",
                     art.clip == TG_NONE ? sheet->images.items[art.image].name : sheet->clips.items[art.clip].name,
                     "rate", 12, "speed", 8 * side, 11 * side, "direction", -90, "spread", 40, "gravity", 0, 14 * side,
                     "color_over_life", "#ffffff", "#ffffff00");
}

bool edit_add_effect(document *doc, const char *name, particle_art art) {
    json_t *root = document_begin(doc);
    bool ok = root && check_free(doc, name) &&
              set_member(need_member(root, "effects", json_object), name, new_layer(doc, art));
    return document_commit(doc, root, ok, "Make effect");
}

/* One that would then come from a template or a source is hidden by a null. */
static bool drop_effect(document *doc, json_t *root, const char *name) {
    json_object_del(json_object_get(root, "effects"), name);
    drop_if_empty(root, "effects");
    loaded_sheet after = {0};
    bool ok =
        load_tree(doc, root, &after) && (tg_sheet_find_effect(&after.sheet, name) == TG_NONE ||
                                         set_member(need_member(root, "effects", json_object), name, json_null()));
    release_loaded(doc->reader->allocator, &after);
    return ok;
}

bool edit_rename_effect(document *doc, const char *old, const char *name) {
    json_t *root = document_begin(doc), *effect = own_effect(doc, root, old);
    bool ok = effect && check_free(doc, name) && json_object_set(json_object_get(root, "effects"), name, effect) == 0 &&
              drop_effect(doc, root, old);
    return document_commit(doc, root, ok, "Rename effect");
}

bool edit_remove_effect(document *doc, const char *name) {
    json_t *root = document_begin(doc);
    return document_commit(doc, root, root && drop_effect(doc, root, name), "Delete effect");
}

/* An effect of one layer need not be a list. */
static json_t *need_layers(document *doc, json_t *root, const char *name) {
    json_t *effect = own_effect(doc, root, name), *effects = json_object_get(root, "effects");
    return !json_is_object(effect)                               ? effect
           : set_member(effects, name, json_pack("[O]", effect)) ? json_object_get(effects, name)
                                                                 : NULL;
}

bool edit_add_effect_layer(document *doc, const char *effect, particle_art art) {
    json_t *root = document_begin(doc), *layers = need_layers(doc, root, effect);
    return document_commit(doc, root, layers && json_array_append_new(layers, new_layer(doc, art)) == 0, "Add layer");
}

static json_t *layer_at(document *doc, json_t *effect, uint32_t index) {
    json_t *layer = json_is_object(effect) && index == 0 ? effect : json_array_get(effect, index);
    if (effect && !layer) {
        tg_set_error(&doc->failure, THRONG_ERROR_ARGUMENT, "there is no layer %u", index);
    }
    return layer;
}

bool edit_remove_effect_layer(document *doc, const char *effect, uint32_t layer) {
    json_t *root = document_begin(doc), *layers = need_layers(doc, root, effect);
    bool ok = layer_at(doc, layers, layer) &&
              (json_array_size(layers) > 1 ||
               TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "that is its only layer; delete the effect instead")) &&
              json_array_remove(layers, layer) == 0;
    return document_commit(doc, root, ok, "Delete layer");
}

bool edit_set_particle_art(document *doc, const char *effect, uint32_t layer, particle_art art) {
    json_t *root = document_begin(doc), *entry = layer_at(doc, own_effect(doc, root, effect), layer);
    json_t *fresh = entry ? new_layer(doc, art) : NULL;
    const char *key = art.clip == TG_NONE ? "image" : "clip";
    json_object_del(entry, art.clip == TG_NONE ? "clip" : "image");
    json_object_del(art.clip == TG_NONE ? entry : NULL, "play");
    bool ok = fresh && json_object_set(entry, key, json_object_get(fresh, key)) == 0;
    json_decref(fresh);
    return document_commit(doc, root, ok, "Change particle");
}

/* ---- For other edits ---- */

bool visit_effect_layers(json_t *root, bool (*keeps)(void *user, json_t *layer), void *user) {
    json_t *effects = json_object_get(root, "effects");
    bool kept_all = true;
    for (void *at = json_object_iter(effects); at;) {
        void *next = json_object_iter_next(effects, at);
        json_t *effect = json_object_iter_value(at);
        bool is_gone = json_is_object(effect) && !keeps(user, effect);
        for (size_t i = json_array_size(effect); i-- > 0;) {
            if (!keeps(user, json_array_get(effect, i))) {
                is_gone = json_array_remove(effect, i) == 0 && !json_array_size(effect);
                kept_all = false;
            }
        }
        if (is_gone) {
            json_object_del(effects, json_object_iter_key(at));
            drop_if_empty(next ? NULL : root, "effects");
            kept_all = false;
        }
        at = next;
    }
    return kept_all;
}

typedef struct clip_use {
    const char *name, *new_name;
    bool found;
} clip_use;

static bool look_at_layer(void *user, json_t *layer) {
    clip_use *use = user;
    json_t *clip = json_object_get(layer, "clip");
    if (is_same_name(json_string_value(clip), use->name)) {
        use->found = true;
        (void)(use->new_name && json_string_set(clip, use->new_name)); /* where this fails, so does loading */
    }
    return true;
}

bool effects_use_clip(json_t *root, const char *name, const char *new_name) {
    clip_use use = {name, new_name, false};
    (void)visit_effect_layers(root, look_at_layer, &use);
    return use.found;
}
