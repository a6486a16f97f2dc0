/* One sub-step of a gas on one plane. Most rows are all air or all soil and take a short formula;
 * the long one gives the same bits wherever both apply. */
#ifndef TT_SIM_KERNELS_DIFFUSE_H
#define TT_SIM_KERNELS_DIFFUSE_H

#include "sim/kernels/kernels.h"
#include "sim/kernels/vector.h"

typedef enum formula { UNIFORM, MIXED, WINDY } formula;

/* What stays the same along a row. */
typedef struct sweep {
    const float *here, *beside[4]; /* south, north, below, above */
    const uint16_t *faces;
    float *out;
    int last;                /* where the last vector starts */
    vi west_edge, east_edge; /* the lane at that border */
    vi valid;                /* the lanes of the last vector that are in the world */
    vi mirror;               /* all set if borders reflect */
    vf own, spread;          /* UNIFORM */
    vf closed_own, closed_spread, open_spread; /* MIXED */
    vf loss, cap;
    const tt_stencil *stencil;
    bool walled[TT_FACES]; /* WINDY: the row lies at this reflecting border */
} sweep;

INLINE vf sum_of_six(const vf v[TT_FACES])
{
    return ((v[0] + v[1]) + (v[2] + v[3])) + (v[4] + v[5]);
}

INLINE vf mixed(const sweep *row, int x, vf centre, const vf beside[TT_FACES])
{
    vi faces = load_short(row->faces + x);
    vf through_air[TT_FACES];
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++)
        through_air[face] = only(has_bit(faces, face), beside[face]);
    vf open = sum_of_six(through_air), closed = sum_of_six(beside) - open;
    vf own = row->closed_own -
             to_float(faces >> TT_FACE_COUNT_SHIFT) * (row->open_spread - row->closed_spread);
    return (own * centre + row->open_spread * open) + row->closed_spread * closed;
}

/* Upwind differences. At a reflecting border what flows out flows back. */
INLINE vf windy(const sweep *row, int x, vf centre, const vf beside[TT_FACES], vi west, vi east)
{
    const tt_stencil *stencil = row->stencil;
    vi faces = load_short(row->faces + x);
    vf sum = centre * stencil->keep;
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++) {
        vi open = has_bit(faces, face);
        vf in = pick(open, splat(stencil->inflow[face][1]), splat(stencil->inflow[face][0]));
        vf out = pick(open, splat(stencil->outflow[face][1]), splat(stencil->outflow[face][0]));
        vf flux = in * beside[face] - out * centre;
        if (face < 2)
            sum += only(~((face ? east : west) & row->mirror), flux);
        else if (!row->walled[face])
            sum += flux;
    }
    return sum;
}

INLINE void update(const sweep *row, int x, formula kind, bool limited, bool first, bool last)
{
    vf centre = load(row->here + x);
    vf beside[TT_FACES] = {load(row->here + x - 1),  load(row->here + x + 1),
                           load(row->beside[0] + x), load(row->beside[1] + x),
                           load(row->beside[2] + x), load(row->beside[3] + x)};
    if (first)
        beside[0] = pick(row->west_edge, only(row->mirror, centre), beside[0]);
    if (last)
        beside[1] = pick(row->east_edge, only(row->mirror, centre), beside[1]);
    vf value;
    if (kind == UNIFORM)
        value = row->own * centre + row->spread * sum_of_six(beside);
    else if (kind == MIXED)
        value = mixed(row, x, centre, beside);
    else
        value = windy(row, x, centre, beside, first ? row->west_edge : (vi){0},
                      last ? row->east_edge : (vi){0});
    if (limited)
        value = lesser(value - row->loss, row->cap);
    vi kept = value >= TT_TRACE;
    store(row->out + x, only(last ? kept & row->valid : kept, value));
}

INLINE void update_row(const sweep *row, formula kind, bool limited)
{
    if (row->last == 0) {
        update(row, 0, kind, limited, true, true);
        return;
    }
    update(row, 0, kind, limited, true, false);
    for (int x = LANES; x < row->last; x += LANES)
        update(row, x, kind, limited, false, false);
    update(row, row->last, kind, limited, false, true);
}

INLINE sweep sweep_of(const tt_stencil *stencil)
{
    int nx = stencil->terrain->lattice.nx, last = (nx - 1) / LANES * LANES;
    return (sweep){.last = last,
                   .west_edge = lane_numbers() == 0,
                   .east_edge = lane_numbers() == nx - 1 - last,
                   .valid = lane_numbers() < nx - last,
                   .mirror = -(int32_t)stencil->reflect + (vi){0},
                   .closed_own = splat(stencil->keep - 6 * stencil->spread[0]),
                   .closed_spread = splat(stencil->spread[0]),
                   .open_spread = splat(stencil->spread[1]),
                   .loss = splat(stencil->loss),
                   .cap = splat(stencil->cap),
                   .stencil = stencil};
}

INLINE void aim_at_row(sweep *row, const tt_planes *planes, int y)
{
    const tt_stencil *stencil = row->stencil;
    const tt_lattice *lattice = &stencil->terrain->lattice;
    int start = y * lattice->row;
    row->here = planes->here + start;
    const float *beyond = stencil->reflect ? row->here : stencil->zeros;
    const bool border[4] = {y == 0, y == lattice->ny - 1, planes->z == 0,
                            planes->z == lattice->nz - 1};
    row->beside[0] = border[0] ? beyond : row->here - lattice->row;
    row->beside[1] = border[1] ? beyond : row->here + lattice->row;
    row->beside[2] = border[2] ? beyond : planes->below + start;
    row->beside[3] = border[3] ? beyond : planes->above + start;
    for (int side = 0; side < 4; side++)
        row->walled[side + 2] = stencil->reflect && border[side];
    row->faces = &stencil->terrain->faces[planes->z * lattice->plane + start];
    row->out = planes->out + start;
}

INLINE void update_rows(const tt_stencil *stencil, const tt_planes *planes, bool wind, bool limited)
{
    const tt_terrain *terrain = stencil->terrain;
    const tt_row_census *census = &terrain->rows[(ptrdiff_t)planes->z * terrain->lattice.ny];
    bool soil_is_as_air = stencil->spread[0] == stencil->spread[1];
    sweep row = sweep_of(stencil);
    for (int y = planes->first; y <= planes->last; y++) {
        aim_at_row(&row, planes, y);
        bool open = soil_is_as_air || census[y].open == terrain->lattice.nx;
        if (wind) {
            update_row(&row, WINDY, limited);
        } else if (open || census[y].solid == terrain->lattice.nx) {
            row.spread = splat(stencil->spread[open]);
            row.own = splat(stencil->keep - 6 * stencil->spread[open]);
            update_row(&row, UNIFORM, limited);
        } else {
            update_row(&row, MIXED, limited);
        }
    }
}

static inline void diffuse(const tt_stencil *stencil, const tt_planes *planes)
{
    if (stencil->windy)
        update_rows(stencil, planes, true, true);
    else if (stencil->limited)
        update_rows(stencil, planes, false, true);
    else
        update_rows(stencil, planes, false, false);
}

#endif
