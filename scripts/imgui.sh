#!/usr/bin/env bash
# Builds the studio with newer versions of Dear ImGui than Debian 12's, and runs its window test on each. They come from
# conda-forge, where there is micromamba. Then checks that a build with none says so.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

versions=("$@")
[[ $# -gt 0 ]] || versions=(1.90 1.92)

install_packages build test
if ! has_program micromamba; then
    echo "with Dear ImGui ${versions[*]}: skipped, for there is no micromamba to get them with"
    exit 0
fi

# Only the studio's own files are compiled again, so the usual build folder serves.
trap 'configure_preset release -DTHRONG_IMGUI_PREFIX=' EXIT
configure
for version in "${versions[@]}"; do
    prefix=$root/build/imgui-$version
    if [[ ! -f $prefix/include/imgui.h ]]; then
        # It links GLFW and Vulkan for other backends.
        install_from_conda_forge "$prefix" "imgui=$version" glfw libvulkan-loader
    fi
    configure_preset release -DTHRONG_IMGUI_PREFIX="$prefix"
    build_tests . '^studio-window$'
    THRONG_EXPECTED_IMGUI=$version run_tests release --tests-regex '^studio-window$' |
        sed "\$s/.*/with Dear ImGui $version: &/"
done

configure_preset release -DTHRONG_IMGUI_PREFIX="$root/build/imgui-none"
build throng_command
said=$(build/bin/throng studio . 2>&1) || true
echo "with no Dear ImGui: $said"
[[ $said == *"built without the studio: Dear ImGui was not found"* ]]
