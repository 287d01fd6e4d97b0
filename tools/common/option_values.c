#include "common/option_values.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) TG_FAIL(error, THRONG_ERROR_ARGUMENT, __VA_ARGS__)

static bool made_of(const char *text, const char *characters) {
    return *text && text[strspn(text, characters)] == 0;
}

int cli_find_word(const char *words, const char *word) {
    for (int position = 0; words; position++) {
        size_t length = strcspn(words, "|");
        if (length == strlen(word) && strncmp(words, word, length) == 0) {
            return position;
        }
        words = words[length] ? words + length + 1 : NULL;
    }
    return -1;
}

bool cli_read_color(const char *text, throng_color *color) {
    text += *text == '#';
    if (strlen(text) != 6 || !made_of(text, "0123456789abcdefABCDEF")) {
        return false;
    }
    unsigned long value = strtoul(text, NULL, 16);
    *color = throng_rgba((uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 255);
    return true;
}

static bool store_number(const cli_option *option, const char *text, tg_error *error) {
    const char *kind = option->integer ? "a whole number" : "a number";
    char *end;
    double value = strtod(text, &end);
    if (!made_of(text, option->integer ? "+-0123456789" : "+-0123456789.eE") || *end || !isfinite(value)) {
        return REFUSE(error, "takes %s%s", kind, option->number && strchr(text, ',') ? " with a decimal point" : "");
    }
    bool ranged = option->least != option->most;
    double least = ranged ? option->least : -HUGE_VAL;
    double most = ranged ? option->most : HUGE_VAL;
    if (value < least && isinf(most)) {
        return REFUSE(error, "takes %s of at least %.10g", kind, least);
    }
    if (option->integer) {
        least = fmax(least, INT_MIN);
        most = fmin(most, INT_MAX);
    }
    if (value < least || value > most) {
        return REFUSE(error, "takes %s from %.10g to %.10g", kind, least, most);
    }
    if (option->integer) {
        *option->integer = (int)value;
    } else {
        *option->number = value;
    }
    return true;
}

static bool read_size(const char *text, cli_size *size) {
    char *end;
    long long width = strtoll(text, &end, 10);
    long long height = *end ? strtoll(end + 1, &end, 10) : 0;
    if (!made_of(text, "0123456789xX") || *end || width < 1 || height < 1 || width > INT_MAX || height > INT_MAX) {
        return false;
    }
    *size = (cli_size){(int)width, (int)height};
    return true;
}

bool cli_store(const cli_option *option, const char *text, tg_error *error) {
    if (option->integer || option->number) {
        return store_number(option, text, error);
    }
    if (option->size) {
        return read_size(text, option->size) || REFUSE(error, "takes a width and a height such as 32x48");
    }
    if (option->color) {
        return cli_read_color(text, option->color) || REFUSE(error, "takes six hexadecimal digits such as FF00FF");
    }
    if (option->choice) {
        *option->choice = cli_find_word(option->value, text);
        return *option->choice >= 0 || REFUSE(error, "takes one of %s", option->value);
    }
    if (!*text) {
        return REFUSE(error, "takes %s", option->value);
    }
    if (option->text) {
        *option->text = text;
        return true;
    }
    if (option->list->count == CLI_LONGEST_LIST) {
        return REFUSE(error, "takes up to %d values", CLI_LONGEST_LIST);
    }
    option->list->items[option->list->count++] = text;
    return true;
}
