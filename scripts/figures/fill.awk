# Prints a page, with all between <!-- figures: NAME --> and <!-- end --> made anew from that section of templates.md.

# Whether there are results of every run that the line's fields need.
function can_fill(line,    words, scale) {
    while (match(line, /[{][^}]*[}]/)) {
        split(substr(line, RSTART + 1, RLENGTH - 2), words, /[. ]/)
        line = substr(line, RSTART + RLENGTH)
        scale = words[3] == "growth" ? 10 : 1
        if (!((words[1], 1) in was_run && (words[1], scale) in was_run)) {
            return 0
        }
    }
    return 1
}

# {NAME} or {NAME growth}.
function evaluate(field,    words) {
    split(field, words, " ")
    if (words[2] == "growth") {
        return shown(figure(words[1], 10) / figure(words[1], 1))
    }
    return shown(figure(words[1], 1))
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

# Prints the page's own line that starts as the template's does. A line that has never been measured is left out.
function print_as_it_was(line,    start, i) {
    start = substr(line, 1, index(line, "{") - 1)
    for (i = 1; i <= old_count; i++) {
        if (index(old[i], start) == 1) {
            print old[i]
            return
        }
    }
    print "figures: " FILENAME ": left out, since nothing has measured it: " start > "/dev/stderr"
}

# The machine of a benchmark's results or, where it has none, the one that the page gives for it.
function machine(name,    i) {
    for (i = 1; !(name in machine_of) && i <= old_count; i++) {
        if (index(old[i], "`" name "`")) {
            return substr(old[i], index(old[i], "`: ") + 3)
        }
    }
    return name in machine_of ? machine_of[name] : ""
}

# {machines BENCHMARK...} stands for a line for each machine, with the benchmarks that ran on it.
function print_machines(line,    count, names, i, used, order, ran_on, machine_count) {
    count = split(substr(line, 2, length(line) - 2), names, " ")
    for (i = 2; i <= count; i++) {
        used = machine(names[i])
        if (used in ran_on) {
            ran_on[used] = ran_on[used] ", `" names[i] "`"
        } else if (used != "") {
            order[++machine_count] = used
            ran_on[used] = "`" names[i] "`"
        }
    }
    for (i = 1; i <= machine_count; i++) {
        print "- " ran_on[order[i]] ": " order[i]
    }
}

function print_section(name,    count, lines, i) {
    count = split(template[name], lines, "\n")
    for (i = 1; i < count; i++) {
        if (lines[i] ~ /^[{]machines /) {
            print_machines(lines[i])
        } else if (can_fill(lines[i])) {
            print filled(lines[i])
        } else {
            print_as_it_was(lines[i])
        }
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
