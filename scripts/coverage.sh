#!/usr/bin/env bash
# Measures how many lines of src/ the tests run, and fails below the least share. Arguments go to ctest.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/get_sdl3.sh
source "$root/scripts/get_sdl3.sh"

least_percent=95
folder=build/coverage
report=$root/$folder/report

install_packages build test coverage
with_sdl3=ON
get_sdl3 || { with_sdl3=OFF; say "so the SDL GPU backend is not counted"; }
configure_preset debug -B "$root/$folder" -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ \
    -DCMAKE_{C,CXX}_FLAGS_DEBUG="-O0 --coverage -fprofile-update=atomic" \
    -DCMAKE_{EXE,SHARED}_LINKER_FLAGS=--coverage -DTHRONG_BUILD_{BENCH,EXAMPLES}=OFF -DTHRONG_WITH_STUDIO=OFF \
    -DTHRONG_WITH_SDL_GPU=$with_sdl3
build_in "$folder" all
find "$root/$folder" -name '*.gcda' -delete

# Without the corpus, so that the figure is the same on every machine.
count() {
    THRONG_CORPUS=$root/$folder/no-corpus ctest --test-dir "$root/$folder" --parallel "$cores" --output-on-failure \
        "$@" >&2
}

status=0
count --no-tests=error --label-exclude 'gles|vulkan' "$@" || status=1
# The other tests on Vulkan take long at -O0, and run few lines that these do not.
count --label-regex vulkan --tests-regex '^(sdl-gpu|parity|passes|host-textures|shaders|embedding)' "$@" || status=1

rm -rf "$report"
mkdir "$report"
# src/bake/packing is built among the tools.
gcovr --root "$root" --filter "$root/src/" -j "$cores" --gcov-ignore-parse-errors --csv "$report/lines.csv" \
    --html-details "$report/index.html" --no-html-details-syntax-highlighting "$root/$folder"/{src,tools} >&2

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
