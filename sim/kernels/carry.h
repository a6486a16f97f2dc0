/* The air moves a gas on one plane, by upwind differences. What leaves a point through a face
 * enters its neighbour, so no gas is lost. */
#ifndef TT_SIM_KERNELS_CARRY_H
#define TT_SIM_KERNELS_CARRY_H

#include "sim/kernels/diffuse.h"

INLINE vf flux_through(const int16_t *velocities, vf low, vf high)
{
    vi velocity = load_signed_short(velocities);
    return to_float(velocity) * pick_by_bit(velocity, 31, high, low);
}

/* Nothing crosses a reflecting border, and nothing enters soil that is tight to the gas. */
INLINE void close_faces(const row *at, ptrdiff_t i, vf flux[TT_FACES])
{
    const tt_stencil *stencil = at->stencil;
    vi x = lane_numbers() + (int32_t)i, faces = load_short(at->faces + i);
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++) {
        if (stencil->sealed)
            flux[face] = pick_by_bit(faces, face, flux[face], splat(0));
        if (face < 2 && stencil->reflect)
            flux[face] = only(x != face * (stencil->terrain->lattice.nx - 1), flux[face]);
        else if (at->walled[face])
            flux[face] = splat(0);
    }
}

/* `plain` as for diffusion. `air` has the velocities of the row's lower and upper faces. */
INLINE void carry_row(const row *at, const int16_t *const air[TT_FACES], int nx, vf share,
                      bool plain)
{
    vf before = splat(0), centre = load(at->here);
    for (ptrdiff_t i = 0; i < nx; i += LANES) {
        vf after = i + LANES < nx ? load(at->here + i + LANES) : splat(0);
        vf flux[TT_FACES] = {flux_through(air[0] + i, last_then(before, centre), centre),
                             flux_through(air[1] + i, centre, rest_then(centre, after)),
                             flux_through(air[2] + i, load(at->beside[0] + i), centre),
                             flux_through(air[3] + i, centre, load(at->beside[1] + i)),
                             flux_through(air[4] + i, load(at->beside[2] + i), centre),
                             flux_through(air[5] + i, centre, load(at->beside[3] + i))};
        if (!plain)
            close_faces(at, i, flux);
        vf value =
            centre + share * (((flux[0] - flux[1]) + (flux[2] - flux[3])) + (flux[4] - flux[5]));
        vi kept = value > splat(TT_TRACE);
        store(at->out + i, only(plain ? kept : kept & (lane_numbers() + (int32_t)i < nx), value));
        before = centre;
        centre = after;
    }
}

static inline void carry(const tt_stencil *stencil, const tt_planes *planes)
{
    const tt_lattice lattice = stencil->terrain->lattice;
    const tt_draught draught = *stencil->draught;
    const row first = first_row(stencil, planes);
    const vf share = splat(stencil->carry);
    bool plain = !stencil->reflect && !stencil->sealed && lattice.nx % LANES == 0;
    for (int y = planes->first, last = planes->last; y <= last; y++) {
        const row at = row_at(first, y, lattice.ny, lattice.row);
        int start = tt_lattice_index(&draught.lattice, 0, y, planes->z);
        const int16_t *u = draught.velocity[0] + start, *v = draught.velocity[1] + start,
                      *w = draught.velocity[2] + start;
        const int16_t *const air[TT_FACES] = {
            u, u + 1, v, v + draught.lattice.row, w, w + draught.lattice.plane};
        if (plain)
            carry_row(&at, air, lattice.nx, share, true);
        else
            carry_row(&at, air, lattice.nx, share, false);
    }
}

#endif
