#!/usr/bin/env bash
# Solves a position through GNU Parallel, or through a private one-node Slurm cluster on 127.0.0.1,
# and kills a worker on the way. It fails unless the proof ends with the given score.
#
#   scripts/check/cluster.sh parallel|slurm BINARY POSITION JOB_EMPTIES SCORE
#
# Debian's packages: parallel and procps; or, as root, slurmctld, slurmd, slurm-client and munge.
# The position must keep its workers busy for a second or so, or there is none to kill.
set -euo pipefail

[[ $# == 5 ]] || { echo "usage: $0 parallel|slurm BINARY POSITION JOB_EMPTIES SCORE" >&2; exit 2; }
runner=$1 position=$3 empties=$4 score=$5
OUTFLANK=$(realpath "$2")
export OUTFLANK
scratch=$(mktemp -d)
daemons=()

clean_up() {
    ((${#daemons[@]} == 0)) || { scancel --me; kill "${daemons[@]}"; wait; } || true
    rm -rf "$scratch"
}
trap clean_up EXIT

start_slurm() {
    local host
    host=$(hostname -s)
    chmod 755 "$scratch"
    mkdir "$scratch/state" "$scratch/spool"
    export SLURM_CONF=$scratch/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=outflank
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END
    mungekey --create --keyfile="$scratch/munge.key"
    munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
        --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" 2>"$scratch/munge.log" &
    daemons+=($!)
    sleep 1
    slurmctld -D >"$scratch/slurmctld.log" 2>&1 &
    daemons+=($!)
    slurmd -D >"$scratch/slurmd.log" 2>&1 &
    daemons+=($!)
    for _ in $(seq 60); do
        [[ $(sinfo --noheader --format=%T 2>/dev/null) != idle ]] || return 0
        sleep 1
    done
    tail "$scratch"/*.log >&2
    return 1
}

# Kills one worker of this split, known by its private folder, once some result has been saved.
kill_a_worker() {
    local pid
    while kill -0 "$driver" 2>/dev/null; do
        if grep -qs nodes "$scratch"/split/round-*.jsonl &&
            pid=$(pgrep --oldest -f "^$OUTFLANK solve $scratch/split/jobs.obf") &&
            kill -KILL "$pid"; then
            echo "killed a worker"
            return
        fi
        sleep 0.02
    done
    return 1
}

[[ $runner != slurm ]] || start_slurm
"$OUTFLANK" split "$position" --empties "$empties" --out "$scratch/split" --json >/dev/null
"$(dirname "$0")/../split-$runner.sh" "$scratch/split" 4 &
driver=$!
was_killed=true
kill_a_worker || was_killed=false
wait "$driver"

$was_killed || { echo "FAILED: no worker ran long enough to be killed" >&2; exit 1; }
"$OUTFLANK" merge "$scratch/split" --json | grep -q "\"done\":true,\"score\":${score#+}," ||
    { echo "FAILED: the score is not $score" >&2; exit 1; }
echo "ok: $score through $runner"
