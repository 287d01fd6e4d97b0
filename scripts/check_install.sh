#!/usr/bin/env bash
# check_install.sh [--lintian]
# Packages a copy of the checkout, removes the copy, and then uses what was packaged as a game's programmer would.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

with_lintian=${1-}
if [[ $# -gt 1 || ($with_lintian && $with_lintian != --lintian) ]]; then
    say "usage: check_install.sh [--lintian]"
    exit 2
fi
install_packages build test package install ${with_lintian:+lintian}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
prefix="$work/moved here"

# build_game FOLDER [CMAKE ARGUMENT]...
build_game() {
    quietly cmake -S game -B "$1" -G Ninja "${@:2}"
    quietly cmake --build "$1" --parallel "$cores"
}

# check_game FOLDER static|shared
check_game() {
    local linked=static
    [[ $(readelf --dynamic "$1/game") != *libthrong.so* ]] || linked=shared
    [[ $linked == "$2" ]] || fail "$1 links the $linked library"
    "$1/game" game/art
    "$1/game" by-package/game.throng
}

copy_checkout() {
    mkdir checkout
    tar -C "$root" --exclude=./build --exclude=./.git -c . | tar -C checkout -x
    git -C checkout init --quiet --initial-branch=main
    git -C checkout add --all
    git -C checkout -c user.name=check -c user.email=check@example.invalid commit --quiet --message=Copy
    git clone --quiet --bare checkout throng.git
    cp -r checkout/tests/install/game game
}

make_packages() {
    quietly checkout/scripts/package.sh -DCMAKE_C{,XX}_FLAGS_RELEASE='-O0 -DNDEBUG'
    mv checkout/build/package/throng*.{deb,tar.gz} .
}

# The README's commands as printed, by a user with an empty home, must show the knight's red and nothing magenta.
check_first_program() (
    local colors
    awk '/^    \.\/dev install/ { on = 1 } on && !NF { exit } on' checkout/README.md >first.sh
    start_screen
    mkdir home
    # As a job, it has a process group to end.
    set -m
    (cd checkout && HOME=$work/home exec bash -e ../first.sh) >first.log 2>&1 </dev/null &
    job=$!
    trap 'kill -- "$screen" "-$job" 2>/dev/null' EXIT
    for _ in {1..300}; do
        kill -0 "$job" || break
        colors=$(import -window root -depth 8 -format %c histogram:info:)
        [[ $colors != *'#FF00FF'* ]] || break
        [[ $colors != *'#D2433F'* ]] || return 0
        sleep 0.2
    done
    cat first.log >&2
    fail "the README's first program shows no knight"
)

unpack_elsewhere() {
    rm -rf checkout
    mkdir "$prefix"
    tar -C "$prefix" --strip-components=1 -xf throng-*.tar.gz
    ! grep -rlF -e "$work" -e "$root" "$prefix" || fail "these files name the place where they were built"
}

check_command() {
    local throng=$prefix/bin/throng
    quietly "$throng" check game/art
    quietly "$throng" render game/art/flag.sheet.json --clip wave --frame 1 -o frame.png
    [[ $("$throng" info frame.png) == *2x2* ]] || fail "the installed command drew no picture"
    [[ $("$throng" studio --help) == "Usage: throng studio"* ]] || fail "the installed command finds no studio"
}

check_manual() {
    local page command option
    page=$(mandoc -T ascii "$prefix/share/man/man1/throng.1" | sed 's/.\x08//g')
    for command in $("$prefix/bin/throng" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        for option in "throng $command" $("$prefix/bin/throng" "$command" --help | grep -oe '--[a-z-]*'); do
            [[ $page == *"$option"* ]] || fail "the manual page lacks $option"
        done
    done
    mandoc -T lint -W error "$prefix/share/man/man1/throng.1"
    "$root/tests/install/check_completions.sh" "$prefix"
}

check_tutorial() {
    quietly "$root/tests/manual/follow_tutorial.sh" "$prefix"
}

check_find_package() {
    build_game by-package -DCMAKE_PREFIX_PATH="$prefix"
    check_game by-package shared
    build_game by-package-static -DCMAKE_PREFIX_PATH="$prefix" -DTHRONG_KIND=static
    check_game by-package-static static
    ! cmake -S game -B by-package-static -DTHRONG_KIND=dynamic >log 2>&1 || fail "an unknown component was found"
    grep -q "no component called dynamic" log || fail "an unknown component is not explained"
}

check_pkg_config() {
    local module flags
    # Flags that pass through a shell cannot hold a space.
    cp -a "$prefix" unspaced
    for module in throng:shared throng-static:static; do
        read -ra flags <<<"$(PKG_CONFIG_PATH=$work/unspaced/lib/pkgconfig pkg-config --cflags --libs "${module%:*}" egl)"
        mkdir -p by-pkg-config
        cc game/game.c -o by-pkg-config/game "${flags[@]}"
        check_game by-pkg-config "${module#*:}"
    done
}

check_fetch_content() {
    build_game by-fetching -DTHRONG_URL="file://$work/throng.git" -DTHRONG_EXECUTABLE="$prefix/bin/throng"
    check_game by-fetching static
    cmp by-{fetching,package}/game.throng

    local built flags
    built=$(cd by-fetching/_deps/throng-build && find . -type f \( -executable -o -name '*.a' \))
    [[ $built == ./src/libthrong.a ]] || fail "fetching built more than the library: $built"
    flags=$(ninja -C by-fetching -t commands game | grep -F game/game.c | grep -oE ' -(W|D|f|O|m|std)[^ ]*' || true)
    [[ -z $flags ]] || fail "flags reached the game: $flags"
    quietly cmake --install by-fetching --prefix game-installed
    [[ $(find game-installed -type f) == game-installed/bin/game ]] || fail "installing the game installs Throng too"
}

check_deb() {
    quietly apt-get install --simulate --no-install-recommends ./throng_*.deb
    dpkg-deb --fsys-tarfile throng_*.deb | tar -xO --wildcards '*/throng.pc' >throng.pc
    ! grep rpath throng.pc || fail "the .deb would give games a run path"
    [[ $with_lintian ]] || return 0
    # It is one package for one architecture, and CPack calls ldconfig whether or not there is a trigger.
    lintian --allow-root --fail-on error,warning throng_*.deb --suppress-tags "$(printf '%s,' \
        package-name-doesnt-match-sonames link-to-shared-library-in-wrong-package \
        pkg-config-unavailable-for-cross-compilation)maintscript-calls-ldconfig"
}

for step in copy_checkout make_packages check_first_program unpack_elsewhere \
    check_{command,manual,tutorial,find_package,pkg_config,fetch_content,deb}; do
    say "${step//_/ }"
    $step
done
say "with the checkout gone, the command works and the game draws by find_package, pkg-config and FetchContent"
