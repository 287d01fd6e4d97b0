function print_command(c,    o, words, names, offer) {
    print "    " name[c] ")"
    print "        case $previous in"
    for (o = 1; o <= options[c]; o++) {
        words = words " --" long[c, o]
        names = "--" long[c, o] (letter[c, o] ? " | -" letter[c, o] : "")
        offer = kind(c, o) == "choice" ? "-W '" choices(c, o) "'" : kind(c, o) == "folder" ? "-d" : \
                kind(c, o) == "file" ? "-f" : "-W ''"
        if (kind(c, o) != "flag") {
            print "        " names ") offer=(" offer ") ;;"
        }
    }
    print "        *) [[ $word != -* ]] || offer=(-W '" substr(words, 2) "') ;;"
    print "        esac"
    print "        ;;"
}

END {
    print "# shellcheck shell=bash"
    print "_throng() {"
    print "    local word=$2 previous=$3 command=${COMP_WORDS[1]} offer=(-f) match"
    print "    # Bash breaks --name=value into three words."
    print "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    [[ $word != = ]] || word="
    print "    [[ $COMP_CWORD -gt 1 ]] || command="
    print "    case $command in"
    print "    '' | help) offer=(-W '" all_names() " --help --version') ;;"
    for (c = 1; c <= commands; c++) {
        print_command(c)
    }
    print "    esac"
    print "    COMPREPLY=()"
    print "    # Readline's own completion copes with quotes and a tilde."
    print "    case ${offer[0]} in"
    print "    -f) compopt -o default 2>/dev/null ;;"
    print "    -d) compopt -o dirnames 2>/dev/null ;;"
    print "    *) while read -r match; do COMPREPLY+=(\"$match\"); done < <(compgen \"${offer[@]}\" -- \"$word\") ;;"
    print "    esac"
    print "}"
    print "complete -F _throng throng"
}
