/* Writes JSON to a stream as it goes. Start from `json_writer json = {.out = stdout};`. Link throng_json_writer.
 *
 * `key` is the member's name inside an object, and NULL anywhere else. */
#ifndef COMMON_JSON_WRITER_H
#define COMMON_JSON_WRITER_H

#include <stdbool.h>
#include <stdio.h>

typedef enum json_layout {
    JSON_LINES,   /* a line for each member */
    JSON_ONE_LINE /* with all that is inside it */
} json_layout;

/* How the text around a value is laid out. */
typedef struct json_style {
    const char *line_end;
    const char *margin; /* before the line that the value starts on */
    const char *indent; /* for each further level */
} json_style;

typedef struct json_writer {
    FILE *out;               /* NULL only measures */
    const json_style *style; /* NULL gives two spaces for each level, and a line end after the whole */
    bool same_line;          /* set it to keep the next value on the line of the one before */
    size_t column;           /* bytes on the last line */
    int depth;
    int one_line_depth; /* of the outermost container that is on one line, or 0 */
    bool has_member;
} json_writer;

void json_begin_object(json_writer *json, const char *key, json_layout layout);
void json_end_object(json_writer *json);
void json_begin_array(json_writer *json, const char *key, json_layout layout);
void json_end_array(json_writer *json);

/* NULL gives null. Bytes that are not UTF-8 become U+FFFD. */
void json_put_text(json_writer *json, const char *key, const char *text);
void json_put_bool(json_writer *json, const char *key, bool value);
void json_put_null(json_writer *json, const char *key);

/* In the fewest digits that read back the same. What is not finite gives null. */
void json_put_number(json_writer *json, const char *key, double value);
void json_put_float(json_writer *json, const char *key, float value);

/* These read back with their type, as a real always has a point or an exponent. */
void json_put_integer(json_writer *json, const char *key, long long value);
void json_put_real(json_writer *json, const char *key, double value);

/* An array on one line. */
void json_put_floats(json_writer *json, const char *key, const float *values, size_t count);

#define JSON_PUT_FLOATS(json, key, ...) \
    json_put_floats(json, key, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

#endif
