/* Completion for zsh. */
#include "manual.h"

#define QUOTE_IN_QUOTES "'\\''"

static void begin(const command *commands) {
    puts("#compdef throng\nlocal -a subcommands=(");
    for (const command *each = commands; each->name; each++) {
        printf("    '%s:", each->name);
        print_escaped(each->summary, "'", (const char *const[]){QUOTE_IN_QUOTES});
        puts("'");
    }
    puts("    'help:Describe a command'\n"
         ")\n"
         "if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
         "    _describe command subcommands\n"
         "    return\n"
         "fi\n"
         "shift words\n"
         "((CURRENT--))\n"
         "case $words[1] in");
}

/* What follows the option's name in a specification for _arguments. */
static void finish_specification(const cli_option *option) {
    putchar('[');
    print_escaped(option->help, "'[]:", (const char *const[]){QUOTE_IN_QUOTES, "\\[", "\\]", "\\:"});
    putchar(']');
    completion kind = completion_of(option);
    if (kind == COMPLETE_CHOICE) {
        printf(":%s:(", option->value);
        print_choices(option);
        putchar(')');
    } else if (kind != COMPLETE_FLAG) {
        printf(":%s:%s", option->value, kind == COMPLETE_FOLDER ? "_files -/" : kind == COMPLETE_FILE ? "_files" : " ");
    }
    puts("' \\");
}

static void describe(const command *which, const cli *line) {
    printf("%s)\n    _arguments -S \\\n", which->name);
    for (size_t i = 0; i <= line->option_count; i++) {
        const cli_option *option = i < line->option_count ? &line->options[i] : &cli_help_option;
        printf("        '*--%s%s", option->name, option->value ? "=" : "");
        finish_specification(option);
        if (option->letter) {
            printf("        '*-%c", option->letter);
            finish_specification(option);
        }
    }
    puts("        '*:path:_files'\n    ;;");
}

static void end(void) {
    puts("esac");
}

const manual_format zsh_format = {"zsh", begin, describe, end};
