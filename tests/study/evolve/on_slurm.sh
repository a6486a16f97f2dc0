#!/bin/bash
# What test_slurm.py does on a real Slurm, in a folder with toy.ini. $1 is scripts/slurm.sh.
set -eu

search() {
    local out=$1
    shift
    "$@" "$TERMITUNE" evolve toy.ini --no-report --out "$out" 2>"$out.log" || echo "exit $?" >>"$out.log"
}

search pmix srun --mpi=pmix --ntasks 3
search unjoined srun --ntasks 3
# shellcheck disable=SC2016
search twice srun --mpi=pmix --ntasks 1 sh -c '"$0" run toy.ini --set values.x=0 --set values.y=0 && "$0" "$@"'

# An objective that uses MPI itself is alone in its world, and not one of the step's ranks.
mpicc -x c -o alone - <<END
#include <mpi.h>
#include <stdio.h>
int main(void)
{
    int size = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    printf("%d\\n", size);
    return MPI_Finalize();
}
END
printf '[objective]\ncommand = ./alone\n' >alone.ini
srun --mpi=pmix --ntasks 2 "$TERMITUNE" run alone.ini --seeds 1-2 >alone.csv

: >calls.log
echo 50 >hold
job=$(sbatch --parsable --ntasks 3 --output job.log "$1" toy.ini requeued --no-report)
until (($(wc -l <calls.log) >= 50)); do sleep 0.2; done
scancel --batch --signal USR1 "$job"
until [[ $(scontrol show job "$job") == *Restarts=1* ]]; do sleep 0.5; done
rm hold
while [[ $(squeue --noheader) ]]; do sleep 0.5; done
scontrol show job "$job" >job.txt
