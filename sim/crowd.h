/* Finds an agent's neighbours: a grid of columns over where all stood at the start of the step. */
#ifndef TT_SIM_CROWD_H
#define TT_SIM_CROWD_H

#include "sim/kernels/kernels.h"

typedef struct tt_crowd {
    float reach; /* the farthest that anyone looks; 0 if nobody does, and there is no grid */
    float scale; /* columns a cell */
    int columns[2];
    int32_t *starts;  /* of each column in `sorted` */
    int32_t *homes;   /* each agent's column */
    int32_t *sorted;  /* the agents, column by column */
    float *places[3]; /* and their positions */
} tt_crowd;

/* In a pile-up an agent notices this many others at most, so that cost stays linear. */
enum { TT_CROWD_MOST = 32 };

/* Another agent as seen from this one. */
typedef struct tt_sighting {
    float offset[3], square; /* of the distance */
    int32_t agent;
} tt_sighting;

void tt_crowd_allocate(tt_crowd *crowd, int agents, tt_arena *arena);
void tt_crowd_index(tt_crowd *crowd, const tt_lattice *lattice, const tt_bodies *agents);

/* Lists the others within `radius` of an agent's position, and returns their number. */
int tt_crowd_near(const tt_crowd *crowd, int agent, const float position[3], float radius,
                  tt_sighting seen[TT_CROWD_MOST]);

/* Of those, the offset to the nearest that lies on the side to which `heading` points, if any. */
bool tt_crowd_ahead(const tt_crowd *crowd, int agent, const float position[3],
                    const float heading[3], float radius, float offset[3]);

/* The offset from a position to the mean place of the agents within `radius` of it, leaving out any
 * that are exactly there; 0 if there are none. Where more than TT_CROWD_SAMPLE stand in the columns
 * around, it takes an even sample of those, which `phase` varies, so that its cost has a bound. */
enum { TT_CROWD_SAMPLE = 64 };
void tt_crowd_centre(const tt_crowd *crowd, const float position[3], float radius, uint32_t phase,
                     float offset[3]);

#endif
