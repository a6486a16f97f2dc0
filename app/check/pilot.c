#include "app/check/pilot.h"

#include <stdlib.h>
#include <time.h>

#include "termitune/common/maths.h"
#include "termitune/fitness/trial.h"

enum { STEPS_BETWEEN_LOOKS = 50, LOOKS_TO_SETTLE = 10 };

/* Processor time, so that a busy machine does not inflate the estimate. */
static double now(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* `risen` holds the step at which each peak last rose by more than a thousandth. */
static void look(const tt_sim *sim, float *field, size_t points, int *risen, tt_pilot *pilot)
{
    for (int p = 0; p < pilot->pheromone_count; p++) {
        float peak = pilot->pheromones[p].peak;
        tt_sim_pheromone_read(sim, p, field);
        for (size_t i = 0; i < points; i++)
            peak = TT_MAX(peak, field[i]);
        if (peak > 1.001F * pilot->pheromones[p].peak)
            risen[p] = tt_sim_now(sim);
        pilot->pheromones[p].peak = peak;
    }
}

static void name_pheromones(const tt_sim *sim, const int *risen, tt_pilot *pilot)
{
    for (int p = 0; p < pilot->pheromone_count; p++) {
        tt_pilot_pheromone *pheromone = &pilot->pheromones[p];
        bool level = pheromone->peak > 0 && pilot->steps > tt_sim_warmup(sim) &&
                     pilot->steps - risen[p] >= LOOKS_TO_SETTLE * STEPS_BETWEEN_LOOKS;
        pheromone->settled = level || pilot->steps == tt_sim_last_step(sim);
        snprintf(pheromone->name, TT_NAME_MAX, "%s", tt_sim_pheromone_name(sim, p));
    }
}

static tt_status fly(tt_trial *trial, double seconds, tt_pilot *pilot, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    const tt_lattice *lattice = tt_sim_lattice(sim);
    size_t points = (size_t)lattice->nx * (size_t)lattice->ny * (size_t)lattice->nz;
    float *field = calloc(points, sizeof *field);
    if (!field)
        return TT_FAIL_MEMORY(error);
    int last = tt_sim_last_step(sim), risen[TT_MAX_PHEROMONES] = {0};
    pilot->pheromone_count = tt_sim_pheromone_count(sim);

    double stepping = 0, start = now();
    for (bool more = last > 0; more;) {
        double before = now();
        tt_trial_step(trial);
        double after = now();
        stepping += after - before;
        pilot->steps = tt_sim_now(sim);
        more = pilot->steps < last && after - start < seconds;
        if (!more || pilot->steps % STEPS_BETWEEN_LOOKS == 0)
            look(sim, field, points, risen, pilot);
    }
    free(field);
    name_pheromones(sim, risen, pilot);
    start = now();
    tt_trial_read(trial);
    pilot->seconds += now() - start + stepping * last / TT_MAX(pilot->steps, 1);
    return TT_OK;
}

tt_status tt_pilot_fly(const tt_experiment *experiment, tt_kernel_set kernels, double seconds,
                       tt_pilot *pilot, tt_error *error)
{
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.kernels = kernels;
    tt_trial *trial = NULL;
    double start = now();
    TT_TRY(tt_trial_create(&def, &trial, error));
    *pilot = (tt_pilot){.seconds = now() - start};
    tt_status status = fly(trial, seconds, pilot, error);
    tt_trial_destroy(trial);
    return status;
}
