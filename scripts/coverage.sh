#!/usr/bin/env bash
# Measures how many lines of src/ the tests run, and fails below the least share. Arguments go to ctest.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

least_percent=90
folder=build/coverage
report=$root/$folder/report

install_packages build test coverage
configure_preset debug -B "$root/$folder" -DCMAKE_C_COMPILER=gcc \
    -DCMAKE_C_FLAGS_DEBUG="-O0 --coverage -fprofile-update=atomic" \
    -DCMAKE_EXE_LINKER_FLAGS=--coverage -DTHRONG_BUILD_{BENCH,EXAMPLES}=OFF -DTHRONG_WITH_STUDIO=OFF
build_in "$folder" all
find "$root/$folder" -name '*.gcda' -delete

# Without the corpus, so that the figure is the same on every machine.
status=0
THRONG_CORPUS=$root/$folder/no-corpus ctest --test-dir "$root/$folder" --parallel "$cores" --no-tests=error \
    --output-on-failure --label-exclude gles "$@" >&2 || status=1

rm -rf "$report"
mkdir "$report"
gcovr --root "$root" --filter "$root/src/" -j "$cores" --gcov-ignore-parse-errors --csv "$report/lines.csv" \
    --html-details "$report/index.html" --no-html-details-syntax-highlighting "$root/$folder/src" >&2

LC_ALL=C awk -F, -v least=$least_percent '
    function show(name, run, lines, command) {
        printf "%-14s %6d of %6d lines  %5.1f%%\n", name, run, lines, 100 * run / lines | command
    }
    NR > 1 && $2 > 0 {
        split($1, names, "/")
        name = names[1] "/" names[2]
        lines[name] += $2; all_lines += $2
        run[name] += $3; all_run += $3
    }
    END {
        for (name in lines) show(name, run[name], lines[name], "sort")
        close("sort")
        show("all", all_run, all_lines, "cat")
        exit 100 * all_run < least * all_lines
    }' "$report/lines.csv" || { say "line coverage is under $least_percent%"; status=1; }
say "each line is marked in $report/index.html"
exit $status
