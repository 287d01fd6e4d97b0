#!/bin/sh
# check_shipping.sh MINIMAL FULL: given a build with every reader off and an ordinary one, shows that the first needs
# only zstd, and draws from a pack what the second does.
set -eu
pack=$(dirname "$0")/fixtures/shop-1.throng

"${CC:-cc}" -shared -o "$1/whole-library.so" -Wl,--no-undefined -Wl,--whole-archive "$1/src/libthrong.a" \
    -Wl,--no-whole-archive -lzstd -lm -pthread

for build in "$1" "$2"; do
    "$build/bin/throng" render "$pack" --sheet hero --clip walk --frame 1 -o "$build/shipped.png"
done
cmp "$1/shipped.png" "$2/shipped.png"
echo "With the readers off, the library links with zstd alone and draws from a pack."
