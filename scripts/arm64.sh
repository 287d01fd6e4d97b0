#!/usr/bin/env bash
# Builds the library and tests for 64-bit ARM Linux, and runs them under qemu-user, drawing with Mesa's own ARM build.
# Usage: scripts/arm64.sh [PATTERN], where the pattern picks test programs by name. "." picks them all, which is slow.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

# Compiling one shader takes seconds under qemu, so by default only one program draws, and the rest skip their pixels.
drawn=${1-'^stage-clock$'}
undrawn='^(simd|time-.*|formats-(aseprite|atlases|pictures|text)|animate-timelines'
undrawn+='|drawing-(blocks|order|queries|submission))$'
[[ $# -eq 0 ]] || undrawn=

install_packages cross arm64
cross_packages arm64 libc6-dev zlib1g-dev libzstd-dev libspng-dev libjpeg-dev libgif-dev libjansson-dev libexpat1-dev \
    libwebp-dev libxxhash-dev libmeshoptimizer-dev libcmocka-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri
configure_preset arm64
build_tests arm64 "$drawn${undrawn:+|$undrawn}"
if [[ -n $undrawn ]]; then
    THRONG_SKIP_PIXELS=1 run_tests arm64 --tests-regex "$undrawn" | sed '$s/.*/on ARM64, without pixels: &/'
fi
run_tests arm64 --tests-regex "$drawn" | sed '$s/.*/on ARM64: &/'
