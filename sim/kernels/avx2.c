#include "sim/kernels/kernels.h"

#ifdef __x86_64__
#define LANES 8
#include "sim/kernels/all.h"

const tt_kernels tt_kernels_avx2 = KERNELS;
#endif
