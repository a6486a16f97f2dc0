/* One sub-step of a gas on one plane. Most rows are all air or all soil and take a short formula;
 * the long one gives the same bits wherever both apply. */
#ifndef TT_SIM_KERNELS_DIFFUSE_H
#define TT_SIM_KERNELS_DIFFUSE_H

#include "sim/kernels/kernels.h"
#include "sim/kernels/vector.h"

typedef enum formula { SOIL, AIR, MIXED, WINDY } formula;

/* What a loop is compiled for. `plain` is the common case: rows of whole vectors, absorbing
 * borders, and no constant decay, cap or clearing of traces. */
typedef struct variant {
    formula formula;
    bool plain;
    bool usual; /* rows are USUAL_WIDTH long */
} variant;

/* The default world's. Such rows are so short that unrolling them saves a fifth of the time. */
enum { USUAL_WIDTH = 64 };

enum { CACHE_LINE = 16 }; /* points */

typedef struct row {
    const tt_stencil *stencil;
    const float *here, *beside[4]; /* south, north, below, above */
    const uint16_t *faces;
    float *out;
    bool walled[TT_FACES]; /* it lies at this reflecting border */
} row;

typedef struct rates {
    vf own[2], spread[2]; /* for soil and for air */
    vf opening;           /* what an open face lets out beyond a closed one */
    vf loss, cap, least;
    vi mirror;               /* all set if borders reflect */
    vi west_edge, east_edge; /* the lane at that border */
    vi valid;                /* the lanes of the last vector that are in the world */
    int last;                /* where that vector starts */
    int nx, stride;
    int least_open; /* a row with so many open points takes the formula for air */
} rates;

INLINE vf sum_of_six(const vf v[TT_FACES])
{
    return ((v[2] + v[3]) + (v[4] + v[5])) + (v[0] + v[1]);
}

INLINE vf uniform(const rates *rate, formula filling, vf centre, const vf beside[TT_FACES])
{
    return rate->own[filling] * centre + rate->spread[filling] * sum_of_six(beside);
}

INLINE vf mixed(const rates *rate, vi faces, vf centre, const vf beside[TT_FACES])
{
    /* With mask registers the long formula is cheaper than these branches. */
    if (LANES < 16 && every(faces == TT_FACES_ALL_OPEN))
        return uniform(rate, AIR, centre, beside);
    if (LANES < 16 && every(faces == 0))
        return uniform(rate, SOIL, centre, beside);
    vf through_air[TT_FACES];
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++)
        through_air[face] = only_with_bit(faces, face, beside[face]);
    vf open = sum_of_six(through_air), closed = sum_of_six(beside) - open;
    vf own = rate->own[SOIL] - to_float(faces >> TT_FACE_COUNT_SHIFT) * rate->opening;
    return (own * centre + rate->spread[AIR] * open) + rate->spread[SOIL] * closed;
}

/* Upwind differences. Nothing crosses a reflecting border. */
INLINE vf windy(const row *at, vi faces, vf centre, const vf beside[TT_FACES], const vi walled[2])
{
    const tt_stencil *stencil = at->stencil;
    vf sum = centre * stencil->keep;
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++) {
        vi open = has_bit(faces, face);
        vf in = pick(open, splat(stencil->inflow[face][1]), splat(stencil->inflow[face][0]));
        vf out = pick(open, splat(stencil->outflow[face][1]), splat(stencil->outflow[face][0]));
        vf flux = in * beside[face] - out * centre;
        if (face < 2)
            sum += only(~walled[face], flux);
        else if (!at->walled[face])
            sum += flux;
    }
    return sum;
}

