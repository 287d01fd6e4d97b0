#include "formats/material/preprocessor.h"

#include "base/maths.h"
#include "files/path.h"
#include "formats/text.h"

enum { MAX_MARGIN = 4096, MAX_FILES = 256, MAX_TEXT_MIB = 4 };

/* ---- Files ---- */

/* Leaves the line ends, so that line numbers hold. */
static char *blank(char *from, const char *to) {
    for (; from < to; from++) {
        if (*from != '\n' && *from != '\r') {
            *from = ' ';
        }
    }
    return from;
}

/* WebGL refuses characters beyond ASCII even inside a comment. Gives the start of one that is never closed, or NULL.
 * None starts inside a quoted path. */
static const char *blank_comments(char *text) {
    for (char *at = text; *(at += strcspn(at, "/\""));) {
        if (*at == '"') {
            size_t quoted = strcspn(at + 1, "\"\r\n");
            at += at[quoted + 1] == '"' ? quoted + 2 : 1;
            continue;
        }
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (at[1] == '*' && !close) {
            return at;
        }
        at = at[1] == '/' ? blank(at, at + strcspn(at, "\r\n")) : close ? blank(at, close + 2) : at + 1;
    }
    return NULL;
}

/* GLSL is ASCII outside its comments, so those may be in any code page. They are blanked before the text is checked. */
static char *decode(const throng_allocator *allocator, const uint8_t *bytes, size_t size, tg_error *error) {
    if (size == 0 || memchr(bytes, 0, size)) { /* UTF-16 or UTF-32 must be converted first */
        return tg_decode_text(allocator, bytes, size, error);
    }
    char *copy = tg_alloc_zeroed(allocator, size + 1, 1);
    if (!copy) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    memcpy(copy, bytes, size);
    blank_comments(copy);
    char *text = tg_decode_text(allocator, (const uint8_t *)copy, size, error);
    tg_free(allocator, copy);
    return text;
}

static bool add_file(tg_preprocessor *pre, const char *path, const uint8_t *bytes, size_t size) {
    const throng_allocator *allocator = pre->reader->allocator;
    const tg_glsl_file file = {decode(allocator, bytes, size, pre->error), 0};
    if (!file.text) {
        return TG_FAIL_IN_FILE(pre->error, path);
    }
    if (tg_names_add(allocator, &pre->writer.text->files, path) == TG_NONE || !TG_PUSH(allocator, &pre->files, file)) {
        tg_free(allocator, file.text);
        return TG_FAIL_FILE(pre->error, THRONG_ERROR_MEMORY, path, "out of memory");
    }
    const char *unclosed = blank_comments(file.text);
    return !unclosed || TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "%s:%u: a comment starts here and is never closed",
                                path, tg_place_in_text(file.text, unclosed).line);
}

static const char *path_of(const tg_preprocessor *pre, uint32_t level) {
    return pre->writer.text->files.texts.items[pre->open[level].file];
}

static void stop(tg_preprocessor *pre) {
    pre->failed = true;
    pre->token = (tg_token){"", 0};
}

void tg_preprocessor_fail(tg_preprocessor *pre) {
    if (!pre->failed) {
        const char *text = pre->files.items[pre->open[pre->includes].file].text;
        tg_name_place(pre->error, path_of(pre, pre->includes), tg_place_in_text(text, pre->token.at).line, 0);
        stop(pre);
    }
}

/* Copies the present file up to `from`, and then leaves out all but the line ends up to `to`. */
static void copy_text(tg_preprocessor *pre, const char *from, const char *to) {
    tg_open_file *open = &pre->open[pre->includes];
    const uint32_t lines = pre->writer.lines;
    tg_write_glsl(&pre->writer, open->written, from);
    for (; from < to; from++) {
        tg_write_glsl(&pre->writer, from, from + (*from == '\n'));
    }
    open->written = to;
    open->line += pre->writer.lines - lines;
}

