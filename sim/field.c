#include "sim/field.h"

#include <math.h>
#include <string.h>

#include "sim/parallel.h"
#include "termitune/common/maths.h"

enum { LONGEST_AUTOMATIC_INTERVAL = 32, PLANES_A_THREAD = 4 };

/* Traces are cleared once in so many sub-steps. */
enum { CLEARING_PERIOD = 8 };

static const tt_extent nowhere = {{TT_MAX_SIDE, TT_MAX_SIDE}, {-1, -1}};

void tt_field_allocate(tt_field *field, const tt_terrain *terrain, const float *zeros, int threads,
                       tt_arena *arena)
{
    size_t plane = (size_t)terrain->lattice.plane;
    field->buffer = tt_arena_take_padded(arena, terrain->points + plane, sizeof(float));
    field->gas = (tt_layer){field->buffer, nowhere};
    field->liquid = (tt_layer){NULL, nowhere};
    if (field->params->phase == TT_PHASE_LIQUID)
        field->liquid.values = tt_arena_take_padded(arena, terrain->points, sizeof(float));
    field->threads = TT_CLAMP(terrain->lattice.nz / PLANES_A_THREAD, 1, threads);
    field->seams =
        tt_arena_take_padded(arena, 2 * plane * (size_t)(field->threads - 1), sizeof(float));
    field->stencil.terrain = terrain;
    field->stencil.zeros = zeros;
}

/* Rates that are multiples of 2^-24 add up without rounding, so the stencil's weights sum to
 * exactly what decay leaves, and its short and long formulas agree. Rounding down keeps the
 * weight of the point itself from going below 0. */
static float exact(double rate)
{
    return (float)(floor(rate * 0x1p24) * 0x1p-24);
}

/* The share of a point's gas that leaves it in a step; a sub-step is stable up to 1, but there
 * a chequerboard pattern would never fade. */
static const double most_outflow = 0.961;

static double outflow_of(const tt_pheromone_params *params)
{
    return 6 * params->diffusion + fabs(params->wind[0]) + fabs(params->wind[1]) +
           fabs(params->wind[2]);
}

static int interval_of(const tt_pheromone_params *params)
{
    if (params->interval > 0)
        return params->interval;
    double longest = most_outflow / (TT_MAX(outflow_of(params), 5 * params->decay) + 1e-9);
    return (int)TT_CLAMP(longest, 1, LONGEST_AUTOMATIC_INTERVAL);
}

void tt_field_tune(tt_field *field)
{
    const tt_pheromone_params *params = field->params;
    tt_stencil *stencil = &field->stencil;
    field->interval = interval_of(params);
    field->substeps = TT_MAX((int)ceil(outflow_of(params) * field->interval / most_outflow), 1);
    field->evaporated = (float)(1 - tt_pow(1 - params->evaporation, field->interval));
    double time = (double)field->interval / field->substeps, keep = tt_pow(1 - params->decay, time);
    stencil->keep = exact(keep + 0x1p-25);
    stencil->loss = (float)(params->constant_decay * time);
    stencil->cap = params->cap < 1e30 ? (float)params->cap : INFINITY;
    stencil->limited = stencil->loss > 0 || !isinf(stencil->cap);
    stencil->reflect = params->borders == TT_BORDERS_REFLECT;
    stencil->windy = params->wind[0] != 0 || params->wind[1] != 0 || params->wind[2] != 0;
    for (int open = 0; open < 2; open++) {
        double scale = keep * time * (open ? 1 : params->permeability);
        stencil->spread[open] = exact(scale * params->diffusion);
        for (int face = 0; face < TT_FACES; face++) {
            int axis = face / 2;
            double outward = params->wind[axis] * tt_face_steps[face][axis];
            stencil->inflow[face][open] = exact(scale * (params->diffusion + TT_MAX(-outward, 0)));
            stencil->outflow[face][open] = exact(scale * (params->diffusion + TT_MAX(outward, 0)));
        }
    }
}

static bool side_is_zero(const tt_layer *layer, const tt_lattice *lattice, int axis, int side)
{
    for (int along = layer->extent.low[!axis]; along <= layer->extent.high[!axis]; along++) {
        const float *row =
            layer->values + tt_lattice_index(lattice, 0, axis ? along : side, axis ? side : along);
        int found = 0;
        for (int x = 0; x < lattice->nx; x++)
            found |= row[x] != 0;
        if (found)
            return false;
    }
    return true;
}

static void trim(tt_layer *layer, const tt_lattice *lattice)
{
    for (int axis = 1; axis >= 0; axis--) {
        int *low = &layer->extent.low[axis], *high = &layer->extent.high[axis];
        while (*low <= *high && side_is_zero(layer, lattice, axis, *low))
            ++*low;
        while (*low < *high && side_is_zero(layer, lattice, axis, *high))
            --*high;
        if (*low > *high)
            layer->extent = nowhere;
    }
}

void tt_layer_measure(tt_layer *layer, const tt_lattice *lattice)
{
    if (!layer->values)
        return;
    layer->extent = (tt_extent){{0, 0}, {lattice->ny - 1, lattice->nz - 1}};
    trim(layer, lattice);
}

static void evaporate(tt_field *field, const tt_kernels *kernels)
{
    const tt_lattice *lattice = &field->stencil.terrain->lattice;
    const tt_extent wet = field->liquid.extent;
    tt_evaporation rates = {field->evaporated, (float)field->params->vapour, field->stencil.cap,
                            TT_TRACE};
    int count = (wet.high[0] - wet.low[0] + 1) * lattice->row;
    for (int z = wet.low[1]; z <= wet.high[1]; z++) {
        int first = tt_lattice_index(lattice, 0, wet.low[0], z);
        kernels->evaporate(&rates, field->liquid.values + first, field->gas.values + first, count);
    }
    if (rates.vapour > 0)
        tt_extent_widen(&field->gas.extent, wet);
    trim(&field->liquid, lattice);
}

