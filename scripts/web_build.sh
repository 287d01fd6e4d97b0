# shellcheck shell=bash
# Building for the web, into build/web. Source scripts/build.sh first.
: "${root:?}"

# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

site=$root/build/web/site

# Debian's Emscripten looks here for the modules of its optimiser.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

# configure_web [CMAKE ARGUMENT]...
configure_web() {
    install_packages build cross web
    THRONG_CROSS_FLAGS=-Os cross_libraries web "$root/cmake/cross/web.cmake" libzstd xxhash
    configure_preset web "$@"
}

# pack_demo NAME PATH...
pack_demo() {
    "$root/build/bin/throng" pack "${@:2}" props/panel.aseprite --root . --quiet -o "$site/$1.throng"
}

# The command of this machine's own build gives each demo a pack of what it reads.
pack_demos() (
    local art=$root/build/web/art
    configure
    build throng_command example_art stadium_models
    rm -rf "$art"
    mkdir -p "$site"
    cp -R "$root/build/art" "$art"
    cp -R "$root/examples/materials" "$art"
    cd "$art" || return
    "$root/build/bin/throng" bake stadium/fan.glb --tint kit -o stadium/fan.throng >/dev/null
    pack_demo crowd people animals fair
    pack_demo train people landscape train props materials
    pack_demo base base fair --lean
    pack_demo stadium stadium/fan.throng stadium/block.glb
)
