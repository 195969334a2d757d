#!/usr/bin/env bash
# Checks a .deb, then unpacks it outside the checkout and starts both programs and the samples from there.
set -euo pipefail

unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT

lintian --allow-root --fail-on error "$1"
dpkg-deb --extract "$1" "$unpacked"
cd "$unpacked"
desktop-file-validate usr/share/applications/*.desktop
appstreamcli validate --no-net usr/share/metainfo/*.xml
[[ $(file usr/share/icons/hicolor/48x48/apps/org.inquest.Inquest.png) == *'PNG image data, 48 x 48'* ]]
QT_QPA_PLATFORM=offscreen usr/bin/inquest --version
printf 'id\n007\n' >ids.csv
usr/bin/inquest-cli import ids.inquest ids.csv
[[ $(usr/bin/inquest-cli sql ids.inquest 'SELECT id FROM ids' --json) == *'"007"'* ]]
for sample in questionnaires friends hospital; do
    usr/bin/inquest-cli sample "$sample" "$sample.inquest"
    usr/bin/inquest-cli report "$sample.inquest" --key-file <(printf demo-key-16-byte) --output "$sample.md"
    grep --quiet '^## Cause' "$sample.md"
done
echo "package: ok"
