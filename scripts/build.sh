# shellcheck shell=bash
# Installing, configuring, building and testing, for ./dev and .ci/run. Set `root` first.
# Progress goes to stderr, so that standard output holds only what was asked for.
: "${root:?}"

cores=$(getconf _NPROCESSORS_ONLN)

say() {
    echo "dev: $*" >&2
}

fail() {
    say "$1"
    exit 1
}

# quietly COMMAND...
# Shows its output only if it fails, which ends the script.
quietly() {
    local log status=0
    log=$(mktemp)
    "$@" >"$log" 2>&1 || status=$?
    [[ $status -eq 0 ]] || cat "$log" >&2
    rm "$log"
    [[ $status -eq 0 ]] || fail "this failed: $*"
}

has_program() {
    command -v "$1" >/dev/null
}

is_macos() {
    [[ $(uname) == Darwin ]]
}

has_header() {
    local prefix=/usr
    ! is_macos || prefix=$(brew --prefix)
    echo "#include <$1>" | cc -E "-I$prefix/include" - >/dev/null 2>&1
}

is_installed() {
    local package=$1 probe=$2
    case $probe in
    run:*) has_program "${probe#*:}" ;;
    pc:*) pkg-config --exists "${probe#*:}" ;;
    include:*) has_header "${probe#*:}" ;;
    deb) ! has_program dpkg-query || dpkg-query --show --showformat='${Status}\n' "$package" | grep ' installed$' ;;
    esac >/dev/null 2>&1
}

# missing_packages GROUP...
# Each line of scripts/packages/GROUP.txt names a Debian package, and then how to tell that it is there: run:PROGRAM,
# pc:MODULE (pkg-config), include:HEADER, or deb (only dpkg can tell). Last comes Homebrew's name for it, or "-" where
# macOS does without. A group that lacks one is for Linux alone.
missing_packages() {
    local group package probe formula
    for group in "$@"; do
        while read -r package probe formula; do
            ! is_macos || package=$formula
            [[ $package == - ]] || is_installed "$package" "$probe" || echo "$package"
        done <"$root/scripts/packages/$group.txt"
    done | sort -u | xargs
}

install_with_brew() {
    local group missing
    for group in "$@"; do
        awk 'NF == 2 { exit 1 }' "$root/scripts/packages/$group.txt" ||
            fail "this needs Linux, for the packages in scripts/packages/$group.txt"
    done
    read -ra missing <<<"$(missing_packages "$@")"
    [[ ${#missing[@]} -gt 0 ]] || return 0
    has_program brew || fail "please install Homebrew, or else these by other means: ${missing[*]}"
    say "installing with brew: ${missing[*]}"
    brew install "${missing[@]}" >&2 || fail "could not install: ${missing[*]}"
}

# install_packages GROUP...
install_packages() {
    if is_macos; then
        install_with_brew "$@"
        return
    fi
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    read -ra missing <<<"$(missing_packages "$@")"
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if ! has_program apt-get; then
        fail "please install your system's equivalents of these Debian packages: ${missing[*]}"
    elif [[ $EUID -eq 0 ]]; then
        say "installing with apt-get: ${missing[*]}"
    elif has_program sudo; then
        say "installing with sudo apt-get: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    else
        fail "please run this as root first: apt-get install ${missing[*]}"
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "could not install: ${missing[*]}"
}

# install_from_conda_forge PREFIX PACKAGE...
# It needs micromamba. What they depend on is left out, since it would hide the system's own EGL and drivers.
install_from_conda_forge() {
    say "installing from conda-forge, in $1: ${*:2}"
    micromamba create --yes --quiet --no-deps --prefix "$1" --channel conda-forge "${@:2}" >&2
}

# Starts an X server, and sets DISPLAY. The caller ends it, by the process id in `screen`.
start_screen() {
    local display
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset 2>/dev/null)
    # shellcheck disable=SC2034 # the caller reads it
    screen=$!
    read -r display <&3
    export DISPLAY=:$display
}

# configure_preset PRESET [CMAKE ARGUMENT]...
configure_preset() {
    local output
    if ! output=$(cmake -S "$root" --preset "$@" 2>&1); then
        echo "$output" >&2
        return 1
    fi
}

# Configures build/. It leaves out the tests until a command has needed their library.
configure() {
    configure_preset release -DTHRONG_BUILD_TESTS=ON
}

# build_in FOLDER TARGET...
build_in() {
    cmake --build "$root/$1" --parallel "$cores" --target "${@:2}" >&2
}

build() {
    build_in build "$@"
}

# build_tests PRESET PATTERN
# Builds the test programs whose names match, and no others.
build_tests() {
    local targets
    read -ra targets <<<"$(ctest --test-dir "$root/build/$1" --show-only --tests-regex "$2" |
        sed -n 's/-gles$//; s/-vulkan$//; s/^ *Test *#[0-9]*: /test-/p' | xargs)"
    if [[ ${#targets[@]} -eq 0 ]]; then
        say "no test matches \"$2\""
        return 1
    fi
    build_in "build/$1" "${targets[@]}"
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
