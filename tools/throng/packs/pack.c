/* throng pack: from files and folders to one file that mounts in their place. */
#include "command.h"
#include "depfile.h"
#include "shaders.h"

#include "bake/packing/packer.h"
#include "base/thread.h"
#include "common/overwrite.h"
#include "common/pattern.h"
#include "common/progress.h"
#include "common/terminal.h"
#include "files/path.h"
#include "files/save.h"
#include "formats/assimp/assimp.h"
#include "formats/pack/mount.h"
#include "formats/text.h"
#include "precompile/precompile.h"

#include <stdlib.h>

typedef struct request {
    const char *output, *depfile, *root, *glyphs;
    cli_list logs, excluded, copied, choices, glyph_sizes, shader_formats, groups;
    int page_size, mip_levels, gutter, jobs;
    bool bake_fonts, distance_fields, has_mip_levels, lean, fresh, quiet;
} request;

typedef struct session {
    const cli *line;
    const request *asked;
    source from; /* where the art is read */
    source disk;
    tg_names paths;
    char root[TG_PATH_SIZE];
    TG_ARRAY(tg_usage) logs;
    shader_request shaders;
    char *glyph_text;
    float glyph_sizes[CLI_LONGEST_LIST];
    bool excludes_used[CLI_LONGEST_LIST], copies_used[CLI_LONGEST_LIST];
    progress_bar bar;
    tg_error error;
} session;

/* ---- Messages and progress ---- */

static void show_packing(void *user, const char *name, double fraction) {
    show_progress(&((session *)user)->bar, "packing", name, fraction);
}

static void show_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    clear_progress(&((session *)user)->bar);
    print_sanitized(stderr, "warning: %s\n", message);
}

static void show_error(void *user, const char *message) {
    clear_progress(&((session *)user)->bar);
    print_sanitized(stderr, "error: %s\n", message);
}

static void show_undrawn(void *user, const char *sheet, const char *image) {
    clear_progress(&((session *)user)->bar);
    print_sanitized(stdout, "never drawn: %s: %s\n", sheet, TG_OR(image, "(every image)"));
}

/* The arguments for "%u thing%s". */
#define COUNTED(count) count, plural(count)

static void summarize(const session *run, const tg_pack_job *job, size_t size) {
    const tg_pack_report *report = &job->report;
    printf("%s: %zu bytes; %u sheet%s, %u distinct image%s, %u model%s; %u file%s, %u unchanged\n", run->asked->output,
           size, COUNTED(report->sheets), COUNTED(report->images), COUNTED(report->models), COUNTED(report->files),
           report->reused);
    if (report->maps || report->fonts) {
        printf("%u map%s, %u font%s; %u glyph%s baked\n", COUNTED(report->maps), COUNTED(report->fonts),
               COUNTED(report->glyphs));
    }
    if (run->shaders.formats) {
        printf("%u material%s and %u group%s compiled\n", COUNTED(run->shaders.materials),
               COUNTED(run->shaders.group_count));
    }
    if (job->log_count) {
        printf("%u page%s of %u pixels, %.0f%% full; %u section%s; %u image%s never drawn\n", COUNTED(report->pages),
               job->page_size, report->occupancy * 100, COUNTED(report->sections), COUNTED(report->never_drawn));
    }
}

/* ---- What goes in ---- */

