/* Finding every symbol, and checking how they nest. */
#include "files/path.h"
#include "formats/animate/document.h"

#include <stdio.h>

static bool read_main(tg_animate *document, tg_node animation, tg_error *error) {
    const char *name = "";
    if (!tg_json_string(tg_animate_optional(animation, "name", "N"), &name, error) ||
        !tg_json_string(tg_animate_optional(animation, "SYMBOL_name", "SN"), &name, error)) {
        return false;
    }
    if (!TG_PUSH(document->reader->allocator, &document->symbols, (tg_animate_symbol){.name = name})) {
        return TG_FAIL_MEMORY(error);
    }
    return tg_animate_read_timeline(document, TG_ANIMATE_MAIN, tg_animate_get(document, animation, "TIMELINE", "TL"),
                                    error);
}

static bool read_dictionary(tg_animate *document, tg_node dictionary, tg_error *error) {
    tg_node symbols = tg_animate_optional(dictionary, "Symbols", "S");
    size_t count = 0;
    if (!tg_json_array(symbols, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tg_node entry = tg_json_item(symbols, i);
        const char *name;
        if (!tg_json_string(tg_animate_get(document, entry, "SYMBOL_name", "SN"), &name, error)) {
            return false;
        }
        uint32_t symbol = tg_animate_name_symbol(document, name);
        if (symbol == TG_NONE) {
            return TG_FAIL_MEMORY(error);
        }
        if (!tg_animate_read_timeline(document, symbol, tg_animate_get(document, entry, "TIMELINE", "TL"), error)) {
            return false;
        }
    }
    return true;
}

static bool fail_missing(const tg_animate *document, const tg_animate_symbol *symbol, const char *path,
                         tg_error *error) {
    tg_suggestion suggestion = {.wanted = symbol->name};
    for (uint32_t i = 1; i < document->symbols.count; i++) {
        if (document->symbols.items[i].defined) {
            tg_suggest(&suggestion, document->symbols.items[i].name);
        }
    }
    if (suggestion.best) {
        tg_set_error(error, THRONG_ERROR_NOT_FOUND, "did you mean '%s'?", suggestion.best);
    } else {
        tg_files_explain_missing(document->reader->files, path, error);
    }
    return TG_FAIL_IN(error, "symbol '%s', which '%s' uses, is in neither the dictionary nor LIBRARY", symbol->name,
                      document->symbols.items[symbol->first_user].name);
}

/* Only a name that is already a tidy path will do, so no file is outside the folder or is read under two names. */
static char *library_path(const tg_animate *document, const char *name, tg_error *error) {
    const throng_allocator *allocator = document->reader->allocator;
    size_t size = strlen(name) + sizeof "LIBRARY/.json";
    char *relative = tg_alloc(allocator, size, 1);
    if (relative) {
        snprintf(relative, size, "LIBRARY/%s.json", name);
        tg_path_normalize_in_place(relative);
    }
    char *path = NULL;
    if (relative && (strlen(relative) != size - 1 || strchr(name, '\\'))) {
        tg_set_error(error, THRONG_ERROR_FORMAT,
                     "symbol '%s' is not in the dictionary, and its name is not a path inside LIBRARY", name);
    } else if (!relative || !(path = tg_path_beside(allocator, document->path, relative))) {
        (void)TG_FAIL_MEMORY(error);
    }
    tg_free(allocator, relative);
    return path;
}

static bool read_from_library(tg_animate *document, uint32_t index, tg_error *error) {
    const tg_reader *reader = document->reader;
    tg_animate_symbol symbol = document->symbols.items[index];
    char *path = library_path(document, symbol.name, error);
    if (!path) {
        return false;
    }
    tg_json json = {0};
    bool ok = tg_files_kind(reader->files, path, reader->deps) == THRONG_FILE_MISSING
                  ? fail_missing(document, &symbol, path, error)
                  : tg_json_read(reader, path, &json, error) &&
                        tg_animate_read_timeline(document, index, tg_json_root(&json), error);
    tg_json_release(&json);
    tg_free(reader->allocator, path);
    return ok;
}

bool tg_animate_read_symbols(tg_animate *document, tg_node root, tg_error *error) {
    if (!read_main(document, tg_animate_get(document, root, "ANIMATION", "AN"), error) ||
        !read_dictionary(document, tg_animate_optional(root, "SYMBOL_DICTIONARY", "SD"), error)) {
        return false;
    }
    /* Reading one may name more. */
    for (uint32_t i = 1; i < document->symbols.count; i++) {
        tg_animate_symbol *symbol = &document->symbols.items[i];
        if (!symbol->defined && strcmp(symbol->name, document->symbols.items[TG_ANIMATE_MAIN].name) == 0) {
            *symbol = document->symbols.items[TG_ANIMATE_MAIN];
        }
        if (!symbol->defined && !read_from_library(document, i, error)) {
            return false;
        }
    }
    return true;
}

/* ---- Nesting ---- */

/* The height of a symbol that is being visited. */
#define OPEN TG_NONE

typedef struct visit {
    tg_animate_symbol *symbol;
    const struct visit *outer;
    uint32_t depth;
    bool in_main;
} visit;

static bool fail_circle(const visit *inner, tg_error *error) {
    tg_set_error(error, THRONG_ERROR_FORMAT, "'%s'", inner->symbol->name);
    for (const visit *at = inner->outer; at; at = at->symbol == inner->symbol ? NULL : at->outer) {
        tg_set_error(error, THRONG_ERROR_FORMAT, "'%s' holds %s", at->symbol->name, error->message);
    }
    return TG_FAIL_IN(error, "symbol '%s' contains itself", inner->symbol->name);
}

static bool measure(tg_animate *document, const visit *here, tg_error *error);

static bool measure_key(tg_animate *document, const visit *here, tg_span elements, uint32_t *height, tg_error *error) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const tg_animate_element *element = &document->elements.items[elements.first + i];
        if (element->play == TG_ANIMATE_SPRITE) {
            continue;
        }
        tg_animate_symbol *inner = &document->symbols.items[element->symbol];
        if (!measure(document, &(visit){inner, here, here->depth + 1, here->in_main}, error)) {
            return false;
        }
        uint32_t movie = TG_MAX(inner->longest_movie, element->play == TG_ANIMATE_MOVIE ? inner->length : 0);
        here->symbol->longest_movie = TG_MAX(here->symbol->longest_movie, movie);
        *height = TG_MAX(*height, inner->height + 1);
    }
    return true;
}

