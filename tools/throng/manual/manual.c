#include "manual.h"

completion completion_of(const cli_option *option) {
    const char *value = option->value;
    if (!value) {
        return COMPLETE_FLAG;
    }
    if (option->choice) {
        return COMPLETE_CHOICE;
    }
    if (strcmp(value, "FOLDER") == 0) {
        return COMPLETE_FOLDER;
    }
    bool is_file =
        strchr(value, '.') || strcmp(value, "FILE") == 0 || strcmp(value, "LOG") == 0 || strcmp(value, "PATH") == 0;
    return is_file ? COMPLETE_FILE : COMPLETE_NOTHING;
}

void print_escaped(const char *text, const char *special, const char *const *replacements) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(replacements[found - special], stdout);
        } else {
            putchar(*text);
        }
    }
}

void print_choices(const cli_option *option) {
    print_escaped(option->value, "|", (const char *const[]){" "});
}

typedef struct manual_writer {
    const manual_format *format;
    const command *which;
} manual_writer;

static void describe(void *user, const cli *line) {
    const manual_writer *writer = user;
    writer->format->describe(writer->which, line);
}

/* A command's table points at its local variables, so it is seen by running the command as far as its help. */
static void write_in(const manual_format *format, const command *commands) {
    manual_writer writer = {format, commands};
    cli_divert_help(describe, &writer);
    format->begin(commands);
    for (; writer.which->name; writer.which++) {
        char help[] = "--help";
        writer.which->run(2, (char *[]){help, help, NULL});
    }
    if (format->end) {
        format->end();
    }
    cli_divert_help(NULL, NULL);
}

int write_manual(const char *format, const command *commands) {
    const manual_format *const formats[] = {&man_format, &bash_format, &zsh_format, &fish_format};
    for (size_t i = 0; format && i < TG_COUNT(formats); i++) {
        if (strcmp(formats[i]->name, format) == 0) {
            write_in(formats[i], commands);
            return CLI_SUCCESS;
        }
    }
    return cli_bad_usage(&(cli){.program = "throng", .usage = "--manual FORMAT"}, "FORMAT is man, bash, zsh or fish");
}
