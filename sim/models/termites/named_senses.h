/* A walker's senses by name, as columns of numbers, for rules that are not written in C. To add a
 * sense, add a row to tt_named_senses: formulas and `termitune list formulas` then have it. */
#ifndef TT_SIM_MODELS_TERMITES_NAMED_SENSES_H
#define TT_SIM_MODELS_TERMITES_NAMED_SENSES_H

#include "termitune/sim/strategy.h"

/* Some agents of a batch, by their places in it. */
typedef struct tt_selection {
    const tt_batch *batch;
    const int *agents;
    int count;
} tt_selection;

typedef struct tt_named_sense {
    /* For a sense of each pheromone, what follows the pheromone's name and a dot, if anything. */
    const char *name;
    bool of_pheromone;
    /* Whether an animal could know it from its own body and what is within its reach. The others
     * need a map, an altimeter or a clock that all share. */
    bool local;
    uint32_t needs;   /* TT_SENSE_ flags */
    double low, high; /* every reading lies between these */
    void (*read)(const tt_selection *chosen, int which, int pheromone, double *readings);
    int which; /* tells senses apart that share a `read` */
    const char *unit, *help;
} tt_named_sense;

/* It ends with a row whose name is NULL. */
extern const tt_named_sense tt_named_senses[];

/* Adds what the body must compute for this sense. */
void tt_named_sense_require(const tt_named_sense *sense, int pheromone, tt_needs *needs);

static inline void tt_named_sense_read(const tt_named_sense *sense, int pheromone,
                                       const tt_selection *chosen, double *readings)
{
    sense->read(chosen, sense->which, pheromone, readings);
}

#endif
