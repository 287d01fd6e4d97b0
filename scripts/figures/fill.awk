# Prints a page, with all between <!-- figures: NAME --> and <!-- end --> made anew from that section of templates.md.

# One of {NAME}, {NAME at 10}, {NAME growth}, {NAME percent} and {machine}.
function evaluate(field,    words) {
    split(field, words, " ")
    if (field == "machine") {
        return machine
    } else if (words[2] == "at") {
        return shown(figure(words[1], words[3]))
    } else if (words[2] == "growth") {
        return shown(figure(words[1], 10) / figure(words[1], 1))
    }
    return shown(figure(words[1], 1) * (words[2] == "percent" ? 100 : 1))
}

function filled(text,    done, field) {
    while (match(text, /[{][^}]*[}]/)) {
        done = done substr(text, 1, RSTART - 1)
        field = substr(text, RSTART + 1, RLENGTH - 2)
        text = substr(text, RSTART + RLENGTH)
        done = done evaluate(field)
    }
    return done text
}

# A line "A, B: TEXT" stands for a TEXT for each of A and B, with that in place of every @.
function spelt_out(line,    colon, count, items, i, row, rows) {
    colon = index(line, ": |")
    if (!colon || line ~ /^[|]/) {
        return line "\n"
    }
    count = split(substr(line, 1, colon - 1), items, ", ")
    for (i = 1; i <= count; i++) {
        row = substr(line, colon + 2)
        gsub(/@/, items[i], row)
        rows = rows row "\n"
    }
    return rows
}

FILENAME ~ /templates\.md$/ {
    if ($1 == "##") {
        section = $2
    } else {
        template[section] = template[section] spelt_out($0)
    }
    next
}

$0 == "<!-- end -->" {
    replacing = 0
}

!replacing {
    print
}

/^<!-- figures: [a-z_]+ -->$/ {
    if (!($3 in template)) {
        complain(FILENAME ": there is no template called " $3)
    }
    printf "%s", filled(template[$3])
    replacing = 1
}

END {
    if (replacing) {
        complain(FILENAME ": <!-- end --> is missing")
    }
    exit failed
}
