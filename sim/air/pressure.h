/* Finds the pressures at which as much leaves each point of a lattice as is supplied to it, where
 * the flow between neighbours is their conductance times their difference in pressure. Beyond the
 * borders the pressure is 0. It is the method of conjugate gradients, preconditioned by a V-cycle
 * of aggregation multigrid (Braess 1995, Computing 55:379). */
#ifndef TT_SIM_AIR_PRESSURE_H
#define TT_SIM_AIR_PRESSURE_H

#include "sim/kernels/kernels.h"

/* A row's ducts are TT_DUCT_ARRAYS arrays of `width` floats: the conductance of each face, and then
 * 1 over their sum. Beyond the lattice's last x they are 0. */
enum { TT_DUCT_ARRAYS = TT_FACES + 1, TT_PRESSURE_LEVELS = 12 };

typedef struct tt_pressure_level {
    tt_lattice lattice; /* with a point to spare all round */
    int width;          /* nx, rounded up to whole vectors */
    /* By z * ny + y. Most rows are all air or all soil; they share ducts, which stay in the cache.
     */
    const float **ducts;
    float *pool;
    size_t pool_used;
    float *supply, *pressure;
} tt_pressure_level;

typedef struct tt_pressure_solver {
    const tt_kernels *kernels;
    int level_count;
    tt_pressure_level levels[TT_PRESSURE_LEVELS];
    float *direction;
    float *row, *zeros; /* one row each */
} tt_pressure_solver;

void tt_pressure_allocate(tt_pressure_solver *solver, const int size[3], const tt_kernels *kernels,
                          tt_arena *arena);

/* Zeroed room for a number at each point of a lattice that has a point to spare all round. */
void *tt_pressure_array(const tt_lattice *lattice, size_t size, tt_arena *arena);

/* To set the conductances, go through the first level's rows in order. Fill in the faces of a new
 * row, or let `ducts` point to an earlier one. Then call tt_pressure_prepare. */
float *tt_pressure_new_row(tt_pressure_level *level, int y, int z);
void tt_pressure_prepare(tt_pressure_solver *solver);

/* Improves `pressure` until its error is about `tolerance` times the answer. It uses up the first
 * level's `supply`. */
void tt_pressure_solve(tt_pressure_solver *solver, float *pressure, double tolerance);

#endif
