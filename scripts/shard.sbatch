#!/usr/bin/env bash
# One task of a Slurm job array, as one shard of an Outflank command:
#
#   sbatch --array=0-99 shard.sbatch 100 solve positions.obf --out results
#
# The number of shards is an argument, so that `--array=7,42` can redo just those two. An array's
# indices must be below MaxArraySize, 1001 by default: for later shards, FIRST_SHARD is added to
# them. OUTFLANK names the binary.
#SBATCH --job-name=outflank
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

shards=${1:?usage: sbatch --array=0-N shard.sbatch SHARDS COMMAND...}
shift
threads=()
if [[ $1 == solve || $1 == search ]]; then
    threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
fi
# The command's own number of threads wins.
for argument; do
    [[ $argument != -t* && $argument != --threads* ]] || threads=()
done
exec "${OUTFLANK:-outflank}" "$@" ${threads[@]+"${threads[@]}"} \
    --shard "$((${FIRST_SHARD:-0} + SLURM_ARRAY_TASK_ID))/$shards"
