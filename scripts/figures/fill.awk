# Prints a page, with all between <!-- figures: NAME --> and <!-- end --> made anew from that section of templates.md.

# Whether there are results of every run that the line's fields need.
function can_fill(line,    words, scale) {
    while (match(line, /[{][^}]*[}]/)) {
        split(substr(line, RSTART + 1, RLENGTH - 2), words, /[. ]/)
        line = substr(line, RSTART + RLENGTH)
        scale = words[3] == "at" ? words[4] : words[3] == "growth" ? 10 : 1
        if (!((words[1], 1) in was_run && (words[1], scale) in was_run)) {
            return 0
        }
    }
    return 1
}

# One of {NAME}, {NAME at 10}, {NAME growth}, {NAME percent} and {BENCHMARK.machine}.
function evaluate(field,    words) {
    split(field, words, " ")
    if (sub(/\.machine$/, "", field)) {
        return machine_of[field]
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

# The page's own line that starts as the template's does.
function as_it_was(line,    start, i) {
    start = substr(line, 1, index(line, "{") - 1)
    for (i = 1; i <= old_count; i++) {
        if (index(old[i], start) == 1) {
            return old[i]
        }
    }
    complain(FILENAME ": nothing measured the new line that starts with: " start)
}

function print_section(name,    count, lines, i) {
    count = split(template[name], lines, "\n")
    for (i = 1; i < count; i++) {
        print can_fill(lines[i]) ? filled(lines[i]) : as_it_was(lines[i])
    }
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

replacing && $0 == "<!-- end -->" {
    print_section(replacing)
    replacing = ""
}

replacing {
    old[++old_count] = $0
}

!replacing {
    print
}

/^<!-- figures: [a-z_]+ -->$/ {
    if (!($3 in template)) {
        complain(FILENAME ": there is no template called " $3)
    }
    replacing = $3
    old_count = 0
}

END {
    if (replacing) {
        complain(FILENAME ": <!-- end --> is missing")
    }
    exit failed
}