static bool measure(tg_animate *document, const visit *here, tg_error *error) {
    tg_animate_symbol *symbol = here->symbol;
    uint32_t limit = document->reader->limits.nesting;
    if (symbol->height == OPEN) {
        return fail_circle(here, error);
    }
    if ((uint64_t)here->depth + TG_MAX(symbol->height, 1) - 1 > limit) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT,
                       "symbols nest more than %u deep, through '%s' (the limit is throng_limits.nesting)", limit,
                       symbol->name);
    }
    if (symbol->height) {
        return true;
    }
    symbol->height = OPEN;
    symbol->in_main = here->in_main;
    uint32_t height = 1;
    for (uint32_t layer = 0; layer < symbol->layers.count; layer++) {
        tg_span keys = document->layers.items[symbol->layers.first + layer].keys;
        for (uint32_t key = 0; key < keys.count; key++) {
            if (!measure_key(document, here, document->keys.items[keys.first + key].elements, &height, error)) {
                return false;
            }
        }
    }
    symbol->height = height;
    return true;
}

bool tg_animate_check_nesting(tg_animate *document, tg_error *error) {
    for (uint32_t i = 0; i < document->symbols.count; i++) {
        if (!measure(document, &(visit){&document->symbols.items[i], .in_main = i == TG_ANIMATE_MAIN}, error)) {
            return false;
        }
    }
    return true;
}

void tg_animate_release(tg_animate *document) {
    const throng_allocator *allocator = document->reader->allocator;
    TG_RELEASE(allocator, &document->symbols);
    TG_RELEASE(allocator, &document->layers);
    TG_RELEASE(allocator, &document->keys);
    TG_RELEASE(allocator, &document->elements);
    TG_RELEASE(allocator, &document->filters);
    TG_RELEASE(allocator, &document->labels);
    tg_names_release(allocator, &document->symbol_names);
}
