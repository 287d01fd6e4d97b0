/* throng slice: writes a sheet file for a picture, or brings one up to date. */
#include "command.h"
#include "common/json_layout.h"
#include "common/json_patch.h"
#include "common/slice_edit.h"
#include "common/terminal.h"
#include "files/save.h"
#include "formats/sequences.h"

#include <stdio.h>

typedef struct slice_job {
    source to; /* its reader keeps warnings back */
    tg_bytes old_bytes;
    tg_json old; /* zeroed for a new file */
    slice_edit edit;
    tg_names warnings;
    tg_error error;
} slice_job;

static void keep_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    slice_job *job = user;
    if (tg_names_add(&job->to.allocator, &job->warnings, message) == TG_NONE) {
        print_sanitized(stderr, "warning: %s\n", message);
    }
}

static bool read_old_file(slice_job *job) {
    const tg_reader *reader = &job->to.reader;
    const char *path = job->to.path;
    tg_error *error = &job->error;
    if (!tg_files_read(reader->files, path, NULL, &job->old_bytes, error)) {
        return error->code == THRONG_ERROR_NOT_FOUND;
    }
    bool ok = tg_json_decode(reader, path, job->old_bytes.data, job->old_bytes.size, &job->old, error) &&
              (tg_is_sheet_file(&job->old) || TG_FAIL(error, THRONG_ERROR_FORMAT, "%s: it is some other JSON", path)) &&
              (!job->old.repeats_keys || TG_FAIL(error, THRONG_ERROR_FORMAT, "%s: a key is repeated", path)) &&
              tg_validate_sheet_file(&job->old, error);
    return ok || TG_FAIL_IN(error, "the output exists but cannot be read as a sheet file, so it is left alone");
}

/* Loads the edited JSON just as a game would, and so is told of each sprite. */
static bool find_sprites(slice_job *job) {
    slice_edit *edit = &job->edit;
    /* It has no text yet, and so no line numbers, which is also how a file with repeated keys is treated. */
    tg_json edited = {&job->to.reader, job->to.path, "", edit->root, .repeats_keys = true};
    if (!try_sheet_file(&edited, &(tg_sprite_listener){.on_sprite = record_sprite, .user = edit}, &job->error)) {
        /* Where the file has the same fault as it stands, the message can give the line. */
        tg_error placed;
        if (job->old.root && !try_sheet_file(&job->old, NULL, &placed) && tg_is_same_failure(&placed, &job->error)) {
            job->error = placed;
        }
        return false;
    }
    return edit->found ||
           TG_FAIL(&job->error, THRONG_ERROR_FORMAT, "%s: no sprites were found in it%s", edit->request->art,
                   json_object_get(edit->source, "slice") ? "" : "; does the template say how to slice it?");
}

/* UTF-8 is kept byte for byte, and any other encoding becomes UTF-8. */
static const char *old_text(const slice_job *job) {
    const char *bytes = (const char *)job->old_bytes.data;
    return strlen(bytes) == job->old_bytes.size ? bytes : job->old.text;
}

/* A file that would say the same is not touched, so that no game reloads it. Any other keeps its author's layout. */
static bool save(slice_job *job) {
    if (json_equal(job->old.root, job->edit.root)) {
        return true;
    }
    char *text = job->old.root ? json_patch(&job->to.allocator, old_text(job), job->old.root, job->edit.root)
                               : json_format(&job->to.allocator, job->edit.root, "\n");
    bool ok = text ? tg_save_file(job->to.path, text, strlen(text), &job->error) : TG_FAIL_MEMORY(&job->error);
    tg_free(&job->to.allocator, text);
    return ok;
}

static bool slice(slice_job *job) {
    slice_edit *edit = &job->edit;
    if (job->to.archive) {
        return TG_FAIL(&job->error, THRONG_ERROR_ARGUMENT, "%s: it is, or is inside, a zip", edit->request->output);
    }
    if (!read_old_file(job)) {
        return false;
    }
    edit->root =
        job->old.root ? json_deep_copy(job->old.root) : json_pack("{si}", "throng_sheet", TG_SHEET_FILE_VERSION);
    edit->sprites = json_array();
    edit->rows = json_array();
    return ((edit->root && edit->sprites && edit->rows) || TG_FAIL_MEMORY(&job->error)) && point_at_art(edit) &&
           find_sprites(job) && store_sprites(edit) && save(job);
}

static void summarize(const slice_job *job) {
    const slice_edit *edit = &job->edit;
    printf("%s: %u sprite%s", edit->request->output, edit->found, plural(edit->found));
    if (edit->wants_rows) {
        printf(" in %zu row%s", json_array_size(edit->rows), plural(json_array_size(edit->rows)));
    } else {
        printf(", %u new, %u gone", edit->added, edit->gone);
    }
    if (edit->repointed) {
        printf(", now from %s", edit->request->art);
    }
    printf("\n");
}

static bool loads(const source *disk, const char *path) {
    tg_reader reader = disk->reader;
    reader.warn = NULL;
    tg_sheet sheet;
    tg_error ignored;
    bool read = tg_read_sheet(&reader, path, &sheet, &ignored);
    if (read) {
        tg_sheet_release(&sheet);
    }
    return read;
}

/* A sheet file's paths lead from the folder that it is opened in, and links give it two. Its own is the one to write
 * them for, unless the file shows that they were written for the other. */
