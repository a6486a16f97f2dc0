/* Where agents were in the last 1,000 steps. Which openings they used can only be told afterwards,
 * when the openings are known. */
#ifndef TT_FITNESS_SCORES_CHAMBER_CLOSURE_TRACKS_H
#define TT_FITNESS_SCORES_CHAMBER_CLOSURE_TRACKS_H

#include "termitune/fitness/cavity.h"

enum { TT_TRACK_INTERVAL = 5 };

typedef struct tt_tracks {
    int count, stride; /* of a large swarm, every stride-th agent is followed */
    int32_t *places;   /* a ring of samples, each `count` indices of marks; 0 before the first */
} tt_tracks;

void tt_tracks_start(tt_tracks *tracks, const tt_scoring *scoring);
void tt_tracks_observe(tt_tracks *tracks, const tt_sim *sim, const tt_marks *marks);

/* Bit k is set if opening k was crossed both inwards and outwards. */
uint64_t tt_tracks_two_way(const tt_tracks *tracks, const tt_sim *sim, const tt_cavity *cavity);

#endif
