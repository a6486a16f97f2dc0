/* One sub-step of a gas on one plane. Most rows are all air or all soil and take a short formula;
 * the long one gives the same bits wherever both apply. */
#ifndef TT_SIM_KERNELS_DIFFUSE_H
#define TT_SIM_KERNELS_DIFFUSE_H

#include "sim/kernels/kernels.h"
#include "sim/kernels/vector.h"

typedef enum formula { UNIFORM, MIXED, WINDY } formula;

/* What a loop is compiled for. `plain` is the common case: rows of whole vectors, absorbing
 * borders, and no constant decay, cap or clearing of traces. */
typedef struct variant {
    formula formula;
    bool plain;
} variant;

/* Rows that follow each other and take the same formula. */
typedef struct stretch {
    const tt_stencil *stencil;
    const float *here, *beside[4]; /* south, north, below, above */
    const uint16_t *faces;
    float *out;
    int rows;
    bool open;             /* UNIFORM: air, not soil */
    bool walled[TT_FACES]; /* it lies at this reflecting border */
} stretch;

typedef struct rates {
    vf own, spread, open_own, open_spread; /* the first two are for soil, except in UNIFORM */
    vf loss, cap, least;
    vi mirror;               /* all set if borders reflect */
    vi west_edge, east_edge; /* the lane at that border */
    vi valid;                /* the lanes of the last vector that are in the world */
} rates;

INLINE vf sum_of_six(const vf v[TT_FACES])
{
    return ((v[2] + v[3]) + (v[4] + v[5])) + (v[0] + v[1]);
}

INLINE vf mixed(const rates *rate, vi faces, vf centre, const vf beside[TT_FACES])
{
    if (!any(faces != TT_FACES_ALL_OPEN))
        return rate->open_own * centre + rate->open_spread * sum_of_six(beside);
    if (!any(faces != 0))
        return rate->own * centre + rate->spread * sum_of_six(beside);
    vf through_air[TT_FACES];
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++)
        through_air[face] = pick_by_bit(faces, face, beside[face], splat(0));
    vf open = sum_of_six(through_air), closed = sum_of_six(beside) - open;
    vf own =
        rate->own - to_float(faces >> TT_FACE_COUNT_SHIFT) * (rate->open_spread - rate->spread);
    return (own * centre + rate->open_spread * open) + rate->spread * closed;
}

/* Upwind differences. Nothing crosses a reflecting border. */
INLINE vf windy(const stretch *rows, vi faces, vf centre, const vf beside[TT_FACES],
                const vi walled[2])
{
    const tt_stencil *stencil = rows->stencil;
    vf sum = centre * stencil->keep;
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++) {
        vi open = has_bit(faces, face);
        vf in = pick(open, splat(stencil->inflow[face][1]), splat(stencil->inflow[face][0]));
        vf out = pick(open, splat(stencil->outflow[face][1]), splat(stencil->outflow[face][0]));
        vf flux = in * beside[face] - out * centre;
        if (face < 2)
            sum += only(~walled[face], flux);
        else if (!rows->walled[face])
            sum += flux;
    }
    return sum;
}

/* `line` is the vector at `i` between its neighbours, which are 0 beyond a border. */
INLINE void update(const stretch *rows, const rates *rate, variant kind, ptrdiff_t i,
                   const vf line[3], bool first, bool last)
{
    vf centre = line[1];
    vf beside[TT_FACES] = {last_then(line[0], centre), rest_then(centre, line[2]),
                           load(rows->beside[0] + i),  load(rows->beside[1] + i),
                           load(rows->beside[2] + i),  load(rows->beside[3] + i)};
    const vi walled[2] = {first && !kind.plain ? rate->west_edge & rate->mirror : (vi){0},
                          last && !kind.plain ? rate->east_edge & rate->mirror : (vi){0}};
    if (first && !kind.plain)
        beside[0] = pick(walled[0], centre, beside[0]);
    if (last && !kind.plain)
        beside[1] = pick(walled[1], centre, beside[1]);
    vf value;
    if (kind.formula == UNIFORM)
        value = rate->own * centre + rate->spread * sum_of_six(beside);
    else if (kind.formula == MIXED)
        value = mixed(rate, load_short(rows->faces + i), centre, beside);
    else
        value = windy(rows, load_short(rows->faces + i), centre, beside, walled);
    if (!kind.plain) {
        value = lesser(value - rate->loss, rate->cap);
        vi kept = value > rate->least;
        value = only(last ? kept & rate->valid : kept, value);
    }
    store(rows->out + i, value);
}

