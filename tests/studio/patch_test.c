#include "common/json_patch.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static char *patch(const char *text, json_t *after) {
    throng_allocator allocator = tg_system_allocator();
    json_t *before = json_loads(skip_byte_order_mark(text), 0, NULL);
    require(before && after);
    char *result = json_patch(&allocator, text, before, after);
    json_decref(before);
    require(result);
    return result;
}

static void check_patch(const char *text, const char *wanted) {
    json_t *after = json_loads(skip_byte_order_mark(wanted), 0, NULL);
    char *result = patch(text, after);
    assert_string_equal(result, wanted);
    free(result);
    json_decref(after);
}

TEST(only_the_changed_value_is_written) {
    check_patch("\xEF\xBB\xBF { \"a\" :1.50,\"b\\u0041\":[ 1e2 ,\"]\\\"\", 3 ] }\r\n",
                "\xEF\xBB\xBF { \"a\" :1.50,\"b\\u0041\":[ 1e2 ,\"]\\\"\", 4 ] }\r\n");
}

TEST(a_new_member_is_laid_out_like_its_neighbours) {
    check_patch("{\r\n\t\"a\": 1\r\n}", "{\r\n\t\"a\": 1,\r\n\t\"b\": {\r\n\t\t\"c\": [1, 2]\r\n\t}\r\n}");
    check_patch("{\"a\":1,\"b\":2}", "{\"a\":1,\"b\":2,\"c\": {\"d\": 3}}");
    check_patch("{\"a\": [1]}", "{\"a\": [0, 1, 2]}");
}

TEST(a_removed_item_takes_only_its_own_text) {
    check_patch("[\n 1.0,\n 2.00,\n 3.000\n]", "[\n 2.00,\n 3.000\n]");
    check_patch("[1, 2,\n 3, 4]", "[1,\n 3, 4]");
    check_patch("{\"a\": 1, \"b\": 2}", "{\"a\": 1}");
}

TEST(what_is_moved_or_renamed_keeps_its_spelling) {
    check_patch("[{ \"a\":1 }, 2.50, 3]", "[2.50, 3, { \"a\":1 }]");
    check_patch("{\"a\" : [ 1,2 ], \"b\": 2}", "{\"z\" : [ 1,2 ], \"b\": 2}");
}

static json_t *random_value(uint64_t *seed, int depth) {
    int kind = depth == 0 ? 5 : random_between(seed, 0, depth < 4 ? 5 : 3);
    json_t *value = kind == 0   ? json_integer(random_between(seed, 0, 3))
                    : kind == 1 ? json_string(random_between(seed, 0, 1) ? "}\"\\" : "\xC3\xA9,")
                    : kind == 2 ? json_real(random_between(seed, -2, 2) * 0.1)
                    : kind == 3 ? json_null()
                    : kind == 4 ? json_array()
                                : json_object();
    for (int i = kind > 3 ? random_between(seed, 0, 5) : 0; i > 0; i--) {
        char key[] = {(char)random_between(seed, 'a', 'e'), 0};
        json_t *item = random_value(seed, depth + 1);
        require((kind == 4 ? json_array_append_new(value, item) : json_object_set_new(value, key, item)) == 0);
    }
    return value;
}

TEST(any_tree_can_be_patched_into_any_other) {
    uint64_t seed = 9;
    for (size_t round = 0; round < 3000; round++) {
        json_t *before = random_value(&seed, 0);
        json_t *after = random_value(&seed, 0);
        char *text = json_dumps(before, round % 3 ? JSON_INDENT(round % 4) : JSON_COMPACT);
        char *result = patch(text, after);
        json_t *read = json_loads(result, JSON_REJECT_DUPLICATES, NULL);
        require_that(json_equal(read, after), "%s became %s", text, result);
        free(text);
        free(result);
        json_decref(read);
        json_decref(before);
        json_decref(after);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_changed_value_is_written),
        cmocka_unit_test(a_new_member_is_laid_out_like_its_neighbours),
        cmocka_unit_test(a_removed_item_takes_only_its_own_text),
        cmocka_unit_test(what_is_moved_or_renamed_keeps_its_spelling),
        cmocka_unit_test(any_tree_can_be_patched_into_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
