/* Completion for bash. */
#include "manual.h"

static void begin(const command *commands) {
    fputs("# shellcheck shell=bash\n"
          "_throng() {\n"
          "    local word=$2 previous=$3 command=${COMP_WORDS[1]} offer=(-f) match\n"
          "    # Bash breaks --name=value into three words.\n"
          "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    [[ $word != = ]] || word=\n"
          "    [[ $COMP_CWORD -gt 1 ]] || command=\n"
          "    case $command in\n"
          "    '' | help) offer=(-W '",
          stdout);
    for (const command *each = commands; each->name; each++) {
        printf("%s ", each->name);
    }
    puts("help --help --version') ;;");
}

static void describe_value(const cli_option *option) {
    completion kind = completion_of(option);
    printf("        --%s", option->name);
    if (option->letter) {
        printf(" | -%c", option->letter);
    }
    if (kind == COMPLETE_CHOICE) {
        fputs(") offer=(-W '", stdout);
        print_choices(option);
        puts("') ;;");
    } else {
        printf(") offer=(%s) ;;\n", kind == COMPLETE_FOLDER ? "-d" : kind == COMPLETE_FILE ? "-f" : "-W ''");
    }
}

static void describe(const command *which, const cli *line) {
    printf("    %s)\n        case $previous in\n", which->name);
    for (size_t i = 0; i < line->option_count; i++) {
        if (line->options[i].value) {
            describe_value(&line->options[i]);
        }
    }
    fputs("        *) [[ $word != -* ]] || offer=(-W '", stdout);
    for (size_t i = 0; i < line->option_count; i++) {
        printf("--%s ", line->options[i].name);
    }
    printf("--%s') ;;\n        esac\n        ;;\n", cli_help_option.name);
}

static void end(void) {
    puts("    esac\n"
         "    COMPREPLY=()\n"
         "    # Readline's own completion copes with quotes and a tilde.\n"
         "    case ${offer[0]} in\n"
         "    -f) compopt -o default 2>/dev/null ;;\n"
         "    -d) compopt -o dirnames 2>/dev/null ;;\n"
         "    *) while read -r match; do COMPREPLY+=(\"$match\"); done < <(compgen \"${offer[@]}\" -- \"$word\") ;;\n"
         "    esac\n"
         "}\n"
         "complete -F _throng throng");
}

const manual_format bash_format = {"bash", begin, describe, end};
