#!/bin/bash
# Fuzzes Outflank's parsers with libFuzzer, one after another. It needs stable Rust and a C++ compiler.
#
# Usage: run.sh [--no-build] SECONDS [TARGET...]
# Each target, or else all of them, runs for SECONDS; 0 only builds them. Inputs that reach new code
# are kept in fuzz/corpus/, and one that panics, takes 10 seconds or needs 1 GB in fuzz/artifacts/.
set -euo pipefail
cd "$(dirname "$0")"

should_build=true
if [ "${1:-}" = --no-build ]; then
    should_build=false
    shift
fi
if [[ ! ${1:-} =~ ^[0-9]+$ ]]; then
    echo "usage: $0 [--no-build] SECONDS [TARGET...]" >&2
    exit 2
fi
seconds=$1
shift
targets=("$@")
if [ $# -eq 0 ]; then
    mapfile -t targets < <(basename --suffix=.rs fuzz_targets/*.rs)
fi

host=$(rustc --print host-tuple)
if $should_build; then
    # The coverage that cargo-fuzz asks for. Naming the target keeps it out of build scripts.
    flags="--cfg fuzzing -Cpasses=sancov-module"
    for option in level=4 inline-8bit-counters pc-table trace-compares; do
        flags+=" -Cllvm-args=-sanitizer-coverage-$option"
    done
    RUSTFLAGS=$flags cargo build --examples --release --target "$host" --target-dir target
fi
[ "$seconds" -gt 0 ] || exit 0

status=0
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target" artifacts
    log=artifacts/$target.log
    if OUTFLANK_FUZZ_SEEDS=corpus/$target "target/$host/release/examples/$target" "corpus/$target" \
        -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -max_len=4096 \
        -artifact_prefix="artifacts/$target-" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED, see fuzz/$log"
        status=1
    fi
done
exit $status
