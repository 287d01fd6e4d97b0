#include "formats/aseprite/layers.h"

#include "formats/aseprite/blend.h"
#include "formats/aseprite/choice.h"
#include "formats/text.h"

#include <stdio.h>
#include <stdlib.h>

/* Each name costs a pass over the layers. */
enum { MAX_NAMES = 1024 };

/* ---- Names ---- */

typedef enum match { NO_MATCH, INNER_MATCH, WHOLE_MATCH } match;

/* Whether `name` is the layer's path of groups, or the end of it. A layer's own name may hold slashes. */
static match match_layer(const tg_ase_document *document, const tg_ase_layer *layer, const char *name) {
    for (size_t left = strlen(name);; layer = &document->layers.items[layer->tree_parent]) {
        size_t length = strlen(layer->name);
        if (length > left || memcmp(name + left - length, layer->name, length) != 0) {
            return NO_MATCH;
        }
        left -= length;
        if (left == 0) {
            return layer->tree_parent == TG_NONE ? WHOLE_MATCH : INNER_MATCH;
        }
        if (name[--left] != '/' || layer->tree_parent == TG_NONE) {
            return NO_MATCH;
        }
    }
}

static match best_match(const tg_ase_document *document, const char *name) {
    match best = NO_MATCH;
    for (uint32_t i = 0; i < document->layers.count; i++) {
        match found = match_layer(document, &document->layers.items[i], name);
        best = TG_MAX(best, found);
    }
    return best;
}

typedef struct layer_listing {
    char text[TG_MESSAGE_SIZE / 3];
    size_t length; /* which may pass the text's size */
} layer_listing;

static void append(layer_listing *to, const char *text) {
    if (to->length < sizeof to->text) {
        to->length += (size_t)snprintf(to->text + to->length, sizeof to->text - to->length, "%s", text);
    }
}

static void append_path(layer_listing *to, const tg_ase_document *document, const tg_ase_layer *layer) {
    if (layer->tree_parent != TG_NONE) {
        append_path(to, document, &document->layers.items[layer->tree_parent]);
        append(to, "/");
    }
    append(to, layer->name);
}

static bool fail_unknown(const tg_ase_document *document, const char *name, tg_error *error) {
    const char *slash = strrchr(name, '/');
    tg_suggestion suggestion = {.wanted = slash ? slash + 1 : name};
    layer_listing all = {0};
    layer_listing nearest = {0};
    uint32_t unlisted = 0;
    for (uint32_t i = 0; i < document->layers.count; i++) {
        const tg_ase_layer *layer = &document->layers.items[i];
        const char *best = suggestion.best;
        tg_suggest(&suggestion, layer->name);
        if (suggestion.best != best) {
            nearest.length = 0;
            append(&nearest, "; did you mean '");
            append_path(&nearest, document, layer);
            append(&nearest, "'?");
        }
        size_t before = all.length;
        append(&all, i ? ", '" : "'");
        append_path(&all, document, layer);
        append(&all, "'");
        if (all.length >= sizeof all.text && unlisted++ == 0) {
            all.text[before] = 0;
        }
    }
    char more[32] = "";
    if (unlisted) {
        snprintf(more, sizeof more, " and %u more", unlisted);
    }
    return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "there is no layer '%.80s' among %s%s%s", name,
                   document->layers.count ? all.text : "its 0 layers", more, nearest.text);
}

/* Clears *with_visible for a name that has no sign. A layer that is itself called "-x" comes before the sign. */
static bool mark_layers(tg_ase_document *document, const char *name, bool *with_visible, tg_error *error) {
    match best = best_match(document, name);
    bool has_sign = best == NO_MATCH && (*name == '+' || *name == '-');
    bool leave_out = has_sign && *name == '-';
    name += has_sign;
    best = has_sign ? best_match(document, name) : best;
    if (best == NO_MATCH) {
        return fail_unknown(document, name, error);
    }
    *with_visible = *with_visible && has_sign;
    for (uint32_t i = 0; i < document->layers.count; i++) {
        tg_ase_layer *layer = &document->layers.items[i];
        if (match_layer(document, layer, name) == best) {
            *(leave_out ? &layer->left_out : &layer->named) = true;
        }
    }
    return true;
}

