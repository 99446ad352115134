#!/usr/bin/env bash
# Works through a split on a Slurm cluster: a job array for each round, until the proof is done.
#
#   outflank split POSITION --empties 24 --out DIR
#   split-slurm.sh DIR SHARDS [SBATCH_OPTION...]
#
# DIR must be on a file system that the nodes share. Run this again after any failure: it resumes.
# OUTFLANK names the binary, and OUTFLANK_OPTIONS adds options such as `--hash 2000`.
set -euo pipefail

dir=${1:?usage: split-slurm.sh DIR SHARDS [SBATCH_OPTION...]}
shards=${2:?usage: split-slurm.sh DIR SHARDS [SBATCH_OPTION...]}
shift 2
export OUTFLANK=${OUTFLANK:-outflank}
read -ra options <<<"${OUTFLANK_OPTIONS:-}"
mkdir -p "$dir/logs"
unset FIRST_SHARD

# Slurm limits an array's indices by MaxArraySize, and may limit its tasks further.
config=$(scontrol show config) || config='MaxArraySize = 1001'
for limit in 'MaxArraySize *= *([0-9]+)' 'max_array_tasks=([0-9]+)'; do
    if [[ $config =~ $limit ]] && ((shards > BASH_REMATCH[1])); then
        shards=${BASH_REMATCH[1]}
        echo "warning: a job array here has at most $shards tasks, so rounds get that many" >&2
    fi
done
((shards > 0)) || { echo "error: a job array needs at least one task" >&2; exit 1; }

last='' idle=0
while state=$("$OUTFLANK" merge "$dir" --json ${options[@]+"${options[@]}"}) || exit; do
    echo "$state"
    [[ $state != *'"done":true'* ]] || exit 0
    [[ $state == "$last" ]] && idle=$((idle + 1)) || idle=0
    if ((idle == 3)); then
        echo "error: three job arrays in a row solved nothing; see $dir/logs" >&2
        exit 1
    fi
    last=$state

    # A late round can have fewer jobs than there are shards.
    jobs=$(($(wc -l <"$dir/jobs.obf")))
    count=$((jobs < shards ? jobs : shards))
    # The jobs of a task that fails or is killed are simply left for the next array.
    sbatch --wait --quiet --array="0-$((count - 1))" --output="$dir/logs/%A_%a.log" "$@" \
        "$(dirname "$0")/shard.sbatch" "$count" \
        solve "$dir/jobs.obf" --out "$dir" ${options[@]+"${options[@]}"} >&2 ||
        echo "warning: not every task finished" >&2
done
