#include "optimizer/algorithms/solver.h"
#include "termitune/common/maths.h"

static void ask(tt_solver *solver, size_t room)
{
    size_t size = TT_MIN(room, solver->population);
    solver->immigrant_count = 0;
    tt_solver_add_waiting(solver, size);
    while (solver->count < size) {
        double *point = tt_solver_add(solver);
        for (size_t j = 0; j < solver->genes; j++)
            point[j] = tt_random_uniform(&solver->random);
    }
}

const tt_algorithm tt_algorithm_random = {
    .name = "random",
    .help = "Independent uniform points: the baseline that a search must beat.",
    .version = 2,
    .race_share = 0.05,
    .population = tt_usual_population,
    .ask = ask,
};
