#include "common/json_writer.h"

#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_bytes(json_writer *json, const void *bytes, size_t size) {
    if (json->out) {
        fwrite(bytes, 1, size, json->out);
    }
    json->column += size;
}

static void write_raw(json_writer *json, const char *text) {
    write_bytes(json, text, strlen(text));
}

static void break_line(json_writer *json, int depth) {
    static const json_style usual = {"\n", "", "  "};
    const json_style *style = json->style ? json->style : &usual;
    write_raw(json, style->line_end);
    json->column = 0;
    write_raw(json, style->margin);
    for (int i = 0; i < depth; i++) {
        write_raw(json, style->indent);
    }
}

static void write_text(json_writer *json, const char *text) {
    static const char escaped[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    write_raw(json, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = tg_utf8_length(at);
        const char *special = strchr(escaped, *at);
        if (special) {
            write_bytes(json, (char[]){'\\', letters[special - escaped]}, 2);
        } else if (*at < 0x20 || length == 0) {
            char code[8];
            snprintf(code, sizeof code, "\\u%04x", length ? *at : 0xFFFD);
            write_raw(json, code);
        } else {
            write_bytes(json, at, length);
        }
        at += length ? length : 1;
    }
    write_raw(json, "\"");
}

static void begin_value(json_writer *json, const char *key) {
    bool same_line = json->one_line_depth || json->same_line;
    if (json->has_member) {
        write_raw(json, same_line ? ", " : ",");
    }
    if (json->depth > 0 && !same_line) {
        break_line(json, json->depth);
    }
    if (key) {
        write_text(json, key);
        write_raw(json, ": ");
    }
    json->has_member = true;
    json->same_line = false;
}

static void begin_container(json_writer *json, const char *key, json_layout layout, char bracket) {
    begin_value(json, key);
    write_bytes(json, &bracket, 1);
    json->depth++;
    json->has_member = false;
    if (layout == JSON_ONE_LINE && !json->one_line_depth) {
        json->one_line_depth = json->depth;
    }
}

static void end_container(json_writer *json, char bracket) {
    if (json->has_member && !json->one_line_depth) {
        break_line(json, json->depth - 1);
    }
    write_bytes(json, &bracket, 1);
    if (json->one_line_depth == json->depth) {
        json->one_line_depth = 0;
    }
    json->has_member = --json->depth > 0;
    if (json->depth == 0 && !json->style) {
        break_line(json, 0);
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
    write_text(json, text);
}

void json_put_bool(json_writer *json, const char *key, bool value) {
    begin_value(json, key);
    write_raw(json, value ? "true" : "false");
}

void json_put_null(json_writer *json, const char *key) {
    begin_value(json, key);
    write_raw(json, "null");
}

void json_put_integer(json_writer *json, const char *key, long long value) {
    char text[32];
    snprintf(text, sizeof text, "%lld", value);
    begin_value(json, key);
    write_raw(json, text);
}

/* Returns whether it wrote a whole number with no exponent. */
static bool put_shortest(json_writer *json, const char *key, double value, bool single) {
    char text[32] = "null";
    for (int digits = single ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0 : value); /* never "-0" */
        if (single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) {
            break;
        }
    }
    begin_value(json, key);
    write_raw(json, text);
    return text[strspn(text, "-0123456789")] == 0;
}

void json_put_real(json_writer *json, const char *key, double value) {
    if (put_shortest(json, key, value, false)) {
        write_raw(json, ".0");
    }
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