static void open_file(tg_preprocessor *pre, uint32_t file) {
    pre->token = (tg_token){pre->files.items[file].text, 0};
    pre->open[pre->includes] = (tg_open_file){file, pre->token.at, 1, pre->nesting};
    tg_mark_origin(&pre->writer, 0, path_of(pre, pre->includes), 1);
}

/* ---- Includes ---- */

static bool check_for_cycle(tg_preprocessor *pre, uint32_t file, const char *path) {
    uint32_t level = 0;
    while (level <= pre->includes && pre->open[level].file != file) {
        level++;
    }
    if (level > pre->includes) {
        return true;
    }
    tg_set_error(pre->error, THRONG_ERROR_FORMAT, "an include cycle: ");
    for (; level <= pre->includes; level++) {
        tg_set_error(pre->error, THRONG_ERROR_FORMAT, "%s%s -> ", pre->error->message, path_of(pre, level));
    }
    return TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "%s%s", pre->error->message, path);
}

static bool read_file(tg_preprocessor *pre, const char *path) {
    tg_bytes bytes;
    if (!tg_files_read(pre->reader->files, path, pre->reader->deps, &bytes, pre->error)) {
        return false;
    }
    const bool added = add_file(pre, path, bytes.data, bytes.size);
    tg_free(pre->reader->allocator, bytes.data);
    return added;
}

/* A shader gets each file once. Which #include gives it may depend on conditions, so each copy has a guard. */
static bool include(tg_preprocessor *pre, const char *path) {
    const tg_condition condition = pre->conditions[pre->nesting];
    const uint32_t file = TG_MIN(tg_names_find(&pre->writer.text->files, path), pre->files.count);
    if (!check_for_cycle(pre, file, path) || (file == pre->files.count && !read_file(pre, path))) {
        return false;
    }
    tg_glsl_file *found = &pre->files.items[file];
    const uint8_t targets = condition.now & ~found->included_for;
    if (!targets) {
        return true;
    }
    if (pre->includes == TG_MAX_INCLUDE_DEPTH || file > MAX_FILES ||
        pre->writer.size + strlen(found->text) > MAX_TEXT_MIB * TG_MIB) {
        return TG_FAIL(pre->error, THRONG_ERROR_LIMIT, "%s: includes may nest %d deep, and come to %d files and %d MiB",
                       path, TG_MAX_INCLUDE_DEPTH, MAX_FILES, MAX_TEXT_MIB);
    }
    found->included_for |= condition.unsure ? 0 : targets;
    pre->conditions[++pre->nesting] = (tg_condition){targets, .unsure = condition.unsure};
    pre->includes++;
    tg_print_glsl(&pre->writer, "#ifndef TgFile%u\n#define TgFile%u\n", file, file);
    open_file(pre, file);
    return true;
}

static bool read_include(tg_preprocessor *pre, tg_token quote, const char *end) {
    char name[TG_MESSAGE_SIZE];
    const size_t length = quote.at < end && *quote.at == '"' ? strcspn(quote.at + 1, "\"\n") : 0;
    if (!length || length >= sizeof name || quote.at[length + 1] != '"' ||
        tg_token_from(quote.at + length + 2).at < end) {
        return TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "expected #include \"path\", alone on its line");
    }
    memcpy(name, quote.at + 1, length);
    name[length] = 0;
    char *path = tg_path_beside(pre->reader->allocator, path_of(pre, pre->includes), name);
    const bool included = path ? include(pre, path) : TG_FAIL_MEMORY(pre->error);
    tg_free(pre->reader->allocator, path);
    return included;
}

static bool close_include(tg_preprocessor *pre) {
    if (pre->nesting-- != pre->open[pre->includes].nesting) {
        return TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "the file ends without an #endif");
    }
    const tg_open_file *outer = &pre->open[--pre->includes];
    tg_print_glsl(&pre->writer, " \n#endif");
    tg_mark_origin(&pre->writer, 0, path_of(pre, pre->includes), outer->line);
    pre->token = (tg_token){outer->written, 0};
    return true;
}

