#!/usr/bin/env bash
# Shows that the shipping library is small, needs only zstd, and draws from packs what the full one does.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

most_bytes=300000
folder=build/shipping

install_packages build
configure
build throng_command stadium_models
configure_preset shipping -DTHRONG_BUILD_TOOLS=ON -DTHRONG_WARNINGS_AS_ERRORS=ON
build_in $folder throng_static throng_shared throng_command

cc -shared -o $folder/whole.so -Wl,--no-undefined -Wl,--whole-archive $folder/src/libthrong.a -Wl,--no-whole-archive \
    -lzstd -lm -pthread

# draws_alike ARGUMENT...
draws_alike() {
    build/bin/throng render "$@" -o $folder/full.png
    $folder/bin/throng render "$@" -o $folder/shipped.png
    cmp $folder/{full,shipped}.png
}
draws_alike tests/packs/fixtures/shop-1.throng --sheet hero --clip walk --frame 1
build/bin/throng bake build/art/stadium/fan.glb -o $folder/fan.throng >/dev/null
draws_alike $folder/fan.throng --time 0.3

strip -o $folder/stripped.so $folder/src/libthrong.so
bytes=$(wc -c <$folder/stripped.so)
echo "The stripped shipping library is $bytes bytes, of at most $most_bytes."
[[ $bytes -le $most_bytes ]]
