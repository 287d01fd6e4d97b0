#!/usr/bin/env bash
# newest.sh [PATTERN]
# Builds against the newest libraries in conda-forge, with warnings as errors, and runs the tests of what uses them.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"

pattern=${1-'^(formats-.*|fonts-.*|text-references|files-zip|model-input|rig-corpus|surface-(levels|sources)|pack)$'}
prefix=$root/build/newest-libraries
# It has no libspng or libunibreak. GNU libiconv is there for its header, which must not be taken for the system's.
libraries=(assimp draco expat freetype fribidi giflib harfbuzz jansson libiconv libjpeg-turbo libwebp-base
    meshoptimizer xxhash zlib zstd)

install_packages build test
if ! has_program micromamba; then
    echo "with the newest libraries: skipped, for there is no micromamba to get them with"
    exit 0
fi
say "installing the newest libraries from conda-forge, in $prefix"
verb=create
[[ ! -d $prefix/conda-meta ]] || verb=update
micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "${libraries[@]}" >&2

# They are built for a newer C++ runtime than the system's, which comes with them.
configure_preset release -B "$root/build/newest" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C{,XX}_FLAGS_RELEASE=-O0 \
    -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" -DTHRONG_FETCH=OFF \
    -DTHRONG_BUILD_{EXAMPLES,BENCH}=OFF -DTHRONG_WITH_{SDL_GPU,STUDIO}=OFF -DTHRONG_WARNINGS_AS_ERRORS=ON
build_in build/newest throng_command
[[ $(ldd "$root/build/newest/bin/throng") == *"$prefix/lib/libmeshoptimizer"* ]] ||
    fail "the build took the system's libraries"
build_tests newest "$pattern"
for library in "${libraries[@]}"; do
    basename "$prefix/conda-meta/$library"-[0-9]*.json | sed 's/-[^-]*$//'
done | xargs
ctest --test-dir "$root/build/newest" --parallel "$cores" --no-tests=error --output-on-failure --label-exclude gles \
    --tests-regex "$pattern"
