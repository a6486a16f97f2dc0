/* A Sobol sequence with a random digital shift, so that each seed and island has its own points. */
#include "common/sobol.h"
#include "optimizer/algorithms/solver.h"
#include "termitune/common/maths.h"

static tt_status check(const tt_solver_setup *setup, tt_error *error)
{
    size_t genes = tt_space_count(setup->space);
    if (genes > TT_SOBOL_DIMENSIONS)
        return TT_FAIL_KEY(error, "optimizer", "algorithm",
                           "sobol takes at most %d searched keys, not %zu; use random",
                           TT_SOBOL_DIMENSIONS, genes);
    return TT_OK;
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    if (!(solver->state = tt_solver_allocate(solver, 1, sizeof(tt_sobol))))
        return TT_FAIL_MEMORY(error);
    return tt_sobol_start(solver->state, solver->genes, TT_SHIFT_DIGITS, &solver->random,
                          &solver->arena, error);
}

static void ask(tt_solver *solver, size_t room)
{
    size_t size = TT_MIN(room, solver->population);
    solver->immigrant_count = 0;
    tt_solver_add_waiting(solver, size);
    while (solver->count < size)
        tt_sobol_next(solver->state, tt_solver_add(solver));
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
