#!/usr/bin/env bash
# Fails if files of src/ call each other in a circle, going by their objects' symbols.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

# The one cycle that is let through. It lasts while src/assets holds both the handles and what is on the GPU.
known=(src/assets/{create,lookup,pixels,residence,resolve,sheets,slots,targets}.c
    src/assets/packs/{fetch,pack_pages,packed,usage_log}.c)

configure
cd "$root/build"
# From the compile commands, since the build folder also keeps the objects of files that are gone.
mapfile -t objects < <(sed -n 's/.* -o \(src\/[^ ]*\.o\) -c .*/\1/p' compile_commands.json)
build "${objects[@]}" 2>&1 | sed '/^\[/d; /^ninja: no work/d'
nm -A -P "${objects[@]}" | awk -v known="${known[*]}" -f "$root/scripts/check_cycles.awk"
