#!/usr/bin/env bash
# bare_debian.sh [12 | 13]
# Runs the README's two commands on a copy of the checkout, in a Debian that has nothing installed. It needs root.
# After a failure that Debian is kept, until the next run, so that the fault can be looked into with chroot.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/cross_deps.sh
source "$root/scripts/cross_deps.sh"

case $#:${1-13} in
[01]:12) codename=bookworm ;;
[01]:13) codename=trixie ;;
*) say "usage: bare_debian.sh [12 | 13]" && exit 2 ;;
esac
if [[ $EUID -ne 0 ]]; then
    say "making a Debian and entering it needs root"
    exec sudo "$0" "$@"
fi
install_packages bare

bare=$(dirname "$THRONG_CROSS_CACHE")/debian/$codename
if [[ ! -d $bare ]]; then
    say "making a bare Debian in $bare"
    rm -rf --one-file-system "$bare.new"
    mkdir -p "$bare.new"
    debootstrap --variant=minbase "$codename" "$bare.new" "$(debian_mirror)" >"$bare.log"
    mv "$bare.new" "$bare"
fi

system=$bare.used
rm -rf --one-file-system "$system"
cp -a "$bare" "$system"
cp -L /etc/{hosts,resolv.conf} "$system/etc"
echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/throwaway"
mkdir -p "$system"/home/{throng,shared}
tar -C "$root" --exclude=./build --exclude=./.git -c . | tar -C "$system/home/throng" -x
corpus=${THRONG_CORPUS:-$root/../shared/corpus}
[[ ! -d $corpus ]] || cp -RL "$corpus/." "$system/home/shared/corpus"
[[ ! -d $corpus/../cases ]] || cp -RL "$corpus/../cases/." "$system/home/shared/cases"

# The mounts and the processes end with the command.
inside() {
    # shellcheck disable=SC2016 # the inner shell fills these in
    unshare --mount --pid --fork --kill-child sh -c \
        'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' "$system" \
        env -i -C /home/throng HOME=/root PATH=/usr/sbin:/usr/bin ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}

log=$root/build/debian-$codename.log
mkdir -p "$root/build"
say "running ./dev demo and ./dev test, with their output in $log"
status=0
inside ./dev demo >"$log" 2>&1 || status=1
if [[ -z $(find "$system/home/throng" -name '*.png' -newer "$system/home/throng/build/bin/demo-crowd") ]]; then
    say "./dev demo wrote no picture"
    status=1
fi
inside ./dev test >>"$log" 2>&1 || status=1
! grep -E ':[0-9]+: warning: |^CMake Warning' "$log" || status=1
sed -n '/^The following tests FAILED/,/^[^T[:space:]]/p' "$log"
echo "on a bare Debian $(cat "$system/etc/debian_version"): $(tail -n 1 "$log")"
[[ $status -eq 0 ]] || fail "it is kept in $system"
rm -rf --one-file-system "$system"
