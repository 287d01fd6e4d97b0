function quote(text) {
    return "'" replace(replace(text, "\\", "\\\\"), "'", "\\'") "'"
}

END {
    print "function __throng_is"
    print "    set -l words (commandline -opc)"
    print "    test \"$words[2]\" = \"$argv[1]\""
    print "end"
    print "complete -c throng -n __throng_is -l version -d 'Show the version'"
    print "complete -c throng -n __throng_is -f -a help -d 'Describe a command'"
    for (c = 1; c <= commands; c++) {
        print "complete -c throng -n '__throng_is; or __throng_is help' -f -a " name[c] " -d " quote(summary[c])
        for (o = 1; o <= options[c]; o++) {
            offer = kind(c, o) == "choice" ? " -x -a " quote(choices(c, o)) : \
                    kind(c, o) == "folder" ? " -x -a '(__fish_complete_directories)'" : \
                    kind(c, o) == "file" ? " -r -F" : kind(c, o) == "text" ? " -x" : ""
            print "complete -c throng -n '__throng_is " name[c] "'" (letter[c, o] ? " -s " letter[c, o] : "") \
                  " -l " long[c, o] offer " -d " quote(help[c, o])
        }
    }
}
