#!/usr/bin/env bash
# check_completions.sh PREFIX: asks each shell to complete some lines, with the files that are installed there.
# shellcheck disable=SC2317 # the functions are called by name
set -euo pipefail
share=$1/share

offers_of_bash() {
    bash -c 'source "$0"; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _throng throng "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' \
        "$share/bash-completion/completions/throng" "$1"
}

offers_of_fish() {
    # shellcheck disable=SC2016
    fish --no-config -c 'source $argv[1]; complete -C $argv[2]' "$share/fish/vendor_completions.d/throng.fish" "$1" | cut -f1
}

# Zsh completes only on a terminal, so this types the line, a tab and a return into one. `throng` echoes its last word.
offers_of_zsh() {
    # shellcheck disable=SC2016
    FOLDER=$share/zsh/site-functions timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=(\$FOLDER \$fpath); autoload compinit; compinit -uD; throng() { echo GOT:\$@[-1]:END }"
        zpty -r shell line "*END }*"
        zpty -w shell "$0"$'\''\t'\''
        zpty -r shell line "*GOT:[^$]*:END*"
        print -r -- ${${line##*GOT:}%%:END*}' "$1"
}

status=0
while IFS=: read -r line wanted; do
    for shell in bash zsh fish; do
        offers=$("offers_of_$shell" "$line" </dev/null)
        if [[ ${offers%=} != "$wanted" ]]; then
            echo "$shell completes \"$line\" as \"$offers\", not \"$wanted\"" >&2
            status=1
        fi
    done
done <<'END'
throng ren:render
throng help exp:export
throng render hero.ase --cont:--contact
throng bake fox.glb --mode v:vertex
END
exit $status
