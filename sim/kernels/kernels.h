/* The vector kernels. All sets are compiled from one source, with one agent or one point a lane
 * and the same operations in the same order, so they give the same bits. */
#ifndef TT_SIM_KERNELS_KERNELS_H
#define TT_SIM_KERNELS_KERNELS_H

#include "sim/terrain.h"

/* Smaller concentrations become 0, before they can turn denormal and slow. */
#define TT_TRACE 1e-12F

/* The air's velocity through each point's lower faces, in steps of `unit`. Carrying a gas is bound
 * by the speed of memory, which 16 bits spare. */
typedef struct tt_draught {
    tt_lattice lattice;
    int16_t *velocity[3];
    float unit;
    float outflow; /* the greatest share of a point's air that leaves it in a step */
} tt_draught;

/* One sub-step of a gas. Index 0 is for a closed face, 1 for an open one. */
typedef struct tt_stencil {
    const tt_terrain *terrain;
    const float *zeros; /* a plane of them */
    bool reflect, windy;
    bool limited; /* by `loss` or `cap` */
    float keep, loss, cap;
    float least; /* values up to this become 0 */
    float spread[2];
    float inflow[TT_FACES][2], outflow[TT_FACES][2]; /* in place of `spread` in a wind */

    /* For `carry` only. */
    const tt_draught *draught;
    float carry; /* the share of a point's gas that a velocity of one unit moves */
    bool sealed; /* air that seeps into soil leaves the gas behind */
} tt_stencil;

/* Rows `first` to `last` of the plane `z`. `out` may be `below` or `above`. */
typedef struct tt_planes {
    int z, first, last;
    const float *below, *here, *above;
    float *out;
} tt_planes;

/* The rows in which a field may be other than 0; empty if low > high. Index 0 is y, 1 is z. */
typedef struct tt_extent {
    int low[2], high[2];
} tt_extent;

typedef struct tt_evaporation {
    float share, vapour, cap;
    float least; /* liquid up to this becomes 0 */
} tt_evaporation;

/* Consecutive agents. A kernel may read, and write to scratch arrays, a vector beyond `count`. */
typedef struct tt_bodies {
    int count;
    float *position[3], *heading[3], *normal[3];
    int32_t *anchor[3];
    int32_t *rejections; /* moves refused in a row */
} tt_bodies;

/* Where agents sense or lay: so far ahead, to the left, and along the normal. */
typedef struct tt_reach {
    float ahead, left, up;
} tt_reach;

typedef struct tt_reading {
    const float *layers[2]; /* gas and liquid; NULL where there is none */
    float *out[2];          /* the left antenna's and the right one's; a probe has only the first */
} tt_reading;

/* Some agents of a tt_bodies, by their numbers in it. */
typedef struct tt_chosen {
    const int32_t *agents;
    int count;
} tt_chosen;

/* At this many rejections an agent has lost its footing, and its body must find it a new one. */
enum { TT_LOST = 6 };

typedef struct tt_gait {
    float speed, max_turn;
    bool to_centre;
    const float *turn, *pace;
} tt_gait;

/* A row of the air's pressure solver; sim/air/pressure.h describes `ducts`. */
typedef struct tt_pressure_row {
    const float *ducts, *supply;
    float *pressure;
    ptrdiff_t width, row, plane;
} tt_pressure_row;

typedef struct tt_kernels {
    void (*diffuse)(const tt_stencil *stencil, const tt_planes *planes);
    void (*carry)(const tt_stencil *stencil, const tt_planes *planes);
    /* `count` is that of whole rows. */
    void (*evaporate)(const tt_evaporation *evaporation, float *liquid, float *gas, int count);
    /* Four numbers in [0, 1) for each agent from `first` on. */
    void (*draw)(uint32_t seed, uint32_t purpose, uint32_t step, int first, int count,
                 float *const out[4]);
    /* `reach` is the left antenna's, and the right one mirrors it. */
    void (*sense)(const tt_terrain *terrain, const tt_bodies *bodies, tt_reach reach, bool nearest,
                  const tt_reading *readings, int count);
    /* What tt_field_sample gives, to the bit, at `height` above each of the chosen. */
    void (*probe)(const tt_terrain *terrain, const tt_bodies *bodies, tt_chosen chosen,
                  float height, bool nearest, const tt_reading *reading);
    /* Adds each agent's amount, in their order, and widens the extent. */
    void (*lay)(const tt_terrain *terrain, const tt_bodies *bodies, tt_reach reach, bool nearest,
                const float *amounts, float *values, tt_extent *extent);
    /* Returns the most rejections that an agent now has. */
    int (*walk)(const tt_terrain *terrain, const tt_bodies *bodies, const tt_gait *gait);
    /* The supply of each point plus what flows in. `out` may be the supply. */
    void (*surplus)(const tt_pressure_row *row, float *out);
    /* Gives each point the pressure at which it would have no surplus. */
    void (*relax)(const tt_pressure_row *row);
} tt_kernels;

extern const tt_kernels tt_kernels_scalar, tt_kernels_avx2, tt_kernels_avx512;

/* NULL if this CPU cannot run the set. */
const tt_kernels *tt_kernels_get(tt_kernel_set set);

#endif
