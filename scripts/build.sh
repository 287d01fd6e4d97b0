# shellcheck shell=bash
# Installing, configuring, building and testing, for ./dev and .ci/run. Set `root` first.
# Progress goes to stderr, so that standard output holds only what was asked for.
: "${root:?}"

cores=$(getconf _NPROCESSORS_ONLN)

say() {
    echo "dev: $*" >&2
}

has_program() {
    command -v "$1" >/dev/null
}

is_installed() {
    local package=$1 probe=$2
    case $probe in
    run:*) has_program "${probe#*:}" ;;
    pc:*) pkg-config --exists "${probe#*:}" ;;
    include:*) echo "#include <${probe#*:}>" | cc -E - >/dev/null ;;
    deb) ! has_program dpkg-query || dpkg-query --show --showformat='${Status}\n' "$package" | grep ' installed$' ;;
    esac >/dev/null 2>&1
}

# missing_packages GROUP...
# Each line of scripts/packages/GROUP.txt names a Debian package, and then how to tell that it is there: run:PROGRAM,
# pc:MODULE (pkg-config), include:HEADER, or deb (only dpkg can tell).
missing_packages() {
    local group package probe
    for group in "$@"; do
        while read -r package probe _; do
            is_installed "$package" "$probe" || echo "$package"
        done <"$root/scripts/packages/$group.txt"
    done | sort -u | xargs
}

# install_packages GROUP...
install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    read -ra missing <<<"$(missing_packages "$@")"
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if ! has_program apt-get; then
        say "please install your system's equivalents of these Debian packages: ${missing[*]}"
        exit 1
    elif [[ $EUID -eq 0 ]]; then
        say "installing with apt-get: ${missing[*]}"
    elif has_program sudo; then
        say "installing with sudo apt-get: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    else
        say "please run this as root first: apt-get install ${missing[*]}"
        exit 1
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2; then
        say "could not install: ${missing[*]}"
        exit 1
    fi
}

# configure_preset PRESET [CMAKE ARGUMENT]...
configure_preset() {
    local output
    if ! output=$(cmake -S "$root" --preset "$@" 2>&1); then
        echo "$output" >&2
        return 1
    fi
}

# Configures build/, leaving out the tests until a command has needed their library.
configure() {
    local tests=ON
    pkg-config --exists cmocka || tests=OFF
    configure_preset release -DTHRONG_BUILD_TESTS=$tests
}

# build_in FOLDER TARGET...
build_in() {
    cmake --build "$root/$1" --parallel "$cores" --target "${@:2}" >&2
}

build() {
    build_in build "$@"
}

# run_tests PRESET [CTEST ARGUMENT]...
# The last line counts the cases.
run_tests() {
    local status=0 folder=$root/build
    [[ $1 == release ]] || folder+=/$1
    local log=$folder/Testing/Temporary/LastTest.log
    rm -f "$log"
    (cd "$root" && ctest --parallel "$cores" --no-tests=error --preset "$@") || status=$?
    [[ -f $log ]] || log=/dev/null
    LC_ALL=C awk -v status=$status -f "$root/scripts/count_tests.awk" "$log"
}
