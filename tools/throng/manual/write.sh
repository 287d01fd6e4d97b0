#!/bin/sh
# write.sh THRONG WRITER OUTPUT: passes all of the command's help through WRITER.awk.
set -eu
throng=$1 here=$(dirname "$0")

help=$(
    "$throng" --version
    "$throng" --help
    for command in $("$throng" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        "$throng" "$command" --help
    done
)
printf '%s\n' "$help" | LC_ALL=C awk -f "$here/read_help.awk" -f "$here/$2.awk" >"$3.new"
mv "$3.new" "$3"
