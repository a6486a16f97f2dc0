/** @file
 * Search algorithms. The caller owns the loop: it asks a solver for a generation, evaluates the
 * points and tells the outcomes. A solver's state is a pure function of its set-up and of the calls
 * of ask, tell and immigrate, so making them again restores it. The calls that take a const solver
 * change nothing and may come at any time.
 *
 * A point is one coordinate in [0, 1] a gene; several points lie one after another in an array.
 */
#ifndef TT_OPTIMIZER_ALGORITHM_H
#define TT_OPTIMIZER_ALGORITHM_H

#include <stdint.h>

#include "common/param.h"
#include "optimizer/space.h"

enum {
    TT_OBJECTIVES_MAX = 16,
    TT_CANDIDATES_MAX = 8, /**< The most candidates or emigrants that a solver gives. */
    TT_POPULATION_MIN = 4,
    TT_POPULATION_MAX = 10000,
};

typedef struct tt_solver_setup {
    const tt_space *space; /**< Must outlive the solver. */
    const void *params;    /**< The struct of the algorithm's table, or NULL for its defaults. */
    uint32_t seed;
    uint32_t island, islands; /**< Which of how many solvers this is; 0 islands means 1. */
    /** The points that this solver can expect to be asked for: its share of the first budget,
     * without the race. It fixes sizes and schedules, but asking may go on past it. */
    size_t budget;
    size_t population;      /**< The points in a generation, or 0 to let the algorithm choose. */
    size_t objective_count; /**< Of tt_outcome::objectives. */
    const double *starts;   /**< Known points, which are asked first. They are copied. */
    size_t start_count;
} tt_solver_setup;

/** What was asked. It stays valid until the next ask. */
typedef struct tt_generation {
    size_t count;
    const double *points;
    /** For each point, which of this solver's seeds it wants: equal indices mean the same seed.
     * An index is below the number of points asked so far, these included. */
    const uint32_t *seeds;
} tt_generation;

/** What one point gave. Larger is always better: the caller negates what is to be minimised. */
typedef struct tt_outcome {
    bool failed;      /**< It ranks last, and nothing else is read. */
    double violation; /**< Above 0 if it breaks a limit: it ranks after all that break less. */
    double fitness;
    double objectives[TT_OBJECTIVES_MAX]; /**< Read if tt_algorithm::keeps is TT_KEEPS_FRONT. */
    double descriptors[2];                /**< Read if it is TT_KEEPS_MAP. */
} tt_outcome;

/** A member of a front or a map. */
typedef struct tt_elite {
    const double *point;
    tt_outcome mean;
    size_t evaluations; /**< Behind the means. */
    int cell[2];        /**< In a map, from 0. */
} tt_elite;

typedef enum tt_keeps { TT_KEEPS_NOTHING, TT_KEEPS_FRONT, TT_KEEPS_MAP } tt_keeps;

typedef struct tt_solver tt_solver;

typedef struct tt_algorithm {
    const char *name;
    const char *help;
    int version;       /**< Goes up whenever the same outcomes would lead to other points. */
    tt_table params;   /**< Further keys of `[optimizer]`; often empty. */
    double race_share; /**< The part of the budget to keep for the race of the candidates. */
    tt_keeps keeps;
    /** For TT_KEEPS_MAP, the name of the score or detail along axis 0 or 1. */
    const char *(*descriptor)(const void *params, int axis);
    /** Refuses a set-up that does not suit it, with a key of `[optimizer]`. May be NULL. */
    tt_status (*check)(const tt_solver_setup *setup, tt_error *error);

    /* The rest is called through the tt_solver functions; see algorithms/solver.h. */
    size_t (*population)(const tt_solver_setup *setup);
    tt_status (*create)(tt_solver *solver, tt_error *error);
    void (*ask)(tt_solver *solver, size_t room);
    void (*tell)(tt_solver *solver, const tt_outcome *outcomes);
    size_t (*candidates)(const tt_solver *solver, double *points);
    size_t (*elites)(const tt_solver *solver, tt_elite *elites);
} tt_algorithm;

/** The algorithms; the first is the default. */
size_t tt_algorithm_count(void);
const tt_algorithm *tt_algorithm_at(size_t index);
/** The message for an unknown name gives the nearest valid one. */
tt_status tt_algorithm_find(const char *name, const tt_algorithm **algorithm, tt_error *error);

/** Refuses with TT_BAD_INPUT a set-up that the algorithm cannot work with. */
tt_status tt_solver_create(const tt_algorithm *algorithm, const tt_solver_setup *setup,
                           tt_solver **solver, tt_error *error);
void tt_solver_destroy(tt_solver *solver);

/** The points in a usual generation. The first may be larger, and the last of a budget smaller. */
size_t tt_solver_population(const tt_solver *solver);
/** The most points that any generation has. */
size_t tt_solver_capacity(const tt_solver *solver);

/** The next generation, of 1 to `room` points. `room` is all that is left of this solver's budget,
 * at least 1: a solver plans its last generations by it. To raise the budget, go on asking. */
tt_generation tt_solver_ask(tt_solver *solver, size_t room);

/** One outcome for each point of the last ask, in its order. Ask and tell take turns. */
void tt_solver_tell(tt_solver *solver, const tt_outcome *outcomes);

/** Writes 1 to TT_CANDIDATES_MAX different points that are worth racing on fresh seeds, and returns
 * how many. The first is the best guess, and serves as a provisional answer. */
size_t tt_solver_candidates(const tt_solver *solver, double *points);

/** The start point that did best, and its outcome; NULL if none has been told a success. */
const double *tt_solver_best_start(const tt_solver *solver, tt_outcome *outcome);

/** Writes up to TT_CANDIDATES_MAX points for another island, and returns how many. */
size_t tt_solver_emigrants(const tt_solver *solver, double *points);

/** Between a tell and an ask: these points take some places of the next generation. Any beyond
 * TT_CANDIDATES_MAX are ignored. The baselines ignore all. */
void tt_solver_immigrate(tt_solver *solver, const double *points, size_t count);

/** The most elites that there can be; 0 if the algorithm keeps none. */
size_t tt_solver_elite_capacity(const tt_solver *solver);

/** Writes the front, or the map's filled cells, and returns how many. Their points stay valid until
 * the next ask or tell. */
size_t tt_solver_elites(const tt_solver *solver, tt_elite *elites);

/** Merges the elites of several islands in place, and returns how many are left: those that no
 * other dominates, the best in the first objective first, or the best of each cell, by cell. */
size_t tt_elites_merge(tt_keeps keeps, size_t objective_count, tt_elite *elites, size_t count);

/** Below 0 if `a` ranks before `b`, 0 if they tie. */
int tt_outcome_compare(const tt_outcome *a, const tt_outcome *b);

#endif
