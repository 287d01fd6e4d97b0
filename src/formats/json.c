#include "formats/json.h"

#include "formats/text.h"

#include <float.h>
#include <stdio.h>

/* jansson's position is just past the token that it did not expect. */
static bool stopped_at(const char *text, const json_error_t *fault, char token) {
    enum json_error_code code = json_error_code(fault);
    return (code == json_error_invalid_syntax || code == json_error_end_of_input_expected) && fault->position > 0 &&
           text[fault->position - 1] == token;
}

static bool closes_after_comma(const char *text, const json_error_t *fault) {
    int at = fault->position - 1;
    if (at < 1 || !(stopped_at(text, fault, ']') || stopped_at(text, fault, '}'))) {
        return false;
    }
    while (--at > 0 && strchr(" \t\r\n", text[at])) {
    }
    return text[at] == ',';
}

static void describe_parse_error(const tg_json *json, const json_error_t *fault, tg_error *error) {
    enum json_error_code code = json_error_code(fault);
    if (code == json_error_out_of_memory || !*fault->text) {
        (void)TG_FAIL_FILE(error, THRONG_ERROR_MEMORY, json->path, "out of memory");
        return;
    }
    const char *cause = code == json_error_premature_end_of_input ? "the JSON is cut short"
                        : stopped_at(json->text, fault, '/')      ? "JSON does not allow comments"
                        : closes_after_comma(json->text, fault)   ? "JSON does not allow a comma after the last item"
                                                                  : "bad JSON";
    tg_set_error(error, THRONG_ERROR_FORMAT, "%s: %s", cause, fault->text);
    tg_name_place(error, json->path, (uint32_t)fault->line, (uint32_t)TG_MAX(fault->column, 1));
}

/* C strings cannot hold U+0000, so each becomes U+FFFD. Its escape is as long, and places in the text stay the same. */
static void replace_zero_escapes(char *text) {
    for (char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        if (strncmp(at + 1, "u0000", 5) == 0) {
            memcpy(at + 2, (const char[]){'F', 'F', 'F', 'D'}, 4);
        }
    }
}

/* Parses strictly, and retries with one more option for each thing that is valid JSON but that jansson refuses by
 * default. */
static void load(tg_json *json, const char *text, json_error_t *fault) {
    size_t flags = JSON_REJECT_DUPLICATES;
    while (!(json->root = json_loads(text, flags, fault)) && *fault->text) {
        enum json_error_code code = json_error_code(fault);
        if (code == json_error_duplicate_key && !json->repeats_keys) {
            tg_warn(json->reader, "%s:%d:%d: %s; only the last counts", json->path, fault->line, fault->column,
                    fault->text);
            json->repeats_keys = true;
            flags &= ~(size_t)JSON_REJECT_DUPLICATES;
        } else if (code == json_error_numeric_overflow && !(flags & JSON_DECODE_INT_AS_REAL)) {
            flags |= JSON_DECODE_INT_AS_REAL;
        } else {
            return;
        }
    }
}

bool tg_json_parse(const tg_reader *reader, const char *path, const char *text, tg_json *json, tg_error *error) {
    *json = (tg_json){.reader = reader, .path = path, .text = text};
    char *copy = NULL;
    if (strstr(text, "\\u0000")) {
        copy = tg_copy_text(reader->allocator, text);
        if (!copy) {
            return TG_FAIL_FILE(error, THRONG_ERROR_MEMORY, path, "out of memory");
        }
        replace_zero_escapes(copy);
    }
    json_error_t fault;
    load(json, TG_OR(copy, text), &fault);
    tg_free(reader->allocator, copy);
    if (!json->root) {
        describe_parse_error(json, &fault, error);
    }
    return json->root != NULL;
}

/* The text and then the path, in one block. */
static char *decode_with_path(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size,
                              tg_error *error) {
    char *text = tg_decode_text(reader->allocator, bytes, size, error);
    if (!text) {
        return NULL;
    }
    size_t text_size = strlen(text) + 1;
    size_t path_size = strlen(path) + 1;
    char *both = reader->allocator->reallocate(reader->allocator->user, text, text_size + path_size);
    if (!both) {
        tg_free(reader->allocator, text);
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    memcpy(both + text_size, path, path_size);
    return both;
}

bool tg_json_decode(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_json *json,
                    tg_error *error) {
    *json = (tg_json){0};
    char *owned = decode_with_path(reader, path, bytes, size, error);
    if (!owned) {
        return TG_FAIL_IN_FILE(error, path);
    }
    if (!tg_json_parse(reader, owned + strlen(owned) + 1, owned, json, error)) {
        tg_free(reader->allocator, owned);
        return false;
    }
    json->owned = owned;
    return true;
}

bool tg_json_read(const tg_reader *reader, const char *path, tg_json *json, tg_error *error) {
    *json = (tg_json){0};
    tg_bytes bytes;
    if (!tg_files_read(reader->files, path, reader->deps, &bytes, error)) {
        return false;
    }
    bool read = tg_json_decode(reader, path, bytes.data, bytes.size, json, error);
    tg_free(reader->allocator, bytes.data);
    return read;
}

void tg_json_release(tg_json *json) {
    json_decref(json->root);
    if (json->owned) {
        tg_free(json->reader->allocator, json->owned);
    }
    *json = (tg_json){0};
}

/* ---- Getters ---- */

static const char *describe_type(const json_t *value) {
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",      [JSON_FALSE] = "false",     [JSON_NULL] = "null"};
    return names[json_typeof(value)];
}

void tg_json_explain_type(tg_node node, const char *wanted, tg_error *error) {
    const json_t *found = !node.parent ? node.json->root
                          : node.key   ? json_object_get(node.parent, node.key)
                                       : json_array_get(node.parent, node.index);
    (void)TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "expected %s, but it is %s", TG_OR(node.needed, wanted),
                       found ? describe_type(found) : "missing");
}

