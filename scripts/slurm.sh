#!/bin/bash
# Runs a search under Slurm, and queues itself again at each time limit until the search is done.
#
#     sbatch --ntasks=64 scripts/slurm.sh EXP.ini DIR [OPTIONS OF evolve...]
#     sbatch --ntasks=64 scripts/slurm.sh resume DIR [OPTIONS OF resume...]
#
# TERMITUNE names the program, and LAUNCHER what starts it: mpirun, or such as `srun --mpi=pmix`.
#
#SBATCH --job-name=termitune
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

warned=false
trap 'warned=true' USR1

fail() {
    echo "slurm.sh: $2" >&2
    exit "$1"
}

# A command line without its quotes, and without the options that `resume` may change.
essence() {
    tr -d "\"'\\\\" | sed -E 's/ --(budget[ =][0-9]+|no-report)//g'
}

# Changes with every result that is stored.
progress() {
    find "$folder" -regex '.*/\(evaluations\|validation\|probes\)\.csv\(\.waiting\)?' \
        -printf '%p %s\n' 2>/dev/null | sort
}

(($# >= 2)) || fail 2 "usage: sbatch [SLURM OPTIONS] slurm.sh EXP.ini|resume DIR [OPTION...]"
experiment=$1 folder=$2
shift 2

if [[ $experiment == resume ]]; then
    command=(resume "$folder" "$@")
elif [[ -e $folder/folder.csv ]]; then
    first=$(sed -n 's/^command_line,//p' "$folder/folder.csv")
    if [[ $(essence <<<"$first") != $(essence <<<"termitune evolve $experiment --out $folder${*:+ $*}") ]]; then
        fail 2 "$folder was started by another command, and keeps its settings: $first
Choose another folder, or go on with: sbatch slurm.sh resume $folder"
    fi
    command=(resume "$folder")
    while (($#)); do
        case $1 in
        --budget) command+=("$1" "${2:-}") ;;
        --budget=* | --no-report) command+=("$1") ;;
        esac
        shift
    done
    echo "slurm.sh: going on with $folder, from the experiment that is stored there" >&2
else
    command=(evolve "$experiment" --out "$folder" "$@")
fi

before=$(progress)
read -ra launcher <<<"${LAUNCHER:-mpirun}"
"${launcher[@]}" "${TERMITUNE:-termitune}" "${command[@]}" &
job=$!

# Slurm warns only this shell, which cuts the wait short. The launcher passes the signal on to the
# ranks, but may lose one that comes while they start, so it is repeated.
$warned || wait "$job"
status=$?
if $warned; then
    for ((tries = 0; ; tries++)); do
        kill -s "$( ((tries < 30)) && echo USR1 || echo TERM)" "$job" 2>/dev/null || break
        sleep 1
    done
    wait "$job"
    status=$?
fi

if ! $warned || ((status == 0)); then
    exit "$status"
fi
if [[ $(progress) == "$before" ]]; then
    fail 1 "no evaluation ended in this job, so it is not queued again; give it more --time"
fi
exec scontrol requeue "$SLURM_JOB_ID"
