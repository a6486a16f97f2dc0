/* The solver's insides, for soil that is not a world's own: a design, or a world that is cracking.
 */
#ifndef TT_SIM_SOIL_STRESS_H
#define TT_SIM_SOIL_STRESS_H

#include "sim/soil/springs.h"
#include "termitune/sim/stress.h"

/* The role of a point. A foundation does not yield, and has no stresses of its own. */
enum { TT_SOIL_NONE, TT_SOIL_FOUNDATION, TT_SOIL_BEARING };

struct tt_stresses {
    int size[3];
    uint8_t *roles; /* the input, by index */

    /* The results. There are none unless `solved`. */
    bool solved;
    int count, iterations;
    tt_stress *at;
    int32_t *numbers; /* by index: a bearing point's place in `at` */

    uint8_t *solved_roles;
    tt_reserve reserve;
};

/* Fills in the roles of a world's points. The foundation is rock, and the first ground where it is
 * whole down to the bottom; all other soil bears loads. */
void tt_soil_roles(const tt_sim *sim, uint8_t *roles);

/* As tt_stresses_update, for the roles as they are. */
bool tt_stresses_solve(tt_stresses *stresses);

#endif
