#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under the address and undefined-behaviour sanitizers, one after another.
#   tests/fuzz/run.sh [SECONDS [TARGET...]]     by default 120 seconds for each folder of tests/data/fuzz
# A find is written to build-fuzz/finds/TARGET. Once it is fixed, move it to tests/data/fuzz/TARGET: the tests replay it.
set -euo pipefail
# shellcheck source=installer/prepare.sh
source "$(dirname "$0")/../../installer/prepare.sh"

install_dependencies
install_missing clang libclang-rt-dev
build=$root/build-fuzz
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_FLAGS="-O1 -D_GLIBCXX_ASSERTIONS -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION" \
    -DINQUEST_SANITIZERS=fuzzer-no-link,address,undefined
cmake --build "$build" --parallel "$(nproc)" --target fuzzer

seconds=${1:-120}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(ls "$root/tests/data/fuzz")

status=0
for target in "${targets[@]}"; do
    inputs=("$build/corpus/$target" "$root/tests/data/fuzz/$target")
    case $target in
    file | delimited | json | drawn) inputs+=("$root/tests/data/exports") ;;
    esac
    mkdir -p "${inputs[0]}" "$build/finds/$target"
    log=$build/$target.log
    if INQUEST_FUZZ_TARGET=$target nice -n 19 "$build/tests/fuzz/libfuzzer/fuzzer" -max_total_time="$seconds" \
        -max_len=4096 -timeout=25 -rss_limit_mb=2048 -artifact_prefix="$build/finds/$target/" "${inputs[@]}" 2>"$log"; then
        echo "$target: nothing found. $(tail -n 1 "$log")"
    else
        echo "$target: FOUND something; see $log"
        status=1
    fi
done
exit $status
