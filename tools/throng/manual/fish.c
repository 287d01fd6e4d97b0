/* Completion for fish. */
#include "manual.h"

static void end_with_description(const char *text) {
    fputs(" -d '", stdout);
    print_escaped(text, "\\'", (const char *const[]){"\\\\", "\\'"});
    puts("'");
}

static void begin(const command *commands) {
    (void)commands;
    puts("function __throng_is\n"
         "    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = \"$argv[1]\"\n"
         "end\n"
         "complete -c throng -n __throng_is -l version -d 'Show the version'\n"
         "complete -c throng -n __throng_is -f -a help -d 'Describe a command'");
}

static void describe(const command *which, const cli *line) {
    static const char *const offers[] = {[COMPLETE_FLAG] = "",
                                         [COMPLETE_CHOICE] = " -x -a ",
                                         [COMPLETE_FOLDER] = " -x -a '(__fish_complete_directories)'",
                                         [COMPLETE_FILE] = " -r -F",
                                         [COMPLETE_NOTHING] = " -x"};
    printf("complete -c throng -n '__throng_is; or __throng_is help' -f -a %s", which->name);
    end_with_description(which->summary);
    for (size_t i = 0; i <= line->option_count; i++) {
        const cli_option *option = i < line->option_count ? &line->options[i] : &cli_help_option;
        printf("complete -c throng -n '__throng_is %s'", which->name);
        if (option->letter) {
            printf(" -s %c", option->letter);
        }
        printf(" -l %s%s", option->name, offers[completion_of(option)]);
        if (option->choice) {
            putchar('\'');
            print_choices(option);
            putchar('\'');
        }
        end_with_description(option->help);
    }
}

const manual_format fish_format = {"fish", begin, describe, NULL};
