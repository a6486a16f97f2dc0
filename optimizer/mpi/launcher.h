/* What the environment says of the program that started this process. */
#ifndef TT_OPTIMIZER_MPI_LAUNCHER_H
#define TT_OPTIMIZER_MPI_LAUNCHER_H

#include <stdbool.h>

typedef struct tt_launcher {
    bool joins;     /* it is one that MPI can start under */
    bool slurm_pmi; /* it is srun with PMI-2 */
    int tasks;      /* that it started; 1 without a launcher, and 0 if it does not say */
} tt_launcher;

tt_launcher tt_launcher_find(void);

/* Whether a `NAME=VALUE` of the environment was put there to make this process a rank. */
bool tt_launcher_owns(const char *variable);

#endif
