# shellcheck shell=bash
# The libraries that a cross build needs, from Debian's sources or packages. Source scripts/build.sh first, and install
# the package group `cross`. Everything goes in a cache outside the checkout, and the system's apt is left as it is.
: "${root:?}" "${cores:?}"

# The toolchain files look in the same place.
export THRONG_CROSS_CACHE=${THRONG_CROSS_CACHE:-$HOME/.cache/throng/cross}

# private_apt deb|deb-src ARCHITECTURE ARGUMENT...
# Runs apt-get with lists of its own, as if nothing were installed. They name this system's release without its
# updates, so that the versions stay put.
private_apt() {
    local state=$THRONG_CROSS_CACHE/apt/$1-$2 release
    local apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o Acquire::Languages=none -o Acquire::Retries=3)
    if [[ -z $(find "$state/updated" -mtime -1 2>/dev/null) ]]; then
        mkdir -p "$state"/{none,lists/partial,archives/partial}
        touch "$state/status"
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        # shellcheck disable=SC2016 # apt fills these in
        apt-get indextargets --no-release-info --format "$1"' $(REPO_URI) $(RELEASE) $(COMPONENT)' "Release: $release" \
            'Identifier: Packages' | sort -u >"$state/sources.list"
        "${apt[@]}" --error-on=any update >&2 && touch "$state/updated" || return
    fi
    "${apt[@]}" "${@:3}" >&2
}

# fetch_source PACKAGE
# Leaves it unpacked, with Debian's patches, in $THRONG_CROSS_CACHE/sources/PACKAGE.
fetch_source() {
    local folder=$THRONG_CROSS_CACHE/sources/$1 scratch
    [[ ! -d $folder ]] || return 0
    mkdir -p "$THRONG_CROSS_CACHE/sources"
    scratch=$(mktemp -d "$folder.XXXXXX")
    (cd "$scratch" && private_apt deb-src "$(dpkg --print-architecture)" source "$1") && mv "$scratch"/*/ "$folder"
    rm -rf "$scratch"
    [[ -d $folder ]]
}

# install_with_cmake FOLDER [CMAKE ARGUMENT]...
install_with_cmake() {
    cmake -S "$1" -B "$work" -G Ninja -Wno-dev --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR:STRING=lib -DBUILD_SHARED_LIBS=OFF -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="${THRONG_CROSS_FLAGS:--O2} -DNDEBUG" "${@:2}" &&
        cmake --build "$work" --parallel "$cores" --target install
}

# install_plainly NAME PKG_CONFIG_NAME SOURCES HEADERS [CMAKE ARGUMENT]...
install_plainly() {
    install_with_cmake "$root/cmake/cross/plain_library" -DFOLDER="$sources" -DNAME="$1" -DMODULE="$2" \
        -DSOURCES="$3" -DHEADERS="$4" "${@:5}"
}

# install_library PACKAGE
install_library() {
    local sources=$THRONG_CROSS_CACHE/sources/$1 work=$prefix/work/$1
    rm -rf "$work"
    case $1 in
    zlib) install_plainly z zlib '[acditz]*.c;uncompr.c' 'zlib.h;zconf.h' ;;
    libzstd)
        install_plainly zstd libzstd 'lib/common/*.c;lib/compress/*.c;lib/decompress/*.c' 'lib/zstd*.h' \
            -DDEFINITIONS='ZSTD_DISABLE_ASM;DYNAMIC_BMI2=0;ZSTD_TRACE=0'
        ;;
    xxhash) install -D -t "$prefix/include" "$sources/xxhash.h" ;;
    libspng) install_plainly spng spng spng/spng.c spng/spng.h -DDEFINITIONS=SPNG_STATIC -DREQUIRES=zlib ;;
    giflib) install_plainly gif libgif '[de]gif_lib.c;gif_[eh]*.c;gifalloc.c;openbsd-*.c' gif_lib.h ;;
    jansson) install_with_cmake "$sources" -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON ;;
    expat)
        install_plainly expat expat 'expat/lib/xmlparse.c;expat/lib/xmlrole.c;expat/lib/xmltok.c' 'expat/lib/expat*.h' \
            -DCONFIG_HEADER=expat_config.h \
            -DDEFINITIONS='XML_STATIC;XML_DTD;XML_GE;XML_NS;XML_CONTEXT_BYTES=1024;BYTEORDER=1234;XML_POOR_ENTROPY'
        ;;
    libjpeg-turbo) install_with_cmake "$sources" -D{ENABLE_SHARED,WITH_{SIMD,TURBOJPEG}}=OFF ;;
    meshoptimizer) install_with_cmake "$sources" ;;
    cmocka)
        install_plainly cmocka cmocka src/cmocka.c include/cmocka.h -DINCLUDE="$sources/include" \
            -DDEFINITIONS='HAVE_INTTYPES_H;HAVE_SIGNAL_H;HAVE_STRINGS_H;HAVE_GCC_THREAD_LOCAL_STORAGE'
        ;;
    *) echo "there is no recipe for $1" && false ;;
    esac && rm -rf "$work"
}

# cross_libraries TARGET TOOLCHAIN_FILE PACKAGE...
# Builds Debian's source packages of those names, in that order, as static libraries in $THRONG_CROSS_CACHE/TARGET,
# with their pkg-config files in its lib/pkgconfig. THRONG_CROSS_FLAGS replaces -O2.
cross_libraries() {
    local prefix=$THRONG_CROSS_CACHE/$1 toolchain=$2 package output
    for package in "${@:3}"; do
        [[ ! -e $prefix/built/$package ]] || continue
        say "building $package for $1"
        if ! output=$({ fetch_source "$package" && install_library "$package"; } 2>&1); then
            echo "$output" >&2
            return 1
        fi
        mkdir -p "$prefix/built"
        touch "$prefix/built/$package"
    done
}

# cross_packages ARCHITECTURE PACKAGE...
# Unpacks Debian's packages for that architecture, and all that they depend on, in $THRONG_CROSS_CACHE/ARCHITECTURE.
cross_packages() {
    local folder=$THRONG_CROSS_CACHE/$1 archives=$THRONG_CROSS_CACHE/apt/deb-$1/archives file
    [[ $(cat "$folder/unpacked" 2>/dev/null) != "$*" ]] || return 0
    say "unpacking for $1: ${*:2}"
    rm -rf "$folder" "$archives"/*.deb
    private_apt deb "$1" install --download-only --yes --no-install-recommends "${@:2}" || return
    for file in "$archives"/*.deb; do
        dpkg-deb --extract "$file" "$folder" && rm "$file" || return
    done
    # An absolute link would lead out to this system's own file.
    find "$folder" -type l -lname '/*' | while IFS= read -r file; do
        ln -sfn "$folder$(readlink "$file")" "$file"
    done
    echo "$*" >"$folder/unpacked"
}
