#!/usr/bin/env bash
# Checks a .deb, then unpacks it outside the checkout and starts both programs from there.
set -euo pipefail

unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT

lintian --allow-root --fail-on error "$1"
dpkg-deb --extract "$1" "$unpacked"
cd "$unpacked"
desktop-file-validate usr/share/applications/*.desktop
QT_QPA_PLATFORM=offscreen usr/bin/inquest --version
printf 'id\n007\n' >ids.csv
usr/bin/inquest-cli import ids.inquest ids.csv
[[ $(usr/bin/inquest-cli sql ids.inquest 'SELECT id FROM ids' --json) == *'"007"'* ]]
echo "package: ok"
