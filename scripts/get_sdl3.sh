# shellcheck shell=bash
# SDL3, and what its GPU API needs. Debian 12 has no SDL3, so it comes from conda-forge where there is micromamba.
# Source scripts/build.sh first.
: "${root:?}"

# Lets pkg-config find it from then on. Fails, saying why, where it cannot be had.
get_sdl3() {
    local prefix=$root/build/sdl3
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    if ! pkg-config --atleast-version=3.4 sdl3; then
        if ! has_program micromamba; then
            say "there is neither SDL 3.4 nor micromamba to get it with"
            return 1
        fi
        install_from_conda_forge "$prefix" sdl3 libiconv || return
    fi
    (install_packages shaders vulkan)
}

# build/ then keeps SDL3, for every later command.
configure_with_sdl3() {
    get_sdl3 && configure_preset release -DTHRONG_BUILD_TESTS=ON -DTHRONG_WITH_SDL_GPU=ON
}
