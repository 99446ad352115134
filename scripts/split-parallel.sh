#!/usr/bin/env bash
# Works through a split with GNU Parallel, round by round, until the proof is done.
#
#   outflank split POSITION --empties 24 --out DIR
#   split-parallel.sh DIR SHARDS [PARALLEL_OPTION...]
#
# A shard takes one thread by default. Run this again after any failure: it resumes.
# OUTFLANK names the binary, and OUTFLANK_OPTIONS adds options such as `--hash 2000`.
set -euo pipefail

dir=${1:?usage: split-parallel.sh DIR SHARDS [PARALLEL_OPTION...]}
shards=${2:?usage: split-parallel.sh DIR SHARDS [PARALLEL_OPTION...]}
shift 2
outflank=${OUTFLANK:-outflank}
read -ra options <<<"${OUTFLANK_OPTIONS:-}"
threads=(--threads 1)
for option in ${options[@]+"${options[@]}"}; do
    [[ $option != -t* && $option != --threads* ]] || threads=()
done

last='' idle=0
while state=$("$outflank" merge "$dir" --json ${options[@]+"${options[@]}"}) || exit; do
    echo "$state"
    [[ $state != *'"done":true'* ]] || exit 0
    [[ $state == "$last" ]] && idle=$((idle + 1)) || idle=0
    if ((idle == 3)); then
        echo "error: three runs in a row solved nothing" >&2
        exit 1
    fi
    last=$state

    # A late round can have fewer jobs than there are shards.
    jobs=$(($(wc -l <"$dir/jobs.obf")))
    count=$((jobs < shards ? jobs : shards))
    # The jobs of a shard that fails or is killed are simply left for the next run.
    seq 0 $((count - 1)) |
        parallel --quote "$@" "$outflank" solve "$dir/jobs.obf" --out "$dir" \
            --shard "{}/$count" ${threads[@]+"${threads[@]}"} ${options[@]+"${options[@]}"} \
            >/dev/null ||
        echo "warning: not every shard finished" >&2
done
