#!/usr/bin/env bash
# Builds the library and tests for 64-bit ARM Linux, and runs them under qemu-user, drawing with Mesa's own ARM build.
# Usage: scripts/arm64.sh [PATTERN], where the pattern picks test programs by name. "." picks them all, which is slow.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

pattern=${1-'^(simd|time-|formats-|animate-)'}

install_packages cross arm64
cross_packages arm64 libc6-dev zlib1g-dev libzstd-dev libspng-dev libjpeg-dev libgif-dev libjansson-dev libexpat1-dev \
    libmeshoptimizer-dev libcmocka-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri
configure_preset arm64
build_tests arm64 "$pattern"
run_tests arm64 --tests-regex "$pattern" | sed '$s/.*/on ARM64: &/'
