/* The list of algorithms. The tt_solver functions are in algorithms/solver.c. */
#include "termitune/optimizer/algorithm.h"

#include <string.h>

#include "common/nearest.h"
#include "termitune/common/maths.h"

extern const tt_algorithm tt_algorithm_ga;
extern const tt_algorithm tt_algorithm_cmaes;
extern const tt_algorithm tt_algorithm_nsga2;
extern const tt_algorithm tt_algorithm_map_elites;
extern const tt_algorithm tt_algorithm_random;
extern const tt_algorithm tt_algorithm_sobol;

static const tt_algorithm *const algorithms[] = {
    &tt_algorithm_ga,         &tt_algorithm_cmaes,  &tt_algorithm_nsga2,
    &tt_algorithm_map_elites, &tt_algorithm_random, &tt_algorithm_sobol,
};

size_t tt_algorithm_count(void)
{
    return TT_COUNT(algorithms);
}

const tt_algorithm *tt_algorithm_at(size_t index)
{
    return algorithms[index];
}

tt_status tt_algorithm_find(const char *name, const tt_algorithm **algorithm, tt_error *error)
{
    tt_nearest nearest = {.typed = name};
    for (size_t i = 0; i < TT_COUNT(algorithms); i++) {
        if (strcmp(algorithms[i]->name, name) == 0) {
            *algorithm = algorithms[i];
            return TT_OK;
        }
        tt_nearest_offer(&nearest, algorithms[i]->name);
    }
    return TT_FAIL_KEY(error, "optimizer", "algorithm", "no algorithm '%s'; the nearest is '%s'",
                       name, nearest.best);
}
