function roff(text) {
    return "\\&" replace(replace(replace(replace(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq"), "\n", "\n\\&")
}

function print_command(c,    o, text) {
    print ".SS throng " name[c]
    print ".B throng " name[c]
    print roff(usage[c])
    print ".PP"
    text = about[c]
    sub(/\n$/, "", text)
    print roff(text)
    for (o = 1; o <= options[c]; o++) {
        if (long[c, o] != "help") {
            print ".TP"
            print (letter[c, o] ? "\\fB\\-" letter[c, o] "\\fR, " : "") "\\fB" roff("--" long[c, o]) "\\fR" \
                  (value[c, o] ? " \\fI" roff(value[c, o]) "\\fR" : "")
            print roff(help[c, o])
        }
    }
}

END {
    print ".TH THRONG 1 \"\" \"Throng " version "\" \"User Commands\""
    print ".nh\n.ad l"
    print ".SH NAME\nthrong, throng\\-studio \\- inspect, draw and prepare art for the Throng library"
    print ".SH SYNOPSIS\n.B throng\n.I COMMAND\n.RI [ ARGUMENT ]..."
    print ".SH DESCRIPTION"
    print "PATH is any file or folder that Throng reads, a zip, a pack, or a path into one."
    print "Options go anywhere, as\n.B \\-\\-clip walk\nor\n.BR \\-\\-clip=walk ,\nand\n.B \\-\\-\nends them."
    print "Every command takes\n.B \\-\\-help\nand\n.BR \\-\\-version ."
    print "An output is written whole or not at all."
    for (c = 1; c <= commands; c++) {
        print ".TP 10\n.B " name[c] "\n" roff(summary[c])
    }
    print ".SH COMMANDS"
    for (c = 1; c <= commands; c++) {
        print_command(c)
    }
    print ".SH EXIT STATUS"
    print ".TP\n.B 0\nSuccess.\nThere may be warnings on standard error."
    print ".TP\n.B 1\nBad input: a missing or damaged file, or an output that cannot be written."
    print ".TP\n.B 2\nBad usage: an unknown command or option, or a value of the wrong kind."
    print ".SH ENVIRONMENT"
    print ".TP\n.B THRONG_GL=gles\nDraw with OpenGL ES 3.0 in place of OpenGL 3.3."
    print ".TP\n.B LIBGL_ALWAYS_SOFTWARE=1\nDraw in software, even where there is a GPU."
    print ".SH EXAMPLES\n.nf"
    print roff("throng info hero.aseprite\nthrong render hero.aseprite --clip walk -o walk.gif")
    print roff("throng pack art -o game.throng")
    print ".fi\n.SH SEE ALSO\nThe manual, in\n.I share/doc/throng\nunder the prefix of the installation."
}
