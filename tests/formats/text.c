/* Text, numbers and JSON, which several readers build on. */
#include "formats/reading.h"

#include "formats/json.h"
#include "formats/text.h"

#include <locale.h>

static void check_decodes(const char *bytes, size_t size, const char *wanted) {
    tg_error error;
    require(tg_looks_like_text((const uint8_t *)bytes, size));
    char *text = tg_decode_text(reader.allocator, (const uint8_t *)bytes, size, &error);
    require_that(text, "%s", error.message);
    assert_string_equal(text, wanted);
    tg_free(reader.allocator, text);
}

#define CHECK_DECODES(literal, wanted) check_decodes(literal, sizeof(literal) - 1, wanted)

TEST(text_is_decoded_to_utf8) {
    CHECK_DECODES("\xFF\xFE\x3D\xD8\x00\xDE", "\xF0\x9F\x98\x80");
    CHECK_DECODES("\xFE\xFF\x4E\x00\0\0", "\xE4\xB8\x80");
    CHECK_DECODES("\0\0\xFE\xFF\0\x01\xF6\0", "\xF0\x9F\x98\x80");
    CHECK_DECODES("\xE4\xB8\x80 \xF0\x9F\x98\x80", "\xE4\xB8\x80 \xF0\x9F\x98\x80");
    CHECK_DECODES("a\r\n\r\nb\rc\n\x1A", "a\n\nb\nc\n");
    CHECK_DECODES("{}\0\0\0", "{}");
}

#define DECLARING(encoding) "<?xml version='1.0' encoding = '" encoding "'?>"

/* The euro sign, e acute, Cyrillic Ya and hiragana A, from the Unicode Consortium's mapping tables. */
TEST(an_xml_declaration_names_the_encoding) {
    CHECK_DECODES(DECLARING("windows-1252") "\x80", DECLARING("windows-1252") "\xE2\x82\xAC");
    CHECK_DECODES(DECLARING("iso-8859-1") "\xE9", DECLARING("iso-8859-1") "\xC3\xA9");
    CHECK_DECODES(DECLARING("windows-1251") "\xDF", DECLARING("windows-1251") "\xD0\xAF");
    CHECK_DECODES(DECLARING("Shift_JIS") "\x82\xA0", DECLARING("Shift_JIS") "\xE3\x81\x82");
    CHECK_DECODES(DECLARING("utf-16") "\xC3\xA9", DECLARING("utf-16") "\xC3\xA9");
    CHECK_DECODES("\xEF\xBB\xBF" DECLARING("iso-8859-1") "\xC3\xA9", DECLARING("iso-8859-1") "\xC3\xA9");
    CHECK_DECODES("<\0?\0\xE9\0", "<?\xC3\xA9");
}

static void check_undecodable(const char *bytes, size_t size, const char *wanted) {
    tg_error error;
    require(!tg_decode_text(reader.allocator, (const uint8_t *)bytes, size, &error));
    assert_contains(error.message, wanted);
    assert_contains(error.message, "save the file as UTF-8");
}

#define CHECK_UNDECODABLE(literal, wanted) check_undecodable(literal, sizeof(literal) - 1, wanted)

TEST(no_encoding_is_guessed) {
    CHECK_UNDECODABLE("a\r\nb\rcaf\xE9", "line 3, column 4: the text is not valid UTF-8");
    CHECK_UNDECODABLE("\xED\xA0\x80", "line 1, column 1: the text is not valid UTF-8");
    CHECK_UNDECODABLE("ab\n\xC3\xA9\0c", "line 2, column 2: a zero byte");
    CHECK_UNDECODABLE("{\0}\0", "line 1, column 2: a zero byte");
    CHECK_UNDECODABLE("\xFE\xFF\x4E\x00\xD8\x3D", "the text is not valid UTF-16BE");
    CHECK_UNDECODABLE("\xFF\xFE\x00\x4E\x41", "the text is not valid UTF-16LE");
    CHECK_UNDECODABLE(DECLARING("Klingon"), "does not know the encoding Klingon");

    test_path path = path_of("%s/a.xml", scratch_folder().text);
    write_text(path.text, "<TextureAtlas>\n<SubTexture name='\xDF'/></TextureAtlas>");
    check_refused(path.text, THRONG_ERROR_FORMAT, "a.xml: line 2, column 19: the text is not valid UTF-8");
}

TEST(numbers_parse_as_in_c) {
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        double value = (double)random_float(&seed, -1, 1) * pow(10, random_between(&seed, -12, 25));
        test_path text = i % 2 ? path_of("%.*f", i % 23, value) : path_of(" %+.*E ", i % 23, value);
        double wanted = strtod(text.text, NULL);
        double number;
        require(tg_parse_number(text.text, &number));
        assert_near(number, wanted, fabs(wanted) * 1e-15);
    }
    static const char *const bad[] = {"", "-", ".", "1,5", "1.2.3", "1e", "e5", "0x10", "nan", "inf", "1e999", "1 2"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        require_that(!tg_parse_number(bad[i], &(double){0}), "'%s' passes for a number", bad[i]);
    }
}

