#!/usr/bin/env bash
# Times Inquest beside its peers. See --help.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
export INQUEST_BENCH_DATA=${INQUEST_BENCH_DATA:-${XDG_CACHE_HOME:-$HOME/.cache}/inquest-benchmarks}
mkdir -p "$INQUEST_BENCH_DATA"

export INQUEST_PEERS=${INQUEST_PEERS:-$INQUEST_BENCH_DATA/peers}
packages=(duckdb-cli polars fastexcel pyarrow xlsxwriter)
if [[ ! -x $INQUEST_PEERS/bin/duckdb && " $* " != *" --help "* ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "The benchmarks need DuckDB and Polars: install micromamba, or name in INQUEST_PEERS a conda-forge" \
            "environment that has ${packages[*]}." >&2
        exit 2
    fi
    echo "Installing conda-forge's ${packages[*]} in $INQUEST_PEERS" >&2
    micromamba create --quiet --yes --prefix "$INQUEST_PEERS" --channel conda-forge "${packages[@]}"
fi

exec python3 -B "$here/run.py" "$@"