/* As shells complete a path: "./wip" is the one at the root, and "wip/" is "wip". */
static bool matches(const char *given, const char *name) {
    const char *from_root = strncmp(given, "./", 2) == 0 ? given + 2 : *given == '/' ? given + 1 : given;
    char pattern[TG_PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%.*s", (int)strlen(from_root) - tg_path_ends_with(from_root, "/"), from_root);
    return pattern_matches(pattern, name) || (from_root == given && pattern_matches(pattern, tg_path_name(name)));
}

static bool matches_any(const cli_list *patterns, const char *name) {
    bool any = false;
    for (int i = 0; i < patterns->count; i++) {
        any = any || matches(patterns->items[i], name);
    }
    return any;
}

static void note_patterns_used(void *user, const char *name) {
    session *run = user;
    for (int i = 0; i < run->asked->excluded.count; i++) {
        run->excludes_used[i] |= matches(run->asked->excluded.items[i], name);
    }
    for (int i = 0; i < run->asked->copied.count; i++) {
        run->copies_used[i] |= matches(run->asked->copied.items[i], name);
    }
}

static void warn_of_unused(const char *option, const cli_list *patterns, const bool *used) {
    for (int i = 0; i < patterns->count; i++) {
        if (!used[i]) {
            fprintf(stderr, "warning: --%s \"%s\" matches no name, and no path from the pack's root\n", option,
                    patterns->items[i]);
        }
    }
}

static bool is_same_file(const char *path, const char *other) {
    return other && strcmp(tg_path_name(path), tg_path_name(other)) == 0 && system_is_same_file(path, other);
}

static tg_pack_action action_for(void *user, const char *path, const char *name) {
    const request *asked = ((const session *)user)->asked;
    bool own =
        is_same_file(path, asked->output) || is_same_file(path, asked->depfile) || is_same_file(path, asked->glyphs);
    for (int i = 0; i < asked->logs.count; i++) {
        own = own || is_same_file(path, asked->logs.items[i]);
    }
    return own || matches_any(&asked->excluded, name) ? TG_EXCLUDE
           : matches_any(&asked->copied, name)        ? TG_COPY
                                                      : TG_CONVERT;
}

static void cut_to_folder(char *path) {
    path[tg_path_folder_length(path)] = 0;
    tg_path_normalize_in_place(path);
}

/* Takes `path` over. */
static bool add_path(session *run, char *path) {
    bool added =
        path && strlen(path) < TG_PATH_SIZE - 1 && tg_names_add(&run->from.allocator, &run->paths, path) != TG_NONE;
    tg_free(&run->from.allocator, path);
    return added || TG_FAIL(&run->error, THRONG_ERROR_ARGUMENT, "a path is too long, or memory has run out");
}

/* One folder is the root itself. Otherwise the root is the deepest folder that holds every path. Links are not
 * followed, since a pack keeps the names that the game uses. */
static bool find_root(session *run) {
    if (run->line->argument_count == 1 && !run->asked->root) {
        tg_path_copy(run->root, sizeof run->root, run->from.path);
        if (tg_files_kind(run->from.reader.files, run->root, NULL) != THRONG_FILE_FOLDER) {
            cut_to_folder(run->root);
        }
        return add_path(run, tg_copy_text(&run->from.allocator, run->from.path));
    }
    for (int i = 0; i < run->line->argument_count; i++) {
        if (!add_path(run, system_absolute_path(&run->from.allocator, run->line->arguments[i]))) {
            return false;
        }
    }
    char *given = run->asked->root ? system_absolute_path(&run->from.allocator, run->asked->root) : NULL;
    tg_path_copy(run->root, sizeof run->root, TG_OR(given, run->paths.texts.items[0]));
    tg_free(&run->from.allocator, given);
    if (!run->asked->root && tg_os_status(run->root).kind != THRONG_FILE_FOLDER) {
        cut_to_folder(run->root);
    }
    for (uint32_t i = 0; !run->asked->root && i < run->paths.texts.count; i++) {
        while (!tg_path_within(run->root, run->paths.texts.items[i])) {
            if (run->root[tg_path_root_length(run->root)] == 0) {
                return TG_FAIL(&run->error, THRONG_ERROR_ARGUMENT, "%s: it is on another drive than %s",
                               run->line->arguments[i], run->line->arguments[0]);
            }
            cut_to_folder(run->root);
        }
    }
    return true;
}

static bool read_logs(session *run) {
    for (int i = 0; i < run->asked->logs.count; i++) {
        if (!(TG_PUSH(&run->disk.allocator, &run->logs, (tg_usage){0}) || TG_FAIL_MEMORY(&run->error)) ||
            !tg_read_usage(&run->disk.reader, run->asked->logs.items[i], &run->logs.items[i], &run->error)) {
            return false;
        }
    }
    return true;
}

static bool read_glyph_text(session *run) {
    const char *path = run->asked->glyphs;
    tg_bytes file;
    if (!path || !tg_files_read(run->disk.reader.files, path, NULL, &file, &run->error)) {
        return !path;
    }
    run->glyph_text = tg_decode_text(&run->disk.allocator, file.data, file.size, &run->error);
    tg_free(&run->disk.allocator, file.data);
    return run->glyph_text || TG_FAIL_IN_FILE(&run->error, path);
}

/* With no size and no log, a given text is baked at the size of a plain style. */
static tg_font_baking baking_of(const session *run) {
    static const float plain_size = 16;
    const request *asked = run->asked;
    const bool unsized = !asked->glyph_sizes.count && !asked->distance_fields && !run->logs.count;
    return (tg_font_baking){.logs = run->logs.items,
                            .log_count = run->logs.count,
                            .text = run->glyph_text,
                            .sizes = unsized ? &plain_size : run->glyph_sizes,
                            .size_count = unsized ? 1 : (uint32_t)asked->glyph_sizes.count,
                            .distance = asked->distance_fields};
}

static bool is_page_size(uint32_t size) {
    return size >= 64 && size <= 8192 && (size & (size - 1)) == 0;
}

/* Pages suit the game that wrote the first log, unless told otherwise. */
static void choose_pages(const session *run, tg_pack_job *job) {
    const request *asked = run->asked;
    tg_usage first = run->logs.count ? run->logs.items[0] : (tg_usage){0};
    job->page_size = TG_OR((uint32_t)asked->page_size, is_page_size(first.page_size) ? first.page_size : 1024);
    job->mip_levels = asked->has_mip_levels ? (uint32_t)asked->mip_levels : TG_MIN(first.mip_levels, 4);
    job->gutter = (uint32_t)asked->gutter;
}

/* ---- Packing ---- */

static bool write_depfile(session *run, tg_names *inputs) {
    const throng_allocator *allocator = &run->from.allocator;
    if (run->from.archive) {
        tg_names_release(allocator, inputs);
    }
    bool ok = !run->from.archive || tg_names_add(allocator, inputs, run->from.archive) != TG_NONE;
    for (int i = 0; ok && i < run->asked->logs.count; i++) {
        ok = tg_names_add(allocator, inputs, run->asked->logs.items[i]) != TG_NONE;
    }
    ok = ok && (!run->asked->glyphs || tg_names_add(allocator, inputs, run->asked->glyphs) != TG_NONE);
    return ok ? save_depfile(allocator, run->asked->depfile, run->asked->output, inputs, &run->error)
              : TG_FAIL_MEMORY(&run->error);
}

static bool add_shaders(const tg_pack_job *job, const tg_names *paths, tg_pack_writer *writer, tg_error *error) {
    session *run = job->user;
    return PACKS_SHADERS && add_compiled_shaders(job, &run->shaders, paths, writer, error);
}

static bool make_and_save(session *run, tg_jobs *jobs) {
    const request *asked = run->asked;
    tg_pack_file earlier;
    bool has_earlier = !asked->fresh && tg_pack_file_open(&earlier, &run->from.allocator, asked->output, &run->error);
    const tg_font_baking baking = baking_of(run);
    tg_pack_job job = {.reader = &run->from.reader,
                       .root = run->root,
                       .paths = (const char *const *)run->paths.texts.items,
                       .path_count = run->paths.texts.count,
                       .jobs = jobs,
                       .foreign = TG_ASSIMP_DECODER,
                       .earlier = has_earlier ? &earlier.pack : NULL,
                       .lean = asked->lean,
                       .choices = asked->choices.items,
                       .choice_count = (uint32_t)asked->choices.count,
                       .logs = run->logs.items,
                       .log_count = run->logs.count,
                       .baking = asked->bake_fonts || asked->glyphs ? &baking : NULL,
                       .action_for = action_for,
                       .on_path = note_patterns_used,
                       .progress = run->bar.terminal && !asked->quiet ? show_packing : NULL,
                       .on_file_error = show_error,
                       .never_drawn = asked->quiet ? NULL : show_undrawn,
                       .add_entries = run->shaders.formats ? add_shaders : NULL,
                       .user = run};
    choose_pages(run, &job);
    tg_bytes file = {0};
    bool made = tg_make_pack(&job, &file, &run->error);
    if (has_earlier) {
        tg_pack_file_close(&earlier); /* Windows replaces a file in one step only while nobody has it open */
    }
    bool saved = made && (!asked->depfile || write_depfile(run, &job.report.inputs)) &&
                 tg_save_file(asked->output, file.data, file.size, &run->error);
    clear_progress(&run->bar);
    if (saved) {
        warn_of_unused("exclude", &asked->excluded, run->excludes_used);
        warn_of_unused("copy", &asked->copied, run->copies_used);
    }
    if (saved && !asked->quiet) {
        summarize(run, &job, file.size);
    }
    tg_free(&run->from.allocator, file.data);
    tg_names_release(&run->from.allocator, &job.report.inputs);
    return saved;
}

static bool pack(session *run) {
    const request *asked = run->asked;
    run->from.reader.warn = show_warning;
    run->from.reader.user = run;
    if (run->from.archive && system_is_same_file(run->from.archive, asked->output)) {
        return TG_FAIL(&run->error, THRONG_ERROR_ARGUMENT, "%s: the art is in it, so choose another output",
                       asked->output);
    }
    if (!check_output_kind(asked->output, source_is_pack, "a pack of art", &run->error) ||
        (asked->depfile && !check_output_kind(asked->depfile, is_depfile, "a depfile", &run->error)) ||
        !find_root(run) || !read_logs(run) || !read_glyph_text(run)) {
        return false;
    }
    int workers = TG_OR(asked->jobs, tg_core_count()) - 1;
    tg_jobs *jobs = tg_jobs_create(&run->from.allocator, &(throng_jobs){.workers = TG_OR(workers, THRONG_NO_THREADS)});
    if (!jobs) {
        return TG_FAIL_MEMORY(&run->error);
    }
    bool saved = make_and_save(run, jobs);
    tg_jobs_destroy(jobs);
    return saved;
}

/* Returns a status. */
static int check_baking(session *run) {
    const request *asked = run->asked;
    if (asked->bake_fonts && !asked->logs.count && !asked->glyphs) {
        return cli_bad_usage(run->line, "--bake-fonts needs --usage or --glyphs, to know what to bake");
    }
    if (!asked->glyphs && (asked->glyph_sizes.count || asked->distance_fields)) {
        return cli_bad_usage(run->line, "--glyph-size and --distance-fields need --glyphs");
    }
    if (!THRONG_WITH_TEXT && (asked->bake_fonts || asked->glyphs)) {
        return cli_bad_usage(run->line, "this build bakes no fonts, since THRONG_WITH_TEXT is off");
    }
    for (int i = 0; i < asked->glyph_sizes.count; i++) {
        char *end;
        run->glyph_sizes[i] = strtof(asked->glyph_sizes.items[i], &end);
        if (*end || !(run->glyph_sizes[i] >= 1 && run->glyph_sizes[i] <= TG_MAX_GLYPH_SIZE)) {
            return cli_bad_usage(run->line, "--glyph-size takes a number from 1 to %d, not \"%s\"", TG_MAX_GLYPH_SIZE,
                                 asked->glyph_sizes.items[i]);
        }
    }
    return CLI_SUCCESS;
}

/* Returns a status. */
static int check_shaders(session *run) {
    const request *asked = run->asked;
    run->shaders = (shader_request){.groups = asked->groups.items, .group_count = (uint32_t)asked->groups.count};
    for (int i = 0; i < asked->shader_formats.count; i++) {
        const uint32_t format = tg_shader_formats_named(asked->shader_formats.items[i]);
        if (!format) {
            return cli_bad_usage(run->line, "--shaders takes spirv or msl, not \"%s\"", asked->shader_formats.items[i]);
        }
        run->shaders.formats |= format;
    }
    if (asked->groups.count && !run->shaders.formats) {
        return cli_bad_usage(run->line, "--group needs --shaders");
    }
    if (run->shaders.formats && !PACKS_SHADERS) {
        return cli_bad_usage(run->line, "this build compiles no shaders: that needs THRONG_WITH_SDL_GPU and "
                                        "THRONG_WITH_SHADER_COMPILER, with no feature of drawing turned off");
    }
    return CLI_SUCCESS;
}

static int start(const cli *line, const request *asked) {
    if (asked->page_size && !is_page_size((uint32_t)asked->page_size)) {
        return cli_bad_usage(line, "--page-size must be a power of two from 64 to 8192");
    }
    if (asked->depfile && strcmp(asked->depfile, asked->output) == 0) {
        return cli_bad_usage(line, "--depfile needs a name other than the output's");
    }
    for (int i = 0; i < line->argument_count; i++) {
        if (is_same_file(line->arguments[i], asked->output)) {
            return cli_bad_usage(line, "the output would replace %s", line->arguments[i]);
        }
    }
    session run = {.line = line, .asked = asked, .bar.terminal = system_stderr_is_terminal()};
    int status = check_baking(&run);
    status = status == CLI_SUCCESS ? check_shaders(&run) : status;
    if (status != CLI_SUCCESS) {
        return status;
    }
    bool alone = line->argument_count == 1 && !asked->root;
    bool ok = source_open(&run.disk, ".", &run.error) &&
              source_open(&run.from, alone ? line->arguments[0] : ".", &run.error) && pack(&run);
    for (uint32_t i = 0; i < run.logs.count; i++) {
        tg_usage_release(&run.logs.items[i]);
    }
    throng_allocator allocator = tg_system_allocator();
    TG_RELEASE(&allocator, &run.logs);
    tg_free(&allocator, run.glyph_text);
    tg_names_release(&allocator, &run.paths);
    source_close(&run.from);
    source_close(&run.disk);
    return ok ? CLI_SUCCESS : cli_bad_input(&run.error);
}

COMMAND(pack) {
    request asked = {0};
    const cli_option options[] = {
        {"output", "OUT.throng", "where to write", .letter = 'o', .text = &asked.output, .required = true},
        {"usage", "LOG", "make pages and prefetch lists from a usage log, and list what it never drew",
         .list = &asked.logs},
        {"root", "FOLDER", "name the files from this folder", .text = &asked.root},
        {"exclude", "PATTERN", "leave out the files and folders that match", .list = &asked.excluded},
        {"copy", "PATTERN", "store the files that match as they are", .list = &asked.copied},
        {"layers", "FILE#NAMES", "add a choice of Aseprite layers that the game loads and no log has seen",
         .list = &asked.choices},
        {"lean", NULL, "leave out files that another refers to, such as an atlas's picture", .flag = &asked.lean},
        {"bake-fonts", NULL, "replace each outline font with the glyphs that the logs saw", .flag = &asked.bake_fonts},
        {"glyphs", "FILE", "the same, with all that a text file needs besides", .text = &asked.glyphs},
        {"glyph-size", "PIXELS", "an em to bake that text at (those in the logs, or else 16)",
         .list = &asked.glyph_sizes},
        {"distance-fields", NULL, "bake that text's distance fields, which serve every size",
         .flag = &asked.distance_fields},
        {"shaders", "FORMAT", "compile the materials for SDL's GPU API: spirv for Vulkan, or msl for Metal",
         .list = &asked.shader_formats},
        {"group", "FILE,FILE...", "compile a group of materials too, named from the pack's root",
         .list = &asked.groups},
        {"page-size", "N", "the side of a page (as in the first log)", .integer = &asked.page_size, .least = 64,
         .most = 8192},
        {"mip-levels", "N", "align the pages for this many halvings (as in the first log)",
         .integer = &asked.mip_levels, .most = 4, .given = &asked.has_mip_levels},
        {"gutter", "N", "pixels between images on a page; Throng needs none (0)", .integer = &asked.gutter, .most = 32},
        {"depfile", "FILE", "write what the pack was made from, for Make or Ninja", .text = &asked.depfile},
        {"jobs", "N", "how many threads to use (one a core)", .letter = 'j', .integer = &asked.jobs, .least = 1,
         .most = 256},
        {"fresh", NULL, "reuse nothing from the pack that is there", .flag = &asked.fresh},
        {"quiet", NULL, "print only warnings and errors", .letter = 'q', .flag = &asked.quiet},
    };
    cli line = {
        .program = "throng pack",
        .usage = "PATH... -o OUT.throng [--usage LOG]... [OPTION]...",
        .about =
            "Makes one file that mounts in place of a folder. Sheets and maps are flattened, models baked and other "
            "files copied.\nWith several paths, that folder is the deepest that holds them all.",
        .options = options,
        .option_count = TG_COUNT(options),
        .argument = "PATH",
        .many = true};
    return cli_parse(&line, argc, argv) ? start(&line, &asked) : line.status;
}