/* Copies the text up to a comma, less the spaces around it, and decodes its %XX. Returns the rest, or NULL. */
static const char *take_name(const char *from, char *name) {
    from += strspn(from, " ");
    const char *end = from + strcspn(from, ",");
    const char *rest = *end ? end + 1 : NULL;
    while (end > from && end[-1] == ' ') {
        end--;
    }
    for (; from < end; from++) {
        const int escaped = tg_percent_escape(from);
        *name++ = (char)(escaped > 0 ? escaped : *from);
        from += escaped > 0 ? 2 : 0;
    }
    *name = 0;
    return rest;
}

static bool mark_all(tg_ase_document *document, const char *names, bool *with_visible, tg_error *error) {
    const throng_allocator *allocator = document->input->reader->allocator;
    char *name = tg_alloc(allocator, strlen(names) + 1, 1);
    bool ok = name || TG_FAIL_MEMORY(error);
    for (uint32_t count = 0; ok && names; count++) {
        names = take_name(names, name);
        ok = count < MAX_NAMES ? mark_layers(document, name, with_visible, error)
                               : TG_FAIL(error, THRONG_ERROR_LIMIT, "more than %d layers are named", MAX_NAMES);
    }
    tg_free(allocator, name);
    return ok;
}

static bool mark_companion(tg_ase_document *document, const char *name, uint32_t kind, tg_error *error) {
    match best = best_match(document, name);
    for (uint32_t i = 0; best != NO_MATCH && i < document->layers.count; i++) {
        tg_ase_layer *layer = &document->layers.items[i];
        layer->named_as |= (uint8_t)((match_layer(document, layer, name) == best) << kind);
    }
    return best != NO_MATCH || fail_unknown(document, name, error);
}

static bool apply_choice(tg_ase_document *document, bool *with_visible, tg_error *error) {
    const tg_reader *reader = document->input->reader;
    const tg_layer_choice *choice = reader->options;
    if (!choice) {
        return true;
    }
    *choice->applied = true;
    bool ok = !choice->names || mark_all(document, choice->names, with_visible, error);
    for (uint32_t kind = 0; ok && choice->depth == reader->depth && kind < TG_COMPANION_KINDS; kind++) {
        ok = !choice->companions[kind] || mark_companion(document, choice->companions[kind], kind, error);
    }
    return ok;
}

/* ---- What is drawn ---- */

/* The groups that it is flattened into count too, hidden or not. */
static bool check_drawable(const tg_ase_document *document, uint32_t index, tg_error *error) {
    for (; index != TG_NONE; index = document->layers.items[index].parent) {
        const tg_ase_layer *layer = &document->layers.items[index];
        bool known_kind = layer->kind <= TG_ASE_TILES;
        if (!known_kind || layer->mode >= TG_ASE_MODE_COUNT) {
            return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "layer '%s' has the unknown %s %u", layer->name,
                           known_kind ? "blend mode" : "kind", known_kind ? layer->mode : layer->kind);
        }
    }
    return true;
}

bool tg_ase_check_cel(const tg_ase_document *document, const tg_ase_cel *cel, tg_error *error) {
    return check_drawable(document, cel->layer, error) &&
           (cel->tileset == TG_NONE || document->tilesets.items[cel->tileset].embedded ||
            TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "layer '%s' takes its tiles from another file",
                    document->layers.items[cel->layer].name));
}

bool tg_ase_choose_layers(tg_ase_document *document, tg_error *error) {
    bool with_visible = true;
    if (!apply_choice(document, &with_visible, error)) {
        return false;
    }
    for (uint32_t i = 0; i < document->layers.count; i++) {
        tg_ase_layer *layer = &document->layers.items[i];
        bool inherited =
            layer->tree_parent == TG_NONE ? with_visible : document->layers.items[layer->tree_parent].drawn;
        if ((layer->named || layer->named_as) && layer->reference) {
            return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "layer '%s' is a reference layer, which is never drawn",
                           layer->name);
        }
        bool shown = layer->visible && inherited && !layer->named_as;
        layer->drawn = !layer->left_out && !layer->reference && (layer->named || shown);
        document->fills_canvas |= layer->drawn && layer->background && document->pixel_bytes == 1;
        if (layer->drawn && !check_drawable(document, i, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < document->cels.count; i++) {
        const tg_ase_cel *cel = &document->cels.items[i];
        if (document->layers.items[cel->layer].drawn && !tg_ase_check_cel(document, cel, error)) {
            return false;
        }
    }
    return true;
}
