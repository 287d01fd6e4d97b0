#!/usr/bin/env bash
# Runs the benchmarks, and rewrites the manual's figures and chart from what they measured. Use an idle machine.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

results=$root/build/figures
tools=$root/scripts/figures
pages=(README.md docs/benchmarks.md)
chart=docs/images/sprites.svg
failed=()

usage() {
    cat <<END
Usage: scripts/figures.sh [NAME]...   run every benchmark, or those named, and then write the figures
       scripts/figures.sh --write     only write them, from the results kept in build/figures

A line whose benchmark has no results there stays as it is.
END
}

# measure NAME SCALE
# A failure does not waste the other runs, but stops the writing.
measure() {
    local started=$SECONDS
    rm -f "$results/$1-$2.json"
    if ! "$root/dev" bench "$1" --json --scale "$2" >"$results/new"; then
        failed+=("$1 at scale $2")
        return
    fi
    mv "$results/new" "$results/$1-$2.json"
    describe_machine >"$results/$1.machine"
    say "$1 at scale $2 took $((SECONDS - started)) s"
}

describe_machine() {
    local cpu compiler
    cpu=$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)
    compiler=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$root/build/CMakeCache.txt")
    echo "$cores cores of an $cpu, with $("$compiler" --version | sed -n '1s/ (.*)//p')," \
        "Mesa $(dpkg-query --show --showformat='${Version}' libgl1-mesa-dri | cut -d- -f1)'s llvmpipe," \
        "SDL $(pkg-config --modversion sdl2) and LÖVE $(love --version | cut -d' ' -f2)"
}

measure_all() {
    local name
    mkdir -p "$results"
    for name in "$@"; do
        measure "$name" 1
        # Only where the page gives a growth.
        ! grep -q "{$name\.[a-z_]* growth}" "$tools/templates.md" || measure "$name" 10
    done
}

# rewrite FILE AWK_PROGRAM [ARGUMENT]...
rewrite() {
    LC_ALL=C awk -f "$tools/results.awk" -f "$tools/$2" "$results"/*.{json,machine} "${@:3}" >"$results/new"
    cp "$results/new" "$root/$1"
}

case ${1-} in
-h | --help) usage && exit ;;
--write) ;;
-*) usage >&2 && exit 2 ;;
'')
    mapfile -t names < <(cd "$root/bench" && dirname -- */main.c)
    measure_all "${names[@]}"
    ;;
*) measure_all "$@" ;;
esac

if [[ ${#failed[@]} -gt 0 ]]; then
    say "nothing was written, since these failed: ${failed[*]}"
    exit 1
fi
for page in "${pages[@]}"; do
    rewrite "$page" fill.awk "$tools/templates.md" "$root/$page"
done
say "wrote the figures in ${pages[*]}"
if [[ -f $results/race-1.json ]]; then
    rewrite "$chart" chart.awk
    say "drew $chart"
fi
