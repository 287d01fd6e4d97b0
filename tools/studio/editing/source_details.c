#include "source_details.h"

#include "files/os.h"
#include "files/path.h"
#include "formats/animate/document.h"
#include "formats/aseprite/choice.h"
#include "formats/aseprite/layers.h"
#include "tree.h"

#include <stdio.h>

static const char *keep_text(const throng_allocator *allocator, source_details *details, const char *text) {
    uint32_t number = tg_names_add(allocator, &details->texts, text);
    return number == TG_NONE ? NULL : details->texts.texts.items[number];
}

/* ---- Layers ---- */

#if THRONG_WITH_ASEPRITE
static bool add_layer(const throng_allocator *allocator, source_details *details, const tg_ase_layer *layer) {
    uint32_t parent = layer->tree_parent;
    const char *group = parent < details->layers.count ? details->layers.items[parent].path : NULL;
    char path[TG_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", TG_OR(group, ""), group ? "/" : "", layer->name);
    source_layer made = {keep_text(allocator, details, layer->name),
                         keep_text(allocator, details, path),
                         parent,
                         layer->level,
                         layer->kind == TG_ASE_GROUP,
                         layer->reference,
                         layer->visible,
                         layer->drawn && layer->kind != TG_ASE_GROUP};
    for (; made.is_drawn && parent < details->layers.count; parent = details->layers.items[parent].parent) {
        details->layers.items[parent].is_drawn = true;
    }
    return made.name && made.path && TG_PUSH(allocator, &details->layers, made);
}

/* As after a path's '#', for the caller to free. */
static char *join_choice(const throng_allocator *allocator, const json_t *names) {
    size_t size = 1, used = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        size += 3 * json_string_length(json_array_get(names, i)) + 1;
    }
    char *joined = json_is_array(names) ? tg_alloc_zeroed(allocator, size, 1) : NULL;
    for (size_t i = 0; joined && i < json_array_size(names); i++) {
        used += (size_t)snprintf(joined + used, size - used, "%s", i ? "," : "");
        for (const char *at = json_string_value(json_array_get(names, i)); *at; at++) {
            used += (size_t)snprintf(joined + used, size - used, "%%%02X", (unsigned char)*at);
        }
    }
    return joined;
}

static void read_layers(const document *doc, tg_reader reader, const char *path, source_details *details) {
    bool applied = false;
    char *names = join_choice(reader.allocator, json_object_get(first_source(doc->now.tree), "layers"));
    tg_layer_choice choice = {names, .applied = &applied};
    reader.options = &choice;
    tg_bytes bytes = {0};
    tg_error ignored;
    if (tg_files_read(reader.files, path, NULL, &bytes, &ignored)) {
        tg_input input = {&reader, path, bytes.data, .size = bytes.size};
        tg_ase_document file;
        bool ok = tg_ase_parse(&input, &file, &ignored) && tg_ase_choose_layers(&file, &ignored);
        for (uint32_t i = 0; ok && i < file.layers.count; i++) {
            ok = add_layer(reader.allocator, details, &file.layers.items[i]);
        }
        details->layers.count = ok ? details->layers.count : 0;
        tg_ase_release(&file);
        tg_free(reader.allocator, bytes.data);
    }
    tg_free(reader.allocator, names);
}
#endif

static bool is_inside(const source_details *details, uint32_t layer, uint32_t group) {
    while (layer != TG_NONE && layer != group) {
        layer = details->layers.items[layer].parent;
    }
    return layer == group;
}

/* Whether Aseprite shows it, looking no further up than `top`, which may be TG_NONE. */
static bool is_visible_under(const source_details *details, uint32_t layer, uint32_t top) {
    while (layer != top && details->layers.items[layer].is_visible) {
        layer = details->layers.items[layer].parent;
    }
    return layer == top;
}

