#include "sim/kernels/kernels.h"

#ifdef __x86_64__
#define LANES 16
#include "sim/kernels/all.h"

const tt_kernels tt_kernels_avx512 = KERNELS;
#endif
