#!/usr/bin/env bash
# Builds the demos into a static page, and serves it to this machine alone.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/web_build.sh
source "$root/scripts/web_build.sh"

if [[ $# -gt 1 || ! ${1-0} =~ ^([0-9]{1,5}|--build-only)$ ]]; then
    echo "Usage: ./dev web [PORT | --build-only]" >&2
    exit 2
fi

configure_web -DTHRONG_BUILD_TESTS=OFF
pack_demos
build_in build/web site
say "built $site"
[[ ${1-} == --build-only ]] || exec node "$root/examples/web/serve.mjs" "$site" "$@"
