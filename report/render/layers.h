/* What a figure shows beside the soil, from the list of names that a user gives. */
#ifndef TT_REPORT_RENDER_LAYERS_H
#define TT_REPORT_RENDER_LAYERS_H

#include "termitune/fitness/trial.h"

typedef struct tt_layers {
    uint32_t castes, pheromones; /* A bit for each. */
    bool sources, trails, target;
    int scalar; /* -1 for none. There is one scale of colours, so there is one scalar at most. */
} tt_layers;

/* An empty list gives the usual ones. */
tt_status tt_layers_choose(const char *list, const tt_trial *trial, tt_layers *layers,
                           tt_error *error);

#endif
