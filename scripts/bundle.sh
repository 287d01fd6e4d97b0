#!/usr/bin/env bash
# Makes build/throng-bundle: a folder that runs the pixel tests and benchmarks on any x86-64 Linux machine with EGL.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

bundle=$root/build/throng-bundle

if [[ $# -gt 0 ]]; then
    say "bundle takes no arguments"
    exit 2
elif [[ $(uname -sm) != "Linux x86_64" ]]; then
    say "this needs Linux on x86-64"
    exit 1
fi

# folder_for LIBRARY: where in the bundle it goes, if anywhere.
folder_for() {
    case $1 in
    # The C library and the way to the driver are always the machine's own.
    libc.so.* | libm.so.* | libdl.so.* | libpthread.so.* | librt.so.* | libEGL.so.* | libGLdispatch.so.*) ;;
    # Drivers use these too, and may need newer versions. The run script takes ours only where the machine has none.
    libz.so.* | libzstd.so.* | libexpat.so.* | libstdc++.so.* | libgcc_s.so.*) echo lib/fallback ;;
    *) echo lib ;;
    esac
}

# copy_license FILE: that of the Debian package which holds it.
copy_license() {
    local package
    has_program dpkg-query || return 0
    package=$(dpkg-query --search "*/${1##*/}" | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$bundle/licenses/$package" 2>/dev/null ||
        say "this machine has no licence text for $package"
}

copy_libraries() {
    local name path folder
    ldd "$bundle"/bin/* | awk '$2 == "=>" { print $1, $3 }' | sort -u | while read -r name path; do
        folder=$(folder_for "$name")
        if [[ -n $folder && ! -e $bundle/$folder/$name ]]; then
            install -D -m 644 "$path" "$bundle/$folder/$name"
            copy_license "$path"
        fi
    done
}

# glibc_floor FILE...
glibc_floor() {
    objdump --private-headers "$@" | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p' | sort --version-sort | tail -n 1
}

install_packages build test
configure_preset bundle
build_in build/bundle bundle
rm -rf "$bundle"
cmake --install "$root/build/bundle" --prefix "$bundle" --strip >/dev/null
copy_libraries

floor=$(glibc_floor "$bundle"/bin/* "$bundle"/lib/*.so*)
commit=$(git -C "$root" describe --always --dirty 2>/dev/null || echo no commit)
sed -e "s/@FLOOR@/$floor/" -e "s/@FALLBACK_FLOOR@/$(glibc_floor "$bundle"/lib/fallback/*)/" \
    -e "s/@VERSION@/$("$bundle/bin/throng" --version), $commit/" \
    "$root/scripts/bundle/README.txt" >"$bundle/README.txt"
say "made $bundle: $(du -s --apparent-size --block-size=MB "$bundle" | cut -f1), for glibc $floor or later"
say "copy it to the other machine, and run ./run there"