bool edit_show_layer(document *doc, uint32_t layer, bool drawn) {
    source_details details = {0};
    read_source_details(doc, &details);
    json_t *names = json_array();
    bool ok = (names || TG_FAIL_MEMORY(&doc->failure)) &&
              (layer < details.layers.count || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is no such layer"));
    for (uint32_t i = 0; ok && i < details.layers.count; i++) {
        const source_layer *each = &details.layers.items[i];
        bool wanted = is_inside(&details, i, layer) ? drawn && is_visible_under(&details, i, layer) : each->is_drawn;
        ok = each->is_group || each->is_reference || wanted == is_visible_under(&details, i, TG_NONE) ||
             json_array_append_new(names, json_sprintf("%c%s", wanted ? '+' : '-', each->path)) == 0 ||
             TG_FAIL_MEMORY(&doc->failure);
    }
    json_t *value = json_array_size(names) ? names : json_object_get(doc->now.tree, "template") ? json_null() : NULL;
    ok = ok && edit_set_value(doc, (const char *const[]){"sources", "0", "layers", NULL}, json_incref(value),
                              drawn ? "Show layer" : "Hide layer");
    json_decref(names);
    release_source_details(doc->reader->allocator, &details);
    return ok;
}

/* ---- Symbols ---- */

#if THRONG_WITH_ANIMATE
static void name_sprites_of(const tg_animate *file, uint32_t index, source_details *details) {
    const tg_animate_symbol *symbol = &file->symbols.items[index];
    for (uint32_t layer = 0; layer < symbol->layers.count; layer++) {
        tg_span keys = file->layers.items[symbol->layers.first + layer].keys;
        for (uint32_t key = 0; key < keys.count; key++) {
            tg_span elements = file->keys.items[keys.first + key].elements;
            for (uint32_t i = 0; i < elements.count; i++) {
                const tg_animate_element *element = &file->elements.items[elements.first + i];
                if (element->symbol == TG_NONE && element->look.image < details->symbols.count &&
                    !details->symbols.items[element->look.image]) {
                    details->symbols.items[element->look.image] =
                        keep_text(file->reader->allocator, details, tg_path_name(symbol->name));
                }
            }
        }
    }
}

/* The file's own sheet is read again, as the document's may have other names for the sprites. Its order is the same. */
static void read_symbols(const tg_reader *reader, const char *path, source_details *details) {
    const throng_allocator *allocator = reader->allocator;
    tg_json json = {0};
    tg_sheet sheet;
    tg_error ignored;
    if (tg_json_read(reader, path, &json, &ignored) && tg_read_sheet(reader, path, &sheet, &ignored)) {
        tg_node root = tg_json_root(&json);
        tg_animate file = {reader, path, &sheet, .short_keys = tg_json_get(root, "AN").value != NULL};
        bool ok = tg_animate_read_symbols(&file, root, &ignored);
        while (ok && details->symbols.count < sheet.images.count) {
            ok = TG_PUSH(allocator, &details->symbols, NULL);
        }
        for (uint32_t i = TG_ANIMATE_MAIN + 1; ok && i < file.symbols.count; i++) {
            name_sprites_of(&file, i, details);
        }
        tg_animate_release(&file);
        tg_sheet_release(&sheet);
    }
    tg_json_release(&json);
}
#endif

void read_source_details(const document *doc, source_details *details) {
    tg_reader reader = *doc->reader;
    reader.warn = NULL;
    const char *reference = json_string_value(json_object_get(first_source(doc->now.tree), "path"));
    char *path = reference    ? tg_path_beside(reader.allocator, doc->path, reference)
                 : doc->asset ? tg_copy_text(reader.allocator, doc->asset)
                              : NULL;
    if (!path) {
        return;
    }
#if THRONG_WITH_ASEPRITE
    if (tg_path_ends_with(path, ".ase") || tg_path_ends_with(path, ".aseprite")) {
        read_layers(doc, reader, path, details);
    }
#endif
#if THRONG_WITH_ANIMATE
    char inside[TG_PATH_SIZE];
    snprintf(inside, sizeof inside, "%s/Animation.json", path);
    read_symbols(&reader, tg_path_ends_with(path, "animation.json") ? path : inside, details);
#endif
    tg_free(reader.allocator, path);
}

void release_source_details(const throng_allocator *allocator, source_details *details) {
    tg_names_release(allocator, &details->texts);
    TG_RELEASE(allocator, &details->layers);
    TG_RELEASE(allocator, &details->symbols);
}
