#!/usr/bin/env bash
# Takes the manual's pictures from the real window, after installer/run.sh or tests/run.sh has built it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=installer/prepare.sh
source "$here/../../installer/prepare.sh"

if [[ ${1:-} != --on-own-display ]]; then
    install_missing imagemagick xauth xclip xdotool xvfb
    exec xvfb-run --auto-servernum --server-args='-screen 0 1440x900x24 -nolisten tcp' "$0" --on-own-display
fi

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_RUNTIME_DIR=$home QT_QPA_PLATFORM=xcb

wait_until_still() {
    local last="" now
    while sleep 2; now=$(import -window root rgb:- | sha256sum); [[ $now != "$last" ]]; do
        last=$now
    done
}

# picture NAME ACTION...: starts the program afresh, and runs ACTION, and takes $window, which ACTION may change.
picture() {
    local name=$1 program window
    shift
    rm -rf "${home:?}"/*
    "$build/bin/inquest" -geometry 1440x900+0+0 &
    program=$!
    window=$(xdotool search --sync --onlyvisible --pid "$program")
    wait_until_still
    "$@"
    wait_until_still
    import -window "$window" -strip "PNG24:$here/$name.png"
    kill "$program"
    wait "$program" || true
}

# open_sample X: clicks the sample that lies X pixels across the Start page.
open_sample() {
    xdotool mousemove "$1" 300 click 1 mousemove 100 890
}

# paste_table FILE: pastes it, and turns to the preview.
paste_table() {
    xclip -selection clipboard "$1" >/dev/null 2>&1
    xdotool windowfocus --sync "$window" key ctrl+v
    window=$(xdotool search --sync --onlyvisible --name '^Preview')
}

picture join open_sample 400
picture bytes open_sample 800
picture splits open_sample 1200
picture import-preview paste_table "$root/tests/data/exports/mysql-table.txt"
