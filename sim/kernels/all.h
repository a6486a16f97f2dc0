/* The source of a kernel set. Define LANES, include this, and fill a record with KERNELS. */
#ifndef TT_SIM_KERNELS_ALL_H
#define TT_SIM_KERNELS_ALL_H

#include "sim/kernels/carry.h"
#include "sim/kernels/diffuse.h"
#include "sim/kernels/draw.h"
#include "sim/kernels/pressure.h"
#include "sim/kernels/smell.h"
#include "sim/kernels/walk.h"

#define KERNELS                                                                                    \
    {                                                                                              \
        .diffuse = diffuse, .carry = carry, .evaporate = evaporate, .draw = draw, .sense = sense,  \
        .probe = probe, .lay = lay, .walk = walk, .surplus = surplus, .relax = relax               \
    }

#endif
