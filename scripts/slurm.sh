#!/bin/bash
# Runs a search under Slurm, and queues itself again at each time limit until the search is done.
# It has not been tested on a real Slurm cluster.
#
#     sbatch --ntasks=64 scripts/slurm.sh EXP.ini DIR [OPTIONS OF evolve...]
#
#SBATCH --job-name=termitune
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -u

if (($# < 2)); then
    echo "usage: sbatch [SLURM OPTIONS] $0 EXP.ini DIR [OPTIONS OF evolve...]" >&2
    exit 2
fi
experiment=$1 folder=$2
shift 2

if [[ -e $folder/folder.csv ]]; then
    set -- resume "$folder"
else
    set -- evolve "$experiment" --out "$folder" "$@"
fi

# Slurm warns only this shell, and mpirun passes SIGUSR1 on to the ranks, which stop at once.
warned=false
mpirun "${TERMITUNE:-termitune}" "$@" &
job=$!
trap 'warned=true; kill -USR1 "$job"' USR1

wait "$job"
status=$?
if $warned; then
    # The signal cut the first wait short.
    wait "$job"
    status=$?
    if ((status != 0)); then
        exec scontrol requeue "$SLURM_JOB_ID"
    fi
fi
exit "$status"
