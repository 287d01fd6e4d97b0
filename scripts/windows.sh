#!/usr/bin/env bash
# Builds the libraries, the command and the tests with MinGW, and runs them under Wine, drawing with Mesa in Xvfb.
# Usage: scripts/windows.sh [PATTERN], where the pattern picks test programs by name. "." picks them all.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

# This one starts the command, and with it GL, once for each file of the corpus.
[[ $# -gt 0 ]] || left_out='^cli-corpus$'

install_packages cross windows
THRONG_CROSS_FLAGS=-O0 cross_libraries windows "$root/cmake/cross/windows.cmake" cmocka
get_local_releases
configure_preset windows "${local_releases[@]}"
build_tests windows "${1-.}"

# Wine reads file names in the locale's encoding. It would offer to download Mono and Gecko.
export WINEPREFIX=$THRONG_CROSS_CACHE/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8

stop() {
    wineserver --kill || true
    kill "$screen"
}

# Wine's own services are started here, or each test would wait for them to let go of its output.
mkdir -p "$WINEPREFIX"
start_screen
trap stop EXIT
wineserver --persistent
wine wineboot >/dev/null 2>&1

run_tests windows --tests-regex "${1-.}" --exclude-regex "${left_out-^$}" | sed '$s/.*/under Wine: &/'
