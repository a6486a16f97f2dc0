#include "sim/kernels/kernels.h"

#include <string.h>

static const char *const names[] = {
    [TT_KERNELS_SCALAR] = "scalar", [TT_KERNELS_AVX2] = "avx2", [TT_KERNELS_AVX512] = "avx512"};

static const tt_kernels *runnable(tt_kernel_set set)
{
#ifdef __x86_64__
    if (set == TT_KERNELS_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return &tt_kernels_avx512;
    if (set == TT_KERNELS_AVX2 && __builtin_cpu_supports("avx2"))
        return &tt_kernels_avx2;
#endif
    return set == TT_KERNELS_SCALAR ? &tt_kernels_scalar : NULL;
}

static tt_kernel_set resolve(tt_kernel_set set)
{
    if (set != TT_KERNELS_BEST)
        return set;
    if (runnable(TT_KERNELS_AVX512))
        return TT_KERNELS_AVX512;
    return runnable(TT_KERNELS_AVX2) ? TT_KERNELS_AVX2 : TT_KERNELS_SCALAR;
}

const tt_kernels *tt_kernels_get(tt_kernel_set set)
{
    return runnable(resolve(set));
}

const char *tt_kernel_set_name(tt_kernel_set set)
{
    return names[resolve(set)];
}

tt_status tt_kernel_set_find(const char *name, tt_kernel_set *set, tt_error *error)
{
    *set = resolve(TT_KERNELS_BEST);
    if (!name || !name[0])
        return TT_OK;
    for (*set = TT_KERNELS_SCALAR; *set <= TT_KERNELS_AVX512; ++*set)
        if (strcmp(name, names[*set]) == 0)
            return runnable(*set)
                       ? TT_OK
                       : TT_FAIL(error, TT_BAD_INPUT, "this CPU cannot run the %s kernels", name);
    *set = TT_KERNELS_SCALAR;
    return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not one of: scalar avx2 avx512", name);
}
