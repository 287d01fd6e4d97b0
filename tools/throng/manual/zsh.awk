function quote(text) {
    return "'" replace(text, "'", "'\\''") "'"
}

function specify(c, o, option, joint,    text, offer) {
    text = "[" replace(replace(replace(help[c, o], "[", "\\["), "]", "\\]"), ":", "\\:") "]"
    offer = kind(c, o) == "choice" ? "(" choices(c, o) ")" : kind(c, o) == "folder" ? "_files -/" : \
            kind(c, o) == "file" ? "_files" : " "
    print "        " quote("*" option (value[c, o] ? joint text ":" value[c, o] ":" offer : text)) " \\"
}

END {
    print "#compdef throng"
    print "local -a subcommands=("
    for (c = 1; c <= commands; c++) {
        print "    " quote(name[c] ":" summary[c])
    }
    print "    'help:Describe a command'"
    print ")"
    print "if ((CURRENT == 2)) || [[ $words[2] == help ]]; then"
    print "    _describe command subcommands"
    print "    return"
    print "fi"
    print "shift words"
    print "((CURRENT--))"
    print "case $words[1] in"
    for (c = 1; c <= commands; c++) {
        print name[c] ")"
        print "    _arguments -S \\"
        for (o = 1; o <= options[c]; o++) {
            specify(c, o, "--" long[c, o], "=")
            if (letter[c, o]) {
                specify(c, o, "-" letter[c, o], "")
            }
        }
        print "        '*:path:_files'"
        print "    ;;"
    }
    print "esac"
}
