#!/usr/bin/env bash
# package.sh [CMAKE ARGUMENT]...: builds all that is installed, and leaves a tarball and a .deb in build/package.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

install_packages build
! has_program apt-get || install_packages package
configure_preset package "$@"
build_in build/package package