static const char *choose_output(const char *given, char real[TG_PATH_SIZE]) {
    bool is_link = tg_os_link_target(given, real);
    char resolved[TG_PATH_SIZE];
    source disk;
    tg_error ignored;
    if (!tg_os_resolve(given, resolved) || !source_open(&disk, ".", &ignored)) {
        return is_link ? real : given;
    }
    memcpy(real, resolved, strlen(resolved) + 1);
    char *absolute = system_absolute_path(&disk.allocator, given);
    bool use_real = false;
    if (absolute && strcmp(absolute, real) != 0) {
        use_real = is_link ? loads(&disk, real) || !loads(&disk, given) : !loads(&disk, given) && loads(&disk, real);
    }
    tg_free(&disk.allocator, absolute);
    source_close(&disk);
    return use_real ? real : given;
}

static int run(const slice_request *request) {
    slice_job job = {0};
    if (!source_open(&job.to, request->output, &job.error)) {
        return cli_bad_input(&job.error);
    }
    job.to.reader.pedantic = true;
    job.to.reader.warn = keep_warning;
    job.to.reader.user = &job;
    job.edit = (slice_edit){.allocator = &job.to.allocator, .request = request, .error = &job.error};
    bool ok = slice(&job);
    for (uint32_t i = 0; i < job.warnings.texts.count; i++) {
        print_sanitized(stderr, "warning: %s\n", job.warnings.texts.items[i]);
    }
    if (ok) {
        summarize(&job);
    }
    json_decref(job.edit.root);
    json_decref(job.edit.sprites);
    json_decref(job.edit.rows);
    tg_json_release(&job.old);
    tg_free(&job.to.allocator, job.old_bytes.data);
    tg_names_release(&job.to.allocator, &job.warnings);
    source_close(&job.to);
    return ok ? CLI_SUCCESS : cli_bad_input(&job.error);
}

static bool is_preset(const char *word) {
    const char *const *preset = tg_pivot_presets;
    while (*preset && strcmp(*preset, word) != 0) {
        preset++;
    }
    return *preset != NULL;
}

static int check_markers(const cli *line, const cli_list *markers) {
    for (int i = 0; i < markers->count; i++) {
        const char *option = markers->items[i];
        const char *equals = strchr(option, '=');
        throng_color color;
        if (!equals || equals == option || !cli_read_color(equals + 1, &color)) {
            return cli_bad_usage(line, "--marker takes NAME=RRGGBB, such as hand=00ff00, and not '%s'", option);
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (strncmp(markers->items[earlier], option, (size_t)(equals - option) + 1) == 0) {
                return cli_bad_usage(line, "the marker '%.*s' is given twice", (int)(equals - option), option);
            }
        }
    }
    return CLI_SUCCESS;
}

COMMAND(slice) {
    slice_request request = {.margin = -1, .spacing = -1};
    const cli_option options[] = {
        {"output", "NAME.sheet.json", "the sheet file to write or update", .letter = 'o', .text = &request.output,
         .required = true},
        {"grid", "WxH", "cut equal cells, instead of finding connected groups", .size = &request.grid},
        {"margin", "PIXELS", "before the grid's first cell", .integer = &request.margin, .most = 32768},
        {"spacing", "PIXELS", "between the grid's cells", .integer = &request.spacing, .most = 32768},
        {"keep-empty", NULL, "keep the grid's blank cells", .flag = &request.keep_empty},
        {"min-pixels", "N", "the smallest group that is a sprite (10)", .integer = &request.min_pixels, .least = 1,
         .most = 32768, .excludes = "grid"},
        {"markers", "KEYS.png", "a second picture, with the key pixels", .text = &request.keys},
        {"pivot", "RRGGBB", "the pivot key (ff0000 with --markers)", .color = &request.pivot},
        {"connect", "RRGGBB", "the key that joins loose pieces (ffff00 with --markers)", .color = &request.connect},
        {"nine", "RRGGBB", "the nine-slice key (0000ff with --markers)", .color = &request.nine},
        {"marker", "NAME=RRGGBB", "the key of a named marker", .list = &request.markers},
        {"default-pivot", "PRESET", "for sprites with no pivot key: bottom, top-left and so on",
         .text = &request.preset},
        {"template", "FILE", "a sheet file to take the slicing and clips from", .text = &request.template_path},
        {"add", NULL, "add the picture beside the file's other sources", .flag = &request.add},
    };
    cli line = {.program = "throng slice",
                .usage = "ART.png -o NAME.sheet.json [options]",
                .about = "Slices a picture into sprites, and writes a sheet file with a clip for each row.\n"
                         "Run again, it keeps the file's settings and edits, and each sprite keeps its name.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "ART.png"};
    if (!cli_parse(&line, argc, argv)) {
        return line.status;
    }
    if (request.preset && !is_preset(request.preset)) {
        return cli_bad_usage(
            &line,
            "--default-pivot takes top-left, top, top-right, left, center, right, bottom-left, bottom or bottom-right");
    }
    if (tg_has_picture_extension(request.output) && tg_os_status(request.output).kind == THRONG_FILE_MISSING) {
        return cli_bad_usage(&line, "the output is a sheet file, so call it NAME.sheet.json, and not \"%s\"",
                             request.output);
    }
    request.art = line.arguments[0];
    char real_output[TG_PATH_SIZE];
    request.output = choose_output(request.output, real_output);
    int status = check_markers(&line, &request.markers);
    return status == CLI_SUCCESS ? run(&request) : status;
}
