/* throng check: lists what is wrong or suspicious, and fails for what is wrong. */
#include "check.h"

#include "command.h"
#include "common/terminal.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void run_out_of_memory(void) {
    tg_error error;
    (void)TG_FAIL_MEMORY(&error);
    exit(cli_bad_input(&error));
}

static void report(checker *check, uint32_t *count, const char *severity, const char *message) {
    if (tg_names_find(&check->reported, message) == TG_NONE) {
        need(tg_names_add(&check->allocator, &check->reported, message) != TG_NONE);
        print_sanitized(stderr, "%s: %s\n", severity, message);
        ++*count;
    }
}

void report_error(checker *check, const char *message) {
    report(check, &check->errors, "error", message);
}

void report_warning(checker *check, const char *message) {
    report(check, &check->warnings, "warning", message);
}

void report_note(checker *check, const char *message) {
    report(check, &check->notes, "note", message);
}

enum { NOTES_FOR_A_FILE = 3 };

static void forward_warning(void *user, tg_severity severity, const char *message) {
    listener *heard = user;
    if (severity == TG_WARNING) {
        report_warning(heard->check, message);
    } else if (heard->notes++ < NOTES_FOR_A_FILE) {
        report_note(heard->check, message);
    }
}

void start_listening(listener *heard, checker *check, const tg_reader *reader, const char *path) {
    *heard = (listener){.reader = *reader, .check = check, .path = path};
    heard->reader.pedantic = true;
    heard->reader.warn = forward_warning;
    heard->reader.user = heard;
}

void stop_listening(const listener *heard) {
    if (heard->notes > NOTES_FOR_A_FILE) {
        char message[TG_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%s: and %u more notes", heard->path, heard->notes - NOTES_FOR_A_FILE);
        report_note(heard->check, message);
    }
}

uint32_t intern(checker *check, tg_names *names, const char *text) {
    uint32_t number = tg_names_add(&check->allocator, names, text);
    need(number != TG_NONE);
    return number;
}

static void release_checker(checker *check) {
    throng_destroy(check->context);
    headless_destroy(check->gl);
    for (uint32_t i = 0; i < check->characters.count; i++) {
        TG_RELEASE(&check->allocator, &check->characters.items[i].clips);
        TG_RELEASE(&check->allocator, &check->characters.items[i].waived);
    }
    TG_RELEASE(&check->allocator, &check->characters);
    TG_RELEASE(&check->allocator, &check->shader_findings);
    tg_names_release(&check->allocator, &check->included);
    tg_names_release(&check->allocator, &check->shader_paths);
    tg_names_release(&check->allocator, &check->shader_messages);
    tg_names_release(&check->allocator, &check->reported);
    tg_names_release(&check->allocator, &check->paths);
    tg_names_release(&check->allocator, &check->clip_names);
}

COMMAND(check) {
    bool lenient = false;
    bool apart = false;
    const cli_option options[] = {
        {"allow-warnings", NULL, "list warnings, but fail only on errors", .flag = &lenient},
        {"no-compare", NULL, "do not compare the characters' clips", .flag = &apart},
    };
    cli line = {.program = "throng check",
                .usage = "PATH... [options]",
                .about = "Lists what is wrong or suspicious in files, and in all that folders and zips hold.\n"
                         "Exits 1 if there is any error or warning. What is only unusual gets a note.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "PATH",
                .many = true};
    if (!cli_parse(&line, argc, argv)) {
        return line.status;
    }
    checker check = {.allocator = tg_system_allocator()};
    for (int i = 0; i < line.argument_count; i++) {
        check_path(&check, line.arguments[i]);
    }
    report_materials(&check);
    if (!apart) {
        compare_peers(&check);
    }
    if (check.errors || check.warnings) {
        printf("%u checked: %u error%s, %u warning%s\n", check.checked, check.errors, plural(check.errors),
               check.warnings, plural(check.warnings));
    } else {
        printf("%u checked: all well\n", check.checked);
    }
    release_checker(&check);
    return check.errors || (check.warnings && !lenient) ? CLI_BAD_INPUT : CLI_SUCCESS;
}
