#!/usr/bin/env bash
# Runs the real engines, and compares Inquest with them. See --help.
set -euo pipefail
exec python3 -B "$(dirname "$0")/conformance.py" "$@"
