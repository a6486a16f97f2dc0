#include "optimizer/mpi/launcher.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>

#include "termitune/common/maths.h"

static int count_in(const char *variable)
{
    const char *text = getenv(variable);
    long count = text ? strtol(text, NULL, 10) : 0;
    return (int)TT_CLAMP(count, 0, INT_MAX);
}

/* mpirun starts its own daemons with srun, so Slurm's count is the last to look at. */
tt_launcher tt_launcher_find(void)
{
    int step = count_in("SLURM_STEP_NUM_TASKS");
    if (getenv("OMPI_COMM_WORLD_SIZE"))
        return (tt_launcher){.joins = true, .tasks = count_in("OMPI_COMM_WORLD_SIZE")};
    if (getenv("PMIX_RANK"))
        return (tt_launcher){.joins = true, .tasks = step};
    if (getenv("PMI_RANK"))
        return (tt_launcher){.joins = true, .slurm_pmi = step > 0, .tasks = count_in("PMI_SIZE")};
    return (tt_launcher){.tasks = TT_MAX(step, 1)};
}

static bool matches(const char *variable, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, variable, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

bool tt_launcher_owns(const char *variable)
{
    static const char *const of_a_step[] = {"SLURM_STEP*",
                                            "SLURM_PROCID=*",
                                            "SLURM_LOCALID=*",
                                            "SLURM_NODEID=*",
                                            "SLURM_GTIDS=*",
                                            "SLURM_MPI_TYPE=*",
                                            "SLURM_PMI*",
                                            "SLURM_SRUN_*",
                                            "SLURM_TASK_PID=*",
                                            "SLURM_CPU_BIND*",
                                            NULL};
    static const char *const of_a_rank[] = {"OMPI_*", "PMIX_*", "PMI_*", NULL};
    /* Choices of the user's, which hold for a program that uses MPI itself too. */
    static const char *const of_the_user[] = {
        "OMPI_ALLOW_*",  "OMPI_MCA_btl*",  "OMPI_MCA_pml*", "OMPI_MCA_mtl*",
        "OMPI_MCA_osc*", "OMPI_MCA_coll*", "OMPI_MCA_io*",  "OMPI_MCA_oob*",

        "OMPI_CC=*",     "OMPI_CXX=*",     "OMPI_FC=*",     NULL};
    if (getenv("SLURM_STEP_ID") && matches(variable, of_a_step))
        return true;
    return tt_launcher_find().joins && matches(variable, of_a_rank) &&
           !matches(variable, of_the_user);
}
