#!/bin/sh
# capture.sh OUT.png PROGRAM [ARGUMENT]...: saves the program's window once there is a picture in it, then presses
# Escape and exits as the program does. Run it under xvfb-run.
set -eu
output=$1
shift

"$@" &
program=$!
trap 'kill $program 2>/dev/null || true' EXIT

window=$(xdotool search --sync --onlyvisible --name '^Throng in')
until import -window "$window" "PNG24:$output" && [ "$(identify -format %k "$output")" -gt 8 ]; do
    sleep 0.1
done
xdotool windowfocus --sync "$window" key Escape
wait $program
