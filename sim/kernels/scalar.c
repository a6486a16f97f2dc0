/* The portable set: four lanes, which the compiler maps to whatever the CPU has. */
#define LANES 4
#include "sim/kernels/all.h"

const tt_kernels tt_kernels_scalar = KERNELS;
