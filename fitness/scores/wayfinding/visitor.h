/* A visitor who tries a trail on the floor, and the shortest path that there is. */
#ifndef TT_FITNESS_SCORES_WAYFINDING_VISITOR_H
#define TT_FITNESS_SCORES_WAYFINDING_VISITOR_H

#include "termitune/fitness/score.h"
#include "termitune/sim/bodies/stepper_map.h"

typedef struct tt_visitor {
    const tt_sim *sim;
    int places;
    int pheromone;
    double visible; /* the least that the visitor notices */

    /* The last walk: the places from home on, and its length in cells. */
    int32_t *route;
    int count;
    double length;

    uint8_t *marks; /* scratch, by place; 0 between calls */
    int32_t *queue;
    double *distances;
} tt_visitor;

void tt_visitor_start(tt_visitor *visitor, const tt_scoring *scoring, int pheromone,
                      double visible);

float tt_visitor_smell(const tt_visitor *visitor, int place);

/* The visitor knows nothing of the goal until it is one step away. Each step goes to the strongest
 * visible trail among the neighbours not visited yet, and there is no turning back. Returns whether
 * that ends at the goal. */
bool tt_visitor_walk(tt_visitor *visitor, int home, int goal);

/* In cells, by the same steps; INFINITY if there is no way. */
double tt_visitor_shortest(tt_visitor *visitor, int home, int goal);

#endif