TEST(names_sort_naturally) {
    static const char *const sorted[] = {"",
                                         "0",
                                         "2",
                                         "10",
                                         "A",
                                         "a",
                                         "a01",
                                         "a1",
                                         "a1b",
                                         "A2",
                                         "a10",
                                         "a99999999999999999998",
                                         "a100000000000000000000",
                                         "B"};
    for (size_t i = 0; i < COUNT(sorted); i++) {
        for (size_t k = 0; k < COUNT(sorted); k++) {
            int order = tg_compare_naturally(sorted[i], sorted[k]);
            require_that(TG_COMPARE(order, 0) == TG_COMPARE(i, k), "'%s' against '%s'", sorted[i], sorted[k]);
        }
    }
}

static void check_not_a_number(tg_node node, const char *wanted) {
    tg_error error;
    require(!tg_json_double(node, &(double){0}, &error));
    assert_string_equal(error.message, wanted);
}

TEST(json_errors_name_the_place) {
    const char *text = "{\"a\\\"{\": [true, \"],\\\\\", {}, [[]], -1e3],\n"
                       " \"\xC3\xA9\" : {\"b\": [true,\n"
                       "   true], \"c\": null}}";
    tg_json json;
    tg_error error;
    require(tg_json_parse(&reader, "f", text, &json, &error));
    tg_node root = tg_json_root(&json);
    tg_node inner = tg_json_get(root, "\xC3\xA9");
    check_not_a_number(root, "f:1:1: expected a number, but it is an object");
    check_not_a_number(tg_json_item(tg_json_get(inner, "b"), 1),
                       "f:3:4: \xC3\xA9.b[1]: expected a number, but it is true");
    check_not_a_number(tg_json_get(inner, "c"), "f:3:11: \xC3\xA9.c: expected a number, but it is null");
    check_not_a_number(tg_json_get(inner, "d"), "f:2:2: \xC3\xA9.d: expected a number, but it is missing");
    check_not_a_number(tg_json_optional(tg_json_get(inner, "b"), "x"),
                       "f:2:9: \xC3\xA9.b: expected an object, but it is an array");
    double untouched = 7;
    require(tg_json_double(tg_json_optional(tg_json_optional(inner, "c"), "x"), &untouched, &error) && untouched == 7);
    tg_json_release(&json);
}

static bool use_comma_locale(void) {
#if defined(_WIN32)
    return setlocale(LC_NUMERIC, "German");
#else
    test_path folder = scratch_folder();
    write_text(path_of("%s/source", folder.text).text,
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    /* It complains of the missing categories, and makes the locale all the same. */
    int status = system(path_of("cd '%s' && localedef -c -i ./source ./comma >/dev/null 2>&1", folder.text).text);
    require(status != -1 && setenv("LOCPATH", folder.text, 1) == 0);
    return setlocale(LC_NUMERIC, "comma") || setlocale(LC_NUMERIC, "de_DE.UTF-8");
#endif
}

TEST(json_may_hold_long_integers_and_zero_characters) {
    tg_json json;
    tg_error error;
    const char *text = "{\"id\": 12345678901234567890, \"k\\u0000\": \"a\\u0000\\\\u0000\", \"n\": 3}";
    require_that(tg_json_parse(&reader, "f", text, &json, &error), "%s", error.message);
    tg_node root = tg_json_root(&json);
    assert_near(json_number_value(tg_json_get(root, "id").value), 12345678901234567890.0, 0);
    assert_string_equal(json_string_value(tg_json_get(root, "k\xEF\xBF\xBD").value), "a\xEF\xBF\xBD\\u0000");
    int32_t number = 0;
    require(tg_json_int(tg_json_get(root, "n"), 0, 9, &number, &error) && number == 3);
    tg_json_release(&json);
}

TEST(a_comma_decimal_locale_changes_nothing) {
    test_path folder = scratch_folder();
    skip_unless(use_comma_locale(), "there is no locale with a decimal comma");
    assert_string_equal(path_of("%.1f", 0.5).text, "0,5");
    write_art(path_of("%s/a.png", folder.text).text, "RRRR");
    static const char *const atlases[] = {
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 1}, \"pivot\": {\"x\": 0.375, \"y\": 0.25}}]}",
        "<TextureAtlas><SubTexture x='0' y='0' width='4' height='1' pivotX='1.5' pivotY='0.25'/></TextureAtlas>"};
    test_path path = path_of("%s/a.txt", folder.text);
    for (size_t i = 0; i < COUNT(atlases); i++) {
        write_text(path.text, atlases[i]);
        check_pivot(load(path.text)->images.items, 1.5, 0.25);
    }
    write_text(path.text, "a.png\nscale: 1.5\na\nbounds: 0, 0, 4, 1\n");
    assert_near(load(path.text)->images.items[0].density, 1.5, 0);
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(text_is_decoded_to_utf8),
                                       READING_TEST(an_xml_declaration_names_the_encoding),
                                       READING_TEST(no_encoding_is_guessed),
                                       READING_TEST(numbers_parse_as_in_c),
                                       READING_TEST(names_sort_naturally),
                                       READING_TEST(json_errors_name_the_place),
                                       READING_TEST(json_may_hold_long_integers_and_zero_characters),
                                       READING_TEST(a_comma_decimal_locale_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
