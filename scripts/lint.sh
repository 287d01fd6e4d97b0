#!/usr/bin/env bash
# Runs every check, and fails if any did.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

# c_files FOLDER...
c_files() {
    find "$@" -type f \( -name '*.[ch]' -o -name '*.[ch]pp' \) -print0 | sort -z
}

check_format() {
    c_files include src tools examples bench tests | xargs -0 clang-format --dry-run -Werror
}

check_scripts() {
    find dev .ci/run scripts tests examples -type f \( -name dev -o -name run -o -name '*.sh' \) -print0 |
        xargs -0 shellcheck --external-sources
}

# Debian 12 has no ruff, so it comes from conda-forge.
check_python() {
    local PATH=$PATH:$root/build/ruff/bin status=0
    if ! has_program ruff; then
        if ! has_program micromamba; then
            say "please install ruff, or micromamba to get it with"
            return 1
        fi
        install_from_conda_forge "$root/build/ruff" ruff || return
    fi
    ruff check --quiet --no-cache scripts || status=1
    ruff format --quiet --no-cache --diff scripts/api/*.py || status=1
    mypy --strict --ignore-missing-imports --no-error-summary --cache-dir build/mypy scripts/api || status=1
    return $status
}

# Each public header must compile by itself, as C and as C++.
check_headers() {
    local header text status=0 flags=(-Iinclude -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
    flags+=(-idirafter build/sdl3/include)
    for header in include/throng/*.h; do
        text="#include <${header#include/}>"
        if [[ $header == */sdl_gpu.h ]] && ! cc -E "${flags[@]}" - <<<'#include <SDL3/SDL.h>' &>/dev/null; then
            say "$header is left out, for there is no SDL3; scripts/sdl3.sh installs it"
            continue
        fi
        [[ $header != */sdl.h ]] || text=$'#include <SDL2/SDL.h>\n'$text
        cc -x c -std=c11 "${flags[@]}" - <<<"$text" || status=1
        c++ -x c++ -std=c++11 "${flags[@]}" - <<<"$text" || status=1
    done
    return $status
}

check_reference() {
    scripts/api.sh --check
}

check_ranks() {
    c_files src | xargs -0 awk -f scripts/check_ranks.awk
}

check_public_api() {
    { c_files examples tools && find examples \( -name CMakeLists.txt -o -name '*.cmake' \) -print0; } |
        xargs -0 awk -f scripts/check_public.awk
}

check_cycles() {
    scripts/check_cycles.sh
}

check_types() {
    scripts/check_types.sh
}

# Only src/gpu/gl may name GL's functions, constants, types or headers. Two macros and an extension are GLSL's.
check_gl_names() {
    ! grep -rnP --include='*.[ch]' --exclude-dir=gl \
        '\b(e?gl[A-Z][a-z]|E?GL_(?!ES\b|GOOGLE_|EXT_samplerless)[A-Z]|GL[a-z]{3,}\b|E?GL(ES[23])?/)' include src
}

check_portable() {
    c_files include src tools examples | xargs -0 awk -f scripts/check_portable.awk
}

check_manual() {
    scripts/check_manual.sh
}

# A shared build must export all that the headers declare, and nothing without the prefix.
check_exports() {
    configure && build throng_shared 2>&1 | sed '/^\[/d' || return
    local exported declared
    exported=$(nm --dynamic --defined-only --format=just-symbols build/src/libthrong.so)
    scripts/api.sh --json || return
    declared=$(cat build/api/exports.txt && grep -oP '^THRONG_API[^(]*\b\Kthrong_private_\w+' include/throng/inline.h)
    grep -qx 'THRONG_WITH_SDL_GPU:BOOL=ON' build/CMakeCache.txt || declared=$(grep -v sdl_gpu <<<"$declared")
    ! {
        sed -n '/^throng_/!s/$/ is exported/p' <<<"$exported"
        grep -vxFf <(echo "$exported") <<<"$declared" | sed 's/$/ is declared but not exported/' || true
    } | grep .
}

# Over the files that this platform compiles, and through them the headers.
check_analysis() {
    configure || return
    local file
    c_files src tools examples bench tests | while IFS= read -rd '' file; do
        if grep -qF "/$file\"" build/compile_commands.json; then
            printf '%s\0' "$file"
        fi
    done | xargs -0 -n 4 -P "$cores" clang-tidy -p build --quiet 2>&1 | sed '/ warnings\{0,1\} generated\.$/d'
}

install_packages build test lint
failed=()
for check in format scripts python headers ranks public_api cycles types gl_names portable manual reference exports analysis; do
    say "checking ${check/_/ }"
    "check_$check" || failed+=("${check/_/ }")
done
[[ ${#failed[@]} -eq 0 ]] || fail "lint failed: ${failed[*]}"
say "lint passed"
