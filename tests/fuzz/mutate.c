#include "fuzz/mutate.h"

#include "support/support.h"

#include <string.h>

typedef struct span {
    size_t start, end;
} span;

typedef struct text {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t seed;
} text;

static const char *const numbers[] = {"0",          "1",
                                      "-1",         "2",
                                      "3",          "4",
                                      "0.5",        "64",
                                      "255",        "256",
                                      "32767",      "32768",
                                      "65535",      "65536",
                                      "2147483647", "-2147483648",
                                      "2147483648", "4294967295",
                                      "1e-9",       "1e-40",
                                      "1e10",       "1e19",
                                      "3e38",       "-3e38",
                                      "1e300",      "9223372036854775807"};
static const char *const other_values[] = {"true", "false", "null", "[]", "{}", "\"\"", "[1,2]", "[0,0,4,4]"};

static size_t pick(text *in, size_t count) {
    return random_next(&in->seed) % count;
}

static bool is_one_of(uint8_t byte, const char *set) {
    return byte && strchr(set, byte);
}

/* The first of these characters from a random place on, or the size. */
static size_t find_any(text *in, const char *set) {
    size_t at = pick(in, in->size);
    while (at < in->size && !is_one_of(in->bytes[at], set)) {
        at++;
    }
    return at;
}

static span find_number(text *in) {
    span number = {find_any(in, "0123456789"), 0};
    number.end = number.start;
    while (number.start > 0 && is_one_of(in->bytes[number.start - 1], "0123456789-.")) {
        number.start--;
    }
    while (number.end < in->size && is_one_of(in->bytes[number.end], "0123456789.")) {
        number.end++;
    }
    return number;
}

/* What lies between a pair of quotes. */
static span find_string(text *in) {
    size_t from = pick(in, in->size), start = 0;
    for (size_t at = 0; at < in->size; at++) {
        if (in->bytes[at] == '"' && start && at >= from) {
            return (span){start, at};
        }
        start = in->bytes[at] != '"' ? start : start ? 0 : at + 1;
    }
    return (span){0, 0};
}

/* From after one of the `openers` to the comma or bracket that ends what starts there. */
static span find_item(text *in, const char *openers) {
    span item = {find_any(in, openers) + 1, 0};
    int depth = 0;
    for (item.end = item.start; item.end < in->size; item.end++) {
        uint8_t byte = in->bytes[item.end];
        if (depth == 0 && is_one_of(byte, ",]}")) {
            return item;
        }
        depth += is_one_of(byte, "[{") - is_one_of(byte, "]}");
    }
    return (span){0, 0};
}

static size_t replace(text *in, span old, const char *new) {
    size_t length = strlen(new), size = in->size - (old.end - old.start) + length;
    if (old.end == 0 || size > in->capacity) {
        return 0;
    }
    memmove(in->bytes + old.start + length, in->bytes + old.end, in->size - old.end);
    memcpy(in->bytes + old.start, (const uint8_t *)new, length);
    return size;
}

static test_path copy_of(const text *in, span part) {
    size_t length = part.end - part.start;
    return path_of("%.*s", length < 900 ? (int)length : 0, (const char *)in->bytes + part.start);
}

static test_path any_number(text *in) {
    return pick(in, 2) ? path_of("%s", numbers[pick(in, COUNT(numbers))]) : path_of("%zu", pick(in, 20));
}

static test_path any_value(text *in) {
    size_t choice = pick(in, 3);
    return choice == 0   ? any_number(in)
           : choice == 1 ? path_of("%s", other_values[pick(in, COUNT(other_values))])
                         : copy_of(in, find_item(in, ":"));
}

size_t mutate_text(uint8_t *bytes, size_t size, size_t capacity, uint64_t seed, const char *const *words,
                   size_t word_count) {
    if (size == 0) {
        return 0;
    }
    text in = {bytes, size, capacity, seed};
    const char *word = word_count ? words[pick(&in, word_count)] : "";
    span item = find_item(&in, ",");
    span before_item = {item.start, item.start};
    switch (pick(&in, 10)) {
    case 0:
        return replace(&in, find_string(&in), word);
    case 1:
        return replace(&in, find_string(&in), copy_of(&in, find_string(&in)).text);
    case 2:
        return replace(&in, find_item(&in, ":"), any_value(&in).text);
    case 3:
        return item.end ? replace(&in, (span){item.start - 1, item.end}, "") : 0;
    case 4:
        return replace(&in, before_item, path_of("%s,", copy_of(&in, find_item(&in, "[{,")).text).text);
    case 5:
        item.start = find_any(&in, "{") + 1;
        return item.start < size ? replace(&in, (span){item.start, item.start},
                                           path_of("\"%.64s\":%s,", word, any_value(&in).text).text)
                                 : 0;
    default:
        return replace(&in, find_number(&in), any_number(&in).text);
    }
}

void mutate_field(uint8_t *bytes, size_t size, uint64_t seed) {
    /* The last five are the floats NaN, infinity, the greatest, the least and 1e10. */
    static const uint32_t values[] = {0,          1,          2,          0xFF,       0x100,      0x7FFF,
                                      0x8000,     0xFFFF,     0x10000,    0x7FFFFFFF, 0x80000000, 0xFFFFFFFF,
                                      0x7FC00000, 0x7F800000, 0x7F7FFFFF, 0xFF7FFFFF, 0x501502F9};
    size_t width = (const size_t[]){1, 2, 4, 4}[random_next(&seed) % 4];
    if (size < width) {
        return;
    }
    uint8_t *field = bytes + random_next(&seed) % (size - width + 1);
    uint32_t old = 0;
    memcpy(&old, field, width);
    uint32_t value = random_between(&seed, 0, 2) ? values[random_next(&seed) % COUNT(values)]
                                                 : old + (uint32_t)random_between(&seed, -4, 4);
    memcpy(field, &value, width);
}