/* `line` is the vector at `i` between its neighbours, which are 0 beyond a border. */
INLINE void update(const row *at, const rates *rate, variant kind, ptrdiff_t i, const vf line[3],
                   bool first, bool last)
{
    vf centre = line[1];
    /* A load is cheaper than a shuffle if it is known to stay within one line of the cache. */
    bool west_near = kind.usual && i % CACHE_LINE != 0,
         east_near = kind.usual && (i + LANES) % CACHE_LINE != 0;
    vf beside[TT_FACES] = {west_near ? load(at->here + i - 1) : last_then(line[0], centre),
                           east_near ? load(at->here + i + 1) : rest_then(centre, line[2]),
                           load(at->beside[0] + i),
                           load(at->beside[1] + i),
                           load(at->beside[2] + i),
                           load(at->beside[3] + i)};
    const vi walled[2] = {first && !kind.plain ? rate->west_edge & rate->mirror : (vi){0},
                          last && !kind.plain ? rate->east_edge & rate->mirror : (vi){0}};
    if (first && !kind.plain)
        beside[0] = pick(walled[0], centre, beside[0]);
    if (last && !kind.plain)
        beside[1] = pick(walled[1], centre, beside[1]);
    vf value;
    if (kind.formula == SOIL || kind.formula == AIR)
        value = uniform(rate, kind.formula, centre, beside);
    else if (kind.formula == MIXED)
        value = mixed(rate, load_short(at->faces + i), centre, beside);
    else
        value = windy(at, load_short(at->faces + i), centre, beside, walled);
    if (!kind.plain) {
        value = lesser(value - rate->loss, rate->cap);
        vi kept = value > rate->least;
        value = only(last ? kept & rate->valid : kept, value);
    }
    store(at->out + i, value);
}

INLINE rates rates_of(const tt_stencil *stencil)
{
    int nx = stencil->terrain->lattice.nx, last = (nx - 1) / LANES * LANES;
    return (rates){.own = {splat(stencil->keep - 6 * stencil->spread[SOIL]),
                           splat(stencil->keep - 6 * stencil->spread[AIR])},
                   .spread = {splat(stencil->spread[SOIL]), splat(stencil->spread[AIR])},
                   .opening = splat(stencil->spread[AIR] - stencil->spread[SOIL]),
                   .loss = splat(stencil->loss),
                   .cap = splat(stencil->cap),
                   .least = splat(stencil->least),
                   .mirror = -(int32_t)stencil->reflect + (vi){0},
                   .west_edge = lane_numbers() == 0,
                   .east_edge = lane_numbers() == nx - 1 - last,
                   .valid = lane_numbers() < nx - last,
                   .last = last,
                   .nx = nx,
                   .stride = stencil->terrain->lattice.row,
                   .least_open = stencil->spread[SOIL] == stencil->spread[AIR] ? 0 : nx};
}

INLINE void advance(const row *at, const rates *rate, variant kind, ptrdiff_t i, vf line[3],
                    bool first, bool last)
{
    line[0] = line[1];
    line[1] = line[2];
    line[2] = last ? splat(0) : load(at->here + i + LANES);
    update(at, rate, kind, i, line, first, last);
}

INLINE void update_row(const row *at, const rates *rate, variant kind)
{
    vf line[3] = {splat(0), splat(0), load(at->here)};
    if (kind.usual) {
#pragma GCC unroll 16
        for (int i = 0; i < USUAL_WIDTH; i += LANES)
            advance(at, rate, kind, i, line, i == 0, i == USUAL_WIDTH - LANES);
    } else if (rate->last == 0) {
        advance(at, rate, kind, 0, line, true, true);
    } else {
        advance(at, rate, kind, 0, line, true, false);
        for (ptrdiff_t i = LANES; i < rate->last; i += LANES)
            advance(at, rate, kind, i, line, false, false);
        advance(at, rate, kind, rate->last, line, false, true);
    }
}

/* The first row of a plane, with its neighbours in z. */
INLINE row first_row(const tt_stencil *stencil, const tt_planes *planes)
{
    const tt_lattice *lattice = &stencil->terrain->lattice;
    const float *beyond = stencil->reflect ? planes->here : stencil->zeros;
    bool bottom = planes->z == 0, top = planes->z == lattice->nz - 1;
    return (row){
        .stencil = stencil,
        .here = planes->here,
        .beside = {beyond, beyond, bottom ? beyond : planes->below, top ? beyond : planes->above},
        .faces = &stencil->terrain->faces[(ptrdiff_t)planes->z * lattice->plane],
        .out = planes->out,
        .walled = {false, false, stencil->reflect, stencil->reflect, bottom && stencil->reflect,
                   top && stencil->reflect}};
}

