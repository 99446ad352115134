#!/usr/bin/env bash
# One task of a Slurm job array, as one shard of an Outflank command:
#
#   sbatch --array=0-99 shard.sbatch 100 solve positions.obf --out results
#
# The number of shards is an argument, so that `--array=7,42` can redo just those two.
# OUTFLANK names the binary.
#SBATCH --job-name=outflank
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

shards=${1:?usage: sbatch --array=0-N shard.sbatch SHARDS COMMAND...}
shift
if [[ $1 == solve || $1 == search ]]; then
    set -- "$@" --threads "${SLURM_CPUS_PER_TASK:-1}"
fi
exec "${OUTFLANK:-outflank}" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
