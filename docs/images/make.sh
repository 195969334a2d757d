#!/usr/bin/env bash
# Takes the manual's pictures from the real window, after installer/run.sh or tests/run.sh has built it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=installer/prepare.sh
source "$here/../../installer/prepare.sh"

if [[ ${1:-} != --on-own-display ]]; then
    install_missing imagemagick xauth xdotool xvfb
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

# picture NAME X: clicks the sample that lies X pixels across the Start page.
picture() {
    local program
    rm -rf "${home:?}"/*
    "$build/bin/inquest" -geometry 1440x900+0+0 &
    program=$!
    xdotool search --sync --onlyvisible --pid "$program" >/dev/null
    wait_until_still
    xdotool mousemove "$2" 300 click 1 mousemove 100 890
    wait_until_still
    import -window root -strip "PNG24:$here/$1.png"
    kill "$program"
    wait "$program" || true
}

picture join 400
picture bytes 800
picture splits 1200
