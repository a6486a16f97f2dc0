/* Whether one can get through a target that is to be kept clear. */
#ifndef TT_FITNESS_MEASURE_PASSAGE_H
#define TT_FITNESS_MEASURE_PASSAGE_H

#include "fitness/measure/region.h"
#include "termitune/fitness/marks.h"

typedef struct tt_passage {
    double clear;  /* the share of its points that are air */
    bool passable; /* at least half clear, and with a way through if it has two ends */
} tt_passage;

typedef struct tt_passage_rules {
    const uint8_t *design; /* from tt_target_fill */
    bool digging;          /* its points in the first soil count too */
    int clearance;         /* the side of the cube that has to fit through */
} tt_passage_rules;

/* `marks` is a world to work on, with no mark beyond TT_SOIL, and is left so. */
tt_passage tt_passage_judge(const tt_region *region, const tt_passage_rules *rules,
                            tt_marks *marks);

#endif
