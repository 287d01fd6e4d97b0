#!/usr/bin/env bash
# Shows that switching options in a build folder, either way, gives the commands that a fresh folder has.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/get_sdl3.sh
source "$root/scripts/get_sdl3.sh"

# Those that other options need.
options=(THRONG_WITH_{MAPS,MOVEMENT,TEXT})
install_packages build
! get_sdl3 || options+=(THRONG_WITH_SDL_GPU)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# commands_with ON|OFF
commands_with() {
    local settings=("${options[@]/%/=$1}")
    configure_preset package -B "$work/build" "${settings[@]/#/-D}"
    ninja -C build -t commands all | sort
}

commands_with ON >fresh-on
commands_with OFF >switched-off
rm -r build
commands_with OFF >fresh-off
commands_with ON >switched-on
for state in off on; do
    diff {fresh,switched}-$state | cut -c1-400 | head || fail "the options that were switched $state leave a trace"
done
echo "These can be switched in a build folder: ${options[*]}"