/* ---- Other directives ---- */

/* Starts a branch for those of the shaders left whose test passes. `kind` is the directive's name. */
static void start_branch(tg_preprocessor *pre, tg_token kind, const char *end) {
    tg_condition *condition = &pre->conditions[pre->nesting];
    const tg_token first = tg_token_after(kind);
    const bool negated = tg_token_is(kind, "ifndef");
    const uint8_t left = condition->later;
    condition->now = condition->later = 0;
    condition->off = condition[-1].off || (tg_token_is(first, "0") && tg_token_after(first).at >= end);
    for (uint8_t target = 1; target <= left; target *= 2) {
        tg_expansion test;
        int32_t value = 0;
        tg_expansion_start(&test, &pre->macros, target, first.at, end);
        if (!(left & target)) {
            continue;
        }
        if (negated || tg_token_is(kind, "ifdef")) {
            value = (tg_find_macro(&test, first) != NULL) != negated;
        } else if (!tg_evaluate(&test, true, &value)) {
            test.unsure = true;
        }
        condition->now |= value || test.unsure ? target : 0;
        condition->later |= !value || test.unsure ? target : 0;
        condition->unsure |= test.unsure;
    }
}

/* Passes over any other directive. */
static bool read_condition(tg_preprocessor *pre, tg_token kind, const char *end) {
    tg_condition *top = &pre->conditions[pre->nesting];
    const bool is_else = tg_token_is(kind, "else");
    if (tg_token_is(kind, "if") || tg_token_is(kind, "ifdef") || tg_token_is(kind, "ifndef")) {
        if (pre->nesting - pre->includes == TG_MAX_CONDITION_DEPTH) {
            return TG_FAIL(pre->error, THRONG_ERROR_LIMIT, "conditions nest more than %d deep", TG_MAX_CONDITION_DEPTH);
        }
        pre->conditions[++pre->nesting] = (tg_condition){0, top->now, top->unsure, .depth = pre->depth};
        start_branch(pre, kind, end);
    } else if (is_else || tg_token_is(kind, "elif") || tg_token_is(kind, "endif")) {
        if (pre->nesting == pre->open[pre->includes].nesting) {
            return TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "#%.*s has no #if", (int)kind.length, kind.at);
        }
        if (is_else) {
            *top = (tg_condition){top->later, 0, top->unsure, top[-1].off, top->depth};
        } else if (tg_token_is(kind, "elif")) {
            start_branch(pre, kind, end);
        } else {
            pre->nesting--;
            return true;
        }
        pre->depth = top->now ? top->depth : pre->depth;
    }
    return true;
}

static bool read_margin(tg_preprocessor *pre, tg_token word, const char *end) {
    double margin = -1;
    const char *number = tg_token_after(word).at;
    if (!tg_token_is(word, "margin") || number > end || !tg_scan_number(&number, &margin) || margin < 0 ||
        margin > MAX_MARGIN) {
        return TG_FAIL(pre->error, THRONG_ERROR_FORMAT, "expected '#pragma throng margin' and a number from 0 to %d",
                       MAX_MARGIN);
    }
    if (tg_live_targets(pre) & TG_FOR_SPRITES) {
        pre->writer.text->margin = TG_MAX(pre->writer.text->margin, (float)margin);
    }
    return true;
}

