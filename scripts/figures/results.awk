# Reads the benchmarks' results, NAME-SCALE.json and NAME.machine, for the program that follows this one.

FILENAME ~ /\.json$/ {
    if (split($0, quoted, "\"") == 3) {
        depth = split(FILENAME, folders, "/")
        split(folders[depth], name_and_scale, /[-.]/)
        measured[name_and_scale[1] "." quoted[2], name_and_scale[2]] = substr(quoted[3], 2) + 0
        was_run[name_and_scale[1], name_and_scale[2]] = 1
    }
    next
}

FILENAME ~ /\.machine$/ {
    depth = split(FILENAME, folders, "/")
    split(folders[depth], name_and_scale, ".")
    machine_of[name_and_scale[1]] = $0
    next
}

function complain(message) {
    print "figures: " message > "/dev/stderr"
    failed = 1
}

# `name` is BENCHMARK.FIGURE.
function figure(name, scale) {
    if (!((name, scale) in measured)) {
        complain("nothing measured " name " at scale " scale)
        return 1
    }
    return measured[name, scale]
}

# Three digits, or two below 10, which is as many as the noise allows. Counts stay exact.
function shown(value,    text) {
    if (value == int(value) || value >= 100) {
        text = sprintf("%.0f", value)
        while (text ~ /[0-9][0-9][0-9][0-9](,|$)/) {
            match(text, /[0-9][0-9][0-9](,|$)/)
            text = substr(text, 1, RSTART - 1) "," substr(text, RSTART)
        }
        return text
    }
    if (value >= 2) {
        return sprintf("%.1f", value)
    }
    return sprintf("%." (value >= 0.1 ? 2 : 1 - int(log(value) / log(10) - 1)) "f", value)
}
