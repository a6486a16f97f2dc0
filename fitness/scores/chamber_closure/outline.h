/* The size and the shape of a cavity. */
#ifndef TT_FITNESS_SCORES_CHAMBER_CLOSURE_OUTLINE_H
#define TT_FITNESS_SCORES_CHAMBER_CLOSURE_OUTLINE_H

#include "termitune/fitness/cavity.h"

typedef struct tt_outline {
    double length, width; /* along the given direction, and across it */
    double height;        /* of its top, above the first ground under the eye */
    double offset;        /* from the eye to its centre, along the direction */
    double triangularity; /* of its plan: 0 for an ellipse or a rectangle, 1 for any triangle */
} tt_outline;

/* `along` is a level direction of length 1, and `plan` a floor to work on. */
tt_outline tt_outline_measure(const tt_cavity *cavity, const tt_sim *sim, const float eye[3],
                              const double along[2], tt_marks *plan);

#endif