/* The driver is not shown those that Throng acts on, nor #version, which the backend supplies. */
static bool read_directive(tg_preprocessor *pre) {
    const tg_condition condition = pre->conditions[pre->nesting];
    const char *end = tg_directive_end(pre->token.at);
    const tg_token none = {end, 0};
    tg_token kind = tg_token_after(pre->token);
    tg_token name = tg_token_after(kind);
    kind = kind.at < end ? kind : none;
    name = name.at < end ? name : none;
    const bool includes = tg_token_is(kind, "include");
    const bool pragma = tg_token_is(kind, "pragma");
    const bool ours = pragma && tg_token_is(name, "throng");
    const bool defines = tg_token_is(kind, "define");
    if (includes || ours || (pragma && tg_token_is(name, "once")) || tg_token_is(kind, "version") ||
        tg_token_is(name, "GL_GOOGLE_include_directive")) {
        copy_text(pre, pre->token.at, end);
    }
    const uint32_t level = pre->includes;
    if (condition.now && name.length && (defines || tg_token_is(kind, "undef"))) {
        pre->writer.out_of_memory |= !tg_define_macro(pre->reader->allocator, &pre->macros, name, defines ? end : NULL,
                                                      condition.now, condition.unsure);
    } else if (condition.now && includes ? !read_include(pre, name, end)
               : condition.now && ours   ? !read_margin(pre, tg_token_after(name), end)
                                         : !read_condition(pre, kind, end)) {
        return false;
    }
    pre->token = level == pre->includes ? none : pre->token;
    return true;
}

/* ---- Tokens ---- */

void tg_preprocessor_advance(tg_preprocessor *pre) {
    pre->depth += tg_live_targets(pre) ? tg_token_nesting(pre->token) * (pre->token.length != 0) : 0;
    while (!pre->failed) {
        bool read = true;
        pre->token = tg_token_after(pre->token);
        if (*pre->token.at == '#') {
            read = read_directive(pre);
        } else if (!pre->token.length) {
            copy_text(pre, pre->token.at, pre->token.at);
            if (!pre->includes) {
                return;
            }
            read = close_include(pre);
        } else if (!pre->conditions[pre->nesting].off) {
            return;
        }
        if (!read) {
            tg_preprocessor_fail(pre);
        }
    }
}

void tg_preprocessor_start(tg_preprocessor *pre, const tg_reader *reader, const char *path, const uint8_t *bytes,
                           size_t size, tg_material_text *text, tg_error *error) {
    static const struct {
        char definition[16];
        uint8_t targets;
    } built_in[] = {{"THRONG_CROWD", TG_FOR_CROWDS},
                    {"GL_ES 1", TG_FOR_GLES},
                    {"__VERSION__ 330", TG_FOR_ALL},
                    {"__VERSION__ 300", TG_FOR_GLES}};
    *pre = (tg_preprocessor){reader, error, .writer = {reader->allocator, .text = text},
                             .conditions = {{.now = TG_FOR_ALL}}};
    if (!add_file(pre, path, bytes, size)) {
        stop(pre);
        return;
    }
    for (size_t i = 0; i < TG_COUNT(built_in); i++) {
        const char *definition = built_in[i].definition;
        pre->writer.out_of_memory |= !tg_define_macro(reader->allocator, &pre->macros, tg_token_from(definition),
                                                      definition + strlen(definition), built_in[i].targets, false);
    }
    open_file(pre, 0);
    tg_preprocessor_advance(pre);
}

void tg_preprocessor_release(tg_preprocessor *pre) {
    for (uint32_t i = 0; i < pre->files.count; i++) {
        tg_free(pre->reader->allocator, pre->files.items[i].text);
    }
    TG_RELEASE(pre->reader->allocator, &pre->files);
    tg_macros_release(pre->reader->allocator, &pre->macros);
}

int32_t tg_largest_value(tg_preprocessor *pre, uint8_t targets, const char *at, const char *end) {
    int32_t largest = -1;
    for (uint8_t target = 1; target <= targets; target *= 2) {
        tg_expansion expansion;
        int32_t value;
        tg_expansion_start(&expansion, &pre->macros, target, at, end);
        if (targets & target && tg_evaluate(&expansion, false, &value)) {
            largest = TG_MAX(largest, value);
        }
    }
    return largest;
}
