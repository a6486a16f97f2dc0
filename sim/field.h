/* One pheromone: a gas on the lattice and, for a liquid, what has not yet evaporated. */
#ifndef TT_SIM_FIELD_H
#define TT_SIM_FIELD_H

#include "sim/kernels/kernels.h"
#include "sim/params.h"

typedef struct tt_layer {
    float *values; /* by tt_lattice_index; NULL for the liquid of a gas */
    tt_extent extent;
} tt_layer;

typedef struct tt_field {
    const char *name;
    const tt_pheromone_params *params;
    tt_layer gas, liquid;
    /* The gas lies in a buffer with one spare plane. A sweep writes each plane over the neighbour
     * that it has just read, so the gas slides a plane down or up and nothing is copied. */
    float *buffer;
    bool stale_spare; /* the spare plane holds old values, and not zeros */
    float *seams;     /* for each pair of threads, the two planes that both read */
    int threads;

    int interval, substeps;
    float evaporated; /* the share in one update */
    tt_stencil stencil;

    bool held;            /* it is settled and nothing can change it, so it is not updated */
    uint64_t settled_for; /* a hash of its keys and sources when it last settled, or 0 */
} tt_field;

void tt_field_allocate(tt_field *field, const tt_terrain *terrain, const float *zeros, int threads,
                       tt_arena *arena);

/* Derives the rates from the parameters; call it again when they change. */
void tt_field_tune(tt_field *field);

/* Where what is laid goes. */
static inline tt_layer *tt_field_receiver(tt_field *field)
{
    return field->liquid.values ? &field->liquid : &field->gas;
}

/* The layer's values, or NULL if all are 0. */
static inline const float *tt_layer_in_use(const tt_layer *layer)
{
    return layer->extent.low[1] <= layer->extent.high[1] ? layer->values : NULL;
}

static inline void tt_extent_widen(tt_extent *extent, tt_extent other)
{
    for (int axis = 0; axis < 2; axis++) {
        extent->low[axis] = TT_MIN(extent->low[axis], other.low[axis]);
        extent->high[axis] = TT_MAX(extent->high[axis], other.high[axis]);
    }
}

/* Call after writing to the values directly. */
void tt_layer_measure(tt_layer *layer, const tt_lattice *lattice);

/* How an amount that is added at one position is shared among the corners of its cell. A source
 * keeps one for each of its places, since it seldom changes. All zeros is one that is not known. */
typedef struct tt_outlet {
    /* What it was worked out for. */
    float position[3];
    int interpolated;
    uint64_t solid;

    int y, z, index;
    float weights[2][4], total;
} tt_outlet;

void tt_field_add(tt_field *field, const float position[3], float amount);
void tt_field_add_at_each(tt_field *field, const float (*positions)[3], tt_outlet *outlets,
                          int count, float amount);
float tt_field_sample(const tt_field *field, const float position[3]);

/* Evaporation, diffusion, wind and decay over the interval that ends with `step`. */
void tt_field_update(tt_field *field, const tt_kernels *kernels, int step);

/* Lets the air move the gas for so many steps. */
void tt_field_carry(tt_field *field, const tt_kernels *kernels, const tt_draught *draught,
                    int steps);

/* The most steps, but at least 1, that this can cover in one pass over the lattice. */
int tt_field_carry_interval(const tt_draught *draught);

#endif
