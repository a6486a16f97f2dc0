/* A Sobol sequence with a random digital shift, so that each seed and island has its own points. */
#include <gsl/gsl_qrng.h>

#include "optimizer/algorithms/solver.h"
#include "termitune/common/maths.h"

/* GSL has direction numbers for no more; above that it returns rubbish and reports success. */
enum { MOST_GENES = 40 };

typedef struct sobol {
    gsl_qrng sequence;
    uint32_t shifts[MOST_GENES];
    bool begun;
} sobol;

static tt_status check(const tt_solver_setup *setup, tt_error *error)
{
    size_t genes = tt_space_count(setup->space);
    if (genes > MOST_GENES)
        return TT_FAIL_KEY(error, "optimizer", "algorithm",
                           "sobol takes at most %d searched keys, not %zu; use random", MOST_GENES,
                           genes);
    return TT_OK;
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    sobol *state = solver->state = tt_solver_allocate(solver, 1, sizeof *state);
    unsigned genes = (unsigned)solver->genes;
    /* gsl_qrng_alloc would abort if memory ran out. */
    size_t size = gsl_qrng_sobol->state_size(genes);
    void *memory = tt_solver_allocate(solver, 1, size);
    if (!state || !memory)
        return TT_FAIL_MEMORY(error);
    state->sequence = (gsl_qrng){gsl_qrng_sobol, genes, size, memory};
    gsl_qrng_init(&state->sequence);
    for (size_t j = 0; j < genes; j++)
        state->shifts[j] = tt_random_bits(&solver->random);
    return TT_OK;
}

static void ask(tt_solver *solver, size_t room)
{
    sobol *state = solver->state;
    size_t size = TT_MIN(room, solver->population);
    solver->immigrant_count = 0;
    tt_solver_add_waiting(solver, size);
    while (solver->count < size) {
        double plain[MOST_GENES] = {0};
        /* GSL skips the first point, all zeros, without which the rest are not evenly spread. Its
         * sequence ends after 2^30 points; we then start again. */
        if (state->begun && gsl_qrng_get(&state->sequence, plain) != GSL_SUCCESS)
            gsl_qrng_init(&state->sequence);
        state->begun = true;
        double *point = tt_solver_add(solver);
        for (size_t j = 0; j < solver->genes; j++)
            point[j] = (((uint32_t)(plain[j] * 0x1p32) ^ state->shifts[j]) + 0.5) * 0x1p-32;
    }
}

const tt_algorithm tt_algorithm_sobol = {
    .name = "sobol",
    .help = "Evenly spread points, for up to 40 keys: a baseline, and a survey of the space.",
    .version = 2,
    .race_share = 0.05,
    .check = check,
    .population = tt_usual_population,
    .create = create,
    .ask = ask,
};
