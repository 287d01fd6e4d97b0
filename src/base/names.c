#include "base/names.h"

#include "base/maths.h"

#include <string.h>

/* Strings whose hashes collide take the following keys. Leaves `key` at the string's own, or at a free one. */
static uint32_t find(const tg_names *names, const char *text, uint64_t *key) {
    for (*key = tg_hash(text, strlen(text), 0);; ++*key) {
        uint32_t index = tg_map_get(&names->by_hash, *key);
        if (index == TG_NONE || strcmp(names->texts.items[index], text) == 0) {
            return index;
        }
    }
}

uint32_t tg_names_find(const tg_names *names, const char *text) {
    uint64_t key;
    return find(names, text, &key);
}

uint32_t tg_names_add(const throng_allocator *allocator, tg_names *names, const char *text) {
    uint64_t key;
    uint32_t index = find(names, text, &key);
    if (index != TG_NONE) {
        return index;
    }
    index = names->texts.count;
    char *copy = tg_copy_text(allocator, text);
    if (!copy || !TG_RESERVE(allocator, &names->texts, index + 1) ||
        !tg_map_put(allocator, &names->by_hash, key, index)) {
        tg_free(allocator, copy);
        return TG_NONE;
    }
    names->texts.items[names->texts.count++] = copy;
    return index;
}

void tg_names_release(const throng_allocator *allocator, tg_names *names) {
    for (uint32_t i = 0; i < names->texts.count; i++) {
        tg_free(allocator, names->texts.items[i]);
    }
    TG_RELEASE(allocator, &names->texts);
    tg_map_release(allocator, &names->by_hash);
}

enum { LONGEST_SUGGESTION = 96 };

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static uint32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint32_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = (uint32_t)(i + j);
                continue;
            }
            uint32_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = TG_MIN(replaced, TG_MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                row[j] = TG_MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void tg_suggest(tg_suggestion *suggestion, const char *candidate) {
    size_t wanted_length = strlen(suggestion->wanted);
    size_t length = strlen(candidate);
    if (wanted_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION) {
        return;
    }
    uint32_t distance = edit_distance(suggestion->wanted, wanted_length, candidate, length);
    if (distance <= (TG_MAX(wanted_length, length) + 1) / 3 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
