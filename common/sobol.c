#include "common/sobol.h"

#include <math.h>

tt_status tt_sobol_start(tt_sobol *sobol, size_t dimensions, tt_sobol_shift kind, tt_random *random,
                         tt_arena *arena, tt_error *error)
{
    /* gsl_qrng_alloc would abort if memory ran out. */
    size_t size = gsl_qrng_sobol->state_size((unsigned)dimensions);
    void *memory = tt_arena_take(arena, 1, size);
    if (!memory)
        return TT_FAIL_MEMORY(error);
    *sobol =
        (tt_sobol){.sequence = {gsl_qrng_sobol, (unsigned)dimensions, size, memory}, .kind = kind};
    gsl_qrng_init(&sobol->sequence);
    for (size_t j = 0; j < dimensions; j++)
        sobol->shifts[j] =
            kind == TT_SHIFT_DIGITS ? tt_random_bits(random) : tt_random_uniform(random);
    return TT_OK;
}

static double shifted(double plain, tt_sobol_shift kind, double shift)
{
    if (kind == TT_SHIFT_DIGITS)
        return (((uint32_t)(plain * 0x1p32) ^ (uint32_t)shift) + 0.5) * 0x1p-32;
    return plain + shift - floor(plain + shift);
}

void tt_sobol_next(tt_sobol *sobol, double *point)
{
    double plain[TT_SOBOL_DIMENSIONS] = {0};
    /* GSL skips the first point, all zeros, without which the rest are not evenly spread. Its
     * sequence ends after 2^30 points; we then start again. */
    if (sobol->begun && gsl_qrng_get(&sobol->sequence, plain) != GSL_SUCCESS)
        gsl_qrng_init(&sobol->sequence);
    sobol->begun = true;
    for (size_t j = 0; j < sobol->sequence.dimension; j++)
        point[j] = shifted(plain[j], sobol->kind, sobol->shifts[j]);
}
