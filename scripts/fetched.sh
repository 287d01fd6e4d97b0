#!/usr/bin/env bash
# fetched.sh [naming | wrong_archive | game | tests | installed]...
# Builds as on a system that has none of the dependencies, with local copies of the releases that would be fetched.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

install_packages build test cross
get_local_releases
work=$root/build/fetched-check
mkdir -p "$work"
cd "$work"
game=$root/tests/install/game
quick=(-G Ninja -DCMAKE_BUILD_TYPE=Release '-DCMAKE_C_FLAGS_RELEASE=-O0 -DZSTD_NO_INLINE' -DCMAKE_CXX_FLAGS_RELEASE=-O0)
# Hides the system's packages, headers and libraries from CMake.
bare=(-DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY"
    -DPKG_CONFIG_EXECUTABLE="$work/nothing")

# list_missing [CMAKE ARGUMENT]...
list_missing() {
    rm -rf refused
    ! cmake -S "$root/tests/install/reader" -B refused "${bare[@]}" -DTHRONG_FETCH=OFF "$@" >log 2>&1 ||
        fail "it was configured with no dependencies"
    grep -E '^ +[a-z]+: (to do without|always needed)' log || fail "nothing is named as missing: $(cat log)"
}

check_naming() {
    local missing name options
    missing=$(list_missing)
    while read -r name; do
        [[ $missing == *" $name: "* ]] || fail "$name is not named as missing: $missing"
    done < <(sed -n '/^release(png /d; s/^release(\([a-z]*\) .*/\1/p' "$root/cmake/fetched/releases.cmake")
    read -ra options <<<"$(grep -oe '-D[A-Z_]*=OFF' <<<"$missing" | xargs)"
    missing=$(list_missing "${options[@]}" | xargs)
    [[ $missing == "xxhash: always needed zstd: always needed" ]] || fail "the options that it names leave $missing"
}

check_wrong_archive() {
    rm -rf refused
    mkdir -p wrong && echo wrong >wrong/xxHash-0.8.3.tar.gz
    ! cmake -S "$root/tests/install/reader" -B refused "${bare[@]}" -DTHRONG_SHIPPING=ON \
        -DTHRONG_FETCH_FROM="$work/wrong" >log 2>&1 || fail "a wrong archive was taken"
    [[ $(tr -s ' \n' ' ' <log) == *"has the SHA-256 of"* ]] || fail "a wrong archive is not explained"
}

# A project in C alone, with the default options.
check_game() {
    quietly cmake -S "$root/tests/install/reader" -B reader "${quick[@]}" "${bare[@]}" "${local_releases[@]}"
    quietly cmake --build reader --parallel "$cores"
    reader/reader "$game/art"
    ! readelf --dynamic reader/reader | grep NEEDED | grep -vE 'lib(c|m|stdc\+\+|gcc_s)\.so' ||
        fail "the game needs libraries of the system"
    rm -rf reader-installed
    quietly cmake --install reader --prefix reader-installed
    [[ $(find reader-installed -type f) == reader-installed/bin/reader ]] || fail "installing the game installs more"
}

check_tests() {
    local pattern='^(formats-.*|fonts-.*|text-(references|layout)|surface-sources|packs-export|cli-gif)$'
    quietly cmake -S "$root" -B throng "${quick[@]}" "${local_releases[@]}" -DTHRONG_FETCH=ALWAYS \
        -DTHRONG_BUILD_{EXAMPLES,BENCH}=OFF -DTHRONG_WITH_{ASSIMP,DRACO,SDL_GPU,STUDIO}=OFF \
        -DTHRONG_WARNINGS_AS_ERRORS=ON -DCMAKE_INSTALL_LIBDIR:STRING=lib
    quietly build_tests fetched-check/throng "$pattern"
    ctest --test-dir throng --parallel "$cores" --no-tests=error --output-on-failure --label-exclude gles \
        --tests-regex "$pattern"
}

check_installed() {
    local flags
    quietly cmake --build throng --parallel "$cores" --target throng_{static,shared,command} throng_manual
    rm -rf installed by-package
    quietly cmake --install throng --prefix "$work/installed"
    ! nm --dynamic --defined-only installed/lib/libthrong.so | grep -v ' throng_' || fail "a dependency is exported"
    [[ -s installed/share/doc/throng/licences/freetype.txt ]] || fail "the licences are not installed"

    quietly cmake -S "$game" -B by-package -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" -DTHRONG_KIND=static
    quietly cmake --build by-package
    by-package/game by-package/game.throng
    read -ra flags <<<"$(PKG_CONFIG_PATH=installed/lib/pkgconfig pkg-config --cflags --libs throng-static egl)"
    cc "$game/game.c" -o by-pkg-config "${flags[@]}"
    ./by-pkg-config "$game/art"
}

[[ $# -gt 0 ]] || set -- naming wrong_archive game tests installed
for step in "$@"; do
    say "checking ${step//_/ }"
    "check_$step"
done
say "with fetched dependencies, these checks passed: $*"
