/* JSON through jansson, with getters whose errors read "file:line:column: frames[3].w: cause".
 *
 *     tg_node frame = tg_json_get(item, "frame");
 *     return tg_json_int(tg_json_get(frame, "w"), 0, 100, &width, error) &&
 *            tg_json_bool(tg_json_optional(item, "rotated"), &rotated, error);
 *
 * Going to a member or item never fails: the getter at the end reports it. Call throng_use_json in CMake. */
#ifndef TG_FORMATS_JSON_H
#define TG_FORMATS_JSON_H

#include "base/names.h"
#include "formats/format.h"

#include <jansson.h>

struct tg_json {
    const tg_reader *reader;
    const char *path, *text;
    json_t *root;
    bool repeats_keys; /* the last of each was kept, with a warning */
    char *owned;       /* what `path` and `text` point into, after tg_json_decode or tg_json_read */
};

/* `reader`, `path` and `text`, which is from tg_decode_text, must outlive the result. */
bool tg_json_parse(const tg_reader *reader, const char *path, const char *text, tg_json *json, tg_error *error);

/* From bytes, as tg_decode_text takes them, and from a file. These keep their own copies. Messages name the path. */
bool tg_json_decode(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_json *json,
                    tg_error *error);
bool tg_json_read(const tg_reader *reader, const char *path, tg_json *json, tg_error *error);

/* Also takes a zeroed one, and one that failed. */
void tg_json_release(tg_json *json);

/* A value, or the lack of one, and where it is. */
typedef struct tg_node {
    json_t *value; /* NULL where it is absent */
    const tg_json *json;
    json_t *parent;
    const char *key; /* in the parent; NULL in an array */
    size_t index;
    bool optional;
    const char *needed; /* the type that an earlier step needed here and did not find, or NULL */
} tg_node;

tg_node tg_json_root(const tg_json *json);
tg_node tg_json_get(tg_node object, const char *key);
tg_node tg_json_item(tg_node array, size_t index);

/* Where this is absent or null, a getter succeeds and leaves its result alone. */
tg_node tg_json_optional(tg_node object, const char *key);

/* An object's members in the file's order, each with its `key`:
 * for (tg_node member = tg_json_first(object); member.value; member = tg_json_next(member)) */
tg_node tg_json_first(tg_node object);
tg_node tg_json_next(tg_node member);

bool tg_json_object(tg_node node, tg_error *error);
bool tg_json_array(tg_node node, size_t *count, tg_error *error);
bool tg_json_string(tg_node node, const char **text, tg_error *error);
bool tg_json_bool(tg_node node, bool *flag, tg_error *error);
bool tg_json_double(tg_node node, double *number, tg_error *error);
bool tg_json_float(tg_node node, float *number, tg_error *error);

/* Takes 3.0 as well as 3. Both ends are included. */
bool tg_json_int(tg_node node, int32_t low, int32_t high, int32_t *number, tg_error *error);

/* Takes "1.5" as well as 1.5. */
bool tg_json_quoted_number(tg_node node, double *number, tg_error *error);

/* The same, for how many of an atlas's pixels make one of the art's. */
bool tg_json_atlas_scale(tg_node node, double *scale, tg_error *error);

/* An array of exactly `count` numbers. */
bool tg_json_floats(tg_node node, float *numbers, size_t count, tg_error *error);

/* One of `words`, which end in NULL. The message for any other suggests the nearest. */
bool tg_json_choice(tg_node node, const char *const *words, int *choice, tg_error *error);

/* The keys that an object of one of Throng's own files may have. Set `suggestion.wanted` to a member's key, offer each
 * valid key, and then check the member. Any object may also have "notes", and keys that start with "x-". */
typedef struct tg_json_keys {
    tg_suggestion suggestion;
    bool known;
    char list[512];
} tg_json_keys;

void tg_json_offer_key(tg_json_keys *keys, const char *key);
bool tg_json_check_key(tg_node member, tg_json_keys *keys, tg_error *error);

/* Sets the error that a getter gives for a value of the wrong type. `wanted` is such as "a number". */
void tg_json_explain_type(tg_node node, const char *wanted, tg_error *error);

/* Puts the node's place before the message. Finding a place takes a pass over the file. */
void tg_json_locate(tg_node node, tg_error *error);
void tg_json_warn(tg_node node, const char *format, ...) TG_PRINTF(2);

#define TG_JSON_FAIL(node, error, ...) (tg_set_error(error, __VA_ARGS__), tg_json_locate(node, error), false)
#define TG_JSON_FAIL_AT(node, error) (tg_json_locate(node, error), false)

#endif
