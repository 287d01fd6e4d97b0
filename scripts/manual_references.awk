# Reports what the pages refer to that does not exist, and each page that the first does not link to.
#
# `facts` names a file whose lines are "path PATH", "name NAME" and "command WORDS".

function report(place, message) {
    print place ": " message
    failed = 1
}

function complain(message) {
    report(FILENAME ":" FNR, message)
}

function any_matches(set, pattern,    member) {
    for (member in set) if (member ~ pattern) return 1
    return 0
}

# As GitHub makes it.
function add_anchor(heading,    anchor) {
    anchor = tolower(heading)
    sub(/^#+ +/, "", anchor)
    gsub(/\]\([^)]*\)|[^a-z0-9_ -]/, "", anchor)
    gsub(/ /, "-", anchor)
    anchor = FILENAME "#" anchor
    anchors[anchor (repeats[anchor] ? "-" repeats[anchor] : "")]
    repeats[anchor]++
}

function add_link(target,    file, anchor) {
    if (target ~ /^[a-z]+:/) return
    file = anchor = target
    sub(/#.*/, "", file)
    sub(/^[^#]*/, "", anchor)
    if (file == "") {
        file = FILENAME
    } else {
        file = folder file
        while (sub(/[^\/.]+\/\.\.\//, "", file)) continue
        sub(/\/$/, "", file)
    }
    if (!(file in paths)) complain("the link to " target " leads nowhere")
    else if (anchor != "") wanted[FILENAME ":" FNR, file anchor]
    if (FILENAME == ARGV[1]) linked[file]
}

# One that ends in an underscore stands for all that start so.
function check_name(name) {
    if (!(name in names) && !(name ~ /_$/ && any_matches(names, "^" name))) complain("there is no name " name)
}

# A star, or a word in capitals, stands for any text. A source file may go by the end of its path.
function check_path(path, start,    pattern) {
    sub(/\/?[.,:]?$/, "", path)
    if (path in paths) return
    pattern = path
    gsub(/\./, "[.]", pattern)
    gsub(/\*|[A-Z][A-Z][A-Z]+/, "[^/]*", pattern)
    if (!any_matches(paths, start pattern "$")) complain("there is no path " path)
}

# Text in backticks, or a line of an indented block.
function check_code(text, is_inline,    words, count, i, command) {
    count = split(text, words, / +/)
    for (i = 1; i <= count; i++) {
        if (words[i] ~ /^(\.ci|bench|cmake|docs|examples|include|scripts|src|tests|tools)\//) check_path(words[i], "^")
        else if (is_inline && count == 1 && text ~ /^[a-z0-9_*\/]+\.(c|cpp|h|sh|awk)$/) check_path(text, "(^|/)")
    }
    sub(/  .*/, "", text)
    if (match(text, /^(\.\/dev (demo |bench )?|throng )[a-z][a-z0-9_-]*( |$)/)) {
        command = substr(text, 1, RLENGTH)
        sub(/ $/, "", command)
        if (!(command in commands)) complain("there is no command " command)
    }
}

BEGIN {
    while ((getline <facts) > 0) {
        fact = substr($0, length($1) + 2)
        if ($1 == "path") paths[fact]
        else if ($1 == "name") names[fact]
        else commands[fact]
    }
}

FNR == 1 {
    fenced = 0
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
}

/^```/ {
    fenced = !fenced
    language = substr($0, 4)
    next
}

{
    rest = " " $0
    gsub(/\]\([^)]*\)/, "", rest)
    while (match(rest, /[^A-Za-z0-9_](throng|THRONG|tg|TG)_[A-Za-z0-9_]*/)) {
        name = substr(rest, RSTART + 1, RLENGTH - 1)
        rest = substr(rest, RSTART + RLENGTH)
        check_name(name)
    }
}

fenced && language !~ /^(sh|bash|console)?$/ { next }

fenced || /^    / {
    sub(/^ +/, "")
    check_code($0, 0)
    next
}

/^#+ / { add_anchor($0) }

{
    prose = ""
    pieces = split($0, piece, "`")
    for (n = 1; n <= pieces; n++) {
        if (n % 2) prose = prose piece[n]
        else check_code(piece[n], 1)
    }
    while (match(prose, /\]\([^)]*\)/)) {
        link = substr(prose, RSTART + 2, RLENGTH - 3)
        prose = substr(prose, RSTART + RLENGTH)
        add_link(link)
    }
}

END {
    for (link in wanted) {
        split(link, piece, SUBSEP)
        if (!(piece[2] in anchors)) report(piece[1], "there is no heading " piece[2])
    }
    for (n = 2; n < ARGC; n++) if (!(ARGV[n] in linked)) report(ARGV[n] ":1", ARGV[1] " has no link to this page")
    exit failed
}
