#!/usr/bin/env bash
# Installs what is missing, and builds build/package/inquest_VERSION_ARCHITECTURE.deb.
set -euo pipefail
# shellcheck source=installer/prepare.sh
source "$(dirname "$0")/prepare.sh"

if in_conda_environment; then
    echo "A Debian package has to be built with Debian's libraries. Leave the conda environment first." >&2
    exit 2
fi
install_dependencies
install_missing dpkg-dev file
build_targets installed-files
rm -rf "$build/package"
cpack --config "$build/CPackConfig.cmake" -B "$build/package"
