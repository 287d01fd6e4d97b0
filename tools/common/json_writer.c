#include "common/json_writer.h"

#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static void write_text(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = tg_utf8_length(at);
        if (*at == '"' || *at == '\\') {
            fprintf(out, "\\%c", *at);
        } else if (*at < 0x20 || length == 0) {
            fprintf(out, "\\u%04x", length ? *at : 0xFFFD);
        } else {
            fwrite(at, 1, length, out);
        }
        at += length ? length : 1;
    }
    fputc('"', out);
}

static void begin_value(json_writer *json, const char *key) {
    if (json->has_member) {
        fputs(json->one_line_depth ? ", " : ",", json->out);
    }
    if (json->depth > 0 && !json->one_line_depth) {
        fprintf(json->out, "\n%*s", json->depth * 2, "");
    }
    if (key) {
        write_text(json->out, key);
        fputs(": ", json->out);
    }
    json->has_member = true;
}

static void begin_container(json_writer *json, const char *key, json_layout layout, char bracket) {
    begin_value(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->has_member = false;
    if (layout == JSON_ONE_LINE && !json->one_line_depth) {
        json->one_line_depth = json->depth;
    }
}

static void end_container(json_writer *json, char bracket) {
    if (json->has_member && !json->one_line_depth) {
        fprintf(json->out, "\n%*s", (json->depth - 1) * 2, "");
    }
    fputc(bracket, json->out);
    if (json->one_line_depth == json->depth) {
        json->one_line_depth = 0;
    }
    json->has_member = --json->depth > 0;
    if (json->depth == 0) {
        fputc('\n', json->out);
    }
}

void json_begin_object(json_writer *json, const char *key, json_layout layout) {
    begin_container(json, key, layout, '{');
}

void json_end_object(json_writer *json) {
    end_container(json, '}');
}

void json_begin_array(json_writer *json, const char *key, json_layout layout) {
    begin_container(json, key, layout, '[');
}

void json_end_array(json_writer *json) {
    end_container(json, ']');
}

void json_put_text(json_writer *json, const char *key, const char *text) {
    if (!text) {
        json_put_null(json, key);
        return;
    }
    begin_value(json, key);
    write_text(json->out, text);
}

void json_put_bool(json_writer *json, const char *key, bool value) {
    begin_value(json, key);
    fputs(value ? "true" : "false", json->out);
}

void json_put_null(json_writer *json, const char *key) {
    begin_value(json, key);
    fputs("null", json->out);
}

static void put_shortest(json_writer *json, const char *key, double value, bool single) {
    char text[32] = "null";
    for (int digits = single ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0 : value); /* never "-0" */
        if (single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) {
            break;
        }
    }
    begin_value(json, key);
    fputs(text, json->out);
}

void json_put_number(json_writer *json, const char *key, double value) {
    put_shortest(json, key, value, false);
}

void json_put_float(json_writer *json, const char *key, float value) {
    put_shortest(json, key, (double)value, true);
}

void json_put_floats(json_writer *json, const char *key, const float *values, size_t count) {
    json_begin_array(json, key, JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) {
        json_put_float(json, NULL, values[i]);
    }
    json_end_array(json);
}
