#!/usr/bin/env bash
# Runs the warehouse's SQL on the real engines, and compares it with Inquest. See --help.
set -euo pipefail
exec python3 -B "$(dirname "$0")/warehouse.py" "$@"