INLINE row row_at(row at, int y, int ny, ptrdiff_t stride)
{
    ptrdiff_t start = y * stride;
    at.here += start;
    at.beside[0] = y > 0 ? at.here - stride : at.beside[0] + start;
    at.beside[1] = y < ny - 1 ? at.here + stride : at.beside[1] + start;
    at.beside[2] += start;
    at.beside[3] += start;
    at.faces += start;
    at.out += start;
    at.walled[2] &= y == 0;
    at.walled[3] &= y == ny - 1;
    return at;
}

INLINE bool takes(formula wanted, tt_row_census census, int nx, int least_open)
{
    if (wanted == WINDY)
        return true;
    if (wanted == AIR)
        return census.open >= least_open;
    return census.open < least_open && (wanted == SOIL) == (census.solid == nx);
}

/* Updates rows from `y` on while they take this formula, at most up to `last`, and returns the
 * next. Rows are short, so it pays to choose once for many. */
INLINE int update_rows(row at, const rates *rate, variant kind, const tt_row_census *census, int y,
                       int last)
{
    ptrdiff_t stride = kind.usual ? USUAL_WIDTH : rate->stride;
    do {
        update_row(&at, rate, kind);
        at.here += stride;
        at.faces += stride;
        at.out += stride;
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++)
            at.beside[side] += stride;
    } while (++y <= last && takes(kind.formula, census[y], rate->nx, rate->least_open));
    return y;
}

INLINE void update_plane(const tt_stencil *stencil, const tt_planes *planes, variant kind)
{
    const tt_lattice lattice = stencil->terrain->lattice;
    const tt_row_census *census = &stencil->terrain->rows[(ptrdiff_t)planes->z * lattice.ny];
    const rates rate = rates_of(stencil);
    const row first = first_row(stencil, planes);
    const variant air = {AIR, kind.plain, kind.usual}, soil = {SOIL, kind.plain, kind.usual};
    for (int y = planes->first, end = planes->last; y <= end;) {
        const row at = row_at(first, y, lattice.ny, lattice.row);
        /* The rows at the borders have other neighbours, so they go alone. */
        int last = y == 0 ? 0 : TT_MIN(end, lattice.ny - 2);
        if (kind.formula != WINDY && takes(AIR, census[y], rate.nx, rate.least_open))
            y = update_rows(at, &rate, air, census, y, last);
        else if (kind.formula != WINDY && takes(SOIL, census[y], rate.nx, rate.least_open))
            y = update_rows(at, &rate, soil, census, y, last);
        else
            y = update_rows(at, &rate, kind, census, y, last);
    }
}

static inline void diffuse(const tt_stencil *stencil, const tt_planes *planes)
{
    int nx = stencil->terrain->lattice.nx;
    bool plain = !stencil->reflect && !stencil->limited && stencil->least == 0 && nx % LANES == 0;
    if (stencil->windy)
        update_plane(stencil, planes, (variant){WINDY, false, false});
    else if (nx == USUAL_WIDTH && plain)
        update_plane(stencil, planes, (variant){MIXED, true, true});
    else if (nx == USUAL_WIDTH)
        update_plane(stencil, planes, (variant){MIXED, false, true});
    else if (plain)
        update_plane(stencil, planes, (variant){MIXED, true, false});
    else
        update_plane(stencil, planes, (variant){MIXED, false, false});
}

static inline void evaporate(const tt_evaporation *evaporation, float *liquid, float *gas,
                             int count)
{
    const tt_evaporation rate = *evaporation;
    for (int i = 0; i < count; i += LANES) {
        vf wet = lesser(load(liquid + i), splat(rate.cap));
        if (rate.vapour > 0)
            store(gas + i, load(gas + i) + wet * rate.share * rate.vapour);
        vf left = wet * (1 - rate.share);
        store(liquid + i, only(left > rate.least, left));
    }
}

#endif
