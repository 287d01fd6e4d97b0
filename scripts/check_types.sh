#!/usr/bin/env bash
# Fails if a type name is defined twice in src/, or if its headers do not all compile together.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

status=0
find src -name '*.[ch]' -print0 | sort -z | xargs -0 awk -f scripts/check_type_names.awk || status=1

# With the library's own definitions. base/simd.h brings in this processor's header from base/simd/.
configure
mapfile -t definitions < <(grep -F '/context.c.o -c' build/compile_commands.json |
    grep -oE -- '-D(THRONG|TG|_DEFAULT)_[^ ]*')
find src -name '*.h' ! -name '*_windows.h' ! -name win32.h ! -path 'src/base/simd/*' | sort |
    sed 's/^src\/\(.*\)/#include "\1"/' |
    cc -x c -std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iinclude -Isrc "${definitions[@]}" - || status=1
exit $status
