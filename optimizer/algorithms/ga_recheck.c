#include "optimizer/algorithms/ga_recheck.h"

/* A score that counts cells may give the same by chance, so one agreement is not enough. */
enum { AGREEMENTS = 3 };

void tt_recheck_ask(tt_recheck *recheck, tt_solver *solver)
{
    recheck->asked = recheck->chosen && !recheck->differed && solver->generation >= recheck->due;
    if (!recheck->asked)
        return;
    recheck->index = solver->count;
    tt_solver_add_repeat(solver, recheck->point, 0);
}

/* The best and the worst may lie at the score's ceiling or floor, where noise does not show. */
static void choose(tt_recheck *recheck, const tt_solver *solver, const tt_outcome *outcomes)
{
    size_t rank = 1;
    const tt_outcome *best = &outcomes[solver->order[0]];
    const tt_outcome *worst = &outcomes[solver->order[solver->count - 1]];
    while (rank < solver->count && tt_outcome_compare(best, &outcomes[solver->order[rank]]) == 0)
        rank++;
    recheck->chosen =
        rank < solver->count && tt_outcome_compare(&outcomes[solver->order[rank]], worst) < 0;
    if (!recheck->chosen)
        return;
    recheck->outcome = outcomes[solver->order[rank]];
    tt_solver_copy(solver, recheck->point, tt_solver_point(solver, solver->order[rank]));
}

void tt_recheck_tell(tt_recheck *recheck, const tt_solver *solver, const tt_outcome *outcomes)
{
    if (recheck->asked) {
        recheck->differed = tt_outcome_compare(&recheck->outcome, &outcomes[recheck->index]) != 0;
        recheck->agreed += !recheck->differed;
        /* Noise may come only now and then, or only later, so the checks go on, ever more rarely.
         */
        if (recheck->agreed >= AGREEMENTS)
            recheck->due = solver->generation + solver->generation / 2;
        recheck->asked = false;
    }
    choose(recheck, solver, outcomes);
}

bool tt_recheck_finds_no_noise(const tt_recheck *recheck)
{
    return recheck->agreed >= AGREEMENTS && !recheck->differed;
}
