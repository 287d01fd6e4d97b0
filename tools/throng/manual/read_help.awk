# Reads the version, the list of commands and each one's help, for a writer's END rule:
#
#   version, commands
#   name[c], summary[c], usage[c], about[c], options[c]   for c from 1 to commands
#   letter[c, o], long[c, o], value[c, o], help[c, o]     for o from 1 to options[c]

# What a shell can offer for an option: "flag", "choice", "folder", "file" or "text".
function kind(c, o,    word) {
    word = value[c, o]
    return word == "" ? "flag" : word ~ /\|/ ? "choice" : word == "FOLDER" ? "folder" : \
           word ~ /\.|^(FILE|LOG|PATH)$/ ? "file" : "text"
}

# Since awks differ on backslashes in gsub.
function replace(text, old, new,    at, done) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function choices(c, o) {
    return replace(value[c, o], "|", " ")
}

function all_names(    c, list) {
    for (c = 1; c <= commands; c++) {
        list = list name[c] " "
    }
    return list "help"
}

NR == 1 { version = $2 }

NF == 0 { next }

/^Usage: / {
    current = position[$3]
    section = current ? "about" : ""
    usage[current] = substr($0, length("Usage: throng " $3 " ") + 1)
    next
}

/^(Commands|Options):$/ { section = $0; next }

section == "Commands:" && /^  / {
    position[$1] = ++commands
    name[commands] = $1
    sub(/^ *[a-z]+ +/, "")
    summary[commands] = $0
}

section == "about" { about[current] = about[current] $0 "\n" }

# "  -o, --output OUT.png  where to write"
section == "Options:" {
    option = ++options[current]
    letter[current, option] = $1 ~ /^-.,$/ ? substr($1, 2, 1) : ""
    line = substr($0, index($0, "--") + 2)
    gap = index(line, "  ")
    split(substr(line, 1, gap - 1), label, " ")
    long[current, option] = label[1]
    value[current, option] = label[2]
    help[current, option] = substr(line, gap)
    sub(/^ +/, "", help[current, option])
}
