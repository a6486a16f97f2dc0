/* Where the air under a gallery's roof gets out. It is flooded from all cells of the route at once,
 * so each way out belongs to the cell that is nearest to it. A gallery has them at its ends, and a
 * roof on posts all along. */
#ifndef TT_FITNESS_SCORES_GALLERY_COVERAGE_OUTLETS_H
#define TT_FITNESS_SCORES_GALLERY_COVERAGE_OUTLETS_H

#include "fitness/scores/gallery_coverage/route.h"

/* All arrays but `origin` go by the index of the floor's marks. */
typedef struct tt_outlets {
    tt_marks *marks;
    int32_t *origin;  /* by the world's index: the cell of the route from which the flood came */
    int32_t *highest; /* the highest solid point of a column */
    int32_t *to_sky;  /* the faces that open there */
    tt_gap *walked;   /* found where the walk out of a mouth has been */
} tt_outlets;

tt_status tt_outlets_start(tt_outlets *outlets, const tt_scoring *scoring, tt_error *error);

/* The route must have been surveyed, and its reach measured. */
void tt_outlets_find(tt_outlets *outlets, const tt_route *route, const tt_sim *sim);

/* 1 for a roofed cell of the route with no way out to the side, and 0 if a whole side is open. */
double tt_outlets_walled(const tt_outlets *outlets, const tt_route *route, int cell);

/* The share of the route's ends by which one can walk out. A ring needs one way out anywhere. */
double tt_outlets_open_ends(tt_outlets *outlets, const tt_route *route, const tt_sim *sim);

#endif
