/* The manual page, in roff. */
#include "manual.h"

/* A line starts with a character of no width, so that a leading full stop is not taken for a request. */
static void print_roff(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    print_escaped(text, "\\-'\n", (const char *const[]){"\\e", "\\-", "\\(aq", "\n\\&"});
    fputs(after, stdout);
}

static void begin(const command *commands) {
    printf(".TH THRONG 1 \"\" \"Throng %d.%d.%d\" \"User Commands\"\n", THRONG_VERSION_MAJOR, THRONG_VERSION_MINOR,
           THRONG_VERSION_PATCH);
    puts(".nh\n.ad l\n"
         ".SH NAME\nthrong, throng\\-studio \\- inspect, draw and prepare art for the Throng library\n"
         ".SH SYNOPSIS\n.B throng\n.I COMMAND\n.RI [ ARGUMENT ]...\n"
         ".SH DESCRIPTION\n"
         "PATH is any file or folder that Throng reads, a zip, a pack, or a path into one.\n"
         "Options go anywhere, as\n.B \\-\\-clip walk\nor\n.BR \\-\\-clip=walk ,\nand\n.B \\-\\-\nends them.\n"
         "Every command takes\n.B \\-\\-help\nand\n.BR \\-\\-version .\n"
         "An output is written whole or not at all.");
    for (const command *each = commands; each->name; each++) {
        printf(".TP 10\n.B %s\n", each->name);
        print_roff("", each->summary, "\n");
    }
    puts(".SH COMMANDS");
}

static void describe(const command *which, const cli *line) {
    printf(".SS throng %s\n.B throng %s\n", which->name, which->name);
    print_roff("", line->usage, "\n");
    print_roff(".PP\n", line->about, "\n");
    for (const cli_option *option = line->options; option < line->options + line->option_count; option++) {
        puts(".TP");
        if (option->letter) {
            printf("\\fB\\-%c\\fR, ", option->letter);
        }
        print_roff("\\fB\\-\\-", option->name, "\\fR");
        if (option->value) {
            print_roff(" \\fI", option->value, "\\fR");
        }
        print_roff("\n", option->help, "\n");
    }
}

static void end(void) {
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nSuccess.\nThere may be warnings on standard error.\n"
         ".TP\n.B 1\nBad input: a missing or damaged file, or an output that cannot be written.\n"
         ".TP\n.B 2\nBad usage: an unknown command or option, or a value of the wrong kind.\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B THRONG_GL=gles\nDraw with OpenGL ES 3.0 in place of OpenGL 3.3.\n"
         ".TP\n.B LIBGL_ALWAYS_SOFTWARE=1\nDraw in software, even where there is a GPU.");
    print_roff(".SH EXAMPLES\n.nf\n",
               "throng info hero.aseprite\n"
               "throng render hero.aseprite --clip walk -o walk.gif\n"
               "throng pack art -o game.throng",
               "\n.fi\n");
    puts(".SH SEE ALSO\nThe manual, in\n.I share/doc/throng\nunder the prefix of the installation.");
}

const manual_format man_format = {"man", begin, describe, end};
