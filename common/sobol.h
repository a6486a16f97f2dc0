/* A Sobol sequence with a random shift: points that fill the unit cube evenly. */
#ifndef TT_COMMON_SOBOL_H
#define TT_COMMON_SOBOL_H

#include <gsl/gsl_qrng.h>

#include "common/arena.h"
#include "termitune/common/error.h"
#include "termitune/common/random.h"

/* GSL has direction numbers for no more; above that it returns rubbish and reports success. */
enum { TT_SOBOL_DIMENSIONS = 40 };

/* Both keep the points even. Stored searches were made with the first and sweeps with the second.
 */
typedef enum tt_sobol_shift { TT_SHIFT_DIGITS, TT_SHIFT_AROUND } tt_sobol_shift;

typedef struct tt_sobol {
    gsl_qrng sequence;
    tt_sobol_shift kind;
    double shifts[TT_SOBOL_DIMENSIONS];
    bool begun;
} tt_sobol;

/* Its memory is the arena's. */
tt_status tt_sobol_start(tt_sobol *sobol, size_t dimensions, tt_sobol_shift kind, tt_random *random,
                         tt_arena *arena, tt_error *error);

void tt_sobol_next(tt_sobol *sobol, double *point);

#endif
