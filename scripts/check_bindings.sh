#!/usr/bin/env bash
# Shows that the Rust crate and the Lua module agree with C, and that the manual's code in each draws the right picture.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

work=$root/build/bindings
prefix="$work/a prefix"

# code_in PAGE LANGUAGE: the page's block in that language, with the test's art in place of the reader's.
code_in() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$1" | sed 's/knight\.aseprite/knight.sheet.json/'
}

# cargo_build [ARGUMENT]...
cargo_build() {
    RUSTFLAGS=-Dwarnings cargo build --quiet --offline --manifest-path "$work/rust/Cargo.toml" \
        --target-dir "$work/target" "$@"
}

# expect_failure WORDS COMMAND...
expect_failure() {
    if "${@:2}" 2>"$work/errors" || ! grep -qF "$1" "$work/errors"; then
        cat "$work/errors"
        say "$2 should have failed with: $1"
        return 1
    fi
}

# Only the libraries and what finds them, which spares building the programs.
install_libraries() {
    configure
    build throng_shared throng_static
    mkdir -p "$prefix/lib/pkgconfig"
    cp -P build/src/libthrong.{a,so*} "$prefix/lib"
    cp build/installing/Release/*.pc "$prefix/lib/pkgconfig"
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib" LUA_PATH="$root/bindings/lua/?.lua"
}

check_layouts() {
    cc -std=c11 -Iinclude -idirafter build/sdl3/include -o "$work/layouts" build/api/layouts.c
    "$work/layouts" >"$work/c.txt"
    local filter=(cat)
    if ! grep -q sdl "$work/c.txt"; then
        say "there is no SDL3, so what needs it is not compared; scripts/sdl3.sh installs it"
        filter=(grep -vi sdl)
    fi
    "$work/target/debug/layouts" | "${filter[@]}" | diff --label C --label Rust -U0 "$work/c.txt" -
    luajit build/api/layouts.lua | "${filter[@]}" | diff --label C --label Lua -U0 "$work/c.txt" -
}

check_wrong_libraries_are_refused() {
    mkdir "$work/other"
    expect_failure 'Give load the path' luajit -e "require('throng').load('$work/other/libthrong.so')"
    cc -shared -x c -o "$work/other/libthrong.so" - <<<'int throng_version(void) { return 9008007; }'
    expect_failure 'is release 9.8' luajit -e "require('throng').load('$work/other/libthrong.so')"
    sed 's/^Version:.*/Version: 9.8.7/' "$prefix/lib/pkgconfig/throng.pc" >"$work/other/throng.pc"
    PKG_CONFIG_PATH=$work/other expect_failure 'finds Throng 9.8.7' cargo_build
}

# The second frame has three colours and a clear corner. It should land at 4 times its size, with its foot at 320, 200.
draw_art_and_expectation() {
    convert -size 32x16 xc:none +antialias -fill gray -draw 'rectangle 0,0 15,15' -fill red -draw 'rectangle 16,0 23,7' \
        -fill yellow -draw 'rectangle 24,0 31,7' -fill cyan -draw 'rectangle 16,8 23,15' "PNG32:$work/love/knight.png"
    convert -size 640x360 'xc:#003' +antialias -fill '#060' -draw 'rectangle 0,160 639,359' \
        -fill red -draw 'rectangle 288,136 319,167' -fill yellow -draw 'rectangle 320,136 351,167' \
        -fill cyan -draw 'rectangle 288,168 319,199' -fill '#963' -draw 'rectangle 240,184 399,191' \
        -depth 8 "RGB:$work/expected.rgb"
}

check_pictures() {
    draw_art_and_expectation
    (cd "$work/love" && zip -q ../game.love ./* && xvfb-run -a "$work/target/debug/picture" >../rust.rgba)
    XDG_DATA_HOME=$work xvfb-run -a love "$work/game.love" "$work"
    local name
    for name in rust love-{window,canvas,new-mode}; do
        convert -size 640x360 -depth 8 "RGBA:$work/$name.rgba" -alpha off "$work/$name.png"
        if ! convert "$work/$name.png" -depth 8 RGB:- | cmp -s - "$work/expected.rgb"; then
            say "$work/$name.png is not the expected picture"
            return 1
        fi
    done
}

install_packages build test bindings
rm -rf "$work"
mkdir -p "$work"
cp -r tests/bindings/{love,rust} "$work"
scripts/api.sh --json
cp build/api/layouts.rs "$work/rust"
cp bindings/lua/throng.lua tests/bindings/knight.sheet.json "$work/love"
code_in docs/languages.md rust >"$work/rust/game.rs"
code_in docs/engines.md lua >"$work/love/game.lua"
install_libraries

# Each of the three ways to link: by a folder, then by pkg-config, shared and static.
PKG_CONFIG_PATH='' THRONG_LIB_DIR="$prefix/lib" cargo_build --bin picture
cargo_build --bin layouts
check_layouts
code_in docs/languages.md lua | luajit -
cargo_build --bin picture --features throng-sys/static
check_pictures
check_wrong_libraries_are_refused
echo "Rust and Lua agree with C on $(wc -l <"$work/c.txt") layouts and constants, and draw the expected pictures."