typedef void plane_kernel(const tt_stencil *stencil, const tt_planes *planes);

typedef struct sweep {
    const tt_field *field;
    plane_kernel *kernel;
    ptrdiff_t plane;
    int direction; /* 1: from the bottom up, writing a plane lower; -1: the reverse */
    int start, planes, slabs;
} sweep;

/* The plane at which a thread's slab starts. */
static int slab_start(const sweep *job, int slab)
{
    return job->start + job->direction * (job->planes * slab / job->slabs);
}

/* A slab overwrites its own first plane and the last of the slab before, which that slab still
 * needs; it reads their copies. */
static const float *source_plane(const sweep *job, int slab, int end, int z)
{
    const tt_field *field = job->field;
    int beyond = (z - end) * job->direction;
    if (slab + 1 < job->slabs && beyond >= -1)
        return field->seams + (2 * slab + beyond + 1) * job->plane;
    return field->gas.values + TT_CLAMP(z, 0, field->stencil.terrain->lattice.nz - 1) * job->plane;
}

static void sweep_slab(void *context, int slab)
{
    const sweep *job = context;
    const tt_layer *gas = &job->field->gas;
    int first = slab_start(job, slab), end = slab_start(job, slab + 1);
    /* The plane before the slab may already hold the previous slab's results. */
    const float *behind = slab > 0 ? source_plane(job, slab - 1, first, first - job->direction)
                                   : source_plane(job, slab, end, first - job->direction);
    const float *here = source_plane(job, slab, end, first);
    for (int z = first; z != end; z += job->direction) {
        const float *ahead = source_plane(job, slab, end, z + job->direction);
        tt_planes planes = {.z = z,
                            .first = gas->extent.low[0],
                            .last = gas->extent.high[0],
                            .below = job->direction > 0 ? behind : ahead,
                            .here = here,
                            .above = job->direction > 0 ? ahead : behind,
                            .out = gas->values + (z - job->direction) * job->plane};
        job->kernel(&job->field->stencil, &planes);
        behind = here;
        here = ahead;
    }
}

static void substep(tt_field *field, plane_kernel *kernel)
{
    const tt_lattice *lattice = &field->stencil.terrain->lattice;
    tt_extent *extent = &field->gas.extent;
    *extent = (tt_extent){{TT_MAX(extent->low[0] - 1, 0), TT_MAX(extent->low[1] - 1, 0)},
                          {TT_MIN(extent->high[0] + 1, lattice->ny - 1),
                           TT_MIN(extent->high[1] + 1, lattice->nz - 1)}};
    bool upwards = field->gas.values != field->buffer;
    sweep job = {.field = field,
                 .kernel = kernel,
                 .plane = lattice->plane,
                 .direction = upwards ? 1 : -1,
                 .start = upwards ? extent->low[1] : extent->high[1],
                 .planes = extent->high[1] - extent->low[1] + 1};
    job.slabs = TT_CLAMP(job.planes / PLANES_A_THREAD, 1, field->threads);
    size_t bytes = (size_t)lattice->plane * sizeof(float);
    bool everywhere =
        job.planes == lattice->nz && extent->high[0] - extent->low[0] + 1 == lattice->ny;
    if (field->stale_spare && !everywhere)
        memset(field->gas.values + (upwards ? -1 : lattice->nz) * job.plane, 0, bytes);
    field->stale_spare = everywhere;
    for (int seam = 0; seam < 2 * (job.slabs - 1); seam++) {
        int z = slab_start(&job, seam / 2 + 1) + (seam % 2 - 1) * job.direction;
        memcpy(field->seams + seam * job.plane, field->gas.values + z * job.plane, bytes);
    }
    tt_parallel_for(field->threads, job.slabs, sweep_slab, &job);
    /* Nothing was written over the last plane. If it is now the spare one, clearing it can wait. */
    if (!everywhere)
        memset(field->gas.values + (upwards ? extent->high[1] : extent->low[1]) * job.plane, 0,
               bytes);
    field->gas.values -= job.direction * job.plane;
    trim(&field->gas, lattice);
}

void tt_field_update(tt_field *field, const tt_kernels *kernels, int step)
{
    tt_stencil *stencil = &field->stencil;
    if (tt_layer_in_use(&field->liquid))
        evaporate(field, kernels);
    if (stencil->keep == 1 && stencil->spread[1] == 0 && !stencil->windy && !stencil->limited)
        return;
    for (int i = 0; i < field->substeps && tt_layer_in_use(&field->gas); i++) {
        int64_t number = (int64_t)(step / field->interval) * field->substeps + i;
        stencil->least = number % CLEARING_PERIOD == 0 ? TT_TRACE : 0;
        substep(field, kernels->diffuse);
    }
}

int tt_field_carry_interval(const tt_draught *draught)
{
    return (int)TT_CLAMP(most_outflow / (draught->outflow + 1e-9), 1, LONGEST_AUTOMATIC_INTERVAL);
}

void tt_field_carry(tt_field *field, const tt_kernels *kernels, const tt_draught *draught,
                    int steps)
{
    double time = field->params->carried * steps;
    int passes = (int)ceil(time * draught->outflow / most_outflow);
    for (int i = 0; i < passes && tt_layer_in_use(&field->gas); i++) {
        field->stencil.draught = draught;
        field->stencil.carry = (float)(time / passes * draught->unit);
        field->stencil.sealed = field->params->permeability == 0;
        substep(field, kernels->carry);
    }
}
