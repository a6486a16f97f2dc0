/* The best templates that could be found for a site, with more and more beacons. */
#ifndef TT_STUDY_DESIGN_LADDER_H
#define TT_STUDY_DESIGN_LADDER_H

#include "study/design/beacons.h"

enum { TT_MAX_RUNGS = 16 };

typedef struct tt_ladder {
    int count;
    tt_beacon_set
        rungs[TT_MAX_RUNGS]; /* with 1, 2, 3, 4, 6, 8, 12, 16... beacons, up to the most */
} tt_ladder;

/* It ends early once a template leaves nothing to gain. Returns TT_STOPPED if it is cancelled. */
tt_status tt_ladder_climb(tt_fitter *fitter, int most, const tt_callbacks *callbacks,
                          tt_ladder *ladder, tt_error *error);

#endif