INLINE rates rates_of(const stretch *rows, int last)
{
    const tt_stencil *stencil = rows->stencil;
    int nx = stencil->terrain->lattice.nx;
    return (rates){.own = splat(stencil->keep - 6 * stencil->spread[rows->open]),
                   .spread = splat(stencil->spread[rows->open]),
                   .open_own = splat(stencil->keep - 6 * stencil->spread[1]),
                   .open_spread = splat(stencil->spread[1]),
                   .loss = splat(stencil->loss),
                   .cap = splat(stencil->cap),
                   .least = splat(stencil->least),
                   .mirror = -(int32_t)stencil->reflect + (vi){0},
                   .west_edge = lane_numbers() == 0,
                   .east_edge = lane_numbers() == nx - 1 - last,
                   .valid = lane_numbers() < nx - last};
}

INLINE void update_rows(stretch rows, variant kind)
{
    const tt_lattice lattice = rows.stencil->terrain->lattice;
    const int last = (lattice.nx - 1) / LANES * LANES;
    const rates rate = rates_of(&rows, last);
    const vf zero = splat(0);
    for (ptrdiff_t start = 0; start < (ptrdiff_t)rows.rows * lattice.row; start += lattice.row) {
        vf before = load(rows.here + start);
        if (last == 0) {
            update(&rows, &rate, kind, start, (vf[]){zero, before, zero}, true, true);
            continue;
        }
        vf centre = load(rows.here + start + LANES);
        update(&rows, &rate, kind, start, (vf[]){zero, before, centre}, true, false);
        for (ptrdiff_t i = start + LANES; i < start + last; i += LANES) {
            vf after = load(rows.here + i + LANES);
            update(&rows, &rate, kind, i, (vf[]){before, centre, after}, false, false);
            before = centre;
            centre = after;
        }
        update(&rows, &rate, kind, start + last, (vf[]){before, centre, zero}, false, true);
    }
}

INLINE void update_stretch(const stretch *rows, formula with)
{
    const tt_stencil *stencil = rows->stencil;
    bool plain = !stencil->reflect && !stencil->limited && stencil->least == 0 &&
                 stencil->terrain->lattice.nx % LANES == 0;
    if (with == WINDY)
        update_rows(*rows, (variant){WINDY, false});
    else if (with == UNIFORM && plain)
        update_rows(*rows, (variant){UNIFORM, true});
    else if (with == UNIFORM)
        update_rows(*rows, (variant){UNIFORM, false});
    else if (plain)
        update_rows(*rows, (variant){MIXED, true});
    else
        update_rows(*rows, (variant){MIXED, false});
}

INLINE stretch stretch_at(const tt_stencil *stencil, const tt_planes *planes, int y)
{
    const tt_lattice *lattice = &stencil->terrain->lattice;
    int start = y * lattice->row;
    const float *here = planes->here + start;
    stretch rows = {.stencil = stencil,
                    .here = here,
                    .beside = {y > 0 ? here - lattice->row : NULL, here + lattice->row,
                               planes->below + start, planes->above + start},
                    .faces = &stencil->terrain->faces[planes->z * lattice->plane + start],
                    .out = planes->out + start,
                    .rows = 1};
    const bool border[4] = {y == 0, y == lattice->ny - 1, planes->z == 0,
                            planes->z == lattice->nz - 1};
    for (int side = 0; side < 4; side++) {
        if (border[side])
            rows.beside[side] = stencil->reflect ? here : stencil->zeros;
        rows.walled[side + 2] = border[side] && stencil->reflect;
    }
    return rows;
}

/* 1 if the row is all air, -1 if it is all soil, else 0. */
INLINE int filling(tt_row_census census, int nx)
{
    return (census.open == nx) - (census.solid == nx);
}

static inline void diffuse(const tt_stencil *stencil, const tt_planes *planes)
{
    const tt_lattice *lattice = &stencil->terrain->lattice;
    const tt_row_census *census = &stencil->terrain->rows[(ptrdiff_t)planes->z * lattice->ny];
    bool alike = stencil->windy || stencil->spread[0] == stencil->spread[1];
    for (int y = planes->first; y <= planes->last;) {
        stretch rows = stretch_at(stencil, planes, y);
        int kind = alike ? 1 : filling(census[y], lattice->nx);
        /* A row at a border has other neighbours, so it stands alone. */
        int end = y == 0 ? 0 : planes->last - (planes->last == lattice->ny - 1);
        while (y + rows.rows <= end &&
               (alike || filling(census[y + rows.rows], lattice->nx) == kind))
            rows.rows++;
        rows.open = kind > 0;
        update_stretch(&rows, stencil->windy ? WINDY : kind ? UNIFORM : MIXED);
        y += rows.rows;
    }
}

#endif
