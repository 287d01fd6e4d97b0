#!/bin/sh
# unused_flags.sh THRONG: prints each flag in the help that no release's commands.sh gives to that command.
set -eu
uses=$(cat "$(dirname "$0")"/*/commands.sh | sed -e :a -e '/\\$/{N;s/\\\n//;ba' -e '}')
commands=$("$1" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p')
[ -n "$commands" ]
for command in $commands; do
    "$1" "$command" --help | sed -nE '/ --help /d; s/^ +((-[a-z]), )?(--[a-z-]+).*/\3 \2/p' | while read -r long short; do
        echo "$uses" | grep -qE "(throng|exits [0-9]) $command( .*)? ($long|${short:-$long})([ =]|\$)" || echo "$command $long"
    done
done
