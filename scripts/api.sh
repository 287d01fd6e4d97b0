#!/usr/bin/env bash
# api.sh          writes docs/api.md from the public headers
# api.sh --check  fails if that page is out of date, a function has no comment, or tests/compat leaves a name unused
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# In the order of reading. Any other header but the private one follows.
headers=(include/throng/{throng,base,context,sheet,playback,sprite,view,draw,query,material,stage,model,crowd}.h)
for header in include/throng/*.h; do
    [[ " ${headers[*]} " == *" $header "* || $header == */inline.h ]] || headers+=("$header")
done

# Marks each field as deprecated, in a copy of the headers, and prints those that the compiler then warns of.
used_fields() {
    local header
    mkdir "$scratch/throng"
    cp include/throng/*.h "$scratch/throng"
    for header in "${headers[@]}"; do
        awk -v header="${header##*/}" '
            NR == FNR { if ($1 == "field" && $3 == header) fields[$4] = fields[$4] " " $2; next }
            FNR in fields {
                sub(/ *\/\*.*/, "")
                count = split(fields[FNR], names, " ")
                if (count > 1) split($0, parts, /[,;]/); else parts[1] = substr($0, 1, length($0) - 1)
                $0 = ""
                for (i = 1; i <= count; i++) $0 = $0 parts[i] " __attribute__((deprecated(\"" names[i] "\")))" (i < count ? "," : ";")
            }
            { print }' "$scratch/names" "$header" >"$scratch/throng/${header##*/}"
    done
    # shellcheck disable=SC2046 # the flags are separate words
    clang -fsyntax-only -fno-caret-diagnostics -I"$scratch" $(pkg-config --cflags sdl2) tests/compat/*/*.c 2>&1 |
        sed -nE '/error: /w /dev/stderr
                 s/^tests.* is deprecated: ([a-z0-9_.]+) .*/\1/p'
}

check() {
    install_packages build api
    local status=0 unused
    awk -f scripts/api.awk "${headers[@]}" >"$scratch/api.md" || status=1
    if ! cmp -s "$scratch/api.md" docs/api.md; then
        say "docs/api.md is out of date: run scripts/api.sh"
        status=1
    fi
    awk -v list=1 -f scripts/api.awk "${headers[@]}" >"$scratch/names" 2>/dev/null || true
    used_fields >"$scratch/used"
    # Comments do not count as uses.
    cat tests/compat/*/*.[ch] | sed -zE 's,/\*([^*]|\*+[^*/])*\*+/,,g' | grep -oE '\b(throng|THRONG)_\w+' >>"$scratch/used"
    unused=$(cut -d' ' -f2 "$scratch/names" | grep -vxFf "$scratch/used" | xargs) || true
    if [[ -n $unused ]]; then
        say "no program in tests/compat uses: $unused"
        status=1
    fi
    [[ $status -ne 0 ]] || say "the reference is current, and tests/compat uses all $(wc -l <"$scratch/names") public names"
    return $status
}

case $* in
'')
    awk -f scripts/api.awk "${headers[@]}" >"$scratch/api.md"
    cp "$scratch/api.md" docs/api.md
    ;;
--check) check ;;
*)
    say "usage: scripts/api.sh [--check]"
    exit 2
    ;;
esac
