#!/usr/bin/env bash
# Shows that the shipping library is small, needs only zstd, and draws from packs what the full one does.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

most_bytes=400000
folder=build/shipping

install_packages build
configure
build throng_command stadium_models

# build_shipping ON|OFF: with or without the command, which brings in crowds. Prints the size of the library.
build_shipping() {
    configure_preset shipping -DTHRONG_BUILD_TOOLS="$1" -DTHRONG_WARNINGS_AS_ERRORS=ON &&
        build_in $folder all &&
        cc -shared -o $folder/whole.so -Wl,--no-undefined -Wl,--whole-archive $folder/src/libthrong.a \
            -Wl,--no-whole-archive -lzstd -lm -pthread &&
        strip -o $folder/stripped.so $folder/src/libthrong.so &&
        wc -c <$folder/stripped.so
}
bytes=$(build_shipping OFF)
bytes_with_crowds=$(build_shipping ON)

# draws_alike ARGUMENT...
draws_alike() {
    build/bin/throng render "$@" -o $folder/full.png
    $folder/bin/throng render "$@" -o $folder/shipped.png
    cmp $folder/{full,shipped}.png
}
draws_alike tests/compat/0.1/shop/shop-1.throng --sheet hero --clip walk --frame 1
build/bin/throng bake build/art/stadium/fan.glb -o $folder/fan.throng >/dev/null
draws_alike $folder/fan.throng --time 0.3

echo "The stripped shipping library is $bytes bytes, of at most $most_bytes. With 3D crowds it is $bytes_with_crowds."
[[ $bytes -le $most_bytes ]]
