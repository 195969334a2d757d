#!/usr/bin/env bash
# Times Inquest beside its peers. See --help.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
export INQUEST_BENCH_DATA=${INQUEST_BENCH_DATA:-${XDG_CACHE_HOME:-$HOME/.cache}/inquest-benchmarks}
mkdir -p "$INQUEST_BENCH_DATA"

if [[ -z ${INQUEST_DUCKDB:-} && " $* " != *" --help "* ]]; then
    export INQUEST_DUCKDB=$INQUEST_BENCH_DATA/peers/bin/duckdb
    if [[ ! -x $INQUEST_DUCKDB ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "The benchmarks need DuckDB's command line: install micromamba, or name one in INQUEST_DUCKDB." >&2
            exit 2
        fi
        echo "Installing conda-forge's duckdb-cli in $INQUEST_BENCH_DATA/peers" >&2
        micromamba create --quiet --yes --prefix "$INQUEST_BENCH_DATA/peers" --channel conda-forge duckdb-cli
    fi
fi

exec python3 -B "$here/run.py" "$@"
