#!/usr/bin/env bash
# Installs what is missing, builds Inquest and opens it. Arguments go to the program: [CASE | FILE...]
set -euo pipefail
# shellcheck source=installer/prepare.sh
source "$(dirname "$0")/prepare.sh"

install_dependencies
build_targets inquest inquest-cli
exec "$build/bin/inquest" "$@"