/* A getter's result for a value of the wrong type: success if it is optional and absent, and otherwise an error. */
static bool fail_unless_optional(tg_node node, const char *wanted, tg_error *error) {
    if (node.optional && !node.value) {
        return true;
    }
    tg_json_explain_type(node, wanted, error);
    return false;
}

bool tg_json_object(tg_node node, tg_error *error) {
    return json_is_object(node.value) || fail_unless_optional(node, "an object", error);
}

bool tg_json_array(tg_node node, size_t *count, tg_error *error) {
    if (!json_is_array(node.value)) {
        return fail_unless_optional(node, "an array", error);
    }
    *count = json_array_size(node.value);
    return true;
}

bool tg_json_string(tg_node node, const char **text, tg_error *error) {
    if (!json_is_string(node.value)) {
        return fail_unless_optional(node, "a string", error);
    }
    *text = json_string_value(node.value);
    return true;
}

bool tg_json_bool(tg_node node, bool *flag, tg_error *error) {
    if (!json_is_boolean(node.value)) {
        return fail_unless_optional(node, "true or false", error);
    }
    *flag = json_is_true(node.value);
    return true;
}

bool tg_json_double(tg_node node, double *number, tg_error *error) {
    if (!json_is_number(node.value)) {
        return fail_unless_optional(node, "a number", error);
    }
    *number = json_number_value(node.value);
    return true;
}

bool tg_json_float(tg_node node, float *number, tg_error *error) {
    if (!json_is_number(node.value)) {
        return fail_unless_optional(node, "a number", error);
    }
    double value = json_number_value(node.value);
    if (fabs(value) > (double)FLT_MAX) {
        return TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "the number is too large");
    }
    *number = (float)value;
    return true;
}

bool tg_json_int(tg_node node, int32_t low, int32_t high, int32_t *number, tg_error *error) {
    if (!json_is_number(node.value)) {
        return fail_unless_optional(node, "a whole number", error);
    }
    double value = json_number_value(node.value);
    if (value < low || value > high || value != floor(value)) {
        return TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "expected a whole number from %d to %d", low, high);
    }
    *number = (int32_t)value;
    return true;
}

bool tg_json_quoted_number(tg_node node, double *number, tg_error *error) {
    if (!json_is_string(node.value)) {
        return tg_json_double(node, number, error);
    }
    const char *text = json_string_value(node.value);
    return tg_parse_number(text, number) ||
           TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "'%.60s' is not a number", text);
}

bool tg_json_atlas_scale(tg_node node, double *scale, tg_error *error) {
    return tg_json_quoted_number(node, scale, error) &&
           ((*scale >= 1.0 / 1024 && *scale <= 1024) ||
            TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "expected a scale from 1/1024 to 1024"));
}

bool tg_json_floats(tg_node node, float *numbers, size_t count, tg_error *error) {
    if (!json_is_array(node.value)) {
        return fail_unless_optional(node, "an array of numbers", error);
    }
    if (json_array_size(node.value) != count) {
        return TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "expected %zu numbers, but there are %zu", count,
                            json_array_size(node.value));
    }
    for (size_t i = 0; i < count; i++) {
        if (!tg_json_float(tg_json_item(node, i), &numbers[i], error)) {
            return false;
        }
    }
    return true;
}

bool tg_json_choice(tg_node node, const char *const *words, int *choice, tg_error *error) {
    if (!json_is_string(node.value)) {
        return fail_unless_optional(node, "a string", error);
    }
    tg_suggestion suggestion = {.wanted = json_string_value(node.value)};
    char list[TG_MESSAGE_SIZE / 4] = "";
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], suggestion.wanted) == 0) {
            *choice = i;
            return true;
        }
        tg_suggest(&suggestion, words[i]);
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", words[i]);
    }
    if (suggestion.best) {
        return TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "'%.60s' is not one of %s; did you mean '%s'?",
                            suggestion.wanted, list, suggestion.best);
    }
    return TG_JSON_FAIL(node, error, THRONG_ERROR_FORMAT, "'%.60s' is not one of %s", suggestion.wanted, list);
}

/* ---- Keys ---- */

void tg_json_offer_key(tg_json_keys *keys, const char *key) {
    const size_t length = strlen(keys->list);
    snprintf(keys->list + length, sizeof keys->list - length, "%s, ", key);
    keys->known |= strcmp(keys->suggestion.wanted, key) == 0;
    tg_suggest(&keys->suggestion, key);
}

bool tg_json_check_key(tg_node member, tg_json_keys *keys, tg_error *error) {
    if (keys->known || strcmp(member.key, "notes") == 0 || tg_starts_with(member.key, "x-")) {
        return true;
    }
    tg_suggest(&keys->suggestion, "notes");
    if (keys->suggestion.best) {
        return TG_JSON_FAIL(member, error, THRONG_ERROR_FORMAT, "unknown key '%.60s'; did you mean '%s'?", member.key,
                            keys->suggestion.best);
    }
    return TG_JSON_FAIL(member, error, THRONG_ERROR_FORMAT,
                        "unknown key '%.60s'; the keys here are %snotes, and any that starts with x-", member.key,
                        keys->list);
}
