/* The option parser and the JSON writer, which every tool shares. */
#include "support/support.h"

#include "common/json_writer.h"
#include "common/options.h"
#include "common/pattern.h"
#include "common/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parsed {
    int status, argument_count;
    char words[256];
    const char *arguments[4];
    bool loud, has_count;
    const char *name;
    int count, mode;
    double ratio;
    cli_size grid;
    throng_color key;
    cli_list logs;
} parsed;

static const parsed *parse(const char *words) {
    static parsed got;
    memset(&got, 0, sizeof got);
    snprintf(got.words, sizeof got.words, "tool %s", words);
    char *argv[32];
    int argc = 0;
    for (char *word = strtok(got.words, " "); word; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    const cli_option options[] = {
        {"loud", NULL, "", .flag = &got.loud, .excludes = "ratio|grid"},
        {"name", "NAME", "", .letter = 'n', .text = &got.name},
        {"count", "N", "", .integer = &got.count, .given = &got.has_count},
        {"ratio", "FRACTION", "", .number = &got.ratio, .most = 1},
        {"grid", "WxH", "", .size = &got.grid},
        {"key", "RRGGBB", "", .color = &got.key},
        {"mode", "auto|vertex|bone", "", .choice = &got.mode},
        {"log", "LOG", "", .list = &got.logs},
    };
    cli line = {"tool", "", "", options, COUNT(options), "PATH", .optional = true, .many = true};
    got.status = cli_parse(&line, argc, argv) ? -1 : line.status;
    got.argument_count = line.argument_count;
    for (int i = 0; i < line.argument_count; i++) {
        got.arguments[i] = line.arguments[i];
    }
    return &got;
}

TEST(each_kind_of_value_is_read) {
    const parsed *got =
        parse("a -n=x=y --count -3 --ratio=2.5e-1 b --grid 32x48 --key #ff8001 --mode bone --log 1 --log=2 -- --loud");
    assert_int_equal(got->status, -1);
    assert_string_equal(got->name, "x=y");
    assert_true(got->has_count && got->count == -3 && got->ratio == 0.25 && !got->loud);
    assert_true(got->grid.width == 32 && got->grid.height == 48 && got->mode == 2);
    assert_memory_equal(&got->key, "\xff\x80\x01\xff", 4);
    assert_int_equal(got->logs.count, 2);
    assert_string_equal(got->logs.items[1], "2");
    assert_int_equal(got->argument_count, 3);
    assert_string_equal(got->arguments[1], "b");
    assert_string_equal(got->arguments[2], "--loud");
    assert_false(parse("--loud")->has_count);
}

TEST(bad_values_are_bad_usage) {
    static const char *const lines[] = {"--count 1.5",
                                        "--count 0x10",
                                        "--count 2147483648",
                                        "--count=",
                                        "--count -",
                                        "--ratio nan",
                                        "--ratio 1e999",
                                        "--ratio 1.01",
                                        "--ratio 0,5",
                                        "--grid 32",
                                        "--grid 32x",
                                        "--grid x32",
                                        "--grid 0x4",
                                        "--grid 4x4x4",
                                        "--grid 4x-4",
                                        "--grid 4x99999999999",
                                        "--key fff",
                                        "--key ff00ffff",
                                        "--key gg0000",
                                        "--mode aut",
                                        "--mode auto|vertex",
                                        "--loud=yes",
                                        "--name",
                                        "--name --loud",
                                        "--name -n",
                                        "--name=",
                                        "-n a -n b",
                                        "--grid 1x1 --loud",
                                        "-x",
                                        "-name a"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        require_that(parse(lines[i])->status == CLI_BAD_USAGE, "%s was taken", lines[i]);
    }
}

TEST(json_is_escaped_and_numbers_are_short) {
    memory_stream text;
    require(memory_stream_open(&text));
    json_writer json = {.out = text.file};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_text(&json, "a\"b", "\\\n\xC3\xA9\xE9!");
    JSON_PUT_FLOATS(&json, "floats", 0.1F, -0.0F, 16777216.0F, NAN);
    json_put_number(&json, "sum", 0.1 + 0.2);
    json_begin_array(&json, "none", JSON_LINES);
    json_end_array(&json);
    json_end_object(&json);
    require(memory_stream_close(&text));
    assert_string_equal(text.bytes, "{\n"
                                    "  \"a\\\"b\": \"\\\\\\n\xC3\xA9\\ufffd!\",\n"
                                    "  \"floats\": [0.1, 0, 16777216, null],\n"
                                    "  \"sum\": 0.30000000000000004,\n"
                                    "  \"none\": []\n"
                                    "}\n");
    free(text.bytes);
}

/* After POSIX's "Pattern Matching Notation". */
TEST(patterns_match_as_in_a_shell) {
    const char *const matching[][2] = {{"", ""},
                                       {"*", ""},
                                       {"*.psd", "art/a.b.psd"},
                                       {"a*b*c", "abbcbc"},
                                       {"h?ro", "héro"},
                                       {"[a-c]x", "bx"},
                                       {"[!a-c]", "é"},
                                       {"[à-ÿ]", "é"},
                                       {"[]-]", "]"},
                                       {"[]-]", "-"},
                                       {"\\*", "*"},
                                       {"a[b", "a[b"},
                                       {"?", "\xE9"}};
    const char *const others[][2] = {{"", "a"},
                                     {"?", ""},
                                     {"*.psd", "a.psd.png"},
                                     {"*.psd", "a.PSD"},
                                     {"h??ro", "héro"},
                                     {"[a-c]", "d"},
                                     {"[^a-c]", "b"},
                                     {"\\*", "a"},
                                     {"*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}};
    for (size_t i = 0; i < COUNT(matching); i++) {
        require_that(pattern_matches(matching[i][0], matching[i][1]), "%s misses %s", matching[i][0], matching[i][1]);
    }
    for (size_t i = 0; i < COUNT(others); i++) {
        require_that(!pattern_matches(others[i][0], others[i][1]), "%s matches %s", others[i][0], others[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_read),
        cmocka_unit_test(bad_values_are_bad_usage),
        cmocka_unit_test(json_is_escaped_and_numbers_are_short),
        cmocka_unit_test(patterns_match_as_in_a_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
