#!/usr/bin/env bash
# Installs what is missing, builds everything and runs all tests. It needs no display. Arguments go to CTest.
set -euo pipefail
# shellcheck source=installer/prepare.sh
source "$(dirname "$0")/../installer/prepare.sh"

install_dependencies
build_targets all
exec ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
