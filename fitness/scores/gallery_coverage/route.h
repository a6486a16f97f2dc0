/* The way along a route on the floor: where there is room to walk, and how far one gets. */
#ifndef TT_FITNESS_SCORES_GALLERY_COVERAGE_ROUTE_H
#define TT_FITNESS_SCORES_GALLERY_COVERAGE_ROUTE_H

#include "termitune/fitness/network.h"

/* The air in one column in which a walker of the route would be. */
typedef struct tt_gap {
    bool found;
    int low, high;  /* its first and last air point */
    float headroom; /* infinite under open sky */
} tt_gap;

/* Of those with so much headroom, the one that is nearest to a route at `level`. */
tt_gap tt_gap_find(const tt_sim *sim, tt_spot cell, float level, float headroom);

/* All arrays go by the index of the floor's marks. */
typedef struct tt_route {
    tt_marks *floor;   /* the route's cells are TT_CENTRE */
    float *level;      /* the height of the route, and of the nearest part of it for other cells */
    int32_t *distance; /* from the route, in moves of a chess king */
    tt_gap *gaps;      /* set near the route only */
    int32_t *region;   /* gaps that are joined have the same number; 0 for none */
    int32_t *votes;    /* by region */
    bool *reached;     /* by tt_route_reach: the cell is in the largest region of its part */
    int32_t *cells;    /* the route's */
    int count;
} tt_route;

tt_status tt_route_start(tt_route *route, const tt_scoring *scoring, tt_error *error);

/* With the route's cells marked and their level set, fills in all the rest. */
void tt_route_survey(tt_route *route, const tt_sim *sim);

/* The share of the route that can be walked without leaving it. Where it is in separate parts,
 * each is judged by itself. */
double tt_route_reach(tt_route *route);

/* The share of the floor that is roofed 7 to 12 cells from the route, where no gallery needs it. */
double tt_route_stray_roof(const tt_route *route, const tt_sim *sim);

#endif
