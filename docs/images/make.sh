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

# picture NAME FILE: opens FILE, and waits until the screen holds still.
picture() {
    local program last="" now
    "$build/bin/inquest" -geometry 1440x900+0+0 "$2" &
    program=$!
    xdotool search --sync --onlyvisible --pid "$program" mousemove 1439 899 >/dev/null
    while sleep 2; now=$(import -window root rgb:- | sha256sum); [[ $now != "$last" ]]; do
        last=$now
    done
    import -window root -strip "PNG24:$here/$1.png"
    kill "$program"
    wait "$program" || true
}

for sample in join:questionnaires bytes:friends splits:hospital; do
    "$build/bin/inquest-cli" sample "${sample#*:}" "$home/${sample#*:}.inquest" >/dev/null
    picture "${sample%:*}" "$home/${sample#*:}.inquest"
done
