/* Rigid bodies that are joined by springs, and the small motions at which they carry their loads.
 *
 * Motions, loads and springs are all taken about one origin. So the spring of several joints is the
 * sum of theirs, and a clump of bodies that moves as one is a body of the same kind. That makes the
 * coarser levels of a multigrid method, whose work grows only as the number of bodies. */
#ifndef TT_SIM_SOIL_SPRINGS_H
#define TT_SIM_SOIL_SPRINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A shift and a turn, or a force and a moment. */
typedef struct tt_screw {
    double along[3], about[3];
} tt_screw;

/* Point springs, each as stiff in all directions. It has the form of a body's inertia, with
 * stiffness for mass: the sum, its first moment, and its second as xx, yy, zz, yz, zx, xy. */
typedef struct tt_spring {
    double sum, first[3], second[6];
} tt_spring;

/* A spring at `place` that resists a shift with `shifting` and a turn about it with `turning`. */
tt_spring tt_spring_at(const double place[3], double shifting, double turning);
void tt_spring_add(tt_spring *to, const tt_spring *spring);

typedef struct tt_joint {
    tt_spring spring;
    int32_t other; /* a later body than the one that lists the joint */
} tt_joint;

typedef struct tt_framework {
    int count;
    int16_t (*places)[3]; /* on a lattice, from 0; they decide which bodies are clumped */
    tt_spring *supports;  /* to the ground. Each group of joined bodies needs one that is not 0 */
    int32_t *first_joint; /* count + 1 of them */
    tt_joint *joints;
    tt_screw *loads, *motions;
} tt_framework;

/* Memory that was set aside before, since a step of a run may not allocate. */
typedef struct tt_reserve {
    char *next, *end;
} tt_reserve;

/* Not zeroed. NULL if too little is left. */
void *tt_reserve_take(tt_reserve *reserve, size_t count, size_t size);

/* Fills in the motions, and spoils the loads. Returns the iterations that it took, or -1 if it ran
 * out of memory or did not converge. */
int tt_framework_solve(const tt_framework *framework, tt_reserve reserve);

#endif
